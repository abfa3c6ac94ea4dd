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

/**
 * The first words of the workspace, for the sight kernel. `Cone` is the cosine of half the field of view
 * times its own size, which spares the test a square root. The last five are byte addresses.
 */
export const enum Query {
  X,
  Y,
  HeadingX,
  HeadingY,
  Cone,
  InnerSquared,
  OuterSquared,
  Columns,
  Starts,
  TargetsX,
  TargetsY,
  Places,
  Distances,
}

/** The slots before these are the sight kernel's room. */
export const enum LookLane {
  X = 11,
  Y,
  HeadingX,
  HeadingY,
  Range,
  ConeCosine,
  Count,
}

/** The grid and the level, as float64, for whole looks. */
export const enum LookField {
  CellSize,
  OriginColumn,
  OriginRow,
  Rows,
  Sorted,
  PieceLeft,
  PieceTop,
  PieceScale,
  PieceColumns,
  PieceRows,
  PieceStarts,
  PieceEntries,
  PieceFlags,
  Capsules,
  Discs,
  DiscBytes,
  Opaque,
  Count,
}

/** The first ring of a look, in cells, and the growth from one ring to the next. */
export const FIRST_RING = 2
export const RING_GROWTH = 3

/** After this many hidden candidates, testing all the rest beats picking them out one by one. */
export const PATIENCE = 6
