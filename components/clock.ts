/** Per-world state that is not an agent's. */
export const worldSchema = {
  seed: 'f64',
  tick: 'i32',
  lastRef: 'i32',
  lastMessageId: 'f64',
  droppedMessages: 'f64',
  lastObstacleId: 'i32',
  /** Counts additions, moves and removals, so that whoever depends on the obstacles can tell. */
  obstacleEdits: 'i32',
  random: 'i32',
  /** Sounds that the next perception pass will hear: x, y, range, strength, source for each. */
  sounds: 'list',
  /** 1 or 0 for each of the level's doors. */
  openDoors: 'list',
} as const

/** Runs of one simulation version give equal hashes. Raise it with any change to a result. */
export const SIMULATION_VERSION = 1
