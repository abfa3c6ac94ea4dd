import { Segment } from '../../components/flags.js'
import type { Probe } from '../math/index.js'
import { MOST_JOINS } from './floors/storeys.js'
import type { Geometry } from './geometry.js'
import { isOwnedByProbe } from './geometry.js'
import { measureGap, sweep } from './sweep.js'
import { STRIDE } from './tiling.js'

export const NO_SEGMENT = -1
/** A line is this share longer at each end, so that no ray slips through the corner between two. */
const OVERLAP = 1e-9
const CELLS_A_PIECE = 6
const MOST_PIECES = 16

/** Rays pass over the edge of a floor, unless that blocks sight. */
function stopsRay(geometry: Geometry, segment: number, ray: Probe): boolean {
  const flags = geometry.flags[segment]
  if (flags & Segment.Boundary) return true
  if (!(flags & Segment.Solid) || (geometry.floors[segment] !== ray.floor && geometry.floors[segment] !== ray.toFloor))
    return false
  if (flags & Segment.Edge) return (flags & Segment.Opaque) !== 0
  const clearance = geometry.segments.capsules[segment * STRIDE + 5]
  return (
    (geometry.blocks[segment] & ray.moves) !== 0 &&
    !(clearance > 0 && ray.size <= clearance) &&
    !isOwnedByProbe(geometry, segment, ray)
  )
}

/** `sweep` for a ray with no width, against one straight segment. */
function crossLine(capsules: Float64Array, segment: number, ray: Probe): boolean {
  const at = segment * STRIDE
  const edgeX = capsules[at + 2] - capsules[at]
  const edgeY = capsules[at + 3] - capsules[at + 1]
  const runX = ray.toX - ray.x
  const runY = ray.toY - ray.y
  const slant = runX * edgeY - runY * edgeX
  const time = ((capsules[at] - ray.x) * edgeY - (capsules[at + 1] - ray.y) * edgeX) / slant
  const along = ((capsules[at] - ray.x) * runY - (capsules[at + 1] - ray.y) * runX) / slant
  if (!(time > 0 && time <= 1 && along >= -OVERLAP && along <= 1 + OVERLAP)) return false
  const scale = (slant > 0 ? -1 : 1) / Math.sqrt(edgeX * edgeX + edgeY * edgeY)
  ray.time = time
  ray.normalX = edgeY * scale + 0
  ray.normalY = 0 - edgeX * scale
  return true
}

function meets({ segments: { capsules, spare } }: Geometry, segment: number, ray: Probe): boolean {
  if (capsules[segment * STRIDE + 5] < 0 || (ray.radius === 0 && capsules[segment * STRIDE + 4] === 0))
    return crossLine(capsules, segment, ray)
  spare[0] = segment
  measureGap(capsules, spare, 1, ray)
  ray.time = 0
  return ray.gap < ray.radius || sweep(capsules, spare, 1, ray)
}

/** Puts the first hit by `hit.time` into `hit`. Of equal ones it takes the one that faces the ray most squarely. */
function castOnFloor(geometry: Geometry, ray: Probe, hit: Probe): number {
  const { segments, ids } = geometry
  const { x, y, toX, toY } = ray
  const cells = (Math.abs(toX - x) + Math.abs(toY - y)) * segments.tiling.scale * hit.time
  const pieces = Math.min(Math.floor(cells / CELLS_A_PIECE) + 1, MOST_PIECES)
  const share = hit.time / pieces
  let first = NO_SEGMENT
  // It is looked along piece by piece, since most rays end early.
  for (let piece = 0; piece < pieces && piece * share <= hit.time; piece++) {
    ray.x = x + (toX - x) * piece * share
    ray.y = y + (toY - y) * piece * share
    ray.toX = x + (toX - x) * (piece + 1) * share
    ray.toY = y + (toY - y) * (piece + 1) * share
    const count = segments.gather(ray, false)
    ray.x = x
    ray.y = y
    ray.toX = toX
    ray.toY = toY
    for (let index = 0; index < count; index++) {
      const segment = segments.found[index]
      if (!stopsRay(geometry, segment, ray) || !meets(geometry, segment, ray) || ray.time > hit.time) continue
      const squareness = (hit.normalX - ray.normalX) * (toX - x) + (hit.normalY - ray.normalY) * (toY - y)
      const isTie = first !== NO_SEGMENT && ray.time === hit.time
      if (isTie && (squareness || +(String(ids[segment]) < String(ids[first]))) <= 0) continue
      first = segment
      hit.time = ray.time
      hit.normalX = ray.normalX
      hit.normalY = ray.normalY
    }
  }
  return first
}

/**
 * Sends a disc along a probe's line as far as the share in `hit.time`, and across the joins on that, which moves the
 * probe's start. Returns the first segment that it meets, with the share of the whole line, the normal and the floor in
 * `hit`. What is on `toFloor` counts too.
 */
export function castRay(geometry: Geometry, ray: Probe, hit: Probe): number {
  const { storeys } = geometry
  const { time: limit, normalX, normalY } = hit
  for (let joins = 0, done = 0; ; joins++) {
    // What was met beyond the last join, on the floor before it, does not count.
    hit.time = done < 1 ? (limit - done) / (1 - done) : 1
    hit.normalX = normalX
    hit.normalY = normalY
    const segment = castOnFloor(geometry, ray, hit)
    if (joins === MOST_JOINS || !storeys.findJoin(ray) || storeys.share > hit.time) {
      hit.time = segment === NO_SEGMENT ? limit : done + (1 - done) * hit.time
      hit.floor = ray.floor
      return segment
    }
    done += (1 - done) * storeys.share
    if (ray.toFloor === ray.floor) ray.toFloor = storeys.beyond
    storeys.crossJoin(ray)
  }
}

/** The place in `polygons.areas` of one that holds a ray's start and stops it, or -1. */
export function findPolygonRound({ polygons }: Geometry, ray: Probe): number {
  let first = -1
  for (let index = polygons.areas.length > 0 ? polygons.holding(ray) : 0; index > 0; index--) {
    const place = polygons.found[index - 1]
    const { clearance = 0, owner = -1, blocks = -1, floor = 0, id } = polygons.areas[place]
    const stops =
      floor === ray.floor &&
      (blocks & ray.moves) !== 0 &&
      !(clearance > 0 && ray.size <= clearance) &&
      (owner <= 0 || owner !== ray.owner)
    if (stops && (first < 0 || String(id) < String(polygons.areas[first].id))) first = place
  }
  return first
}
