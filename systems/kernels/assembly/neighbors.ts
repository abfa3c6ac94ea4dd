// AssemblyScript. The twin is in ../neighbors.ts.
import { Flag } from '../../../components/flags'
import { AgentField, Bit, Lane } from '../layout'
import { address, float, start, word } from './lanes'

export const RECORD_BYTES: usize = 32

/** Two counts share one vector, to save a register. Those on one point fit above this, because cells are capped. */
const COINCIDENT_SHIFT = 21

/** Returns nonzero unless every agent is sure to count every other's kind. */
export function writeRecords(members: i32): i32 {
  let shared = -1
  for (let member = 0; member < members; member++) {
    const entity = word(Lane.Members, member)
    const record = start(Lane.Records) + <usize>word(Lane.Places, member) * RECORD_BYTES
    const radius = float(Lane.NeighborRadius, entity)
    const flocks = word(Lane.Active, entity) & Bit.Group && !(word(Lane.Flags, entity) & Flag.Sidelined)
    store<i32>(record, word(Lane.X, entity), AgentField.X * 4)
    store<i32>(record, word(Lane.Y, entity), AgentField.Y * 4)
    store<i32>(record, word(Lane.HeadingX, entity), AgentField.HeadingX * 4)
    store<i32>(record, word(Lane.HeadingY, entity), AgentField.HeadingY * 4)
    store<f32>(record, flocks ? radius * radius : -1, AgentField.RadiusSquared * 4)
    store<i32>(record, word(Lane.Kind, entity), AgentField.Kind * 4)
    store<i32>(record, word(Lane.NeighborKinds, entity), AgentField.NeighborKinds * 4)
    store<i32>(record, word(Lane.Cells, member), AgentField.Cell * 4)
    shared &= word(Lane.Kind, entity) & (flocks ? word(Lane.NeighborKinds, entity) : -1)
  }
  return <i32>(shared == 0)
}

/** One field of four records in a row. */
// @inline
function column(records: usize, field: i32): v128 {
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
export function sumNeighbors(count: i32, columns: i32, rows: i32, rowScale: f32, slices: i32, mixedKinds: i32): i32 {
  const agents = start(Lane.Records)
  const starts = start(Lane.Starts)
  // V8 rebuilds a vector constant wherever it is used, but keeps one that came from memory.
  store<f32>(0, 1e-30)
  const tiny = v128.load32_splat(0)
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
      if (cell < lastCell || cell > firstCell + 8 * slices) break
      lastCell = cell
      const radiusSquared = load<f32>(group + <usize>size * RECORD_BYTES, AgentField.RadiusSquared * 4)
      widest = select<f32>(radiusSquared, widest, radiusSquared > widest)
    }
    const firstPlace = place
    place += size
    if (widest < 0) continue

    const cells = sqrt<f32>(widest) * rowScale * 1.0005
    const span = cells < 32767 ? cells : <f32>32767
    const reach = <i32>span + 1
    const across = <i32>(span * <f32>slices) + 1
    const firstColumn = max((firstCell & 0xffff) - across, 0)
    const endColumn = min((lastCell & 0xffff) + across + 1, columns)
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
        let near = f32x4.le(distanceSquared, radiusSquared)
        let onTheSpot = i32x4.eq(distanceSquared, zero)
        if (mixedKinds) {
          near = v128.andnot(near, i32x4.eq(v128.and(v128.load32_splat(other, AgentField.Kind * 4), kinds), zero))
          onTheSpot = v128.and(onTheSpot, near)
        }
        const nearX = v128.and(offsetX, near)
        const nearY = v128.and(offsetY, near)
        const softened = f32x4.add(distanceSquared, tiny)
        awayX = f32x4.sub(awayX, f32x4.div(nearX, softened))
        awayY = f32x4.sub(awayY, f32x4.div(nearY, softened))
        offsetSumX = f32x4.add(offsetSumX, nearX)
        offsetSumY = f32x4.add(offsetSumY, nearY)
        headingX = f32x4.add(headingX, v128.and(v128.load32_splat(other, AgentField.HeadingX * 4), near))
        headingY = f32x4.add(headingY, v128.and(v128.load32_splat(other, AgentField.HeadingY * 4), near))
        neighbors = i32x4.sub(neighbors, i32x4.add(near, i32x4.shl(onTheSpot, COINCIDENT_SHIFT)))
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
    const entities = address(Lane.Sorted, firstPlace)
    const sums = start(Lane.Sums)
    scatter(sums, entities, size, awayX, awayY, offsetSumX, offsetSumY)
    scatter(sums + 16, entities, size, headingX, headingY, i32x4.add(neighbors, self), coincident)
  }
  return <i32>v128.any_true(anyCoincident)
}
