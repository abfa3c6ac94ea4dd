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

/** Agents keep this many times their two radii apart. */
export const BERTH = 1.1
/** Within this many times their two radii, a neighbour matters whichever way it is going. */
export const NEAR = 2.0
/** An agent whose share of a sidestep would be less than this leaves it all to the other. */
export const LEAST_SHARE = 0.1
export const MAX_LIMITS = 64
export const MAX_GIANTS = 16
export const SOLVER_PASSES = 6
/** In a near tie both go round the same way, so that opposing streams form lanes. */
export const SIDE_BIAS = 0.2

/** See `Crowd`. The lower `Rank` does all of a sidestep. `Kind` is 0 for one that is not to be found in its cell. */
export const enum CrowdField {
  X,
  Y,
  VelocityX,
  VelocityY,
  Radius,
  Rank,
  Kind,
  Entity,
}

/** The words of the batch area while one agent sidesteps: what is given, and then lists. `Rate` is 1 / `Horizon`. */
export const enum Scratch {
  WishX,
  WishY,
  VelocityX,
  VelocityY,
  Radius,
  Range,
  Horizon,
  Rate,
  Tolerance,
  /** The entity of a neighbour that is not to be avoided, or 0. */
  Spared,
  Giants = 16,
  Places = 32,
  NormalsX = 112,
  NormalsY = 192,
  Least = 272,
}

export const enum Sidestep {
  None,
  Needed,
  /** More than `MAX_LIMITS` are in range, and nothing was done. */
  TooMany,
}

export const STUCK_SECONDS = 1.5

/** Coming this many radii nearer than ever before counts as progress. */
export const USUAL_STRIDE = 0.25

export const STRIDE_WHEN_STUCK = 2.0

/** As a share of the value, at most. */
export const FLOAT32_HALF_STEP = 6e-8

/** An agent that moves freely and yet comes no nearer is given this many times as long, and as many times its time to stop. */
export const CIRCLING_PATIENCE = 4.0

/** A force counts towards the intended velocity as if it acted for this long. */
export const INTENT_SECONDS = 0.3

/** Braking is planned with this share of the force, which leaves some for correcting the course. */
export const BRAKING_SHARE = 0.85

/** An agent is at its goal within this share of its radius. */
export const ARRIVAL_TOLERANCE = 0.05

/** Two steps of float32, as a share of the value. Far from the origin an agent can come no closer than that. */
export const FLOAT32_GRAIN = 2.4e-7

/** An agent held up by others waits this long, and then over as long again comes to push through. */
export const PATIENCE_SECONDS = 0.6

/** At its most impatient, an agent undoes this share of a sidestep. */
export const MOST_PUSHY = 0.7

/** Other agents are minded for as long as a stop takes and this much more, up to a limit. */
export const SPARE_SECONDS = 0.25

export const LONGEST_HORIZON_SECONDS = 3.0

/** A limit that is broken by less than this share of the top speed counts as met. */
export const LIMIT_TOLERANCE = 1e-4

/** One that is pressing on leaves the sidestep to its equals. It is too little to outweigh a `rightOfWay`. */
export const PRESSING_RANK = 0.001
