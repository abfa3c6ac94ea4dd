/* Shared by the TypeScript and the AssemblyScript, so it keeps to what both can read. */

/** The arrays in the workspace. A table at `BLOCK_TABLE` has the address of each. */
export const enum Block {
  // Columns that live there. Each store names its own, under `blocks`.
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
  SpeedLimit,
  WantedX,
  WantedY,
  MotionX,
  MotionY,
  MaxForce,
  Mass,
  NeighborRadius,
  NeighborKinds,
  Active,
  Raw,
  Others,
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
  PursueWithin,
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
  Steadying,
  IntentX,
  IntentY,
  IntentDistance,
  AvoidObstacles,
  AvoidWalls,
  KeepInBounds,
  AreaWidth,

  // Copies, since a host may own the first four. The roster is entity ids in Ref order.
  X,
  Y,
  VelocityX,
  VelocityY,
  Roster,
  /** The first id of each group of four that has an agent. */
  Groups,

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

  // Neighbours. Sums lie over the eight blocks from `Members` on, and records over all that follow.
  Sums,
  Records,

  // Copies of the table from Ref to entity id, and of the level's index.
  RefTable,
  Capsules,
  SegmentStarts,
  SegmentEntries,
  SegmentFlags,
  DiscsX,
  DiscsY,
  DiscRadii,
}

/** Byte addresses. The first 64 bytes are a kernel's scratch, and take whatever it returns beside its result. */
export const BLOCK_TABLE = 64
/** Where a kernel keeps a batch of agents between its steps. It is small enough to stay in the nearest cache. */
export const BATCH_AREA = 448
export const BATCH_BYTES = 4096
export const FIRST_BLOCK = 4544

/** An enum is inlined, whereas V8 looks an imported constant up at each use. */
export const enum Words {
  /** In each of the neighbour kernel's records and sums. */
  Record = 8,
}

/** A grid has at most this many cells for each member, and 64 more. Its `starts` need two beyond those. */
export const CELLS_PER_AGENT = 4
export const SPARE_CELLS = 66
