// AssemblyScript. The twin of `look` in ../../perception/sight.ts, and of `sightBlocked`, for a grid that is not folded.
import { FIRST_RING, LookField, LookLane, PATIENCE, Query, RING_GROWTH } from '../layout'
import { address } from './lanes'
import { listCandidates } from './sight'

let settings: usize = 0
/** The settings that are addresses or counts, as integers. */
let sorted: usize = 0
let starts: usize = 0
let entries: usize = 0
let capsules: usize = 0
let discsX: usize = 0
let discBytes: usize = 0
let columns = 0
let rows = 0

// @inline
function setting(field: i32): f64 {
  return load<f64>(settings + ((<usize>field) << 3))
}

// @inline
function wordAt(base: usize, index: i32): i32 {
  return load<i32>(base + ((<usize>index) << 2))
}

// @inline
function cellAt(position: f64, last: i32): i32 {
  // The vector conversion saturates without the branches that the scalar one needs.
  return min(max(i32x4.extract_lane(i32x4.trunc_sat_f64x2_s_zero(f64x2.splat(position)), 0), 0), last)
}

// @inline
function crosses(capsule: usize, x: f64, y: f64, runX: f64, runY: f64): bool {
  const startX = load<f64>(capsule) - x
  const startY = load<f64>(capsule, 8) - y
  const radius = load<f64>(capsule, 32)
  const aside = runX * startY - runY * startX
  if (radius > 0) {
    const runSquared = runX * runX + runY * runY
    if (aside * aside > radius * radius * runSquared) return false
    const along = runSquared > 0 ? min<f64>(max<f64>((startX * runX + startY * runY) / runSquared, 0), 1) : 0
    const missX = startX - runX * along
    const missY = startY - runY * along
    return missX * missX + missY * missY < radius * radius
  }
  const endX = load<f64>(capsule, 16) - x
  const endY = load<f64>(capsule, 24) - y
  if (aside > 0 == runX * endY - runY * endX > 0) return false
  return (startX * endY - startY * endX) * ((startX - runX) * (endY - runY) - (startY - runY) * (endX - runX)) <= 0
}

function isHidden(entity: i32, place: i32): bool {
  if (wordAt(sorted, place) == entity) return true
  const x = <f64>load<f32>(Query.X * 4)
  const y = <f64>load<f32>(Query.Y * 4)
  const runX = <f64>load<f32>(load<usize>(Query.TargetsX * 4) + ((<usize>place) << 2)) - x
  const runY = <f64>load<f32>(load<usize>(Query.TargetsY * 4) + ((<usize>place) << 2)) - y
  const scale = setting(LookField.PieceScale)
  const runLength = sqrt<f32>(<f32>(runX * runX + runY * runY))
  const way = f32x4.splat(runLength)
  const wayX = f32x4.splat(<f32>runX)
  const wayY = f32x4.splat(<f32>runY)
  const centreX = f32x4.splat(<f32>(x + runX * 0.5))
  const centreY = f32x4.splat(<f32>(y + runY * 0.5))
  const halfWaySquared = f32x4.splat(runLength * runLength * 0.5)
  const slack = f32x4.splat(runLength * 1e-4)

  const middleX = x + runX * 0.5 - setting(LookField.PieceLeft)
  const middleY = y + runY * 0.5 - setting(LookField.PieceTop)
  const firstColumn = cellAt((middleX - abs(runX) * 0.5) * scale, columns - 1)
  const lastColumn = cellAt((middleX + abs(runX) * 0.5) * scale, columns - 1)
  const lastRow = cellAt((middleY + abs(runY) * 0.5) * scale, rows - 1)
  for (let row = cellAt((middleY - abs(runY) * 0.5) * scale, lastRow); row <= lastRow; row++) {
    const end = wordAt(starts, row * columns + lastColumn + 1)
    let entry = wordAt(starts, row * columns + firstColumn)
    // Four discs round pieces are tried at a time, without a branch. Those past the end only cost an exact test.
    do {
      const discs = discsX + ((<usize>entry) << 2)
      const offsetX = f32x4.sub(v128.load(discs), centreX)
      const offsetY = f32x4.sub(v128.load(discs + discBytes), centreY)
      const radius = f32x4.add(v128.load(discs + 2 * discBytes), slack)
      const aside = f32x4.abs(f32x4.sub(f32x4.mul(wayX, offsetY), f32x4.mul(wayY, offsetX)))
      const along = f32x4.abs(f32x4.add(f32x4.mul(wayX, offsetX), f32x4.mul(wayY, offsetY)))
      const reach = f32x4.mul(radius, way)
      for (
        let near = i32x4.bitmask(v128.and(f32x4.le(aside, reach), f32x4.le(along, f32x4.add(reach, halfWaySquared))));
        near;
        near &= near - 1
      ) {
        const piece = wordAt(entries, entry + ctz(near))
        if (
          crosses(capsules + <usize>piece * 48, x, y, runX, runY) &&
          wordAt(<usize>setting(LookField.PieceFlags), piece) & (<i32>setting(LookField.Opaque))
        )
          return true
      }
      entry += 4
    } while (entry < end)
  }
  return false
}

