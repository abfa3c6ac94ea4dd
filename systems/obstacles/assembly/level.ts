// AssemblyScript: queries of the level's index. The twins are in the folder above.
import { Segment } from '../../../components/flags'
import { Block } from '../../kernels/layout'
import { read, start, word } from '../../kernels/assembly/blocks'

/** The index's geometry, each as x, y, x, y. */
let corner = f32x4.splat(0)
let cellScale = f32x4.splat(0)
let lastCell = f32x4.splat(0)
let columns = 0

export function setLevel(left: f32, top: f32, scale: f32, columnCount: i32, rowCount: i32): void {
  corner = f32x4(left, top, left, top)
  cellScale = f32x4.splat(scale)
  lastCell = f32x4.convert_i32x4_s(i32x4(columnCount - 1, rowCount - 1, columnCount - 1, rowCount - 1))
  columns = columnCount
}

/** The cells that a box touches, both as left, top, right, bottom. The margin covers all rounding. */
// @inline
export function cellsUnder(box: v128, corner: v128, scale: v128, last: v128): v128 {
  const margin = f32x4.mul(f32x4.add(f32x4.abs(box), f32x4.abs(corner)), f32x4(-1e-6, -1e-6, 1e-6, 1e-6))
  const cells = f32x4.mul(f32x4.add(f32x4.sub(box, corner), margin), scale)
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(cells, f32x4.splat(0)), last))
}

/** False only if no segment comes within `reach` of a point. */
// @inline
export function mayBeNearSegment(x: f32, y: f32, reach: f32): bool {
  const cells = cellsUnder(f32x4(x - reach, y - reach, x + reach, y + reach), corner, cellScale, lastCell)
  let near = f32x4.splat(0)
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    const end = word(Block.SegmentStarts, row * columns + i32x4.extract_lane(cells, 2) + 1)
    let entry = word(Block.SegmentStarts, row * columns + i32x4.extract_lane(cells, 0))
    do {
      const offsetX = f32x4.sub(read(Block.DiscsX, entry), f32x4.splat(x))
      const offsetY = f32x4.sub(read(Block.DiscsY, entry), f32x4.splat(y))
      const limit = f32x4.add(read(Block.DiscRadii, entry), f32x4.splat(reach))
      const distanceSquared = f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY))
      near = v128.or(near, f32x4.le(distanceSquared, f32x4.mul(limit, limit)))
      entry += 4
    } while (entry < end)
  }
  return v128.any_true(near)
}

/** False only if no segment comes within `berth` of a line, which has a unit direction and a length. */
// @inline
export function mayBeNearWay(x: f32, y: f32, aheadX: f32, aheadY: f32, reach: f32, berth: f32): bool {
  const from = f32x4(x, y, x, y)
  const to = f32x4.add(from, f32x4.mul(f32x4(aheadX, aheadY, aheadX, aheadY), f32x4.splat(reach)))
  const ends = f32x4.shuffle(f32x4.pmin(from, to), f32x4.pmax(from, to), 0, 1, 4, 5)
  const cells = cellsUnder(
    f32x4.add(ends, f32x4.mul(f32x4(-1, -1, 1, 1), f32x4.splat(berth))),
    corner,
    cellScale,
    lastCell,
  )
  let near = f32x4.splat(0)
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    const end = word(Block.SegmentStarts, row * columns + i32x4.extract_lane(cells, 2) + 1)
    let entry = word(Block.SegmentStarts, row * columns + i32x4.extract_lane(cells, 0))
    do {
      const offsetX = f32x4.sub(read(Block.DiscsX, entry), f32x4.splat(x))
      const offsetY = f32x4.sub(read(Block.DiscsY, entry), f32x4.splat(y))
      const ahead = f32x4.add(f32x4.mul(offsetX, f32x4.splat(aheadX)), f32x4.mul(offsetY, f32x4.splat(aheadY)))
      const along = f32x4.pmin(f32x4.pmax(ahead, f32x4.splat(0)), f32x4.splat(reach))
      const missX = f32x4.sub(offsetX, f32x4.mul(along, f32x4.splat(aheadX)))
      const missY = f32x4.sub(offsetY, f32x4.mul(along, f32x4.splat(aheadY)))
      const limit = f32x4.add(read(Block.DiscRadii, entry), f32x4.splat(berth))
      near = v128.or(
        near,
        f32x4.le(f32x4.add(f32x4.mul(missX, missX), f32x4.mul(missY, missY)), f32x4.mul(limit, limit)),
      )
      entry += 4
    } while (entry < end)
  }
  return v128.any_true(near)
}

