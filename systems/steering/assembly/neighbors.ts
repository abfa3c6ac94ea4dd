// AssemblyScript. The twin is in ../behaviors/shared/neighbors.ts.
import { BehaviorBit, Flag } from '../../../components/flags'
import { crossSeam, firstRow, lastRow, placeAt, rowAfter, shortWays, sidesAcross } from '../../grid/assembly/cover'
import { BATCH_AREA, Block, Given } from '../../kernels/layout'
import { AgentField } from '../kernel-constants'
import { givenWord, address, float, start, word } from '../../kernels/assembly/blocks'

export const RECORD_BYTES: usize = 32

/** Two counts share one vector, to save a register. Those on one point fit above this, because cells are capped. */
const COINCIDENT_SHIFT = 21

/** Addresses. V8 would work these values out again inside the hot loop, unless they come from memory. */
const enum Held {
  Tiny = 0,
  X = 16,
  Y = 32,
  Kinds = 48,
  Cells = BATCH_AREA,
}

/** Returns nonzero unless every agent is sure to count every other's kind. */
export function writeRecords(members: i32): i32 {
  let shared = -1
  for (let member = 0; member < members; member++) {
    const entity = word(Block.Members, member)
    const record = start(Block.Records) + <usize>word(Block.Places, member) * RECORD_BYTES
    const radius = float(Block.NeighborRadius, entity)
    const flocks = word(Block.Active, entity) & BehaviorBit.Flocking && !(word(Block.Flags, entity) & Flag.Sidelined)
    store<i32>(record, word(Block.X, entity), AgentField.X * 4)
    store<i32>(record, word(Block.Y, entity), AgentField.Y * 4)
    store<i32>(record, word(Block.HeadingX, entity), AgentField.HeadingX * 4)
    store<i32>(record, word(Block.HeadingY, entity), AgentField.HeadingY * 4)
    store<f32>(record, flocks ? radius * radius : -1, AgentField.RadiusSquared * 4)
    store<i32>(record, word(Block.Kind, entity), AgentField.Kind * 4)
    store<i32>(record, word(Block.NeighborKinds, entity), AgentField.NeighborKinds * 4)
    store<i32>(record, word(Block.Cells, member), AgentField.Cell * 4)
    shared &= word(Block.Kind, entity) & (flocks ? word(Block.NeighborKinds, entity) : -1)
  }
  return <i32>(shared == 0)
}

/** Two fields of two records in a row. */
// @inline
function pair(records: usize, field: i32): v128 {
  const first = records + ((<usize>field) << 2)
  return v128.load64_lane(first + RECORD_BYTES, v128.load64_zero(first), 1)
}

