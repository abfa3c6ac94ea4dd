import type { Point } from '../../components/body.js'
import { Segment } from '../../components/flags.js'
import { clamp, closestFraction, cosine, length, sine } from '../math/index.js'
import { type Probe, STRIDE } from './segment-index.js'
import { countPolygonsRound, gatherSolid, insidePolygon } from './solids.js'
import { measureGap } from './sweep.js'
import type { Terrain } from './terrain.js'

/** An agent gets through a gap that is this many times as wide as itself. Paths keep this many radii from obstacles. */
export const PASSING_WIDTH = 1.002

const PUSHES = 8
const SEARCH_RINGS = 96
const RING_POINTS = 32

/** Sets the probe's radius a little over its size, so that rounding to float32 leaves it clear. */
export function addSkin(probe: Probe): void {
  probe.radius = probe.size * 1.001 + (Math.abs(probe.x) + Math.abs(probe.y)) * 1.2e-7
}

/** Whether a disc of the probe's `size` at its start overlaps a segment. Sets `gap` and the normal. */
function overlapsSegment(terrain: Terrain, probe: Probe): boolean {
  const { geometry } = terrain
  probe.toX = probe.x
  probe.toY = probe.y
  addSkin(probe)
  measureGap(geometry.segments.capsules, geometry.segments.found, gatherSolid(geometry, probe, Segment.Solid), probe)
  return probe.gap < probe.size
}

/**
 * Whether the probe is in a gap that fits its size but not the skin that movement keeps round it. Nobody can get there.
 * The probe's start is left as it was.
 */
export function isWedged(terrain: Terrain, probe: Probe): boolean {
  const { x, y, size } = probe
  probe.size = size * PASSING_WIDTH
  const freed = pushOffSegments(terrain, probe)
  probe.x = x
  probe.y = y
  probe.size = size
  return !freed
}

/** Whether a disc of the probe's `size` can stand at its start. */
export function isFreeSpot(terrain: Terrain, probe: Probe): boolean {
  const { bounds } = terrain
  if (
    bounds &&
    !(
      probe.x >= bounds.x &&
      probe.x <= bounds.x + bounds.width &&
      probe.y >= bounds.y &&
      probe.y <= bounds.y + bounds.height
    )
  )
    return false
  return !overlapsSegment(terrain, probe) && !insidePolygon(terrain.geometry, probe)
}

export function clampIntoBounds(terrain: Terrain, probe: Probe): void {
  const { bounds } = terrain
  if (bounds?.edge !== 'solid') return
  addSkin(probe)
  const insetX = Math.min(probe.radius, bounds.width / 2)
  const insetY = Math.min(probe.radius, bounds.height / 2)
  probe.x = clamp(probe.x, bounds.x + insetX, bounds.x + bounds.width - insetX)
  probe.y = clamp(probe.y, bounds.y + insetY, bounds.y + bounds.height - insetY)
}

/** Pushes the probe off the segments that it overlaps. Returns false if it is wedged between them. */
export function pushOffSegments(terrain: Terrain, probe: Probe): boolean {
  for (let push = 0; push < PUSHES; push++) {
    if (!overlapsSegment(terrain, probe)) return true
    probe.x += probe.normalX * (probe.radius - probe.gap)
    probe.y += probe.normalY * (probe.radius - probe.gap)
  }
  return false
}

/** How many times the probe's line crosses the outline of something solid. */
function countCrossings({ geometry }: Terrain, probe: Probe): number {
  const { capsules, found } = geometry.segments
  const [runX, runY] = [probe.toX - probe.x, probe.toY - probe.y]
  let crossings = 0
  for (let index = gatherSolid(geometry, probe, Segment.Solid, Segment.Boundary) - 1; index >= 0; index--) {
    const at = found[index] * STRIDE
    const [fromX, fromY] = [capsules[at] - probe.x, capsules[at + 1] - probe.y]
    const [toX, toY] = [capsules[at + 2] - probe.x, capsules[at + 3] - probe.y]
    const along = closestFraction(fromX, fromY, runX, runY)
    const radius = capsules[at + 4]
    // Leaving a circle is free, and going through one crosses it twice.
    if (radius > 0 && length(fromX, fromY) > radius && length(fromX - runX * along, fromY - runY * along) < radius)
      crossings += 2
    const straddles = runX * fromY - runY * fromX > 0 !== runX * toY - runY * toX > 0
    if (straddles && (fromX * toY - fromY * toX) * ((fromX - runX) * (toY - runY) - (fromY - runY) * (toX - runX)) < 0)
      crossings++
  }
  return crossings
}

/** Whether the probe can stand where it is, and get there from a place with no more than so many crossings. */
function isWayOut(terrain: Terrain, probe: Probe, from: Point, crossings: number): boolean {
  if (!isFreeSpot(terrain, probe)) return false
  probe.toX = from.x
  probe.toY = from.y
  return crossings === Infinity || countCrossings(terrain, probe) <= crossings
}

/** Tries rings of places round a point. The first of each lies along the nearest surface, where a narrow gap leads. */
function searchRings(terrain: Terrain, probe: Probe, from: Point, along: Point, crossings: number): boolean {
  for (
    let ring = 1, distance = probe.size / 4;
    ring <= SEARCH_RINGS;
    ring++, distance = distance * 1.1 + probe.size / 4
  ) {
    for (let point = -2; point < RING_POINTS; point++) {
      const angle = ((point + (ring % 4) / 4 - 0.25) * 2 * Math.PI) / RING_POINTS
      const [x, y] = point < 0 ? [along.x * (2 * point + 3), along.y * (2 * point + 3)] : [cosine(angle), sine(angle)]
      probe.x = Math.fround(from.x + x * distance)
      probe.y = Math.fround(from.y + y * distance)
      // Along a surface, the place is as near to it as the start was, and has to be pushed off it.
      if (point < 0) pushOffSegments(terrain, probe)
      if (isWayOut(terrain, probe, from, crossings)) return true
    }
  }
  return false
}

/**
 * Moves the probe to a nearby place where it can stand, if it cannot stand where it is. False if there is none.
 * It leaves the obstacles that it is in, and enters no other unless there is no other way and `mayCross` allows it.
 */
export function moveToFreeSpot(terrain: Terrain, probe: Probe, mayCross: 'always' | 'ifBuried' | 'never'): boolean {
  if (isFreeSpot(terrain, probe)) return true
  clampIntoBounds(terrain, probe)
  const from = { x: probe.x, y: probe.y }
  overlapsSegment(terrain, probe)
  const along = probe.gap < Infinity ? { x: -probe.normalY, y: probe.normalX } : { x: 1, y: 0 }
  const isInCircle = probe.gap < 0
  const depth = countPolygonsRound(terrain.geometry, probe)
  if (pushOffSegments(terrain, probe) && isWayOut(terrain, probe, from, depth)) return true
  if (searchRings(terrain, probe, from, along, depth)) return true
  const isAllowed = mayCross === 'always' || (mayCross === 'ifBuried' && (depth > 0 || isInCircle))
  if (isAllowed && searchRings(terrain, probe, from, along, Infinity)) return true
  probe.x = from.x
  probe.y = from.y
  return false
}
