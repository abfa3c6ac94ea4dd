// AssemblyScript. It records what ../sight.ts does, in the same order, for a grid that is not folded.
// A batch of observers goes through rounds, in each of which every one finds and tests its next nearest target.
// Short loops with one job each let the processor work on several observers at once.
import { BATCH_AREA, BATCH_BYTES, Block, Given } from '../../kernels/layout'
import { FIRST_RING, PATIENCE, RING_GROWTH } from '../kernel-constants'
import { givenWord, address, byte, float, read, setFloat, word } from '../../kernels/assembly/blocks'
import {
  cellsUnder,
  crossSeam,
  firstRow,
  lastRow,
  nearestImage,
  placeAt,
  rowAfter,
  shortWays,
  sidesAcross,
} from '../../grid/assembly/cover'
import { sightBlocked } from '../../obstacles/assembly/level'
import { isVeiled, recordSighting } from './memory'

/** A look under way, in bytes. `Distance` (squared, as its bits) and `Place` are of the latest target found. */
const enum Look {
  Entity = 0,
  Ring = 4,
  Noticed = 8,
  Hidden = 12,
  Distance = 16,
  Place = 20,
  Found = 24,
  /** Whether its ring reaches across the seam. */
  IsAtSeam = 28,
  /** Left, top, right and bottom. */
  Cells = 32,
  Size = 48,
}

/** The address of the vector 0, 1, 2, 3, which V8 would otherwise build again at each use. */
const LANE_NUMBERS = 16

const NOTHING = i32.MAX_VALUE

/** How far the cone reaches left, up, right and down, in radii: fully if it holds that direction, else as far as its nearer edge. */
// @inline
function coneExtents(entity: i32): v128 {
  const headingX = float(Block.HeadingX, entity)
  const headingY = float(Block.HeadingY, entity)
  const facing = f32x4(-headingX, -headingY, headingX, headingY)
  const cosine = v128.load32_splat(address(Block.ConeCosine, entity))
  const one = f32x4.splat(1)
  const zero = f32x4.splat(0)
  const sine = f32x4.sqrt(f32x4.pmax(f32x4.sub(one, f32x4.mul(cosine, cosine)), zero))
  const edges = f32x4.add(
    f32x4.mul(facing, cosine),
    f32x4.mul(f32x4.abs(f32x4.shuffle(facing, facing, 1, 0, 1, 0)), sine),
  )
  const extents = v128.bitselect(one, f32x4.pmax(edges, zero), f32x4.ge(facing, cosine))
  return f32x4.mul(f32x4.add(extents, f32x4.splat(0.01)), f32x4(-1, -1, 1, 1))
}

/** Whether a target is beyond the range at which it is seen. `distance` is squared, as its bits. */
// @inline
function isFaint(entity: i32, place: i32, distance: i32): bool {
  const range = float(Block.Range, entity) * float(Block.Visibility, word(Block.Sorted, place))
  return !(range > 0 && reinterpret<f32>(distance) <= range * range)
}

// @inline
function isHidden(entity: i32, place: i32, distance: i32): bool {
  const x = float(Block.X, entity)
  const y = float(Block.Y, entity)
  return (
    word(Block.Sorted, place) == entity ||
    (isVeiled != 0 && isFaint(entity, place, distance)) ||
    sightBlocked(
      x,
      y,
      nearestImage(x, float(Block.TargetsX, place), 0),
      nearestImage(y, float(Block.TargetsY, place), 1),
      entity,
      word(Block.Sorted, place),
    )
  )
}

// @inline
function least(values: v128): v128 {
  values = i32x4.min_s(values, i32x4.shuffle(values, values, 2, 3, 0, 1))
  return i32x4.min_s(values, i32x4.shuffle(values, values, 1, 0, 3, 2))
}

/** Blanks the distances of the hidden ones among four targets. */
function dropHidden(entity: i32, place: i32, distances: v128): v128 {
  store<v128>(0, distances)
  for (let lane = 0; lane < 4; lane++)
    if (load<i32>(lane << 2) != NOTHING && isHidden(entity, place + lane, load<i32>(lane << 2)))
      store<i32>(lane << 2, NOTHING)
  return load<v128>(0)
}

/**
 * Finds the target in the cone and the ring that comes next by distance, and then by place. Floats that are not
 * negative sort as their bits do. Reading past a row's end does no harm: those are targets too, or NaN.
 */
