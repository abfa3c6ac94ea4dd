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
  Absent,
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
  IsTorn,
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
  AvoidAgents,
  KeepInBounds,
  AreaWidth,
  Closest,
  Arrive,
  ArriveX,
  ArriveY,
  ArriveWithin,
  HasArrived,
  PathTarget,
  RightOfWay,
  ClaimedSince,
  AimX,
  AimY,
  GoalX,
  GoalY,
  AimKind,
  Jostled,
  StartX,
  StartY,

  // Copies, since a host may own the first four. The roster is entity ids in Ref order.
  X,
  Y,
  VelocityX,
  VelocityY,
  Roster,
  /** The first id of each group of four that has an agent who is awake. */
  Groups,
  /** The agents that a kernel leaves to its twin. */
  Left,

  // The lists of the world's `Grid`.
  Sorted,
  Starts,
  Members,
  Cells,
  Places,

  // Sight. While agents sidestep, `Candidates` has each one's place in the crowd.
  Observers,
  TargetsX,
  TargetsY,
  Visibility,
  Candidates,
  Distances,

  // Neighbours. Sums lie over the eight blocks from `Members` on.
  Sums,
  Records,

  // The roster's table from Ref to entity id, once a kernel has needed it.
  RefTable,
  // A copy of the level's index.
  Capsules,
  SegmentStarts,
  SegmentFlags,
  SegmentOwners,
  SegmentEntries,
  DiscsX,
  DiscsY,
  DiscRadii,
}

/** What kernels give back beside their return values. Each has a word of the workspace to itself. */
export const enum Result {
  /** From `selectAgents`: the members' bounding box as four float32, with left and top negated, two float64 and a float32. */
  BoxLeft = 192,
  BoxTop,
  BoxRight,
  BoxBottom,
  CellSize,
  TotalRadius = 198,
  LargestRadius = 200,
  /** From `clearForces`: the built-in behaviours that are on, and the flags and `Others` of all who have any on. */
  BehaviorsInUse,
  MemberFlags,
  MemberOthers,
  /** From `listAvoiders`: how many agents have avoidance at all. */
  Avoiders,
  /** From `listObservers`: the kinds that somebody has and that somebody looks for, and everybody's flags combined. */
  SoughtKinds,
  SightFlags,
  /** From `writeCrowd`: the largest radius but for the giants', and whether anybody stands still without avoiding others. */
  UsualRadius,
  HasBystanders,
}

/** The words at which kernels find what many of them need. The first five each hold four float32: for x, y, x and y. */
export const enum Given {
  /** Half the size of a wrapped world, or Infinity. */
  Seam = 224,
  /** The grid that was sorted last, as `Grid` has it. */
  Corner = 228,
  Scale = 232,
  LastCell = 236,
  Inland = 240,
  Columns = 244,
  Rows,
  Folded,
  /** The cells of the level's index: their corner as x, y, x, y, their scale, and one less than the columns and the rows. */
  LevelCorner = 248,
  LevelScale = 252,
  LevelMasks,
}

/** Byte addresses. The 64 bytes before the table are a kernel's own scratch, and results and what is given follow it. */
export const BLOCK_TABLE = 64
/** Where a kernel keeps a batch of agents between its steps. It is small enough to stay in the nearest cache. */
export const BATCH_AREA = 1024
export const BATCH_BYTES = 4096
export const FIRST_BLOCK = 5120

/** An enum is inlined, whereas V8 looks an imported constant up at each use. */
export const enum Words {
  /** In each of the neighbour kernel's records and sums. */
  Record = 8,
}

/** The words of room for each segment of the level, in the blocks that need more than one. */
export const enum PerSegment {
  Capsules = 12,
  Starts = 8,
  Entries = 6,
}

/** A grid has at most this many cells for each member, and 64 more. Its `starts` need two beyond those. */
export const CELLS_PER_AGENT = 4
export const SPARE_CELLS = 66
