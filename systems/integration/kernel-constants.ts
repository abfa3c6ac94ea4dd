/* Shared by this system's TypeScript and its AssemblyScript, so it keeps to what both can read. */

/** A velocity this small beside the change that made it is the rounding left by an exact stop. */
export const STOPPED = 0.0000152587890625
