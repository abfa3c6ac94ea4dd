/* Shared by this system's TypeScript and its AssemblyScript, so it keeps to what both can read. */

/** A target in view stays in view out to this multiple of the range. */
export const KEEP_RANGE_FACTOR = 1.1

/** The first ring of a look, in cells, and the growth from one ring to the next. */
export const FIRST_RING = 2
export const RING_GROWTH = 3

/** After this many hidden candidates, testing all the rest beats picking them out one by one. */
export const PATIENCE = 6

/** Beyond this share of twice the range, the strength of a sighting falls more and more slowly. */
export const FAR_SHARE = 0.75
