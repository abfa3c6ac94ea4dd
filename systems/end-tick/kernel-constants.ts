/* Shared by this system's TypeScript and its AssemblyScript, so it keeps to what both can read. */

/** Below this many radii a second, the velocity's direction is noise. */
export const CREEP = 0.0625

/** A turn is sharp if its cosine is below this, which is just short of a right angle. */
export const SHARP_TURN = 0.03125

/** Below this share of its top speed, an agent that turns gradually does so more slowly still. */
export const SLOW = 0.3125

/** An agent whose speed and coordinates add up to this power of two, or more, is left to the twin. */
export const USUAL_SIZE = 72057594037927936.0
