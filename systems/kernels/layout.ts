/* Shared by the TypeScript and the AssemblyScript, so it keeps to what both can read. */

/** The arrays in the workspace. A table at `LANE_TABLE` has the address of each. */
export const enum Lane {
  // Columns that live there. See residents.ts.
  Ref,
  Kind,
  Radius,
  Flags,
  Random,
  HeadingX,
  HeadingY,
  ForceX,
  ForceY,
  MaxSpeed,
  MaxForce,
  Mass,
  NeighborRadius,
  NeighborKinds,
  Active,
  Raw,
  Led,
  IdleTicks,
  SettledX,
  SettledY,
  Separate,
  Align,
  Cohere,
  Wander,
  TurnRate,
  Turning,
  Pursue,
  Pursued,
  Evade,
  Evaded,
  EvadeRange,
  Range,
  ConeCosine,
  Watches,
  SeenKinds,
  Nearest,
  MemoryTicks,
  Target,
  Notices,
  SenseEvery,
  SlotWho,
  SlotX,
  SlotY,
  SlotTick,
  SlotStrength,
  SlotMarks,

  // Copies, since a host may own the first four. The roster is entity ids in Ref order.
  X,
  Y,
  VelocityX,
  VelocityY,
  Roster,

  // A grid, as in `Grid`. `Sorted` also takes the agents that a kernel leaves to its twin.
  Sorted,
  Starts,
  Members,
  Cells,
  Places,

  // Sight.
  Observers,
  TargetsX,
  TargetsY,
  Candidates,
  Distances,

  // Neighbours. Sums lie over the eight lanes from `Members` on, and records over all that follow.
  Sums,
  Records,

  // Copies of the table from Ref to entity id, and of the level's index.
  RefTable,
  Capsules,
  PieceStarts,
  PieceEntries,
  PieceFlags,
  DiscsX,
  DiscsY,
  DiscRadii,
}

/** Byte addresses. The first 64 bytes are a kernel's scratch, and take whatever it returns beside its result. */
export const LANE_TABLE = 64
/** Where a kernel keeps a batch of agents between its steps. It is small enough to stay in the nearest cache. */
export const BATCH_AREA = 384
export const BATCH_BYTES = 4096
export const FIRST_LANE = 4480

/** An enum is inlined, whereas V8 looks an imported constant up at each use. */
export const enum Words {
  /** In each of the two records below. */
  Record = 8,
}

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
  Pursue = 8,
  Evade = 16,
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

/** By default the full force is used once the velocity is off by this share of the top speed. */
export const FULL_FORCE_ERROR = 0.25

/** Headings more opposed than this cosine count as head-on, where leading the target gains nothing. */
export const HEAD_ON = -0.95

/** An agent crawls while its speed squared is below this share of what it wants. */
export const CRAWLING = 0.01

/** How long a wanderer takes to regain its speed. */
export const WANDER_RESPONSE_SECONDS = 0.5

/** A velocity this small beside the change that made it is the rounding left by an exact stop. */
export const STOPPED = 0.0000152587890625

/** Below this many radii a second, the velocity's direction is noise. */
export const CREEP = 0.0625

/** A target in view stays in view out to this multiple of the range. */
export const KEEP_RANGE_FACTOR = 1.1

/** The first ring of a look, in cells, and the growth from one ring to the next. */
export const FIRST_RING = 2
export const RING_GROWTH = 3

/** After this many hidden candidates, testing all the rest beats picking them out one by one. */
export const PATIENCE = 6
