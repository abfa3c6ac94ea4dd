import { Segment } from '../../components/flags.js'
import { closestFraction, Probe } from '../math/index.js'
import { type Geometry, isOwnedByProbe } from './geometry.js'
import { STRIDE } from './tiling.js'

/** Whether the probe's centre line crosses a segment. It is worked out from the same end both ways, so that two agents always agree. */
export function crosses(capsules: Float64Array, segment: number, probe: Probe): boolean {
  const at = segment * STRIDE
  const isForward = probe.x < probe.toX || (probe.x === probe.toX && probe.y < probe.toY)
  const x = isForward ? probe.x : probe.toX
  const y = isForward ? probe.y : probe.toY
  const runX = isForward ? probe.toX - x : probe.x - x
  const runY = isForward ? probe.toY - y : probe.y - y
  const startX = capsules[at] - x
  const startY = capsules[at + 1] - y
  const radius = capsules[at + 4]
  if (radius > 0) {
    // Most circles are clear of the whole line, which needs no division to tell.
    const aside = runX * startY - runY * startX
    if (aside * aside > radius * radius * (runX * runX + runY * runY)) return false
    const along = closestFraction(startX, startY, runX, runY)
    const missX = startX - runX * along
    const missY = startY - runY * along
    return missX * missX + missY * missY < radius * radius
  }
  const endX = capsules[at + 2] - x
  const endY = capsules[at + 3] - y
  // An end that lies on the line counts for one side only, so a line through a corner crosses once.
  if (runX * startY - runY * startX > 0 === runX * endY - runY * endX > 0) return false
  const fromSide = startX * endY - startY * endX
  const toSide = (startX - runX) * (endY - runY) - (startY - runY) * (endX - runX)
  return fromSide * toSide <= 0
}

export function isOpaque(geometry: Geometry, segment: number, probe: Probe): boolean {
  const floor = geometry.floors[segment]
  return (
    (floor === probe.floor || floor === probe.toFloor) &&
    (geometry.flags[segment] & Segment.Opaque) !== 0 &&
    !isOwnedByProbe(geometry, segment, probe)
  )
}

/** Whether anything that blocks sight lies between the probe's two points. */
export function sightBlocked(geometry: Geometry, probe: Probe): boolean {
  if (!geometry.hasObstacles) return false
  const { segments } = geometry
  probe.radius = 0
  for (let index = segments.gather(probe) - 1; index >= 0; index--)
    if (isOpaque(geometry, segments.found[index], probe) && crosses(segments.capsules, segments.found[index], probe))
      return true
  return false
}

/** How many walls lie between the probe's two points. A polygon's near and far edge make one. Furniture, which has a clearance, is none. */
export function countWalls(geometry: Geometry, probe: Probe): number {
  const { segments, flags } = geometry
  probe.radius = 0
  let halves = 0
  for (let index = segments.gather(probe) - 1; index >= 0; index--) {
    const segment = segments.found[index]
    const isWall = isOpaque(geometry, segment, probe) && segments.capsules[segment * STRIDE + 5] === 0
    if (isWall && crosses(segments.capsules, segment, probe)) halves += flags[segment] & Segment.PolygonEdge ? 1 : 2
  }
  return (halves + 1) >> 1
}