function crosses(capsule: usize, fromX: f64, fromY: f64, toX: f64, toY: f64): bool {
  const isForward = fromX < toX || (fromX == toX && fromY < toY)
  const x = select<f64>(fromX, toX, isForward)
  const y = select<f64>(fromY, toY, isForward)
  const runX = select<f64>(toX, fromX, isForward) - x
  const runY = select<f64>(toY, fromY, isForward) - y
  const startX = load<f64>(capsule) - x
  const startY = load<f64>(capsule, 8) - y
  const radius = load<f64>(capsule, 32)
  const aside = runX * startY - runY * startX
  if (radius > 0) {
    const runSquared = runX * runX + runY * runY
    if (aside * aside > radius * radius * runSquared) return false
    const fraction = runSquared > 0 ? (startX * runX + startY * runY) / runSquared : 0
    const along = fraction < 0 ? 0 : fraction > 1 ? 1 : fraction
    const missX = startX - runX * along
    const missY = startY - runY * along
    return missX * missX + missY * missY < radius * radius
  }
  const endX = load<f64>(capsule, 16) - x
  const endY = load<f64>(capsule, 24) - y
  if (aside > 0 == runX * endY - runY * endX > 0) return false
  return (startX * endY - startY * endX) * ((startX - runX) * (endY - runY) - (startY - runY) * (endX - runX)) <= 0
}

export function sightBlocked(x: f32, y: f32, toX: f32, toY: f32): bool {
  const from = f32x4(x, y, x, y)
  const to = f32x4(toX, toY, toX, toY)
  const cells = cellsUnder(
    f32x4.shuffle(f32x4.pmin(from, to), f32x4.pmax(from, to), 0, 1, 4, 5),
    corner,
    cellScale,
    lastCell,
  )
  const runX = toX - x
  const runY = toY - y
  const runSquared = runX * runX + runY * runY
  const way = f32x4.splat(sqrt<f32>(runSquared))
  const wayX = f32x4.splat(runX)
  const wayY = f32x4.splat(runY)
  const halfWaySquared = f32x4.splat(runSquared * 0.5)
  const slack = f32x4.mul(way, f32x4.splat(1e-4))
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    const end = word(Block.SegmentStarts, row * columns + i32x4.extract_lane(cells, 2) + 1)
    let entry = word(Block.SegmentStarts, row * columns + i32x4.extract_lane(cells, 0))
    // Four discs round segments are tried at a time, without a branch. Those past the end only cost an exact test.
    do {
      const offsetX = f32x4.sub(read(Block.DiscsX, entry), f32x4.splat(x))
      const offsetY = f32x4.sub(read(Block.DiscsY, entry), f32x4.splat(y))
      const reach = f32x4.mul(f32x4.add(read(Block.DiscRadii, entry), slack), way)
      const aside = f32x4.abs(f32x4.sub(f32x4.mul(wayX, offsetY), f32x4.mul(wayY, offsetX)))
      const ahead = f32x4.add(f32x4.mul(wayX, offsetX), f32x4.mul(wayY, offsetY))
      const between = f32x4.le(f32x4.abs(f32x4.sub(ahead, halfWaySquared)), f32x4.add(reach, halfWaySquared))
      for (let near = i32x4.bitmask(v128.and(f32x4.le(aside, reach), between)); near; near &= near - 1) {
        const segment = word(Block.SegmentEntries, entry + ctz(near))
        if (
          word(Block.SegmentFlags, segment) & Segment.Opaque &&
          crosses(start(Block.Capsules) + <usize>segment * 48, x, y, toX, toY)
        )
          return true
      }
      entry += 4
    } while (entry < end)
  }
  return false
}
