export const clockSchema = {
  seed: 'f64',
  tick: 'i32',
  /** The state of the world's own random stream. */
  random: 'i32',
} as const

/** Runs of one simulation version give equal hashes. Raise it once for each release that changes a result. */
export const SIMULATION_VERSION = 3