// @inline
function findNext(look: usize, visibleOnly: bool): void {
  const entity = load<i32>(look, Look.Entity)
  const x = v128.load32_splat(address(Block.X, entity))
  const y = v128.load32_splat(address(Block.Y, entity))
  const headingX = v128.load32_splat(address(Block.HeadingX, entity))
  const headingY = v128.load32_splat(address(Block.HeadingY, entity))
  const cosine = v128.load32_splat(address(Block.ConeCosine, entity))
  const cone = f32x4.mul(cosine, f32x4.abs(cosine))
  const ring = v128.load32_splat(look, Look.Ring)
  const beyond = i32x4.add(f32x4.mul(ring, ring), i32x4.splat(1))
  let nearest = beyond
  let nearestPlaces = beyond
  const top = load<i32>(look, Look.Cells + 4)
  const bottom = load<i32>(look, Look.Cells + 12)
  const last = lastRow(top, bottom)
  let row = firstRow(top, bottom)
  do {
    const end = placeAt(row, load<i32>(look, Look.Cells + 8) + 1)
    let place = placeAt(row, load<i32>(look, Look.Cells))
    do {
      const places = i32x4.add(i32x4.splat(place), load<v128>(LANE_NUMBERS))
      let offsetX = f32x4.sub(read(Block.TargetsX, place), x)
      let offsetY = f32x4.sub(read(Block.TargetsY, place), y)
      if (load<i32>(look, Look.IsAtSeam)) {
        offsetX = shortWays(offsetX, 0)
        offsetY = shortWays(offsetY, 1)
      }
      let distances = f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY))
      const ahead = f32x4.add(f32x4.mul(offsetX, headingX), f32x4.mul(offsetY, headingY))
      const inCone = f32x4.ge(f32x4.mul(ahead, f32x4.abs(ahead)), f32x4.mul(cone, distances))
      const tieBroken = i32x4.sub(distances, i32x4.gt_s(places, v128.load32_splat(look, Look.Place)))
      const fresh = i32x4.gt_s(tieBroken, v128.load32_splat(look, Look.Distance))
      let nearer = v128.and(v128.and(inCone, fresh), i32x4.gt_s(nearest, distances))
      if (visibleOnly && v128.any_true(nearer)) {
        distances = dropHidden(entity, place, v128.bitselect(distances, i32x4.splat(NOTHING), nearer))
        nearer = i32x4.gt_s(nearest, distances)
      }
      nearest = v128.bitselect(distances, nearest, nearer)
      nearestPlaces = v128.bitselect(places, nearestPlaces, nearer)
      place += 4
    } while (place < end)
    row = rowAfter(row, top, bottom)
  } while (row <= last)
  const distance = least(nearest)
  const place = least(v128.or(nearestPlaces, i32x4.shr_u(i32x4.gt_s(nearest, distance), 1)))
  const found = i32x4.gt_s(beyond, distance)
  v128.store32_lane(look, v128.bitselect(distance, v128.load32_splat(look, Look.Distance), found), 0, Look.Distance)
  v128.store32_lane(look, v128.bitselect(place, v128.load32_splat(look, Look.Place), found), 0, Look.Place)
  v128.store32_lane(look, found, 0, Look.Found)
}

/** Acts on what `findNext` found. Returns true if the look goes on. */
// @inline
function judge(look: usize, visibility: f32): bool {
  const entity = load<i32>(look, Look.Entity)
  if (!load<i32>(look, Look.Found)) {
    const ring = load<f32>(look, Look.Ring)
    const range = float(Block.Range, entity) * visibility
    if (ring >= range) return false
    store<f32>(look, min(ring * <f32>RING_GROWTH, range), Look.Ring)
    return true
  }
  const place = load<i32>(look, Look.Place)
  if (isHidden(entity, place, load<i32>(look, Look.Distance))) {
    store<i32>(look, load<i32>(look, Look.Hidden) + 1, Look.Hidden)
    return true
  }
  const noticed = load<i32>(look, Look.Noticed)
  store<i32>(look, noticed + 1, Look.Noticed)
  recordSighting(entity, word(Block.Sorted, place), sqrt<f64>(load<f32>(look, Look.Distance)), noticed == 0)
  return noticed + 1 < byte(Block.Notices, entity)
}

/** Has each observer that watches a kind look for the members of the grid. `visibility` is the highest that any of those has. */
export function lookAll(kind: i32, observers: i32, cellSize: f64, visibility: f32): void {
  const targets = placeAt(givenWord(Given.Rows), 0)
  for (let place = 0; place < targets; place++) {
    setFloat(Block.TargetsX, place, float(Block.X, word(Block.Sorted, place)))
    setFloat(Block.TargetsY, place, float(Block.Y, word(Block.Sorted, place)))
  }
  store<v128>(address(Block.TargetsX, targets), f32x4.splat(NaN))
  store<v128>(LANE_NUMBERS, i32x4(0, 1, 2, 3))
  const firstRing = <f32>(cellSize * FIRST_RING)
  let end: usize = BATCH_AREA
  for (let index = 0; index < observers || end > <usize>BATCH_AREA;) {
    for (; index < observers && end + Look.Size <= <usize>(BATCH_AREA + BATCH_BYTES); index++) {
      const entity = word(Block.Observers, index)
      const range = float(Block.Range, entity) * visibility
      if (!(word(Block.Watches, entity) & kind) || !(range > 0)) continue
      store<i32>(end, entity, Look.Entity)
      store<f32>(end, firstRing < range ? firstRing : range, Look.Ring)
      store<i64>(end, 0, Look.Noticed)
      store<i64>(end, -1, Look.Distance)
      end += Look.Size
    }
    for (let look: usize = BATCH_AREA; look < end; look += Look.Size) {
      const entity = load<i32>(look, Look.Entity)
      const x = v128.load32_splat(address(Block.X, entity))
      const place = f32x4.shuffle(x, v128.load32_splat(address(Block.Y, entity)), 0, 4, 1, 5)
      const ring = v128.load32_splat(look, Look.Ring)
      const box = f32x4.add(place, f32x4.mul(coneExtents(entity), ring))
      const isAtSeam = v128.any_true(sidesAcross(f32x4.add(place, f32x4.mul(f32x4(-1, -1, 1, 1), ring))))
      store<i32>(look, <i32>isAtSeam, Look.IsAtSeam)
      store<v128>(look, isAtSeam ? crossSeam(box, cellsUnder(box)) : cellsUnder(box), Look.Cells)
    }
    for (let look: usize = BATCH_AREA; look < end; look += Look.Size)
      findNext(look, load<i32>(look, Look.Hidden) >= PATIENCE)
    let kept: usize = BATCH_AREA
    for (let look: usize = BATCH_AREA; look < end; look += Look.Size) {
      if (!judge(look, visibility)) continue
      store<v128>(kept, load<v128>(look))
      store<v128>(kept, load<v128>(look, 16), 16)
      kept += Look.Size
    }
    end = kept
  }
}