/** Appends the nearest visible candidates to the results, and returns where those now end. */
function noticeNearest(entity: i32, count: i32, results: usize, limit: usize): usize {
  const places = load<usize>(Query.Places * 4)
  const distances = load<usize>(Query.Distances * 4)
  for (let hidden = 0; count > 0 && results < limit;) {
    let nearest = 0
    let least = u64.MAX_VALUE
    for (let index = 0; index < count; index++) {
      const key = ((<u64>wordAt(distances, index)) << 32) | (<u64>wordAt(places, index))
      nearest = select(index, nearest, key < least)
      least = select(key, least, key < least)
    }
    count--
    store<i32>(places + ((<usize>nearest) << 2), wordAt(places, count))
    store<i32>(distances + ((<usize>nearest) << 2), wordAt(distances, count))
    if (hidden >= PATIENCE || !isHidden(entity, <i32>least)) {
      store<i32>(results, wordAt(sorted, <i32>least))
      store<i32>(results, <i32>(least >> 32), 4)
      results += 8
    } else if (++hidden == PATIENCE) {
      let kept = 0
      for (let index = 0; index < count; index++) {
        if (isHidden(entity, wordAt(places, index))) continue
        store<i32>(places + ((<usize>kept) << 2), wordAt(places, index))
        store<i32>(distances + ((<usize>kept) << 2), wordAt(distances, index))
        kept++
      }
      count = kept
    }
  }
  return results
}

/** `observers` has an entity id and its `notices` for each. The results are, for each, a count and then that many ids and squared distances. */
export function lookAll(settingsAt: usize, observers: usize, count: i32, results: usize): void {
  settings = settingsAt
  sorted = <usize>setting(LookField.Sorted)
  starts = <usize>setting(LookField.PieceStarts)
  entries = <usize>setting(LookField.PieceEntries)
  capsules = <usize>setting(LookField.Capsules)
  discsX = <usize>setting(LookField.Discs)
  discBytes = <usize>setting(LookField.DiscBytes)
  columns = <i32>setting(LookField.PieceColumns)
  rows = <i32>setting(LookField.PieceRows)
  const scale = 1 / setting(LookField.CellSize)
  const lastColumn = load<i32>(Query.Columns * 4) - 1
  const lastRow = <i32>setting(LookField.Rows) - 1
  for (let index = 0; index < count; index++) {
    const entity = wordAt(observers, 2 * index)
    const x = load<f32>(address(LookLane.X, entity))
    const y = load<f32>(address(LookLane.Y, entity))
    const cosine = load<f32>(address(LookLane.ConeCosine, entity))
    const range = <f64>load<f32>(address(LookLane.Range, entity))
    store<f32>(Query.X * 4, x)
    store<f32>(Query.Y * 4, y)
    store<f32>(Query.HeadingX * 4, load<f32>(address(LookLane.HeadingX, entity)))
    store<f32>(Query.HeadingY * 4, load<f32>(address(LookLane.HeadingY, entity)))
    store<f32>(Query.Cone * 4, cosine * abs(cosine))
    store<f32>(Query.InnerSquared * 4, -1)
    const column = <f64>x * scale - setting(LookField.OriginColumn)
    const row = <f64>y * scale - setting(LookField.OriginRow)
    // How far the cone reaches east, south, west and north, in radii: fully if it holds that direction, else as far as its nearer edge.
    const headingX = load<f32>(Query.HeadingX * 4)
    const headingY = load<f32>(Query.HeadingY * 4)
    const facing = f32x4(headingX, headingY, -headingX, -headingY)
    const sine = f32x4.splat(sqrt<f32>(select<f32>(1 - cosine * cosine, 0, cosine > -1)))
    const edges = f32x4.add(
      f32x4.mul(facing, f32x4.splat(cosine)),
      f32x4.mul(f32x4.abs(f32x4.shuffle(facing, facing, 1, 0, 1, 0)), sine),
    )
    const extents = f32x4.add(
      v128.bitselect(f32x4.splat(1), f32x4.pmax(edges, f32x4.splat(0)), f32x4.ge(facing, f32x4.splat(cosine))),
      f32x4.splat(0.01),
    )
    const first = results + 4
    const limit = first + ((<usize>wordAt(observers, 2 * index + 1)) << 3)
    results = first
    for (let ring = setting(LookField.CellSize) * FIRST_RING; ; ring *= RING_GROWTH) {
      const radius = ring < range ? ring : range
      const reach = radius * scale
      store<f32>(Query.OuterSquared * 4, <f32>(radius * radius))
      const found = listCandidates(
        cellAt(row - reach * f32x4.extract_lane(extents, 3), lastRow),
        cellAt(row + reach * f32x4.extract_lane(extents, 1), lastRow),
        cellAt(column - reach * f32x4.extract_lane(extents, 2), lastColumn),
        cellAt(column + reach * f32x4.extract_lane(extents, 0), lastColumn),
      )
      results = noticeNearest(entity, found, results, limit)
      if (ring >= range || results == limit) break
      store<f32>(Query.InnerSquared * 4, load<f32>(Query.OuterSquared * 4))
    }
    store<i32>(first - 4, <i32>((results - first) >> 3))
  }
}
