// AssemblyScript. The twin of ../../perception/sight.ts, for a grid that is not folded.
import { FIRST_RING, Lane, PACKING_TABLE, PATIENCE, RING_GROWTH } from '../layout'
import { address, byte, double, float, read, setFloat, setWord, word } from './lanes'
import { cellsUnder, sightBlocked } from './level'
import { recordSighting } from './memory'

/** Tests four targets at a time against one observer, and packs those that pass without a branch. */
// @inline
function listCandidates(entity: i32, cells: v128, columns: i32, innerSquared: v128, outerSquared: v128): i32 {
  const x = v128.load32_splat(address(Lane.X, entity))
  const y = v128.load32_splat(address(Lane.Y, entity))
  const headingX = v128.load32_splat(address(Lane.HeadingX, entity))
  const headingY = v128.load32_splat(address(Lane.HeadingY, entity))
  const cosine = v128.load32_splat(address(Lane.ConeCosine, entity))
  const cone = f32x4.mul(cosine, f32x4.abs(cosine))
  let found = 0
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    const end = word(Lane.Starts, row * columns + i32x4.extract_lane(cells, 2) + 1)
    for (let place = word(Lane.Starts, row * columns + i32x4.extract_lane(cells, 0)); place < end; place += 4) {
      const places = i32x4.add(i32x4.splat(place), i32x4(0, 1, 2, 3))
      const offsetX = f32x4.sub(read(Lane.TargetsX, place), x)
      const offsetY = f32x4.sub(read(Lane.TargetsY, place), y)
      const distanceSquared = f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY))
      const ahead = f32x4.add(f32x4.mul(offsetX, headingX), f32x4.mul(offsetY, headingY))
      const inCone = f32x4.ge(f32x4.mul(ahead, f32x4.abs(ahead)), f32x4.mul(cone, distanceSquared))
      const inRing = v128.and(f32x4.gt(distanceSquared, innerSquared), f32x4.le(distanceSquared, outerSquared))
      const passed = i32x4.bitmask(v128.and(v128.and(inCone, inRing), i32x4.lt_s(places, i32x4.splat(end))))
      const packing = v128.load((<usize>passed) << 4, PACKING_TABLE)
      v128.store(address(Lane.Candidates, found), i8x16.swizzle(places, packing))
      v128.store(address(Lane.Distances, found), i8x16.swizzle(distanceSquared, packing))
      found += popcnt(passed)
    }
  }
  return found
}

// @inline
function isHidden(entity: i32, place: i32): bool {
  return (
    word(Lane.Sorted, place) == entity ||
    sightBlocked(float(Lane.X, entity), float(Lane.Y, entity), float(Lane.TargetsX, place), float(Lane.TargetsY, place))
  )
}

function dropHidden(entity: i32, count: i32): i32 {
  let kept = 0
  for (let index = 0; index < count; index++) {
    if (isHidden(entity, word(Lane.Candidates, index))) continue
    setWord(Lane.Candidates, kept, word(Lane.Candidates, index))
    setWord(Lane.Distances, kept++, word(Lane.Distances, index))
  }
  return kept
}

// @inline
function noticeNearest(entity: i32, count: i32, noticed: i32): i32 {
  for (let hidden = 0; count > 0 && noticed < byte(Lane.Notices, entity);) {
    let nearest = 0
    let least = u64.MAX_VALUE
    for (let index = 0; index < count; index++) {
      const key = ((<u64>word(Lane.Distances, index)) << 32) | (<u64>word(Lane.Candidates, index))
      nearest = select(index, nearest, key < least)
      least = select(key, least, key < least)
    }
    count--
    setWord(Lane.Candidates, nearest, word(Lane.Candidates, count))
    setWord(Lane.Distances, nearest, word(Lane.Distances, count))
    if (hidden >= PATIENCE || !isHidden(entity, <i32>least)) {
      const distance = sqrt<f64>(reinterpret<f32>(<i32>(least >> 32)))
      recordSighting(entity, word(Lane.Sorted, <i32>least), distance, noticed++ == 0)
    } else if (++hidden == PATIENCE) count = dropHidden(entity, count)
  }
  return noticed
}

/** How far the cone reaches left, up, right and down, in radii: fully if it holds that direction, else as far as its nearer edge. */
// @inline
function coneExtents(entity: i32): v128 {
  const headingX = float(Lane.HeadingX, entity)
  const headingY = float(Lane.HeadingY, entity)
  const facing = f32x4(-headingX, -headingY, headingX, headingY)
  const cosine = v128.load32_splat(address(Lane.ConeCosine, entity))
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

/** Has each observer that watches a kind look for the members of the grid. */
export function lookAll(
  kind: i32,
  observers: i32,
  targets: i32,
  cellSize: f64,
  originColumn: f64,
  originRow: f64,
  columns: i32,
  rows: i32,
): void {
  for (let place = 0; place < targets; place++) {
    setFloat(Lane.TargetsX, place, float(Lane.X, word(Lane.Sorted, place)))
    setFloat(Lane.TargetsY, place, float(Lane.Y, word(Lane.Sorted, place)))
  }
  const left = <f32>(originColumn * cellSize)
  const top = <f32>(originRow * cellSize)
  const corner = f32x4(left, top, left, top)
  const scale = f32x4.splat(<f32>(1 / cellSize))
  const last = f32x4.convert_i32x4_s(i32x4(columns - 1, rows - 1, columns - 1, rows - 1))
  for (let index = 0; index < observers; index++) {
    const entity = word(Lane.Observers, index)
    const range = double(Lane.Range, entity)
    if (!(word(Lane.Watches, entity) & kind) || !(range > 0)) continue
    const x = float(Lane.X, entity)
    const y = float(Lane.Y, entity)
    const extents = coneExtents(entity)
    let innerSquared = f32x4.splat(-1)
    for (let ring = cellSize * FIRST_RING, noticed = 0; ; ring *= RING_GROWTH) {
      const radius = ring < range ? ring : range
      const outerSquared = f32x4.splat(<f32>(radius * radius))
      const box = f32x4.add(f32x4(x, y, x, y), f32x4.mul(extents, f32x4.splat(<f32>radius)))
      const found = listCandidates(entity, cellsUnder(box, corner, scale, last), columns, innerSquared, outerSquared)
      noticed = noticeNearest(entity, found, noticed)
      if (ring >= range || noticed == byte(Lane.Notices, entity)) break
      innerSquared = outerSquared
    }
  }
}
