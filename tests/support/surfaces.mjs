/** A quad of ground from x to x + width and z to z + depth, whose height goes from `near` to `far` along x. */
export const slab = (x, z, width, depth, near, far = near) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 0],
    [1, 1],
    [0, 1],
  ].flatMap(([across, down]) => [x + across * width, across ? far : near, z + down * depth])

/** A yard, a ramp at its side that meets it in a T-junction, and a deck that turns back over the yard. Nothing is welded. */
export const YARD = {
  positions: [
    slab(0, 0, 20, 20, 0),
    slab(20, 0, 8, 4, 0, 6),
    slab(28, 0, 4, 12, 6),
    slab(4, 8, 24, 4, 6),
    slab(40, 0, 4, 4, 0),
  ].flat(),
}
