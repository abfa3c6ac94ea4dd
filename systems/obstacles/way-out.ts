import { Segment } from '../../components/flags.js'
import { directionOf, listOfFractions, Probe } from '../math/index.js'
import { clampIntoBounds, isFreeSpot, overlapsSegment, pushOffSegments } from './free-space.js'
import { countPolygonsRound, gatherSolid } from './solids.js'
import type { Terrain } from './terrain.js'
import { STRIDE } from './tiling.js'

/* The search keeps where it began in the probe `start`, and passes no fraction to a function, so that it makes no garbage. */

const SEARCH_RINGS = 96
const RING_POINTS = 32
/** Each ring is turned a little against the one before, and after this many they repeat. */
const STAGGERS = 4
const ANY_CROSSINGS = -1
const DIRECTIONS = /* @__PURE__ */ listOfFractions(
  /* @__PURE__ */ Array.from({ length: RING_POINTS * STAGGERS }, (_, step) =>
    Object.values(directionOf(((step - 1) * 2 * Math.PI) / (RING_POINTS * STAGGERS))),
  ).flat() as number[],
)

/** How many times the probe's line crosses the outline of something solid. */
function countCrossings({ geometry }: Terrain, probe: Probe): number {
  const { capsules, found } = geometry.segments
  const runX = probe.toX - probe.x
  const runY = probe.toY - probe.y
  let crossings = 0
  for (let index = gatherSolid(geometry, probe, Segment.Solid, Segment.Boundary) - 1; index >= 0; index--) {
    const at = found[index] * STRIDE
    const fromX = capsules[at] - probe.x
    const fromY = capsules[at + 1] - probe.y
    const toX = capsules[at + 2] - probe.x
    const toY = capsules[at + 3] - probe.y
    const along = Math.max(0, Math.min(1, (fromX * runX + fromY * runY) / (runX * runX + runY * runY)))
    const missX = fromX - runX * along
    const missY = fromY - runY * along
    const radiusSquared = capsules[at + 4] * capsules[at + 4]
    // The line ends at the start. Leaving a circle is free, and going through one crosses it twice.
    const startsInside = (fromX - runX) * (fromX - runX) + (fromY - runY) * (fromY - runY) <= radiusSquared
    if (!startsInside && missX * missX + missY * missY < radiusSquared) crossings += 2
    const straddles = runX * fromY - runY * fromX > 0 !== runX * toY - runY * toX > 0
    if (straddles && (fromX * toY - fromY * toX) * ((fromX - runX) * (toY - runY) - (fromY - runY) * (toX - runX)) < 0)
      crossings++
  }
  return crossings
}

/** Whether the probe can stand where it is, and get there from the start with no more than so many crossings. */
function isWayOut(terrain: Terrain, probe: Probe, start: Probe, crossings: number): boolean {
  if (!isFreeSpot(terrain, probe)) return false
  probe.toX = start.x
  probe.toY = start.y
  return crossings === ANY_CROSSINGS || countCrossings(terrain, probe) <= crossings
}

/** Tries rings of places round the start. The first two of each lie along the nearest surface, where a narrow gap leads. */
function searchRings(terrain: Terrain, probe: Probe, start: Probe, crossings: number): boolean {
  const { x, y, normalX, normalY } = start
  let distance = probe.size / 4
  for (let ring = 1; ring <= SEARCH_RINGS; ring++) {
    for (let side = -1; side <= 1; side += 2) {
      probe.x = Math.fround(x - side * normalY * distance)
      probe.y = Math.fround(y + side * normalX * distance)
      // The place is as near to the surface as the start was, and has to be pushed off it.
      pushOffSegments(terrain, probe)
      if (isWayOut(terrain, probe, start, crossings)) return true
    }
    for (let at = 2 * (ring % STAGGERS); at < DIRECTIONS.length; at += 2 * STAGGERS) {
      probe.x = Math.fround(x + DIRECTIONS[at] * distance)
      probe.y = Math.fround(y + DIRECTIONS[at + 1] * distance)
      if (isWayOut(terrain, probe, start, crossings)) return true
    }
    distance = distance * 1.1 + probe.size / 4
  }
  return false
}

/**
 * Moves the probe to a nearby place where it can stand, if it cannot stand where it is. False if there is none.
 * It leaves the obstacles that it is in, and enters no other unless there is no other way and `mayCross` allows it.
 * `start` is scratch.
 */
export function moveToFreeSpot(
  terrain: Terrain,
  probe: Probe,
  start: Probe,
  mayCross: 'always' | 'ifBuried' | 'never',
): boolean {
  if (isFreeSpot(terrain, probe)) return true

  clampIntoBounds(terrain, probe)
  overlapsSegment(terrain, probe)
  start.x = probe.x
  start.y = probe.y
  start.normalX = probe.gap < Infinity ? probe.normalX : 0
  start.normalY = probe.gap < Infinity ? probe.normalY : -1
  const isInCircle = probe.gap < 0
  const depth = countPolygonsRound(terrain.geometry, probe)
  if (pushOffSegments(terrain, probe) && isWayOut(terrain, probe, start, depth)) return true
  if (searchRings(terrain, probe, start, depth)) return true
  const isAllowed = mayCross === 'always' || (mayCross === 'ifBuried' && (depth > 0 || isInCircle))
  if (isAllowed && searchRings(terrain, probe, start, ANY_CROSSINGS)) return true
  probe.x = start.x
  probe.y = start.y
  return false
}
