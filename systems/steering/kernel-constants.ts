/* Shared by this system's TypeScript and its AssemblyScript, so it keeps to what both can read. */

/** An agent as the neighbour kernel reads it. `RadiusSquared` is negative for one that is only a neighbour. */
export const enum AgentField {
  X,
  Y,
  HeadingX,
  HeadingY,
  RadiusSquared,
  Kind,
  NeighborKinds,
  Cell,
}

/** Sums over an agent's neighbours. */
export const enum SumField {
  AwayX,
  AwayY,
  OffsetX,
  OffsetY,
  HeadingX,
  HeadingY,
  Count,
  Coincident,
}

/** Default gains, as shares of `maxForce`. Separation's is for each neighbour at a distance of one radius. */
export const SEPARATE_GAIN = 0.625
export const ALIGN_GAIN = 0.375
export const COHERE_GAIN = 0.15625

/** By default the full force is used once the velocity is off by this share of the top speed. */
export const FULL_FORCE_ERROR = 0.25

/** Headings more opposed than this cosine count as head-on, where leading the target gains nothing. */
export const HEAD_ON = -0.95

/** An agent crawls while its speed squared is below this share of what it wants. */
export const CRAWLING = 0.01

/** How long a wanderer takes to regain its speed. */
export const WANDER_RESPONSE_SECONDS = 0.5

/** Feelers reach half as far again as the braking distance of v² / 2a, but no farther than so many seconds' travel. */
export const BRAKING_FACTOR = 0.75
export const LONGEST_BRAKING_SECONDS = 4.0
/** Beyond braking, they allow a moment to react, and some room. */
export const REACTION_SECONDS = 0.2
export const ROOM_IN_RADII = 3.0
/** The berth that an agent with no goal keeps from obstacles, in radii. */
export const ROAMING_BERTH = 1.8