/** One field of four records in a row. Fields that are side by side share their loads. */
// @inline
export function column(records: usize, field: i32): v128 {
  const front = pair(records, field & ~1)
  const back = pair(records + 2 * RECORD_BYTES, field & ~1)
  return field & 1 ? f32x4.shuffle(front, back, 1, 3, 5, 7) : f32x4.shuffle(front, back, 0, 2, 4, 6)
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

/** Lanes share their candidates, so only agents in nearby cells of one row are worth grouping. */
// @inline
function sizeOfGroup(group: usize, room: i32, slices: i32): i32 {
  const firstCell = load<i32>(group, AgentField.Cell * 4)
  const cells = column(group, AgentField.Cell)
  const apart = i32x4.gt_u(i32x4.sub(cells, i32x4.splat(firstCell)), i32x4.splat(8 * slices))
  const disordered = i32x4.lt_s(cells, i32x4.shuffle(cells, cells, 0, 0, 1, 2))
  const breaks = i32x4.bitmask(v128.or(apart, disordered))
  // A branch, which is easy to predict, so that the next group need not wait for this one's size.
  if (breaks == 0 && room >= 4) return 4
  return min(ctz(breaks | 16), room)
}

/** The box that holds all within a radius of the first `size` records. */
// @inline
function boxRound(group: usize, size: i32, radius: f32): v128 {
  const signs = f32x4(-0.0, -0.0, 0, 0)
  let box = f32x4.splat(-Infinity)
  for (let lane = 0; lane < 4; lane++)
    box = f32x4.pmax(box, v128.xor(v128.load64_splat(group + <usize>min(lane, size - 1) * RECORD_BYTES), signs))
  return v128.xor(f32x4.add(box, f32x4.splat(radius)), signs)
}

/**
 * Four agents share the lanes, so each one's sum is sequential and equals the twin's.
 * Returns nonzero if some agent may share its point with a neighbour.
 */
export function sumNeighbors(count: i32, rowScale: f32, slices: i32, mixedKinds: i32): i32 {
  const columns = givenWord(Given.Columns)
  const rows = givenWord(Given.Rows)
  const agents = start(Block.Records)

  const zero = f32x4.splat(0)
  const cellSize: f32 = 1.0 / rowScale
  const withinOneCell = f32x4.splat(0.999 / (rowScale * rowScale))
  store<f32>(Held.Tiny, 1e-30)
  let anyCoincident = 0
  for (let place = 0; place < count;) {
    const group = agents + <usize>place * RECORD_BYTES
    const firstPlace = place
    const size = sizeOfGroup(group, count - place, slices)
    place += size
    const radiusSquared = column(group, AgentField.RadiusSquared)
    if (!i32x4.bitmask(i32x4.ge_s(radiusSquared, zero))) continue
    let reach = 1
    let across = slices
    let radius = cellSize
    if (v128.any_true(f32x4.gt(radiusSquared, withinOneCell))) {
      let widest: f32 = 0
      for (let lane: usize = 0; lane < <usize>size; lane++)
        widest = max(widest, load<f32>(group + lane * RECORD_BYTES, AgentField.RadiusSquared * 4))
      radius = sqrt<f32>(widest) * 1.0005
      const span = min<f32>(radius * rowScale, 32767)
      reach = <i32>span + 1
      across = <i32>(span * <f32>slices) + 1
    }
    const firstCell = load<i32>(group, AgentField.Cell * 4)
    const lastCell = load<i32>(group + <usize>(size - 1) * RECORD_BYTES, AgentField.Cell * 4)
    let cells = i32x4(
      max((firstCell & 0xffff) - across, 0),
      max((firstCell >> 16) - reach, 0),
      min((lastCell & 0xffff) + across, columns - 1),
      min((firstCell >> 16) + reach, rows - 1),
    )
    const box = boxRound(group, size, radius)
    const isAtSeam = v128.any_true(sidesAcross(box))
    if (isAtSeam) cells = crossSeam(box, cells)
    store<v128>(Held.Cells, cells)
    const last = lastRow(load<i32>(Held.Cells, 4), load<i32>(Held.Cells, 12))
    let row = firstRow(load<i32>(Held.Cells, 4), load<i32>(Held.Cells, 12))
    store<v128>(Held.X, column(group, AgentField.X))
    store<v128>(Held.Y, column(group, AgentField.Y))
    if (mixedKinds) store<v128>(Held.Kinds, column(group, AgentField.NeighborKinds))
    const x = load<v128>(Held.X)
    const y = load<v128>(Held.Y)
    let awayX = zero
    let awayY = zero
    let offsetSumX = zero
    let offsetSumY = zero
    let headingX = zero
    let headingY = zero
    let neighbors = zero
    do {
      const end = agents + <usize>placeAt(row, load<i32>(Held.Cells, 8) + 1) * RECORD_BYTES
      for (
        let other = agents + <usize>placeAt(row, load<i32>(Held.Cells)) * RECORD_BYTES;
        other < end;
        other += RECORD_BYTES
      ) {
        const tiny = v128.load32_splat(Held.Tiny)
        let offsetX = f32x4.sub(v128.load32_splat(other, AgentField.X * 4), x)
        let offsetY = f32x4.sub(v128.load32_splat(other, AgentField.Y * 4), y)
        if (isAtSeam) {
          offsetX = shortWays(offsetX, 0)
          offsetY = shortWays(offsetY, 1)
        }
        const distanceSquared = f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY))
        const softened = f32x4.pmax(distanceSquared, tiny)
        let near = f32x4.le(distanceSquared, radiusSquared)
        let onTheSpot = i32x4.eq(softened, tiny)
        if (mixedKinds) {
          near = v128.andnot(
            near,
            i32x4.eq(v128.and(v128.load32_splat(other, AgentField.Kind * 4), load<v128>(Held.Kinds)), zero),
          )
          onTheSpot = v128.and(onTheSpot, near)
        }
        const nearX = v128.and(offsetX, near)
        const nearY = v128.and(offsetY, near)
        awayX = f32x4.sub(awayX, f32x4.div(nearX, softened))
        awayY = f32x4.sub(awayY, f32x4.div(nearY, softened))
        offsetSumX = f32x4.add(offsetSumX, nearX)
        offsetSumY = f32x4.add(offsetSumY, nearY)
        headingX = f32x4.add(headingX, v128.and(v128.load32_splat(other, AgentField.HeadingX * 4), near))
        headingY = f32x4.add(headingY, v128.and(v128.load32_splat(other, AgentField.HeadingY * 4), near))
        neighbors = i32x4.sub(neighbors, i32x4.add(near, i32x4.shl(onTheSpot, COINCIDENT_SHIFT)))
      }
      row = rowAfter(row, load<i32>(Held.Cells, 4), load<i32>(Held.Cells, 12))
    } while (row <= last)
    // An agent that counts its own kind has just counted itself.
    const lanePlaces = i32x4.add(i32x4.splat(firstPlace), i32x4(0, 1, 2, 3))
    let self = i32x4.lt_s(lanePlaces, v128.load32_splat(address(Block.Starts, columns * rows)))
    if (mixedKinds)
      self = v128.andnot(self, i32x4.eq(v128.and(column(group, AgentField.Kind), load<v128>(Held.Kinds)), zero))
    headingX = f32x4.sub(headingX, v128.and(column(group, AgentField.HeadingX), self))
    headingY = f32x4.sub(headingY, v128.and(column(group, AgentField.HeadingY), self))
    const coincident = i32x4.add(i32x4.shr_u(neighbors, COINCIDENT_SHIFT), self)
    neighbors = i32x4.add(i32x4.shr_u(i32x4.shl(neighbors, 32 - COINCIDENT_SHIFT), 32 - COINCIDENT_SHIFT), self)
    anyCoincident |= i32x4.bitmask(i32x4.gt_s(coincident, zero))
    const entities = address(Block.Sorted, firstPlace)
    const sums = start(Block.Sums)
    scatter(sums, entities, size, awayX, awayY, offsetSumX, offsetSumY)
    scatter(sums + 16, entities, size, headingX, headingY, neighbors, coincident)
  }
  return anyCoincident
}
