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
  ClearX,
  ClearY,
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
  /** The agents that a kernel leaves to its twin. */
  Left,

  // A grid, as in `Grid`.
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

/** What kernels give back beside their return values. Each has a word of the workspace to itself. */
export const enum Result {
  /** From `selectAgents`: the members' bounding box as four float32, with left and top negated, and a float64. */
  BoxLeft = 112,
  BoxTop,
  BoxRight,
  BoxBottom,
  CellSize,
  /** From `clearForces`: the built-in behaviours that are on, and the flags and `Others` of all who have any on. */
  BehaviorsInUse = 118,
  MemberFlags,
  MemberOthers,
  /** From `listAvoiders`: how many agents have avoidance at all. */
  Avoiders,
  /** From `listObservers`: the kinds that somebody has and that somebody looks for. */
  SoughtKinds,
}

/** Byte addresses. The 64 bytes before the table are a kernel's own scratch, and the results follow it. */
export const BLOCK_TABLE = 64
/** Where a kernel keeps a batch of agents between its steps. It is small enough to stay in the nearest cache. */
export const BATCH_AREA = 512
export const BATCH_BYTES = 4096
export const FIRST_BLOCK = 4608

/** An enum is inlined, whereas V8 looks an imported constant up at each use. */
export const enum Words {
  /** In each of the neighbour kernel's records and sums. */
  Record = 8,
}

/** A grid has at most this many cells for each member, and 64 more. Its `starts` need two beyond those. */
export const CELLS_PER_AGENT = 4
export const SPARE_CELLS = 66
