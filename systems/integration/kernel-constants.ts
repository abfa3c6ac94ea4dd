/* Shared by this system's TypeScript and its AssemblyScript, so it keeps to what both can read. */

/** A velocity this small beside the change that made it is the rounding left by an exact stop. */
export const STOPPED = 0.0000152587890625

/** Pairs this many times their two radii apart are watched, since pushes may bring them together. */
export const WATCH_MARGIN = 1.4

/** It bounds the cost of a pile. */
export const MAX_PAIRS_EACH = 16

/** A move of more than this share of its radius could take an agent deep into another, or through it. */
export const FAST = 0.5
