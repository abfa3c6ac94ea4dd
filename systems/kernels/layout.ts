/* Shared by the TypeScript and the AssemblyScript, so it keeps to what both can read. */

/** Column slots. The first ones mean the same in every kernel. */
export const enum Lane {
  Flags,
  VelocityX,
  VelocityY,
  HeadingX,
  HeadingY,
  MaxSpeed,
  ForceX,
  ForceY,
  MaxForce,
  Active,
  Raw,
}

export const enum GroupLane {
  Radius = 11,
  Separate,
  Align,
  Cohere,
  X,
  Y,
  Kind,
  NeighborKinds,
  NeighborRadius,
  Count,
}

export const enum WanderLane {
  Mass = 11,
  Strength,
  TurnRate,
  Turning,
  Random,
  Count,
}

export const enum MoveLane {
  X = 8,
  Y,
  Mass,
  Count,
}

export const enum TurnLane {
  X = 5,
  Y,
  Radius,
  Count,
}

/** Words in each of the two records below. */
export const RECORD = 8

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

/** Bits of `Steering.active`, as `BEHAVIOR_NAMES` orders them. */
export const enum Bit {
  Wander = 32,
  Separate = 128,
  Align = 256,
  Cohere = 512,
  Group = 896,
}

/** Default gains, as shares of `maxForce`. Separation's is for each neighbour at a distance of one radius. */
export const SEPARATE_GAIN = 0.625
export const ALIGN_GAIN = 0.375
export const COHERE_GAIN = 0.15625

/** How long a wanderer takes to regain its speed. */
export const WANDER_RESPONSE_SECONDS = 0.5

/** A velocity this small beside the change that made it is the rounding left by an exact stop. */
export const STOPPED = 0.0000152587890625

/** Below this many radii a second, the velocity's direction is noise. */
export const CREEP = 0.0625
