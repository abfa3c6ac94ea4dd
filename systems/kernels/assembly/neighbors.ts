// AssemblyScript. The twin is in ../neighbors.ts.
import { AgentField } from '../layout'

export const RECORD_BYTES: usize = 32

/** Two counts share one vector, to save a register. Those on one point fit above this, because cells are capped. */
const COINCIDENT_SHIFT = 21

/** One field of four records in a row. */
// @inline
export function column(records: usize, field: i32): v128 {
  const first = records + ((<usize>field) << 2)
  let lanes = v128.load32_zero(first)
  lanes = v128.load32_lane(first + RECORD_BYTES, lanes, 1)
  lanes = v128.load32_lane(first + 2 * RECORD_BYTES, lanes, 2)
  return v128.load32_lane(first + 3 * RECORD_BYTES, lanes, 3)
}

/** Writes four columns as four fields of the records of the first `size` entities in a list. */
// @inline
function scatter(
  records: usize,
  entities: usize,
  size: i32,
  first: v128,
  second: v128,
  third: v128,
  fourth: v128,
): void {
  const lowFront = f32x4.shuffle(first, second, 0, 4, 1, 5)
  const lowBack = f32x4.shuffle(third, fourth, 0, 4, 1, 5)
  const highFront = f32x4.shuffle(first, second, 2, 6, 3, 7)
  const highBack = f32x4.shuffle(third, fourth, 2, 6, 3, 7)
  v128.store(records + load<usize>(entities) * RECORD_BYTES, f64x2.shuffle(lowFront, lowBack, 0, 2))
  if (size > 1) v128.store(records + load<usize>(entities, 4) * RECORD_BYTES, f64x2.shuffle(lowFront, lowBack, 1, 3))
  if (size > 2) v128.store(records + load<usize>(entities, 8) * RECORD_BYTES, f64x2.shuffle(highFront, highBack, 0, 2))
  if (size > 3) v128.store(records + load<usize>(entities, 12) * RECORD_BYTES, f64x2.shuffle(highFront, highBack, 1, 3))
}

/**
 * Four agents share the lanes, so each one's sum is sequential and equals the twin's.
 * Returns nonzero if some agent shares its point with a neighbour.
 */
export function sumNeighbors(
  agents: usize,
  sorted: usize,
  sums: usize,
  starts: usize,
  count: i32,
  columns: i32,
  rows: i32,
  cellScale: f32,
): i32 {
  // V8 rebuilds a vector constant wherever it is used, but keeps one that came from memory.
  store<f32>(0, 1)
  store<f32>(4, 1e-30)
  const one = v128.load32_splat(0)
  const tiny = v128.load32_splat(4)
  const zero = f32x4.splat(0)
  const listed = i32x4.splat(load<i32>(starts + ((<usize>(columns * rows)) << 2)))
  let anyCoincident = zero
  let place = 0
  while (place < count) {
    const group = agents + <usize>place * RECORD_BYTES
    const firstCell = load<i32>(group, AgentField.Cell * 4)
    let lastCell = firstCell
    let widest = load<f32>(group, AgentField.RadiusSquared * 4)
    let size = 1
    // Lanes share their candidates, so only agents in nearby cells of one row are worth grouping.
    for (; size < 4 && place + size < count; size++) {
      const cell = load<i32>(group + <usize>size * RECORD_BYTES, AgentField.Cell * 4)
      if (cell < lastCell || cell > firstCell + 8) break
      lastCell = cell
      const radiusSquared = load<f32>(group + <usize>size * RECORD_BYTES, AgentField.RadiusSquared * 4)
      widest = select<f32>(radiusSquared, widest, radiusSquared > widest)
    }
    const firstPlace = place
    place += size
    if (widest < 0) continue

    const reach = <i32>min<f32>(sqrt<f32>(widest) * cellScale * 1.0005, 32767) + 1
    const firstColumn = max((firstCell & 0xffff) - reach, 0)
    const endColumn = min((lastCell & 0xffff) + reach + 1, columns)
    const endRow = min((firstCell >> 16) + reach + 1, rows)
    const x = column(group, AgentField.X)
    const y = column(group, AgentField.Y)
    const radiusSquared = column(group, AgentField.RadiusSquared)
    const kinds = column(group, AgentField.NeighborKinds)
    let awayX = zero
    let awayY = zero
    let offsetSumX = zero
    let offsetSumY = zero
    let headingX = zero
    let headingY = zero
    let neighbors = zero
    for (let row = max((firstCell >> 16) - reach, 0); row < endRow; row++) {
      const end = agents + load<usize>(starts + ((<usize>(row * columns + endColumn)) << 2)) * RECORD_BYTES
      for (
        let other = agents + load<usize>(starts + ((<usize>(row * columns + firstColumn)) << 2)) * RECORD_BYTES;
        other < end;
        other += RECORD_BYTES
      ) {
        const offsetX = f32x4.sub(v128.load32_splat(other, AgentField.X * 4), x)
        const offsetY = f32x4.sub(v128.load32_splat(other, AgentField.Y * 4), y)
        const distanceSquared = f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY))
        const ignored = i32x4.eq(v128.and(v128.load32_splat(other, AgentField.Kind * 4), kinds), zero)
        const near = v128.andnot(f32x4.le(distanceSquared, radiusSquared), ignored)
        const nearX = v128.and(offsetX, near)
        const nearY = v128.and(offsetY, near)
        const closeness = f32x4.div(one, f32x4.add(distanceSquared, tiny))
        awayX = f32x4.sub(awayX, f32x4.mul(nearX, closeness))
        awayY = f32x4.sub(awayY, f32x4.mul(nearY, closeness))
        offsetSumX = f32x4.add(offsetSumX, nearX)
        offsetSumY = f32x4.add(offsetSumY, nearY)
        headingX = f32x4.add(headingX, v128.and(v128.load32_splat(other, AgentField.HeadingX * 4), near))
        headingY = f32x4.add(headingY, v128.and(v128.load32_splat(other, AgentField.HeadingY * 4), near))
        const onTheSpot = i32x4.shl(v128.and(i32x4.eq(distanceSquared, zero), near), COINCIDENT_SHIFT)
        neighbors = i32x4.sub(neighbors, i32x4.add(near, onTheSpot))
      }
    }
    let coincident = i32x4.shr_u(neighbors, COINCIDENT_SHIFT)
    neighbors = v128.and(neighbors, i32x4.splat((1 << COINCIDENT_SHIFT) - 1))
    // An agent that counts its own kind has just counted itself.
    const lanePlaces = i32x4.add(i32x4.splat(firstPlace), i32x4(0, 1, 2, 3))
    const self = v128.and(
      i32x4.lt_s(lanePlaces, listed),
      i32x4.ne(v128.and(column(group, AgentField.Kind), kinds), zero),
    )
    headingX = f32x4.sub(headingX, v128.and(column(group, AgentField.HeadingX), self))
    headingY = f32x4.sub(headingY, v128.and(column(group, AgentField.HeadingY), self))
    coincident = i32x4.add(coincident, self)
    anyCoincident = v128.or(anyCoincident, i32x4.gt_s(coincident, zero))
    const entities = sorted + ((<usize>firstPlace) << 2)
    scatter(sums, entities, size, awayX, awayY, offsetSumX, offsetSumY)
    scatter(sums + 16, entities, size, headingX, headingY, i32x4.add(neighbors, self), coincident)
  }
  return <i32>v128.any_true(anyCoincident)
}
