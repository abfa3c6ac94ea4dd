import { crosses, isOpaque, STRIDE } from '../obstacles/index.js'
import { type Senses, Stimulus } from './senses.js'

/*
 * What can be seen of a disc is bounded by its own outline, by the sides of the cone, by the range, and by the corners and
 * outlines of what stands in the way. So if any of it is in view, then so is its nearest point or a point just inside one of those.
 * The ray under test is in `senses.place`, and the disc's centre and radius in `senses.body`, both from the eye.
 * The body's `size` is the range.
 */

/** Radians by which a ray passes a corner. */
const NUDGE = 1e-5

function isRayClear(senses: Senses, entity: number, blockers: number): boolean {
  const { place, body, Heading } = senses
  const { probe } = senses
  const { geometry } = senses.space.terrain
  const size = Math.sqrt(place.x * place.x + place.y * place.y)
  const along = (place.x * body.x + place.y * body.y) / size
  const aside = (place.x * body.y - place.y * body.x) / size
  const distance = along - Math.sqrt(body.radius * body.radius - aside * aside)
  const ahead = (place.x * Heading.x[entity] + place.y * Heading.y[entity]) / size
  if (!(along > 0 && distance <= body.size && ahead >= senses.Perception.coneCosine[entity])) return false
  probe.toX = probe.x + (place.x * distance) / size
  probe.toY = probe.y + (place.y * distance) / size
  for (let index = 0; index < blockers; index++)
    if (crosses(geometry.segments.capsules, geometry.segments.found[index], probe)) return false
  return true
}

/** Tries a ray on each side of the one in `place`. */
function isClearBeside(senses: Senses, entity: number, blockers: number): boolean {
  const { place } = senses
  const { x, y } = place
  for (let side = -1; side <= 1; side += 2) {
    place.x = x - side * NUDGE * y
    place.y = y + side * NUDGE * x
    if (isRayClear(senses, entity, blockers)) return true
  }
  return false
}

/** Tries the rays at either side of the direction in `fan`, by the angle whose cosine is there. */
function isClearAtFan(senses: Senses, entity: number, blockers: number): boolean {
  const { place, fan } = senses
  const sine = Math.sqrt(1 - fan.cosine * fan.cosine)
  for (let side = -1; side <= 1; side += 2) {
    place.x = fan.x * fan.cosine - side * fan.y * sine
    place.y = fan.y * fan.cosine + side * fan.x * sine
    if (isClearBeside(senses, entity, blockers)) return true
  }
  return false
}

/** Leaves in `found` the segments that block sight and are near the probe's line. */
function gatherBlockers(senses: Senses): number {
  const { probe } = senses
  const { geometry } = senses.space.terrain
  const { segments } = geometry
  probe.radius = senses.body.radius
  let kept = 0
  for (let index = 0, count = geometry.hasObstacles ? segments.gather(probe) : 0; index < count; index++)
    if (isOpaque(geometry, segments.found[index], probe)) segments.found[kept++] = segments.found[index]
  return kept
}

/** Whether any part of another's body is within `sought.range`, in the cone and unhidden. The probe runs between their centres. */
export function seesAnyEdge(senses: Senses, entity: number, other: number, sought: Stimulus): boolean {
  const { place, body, fan } = senses
  const { probe } = senses
  const { geometry } = senses.space.terrain
  const { capsules, found } = geometry.segments
  place.x = fan.x = body.x = probe.toX - probe.x
  place.y = fan.y = body.y = probe.toY - probe.y
  body.radius = senses.Body.radius[other]
  body.size = sought.range
  const distanceSquared = body.x * body.x + body.y * body.y
  if (distanceSquared <= body.radius * body.radius) return true
  const blockers = gatherBlockers(senses)
  if (isRayClear(senses, entity, blockers)) return true
  fan.cosine = Math.sqrt(1 - (body.radius * body.radius) / distanceSquared)
  if (isClearAtFan(senses, entity, blockers)) return true
  fan.x = senses.Heading.x[entity]
  fan.y = senses.Heading.y[entity]
  fan.cosine = senses.Perception.coneCosine[entity]
  if (fan.cosine > -1 && isClearAtFan(senses, entity, blockers)) return true
  for (let end = 0; end < 2 * blockers; end++) {
    const at = found[end >> 1] * STRIDE
    fan.x = capsules[at + 2 * (end & 1)] - probe.x
    fan.y = capsules[at + 2 * (end & 1) + 1] - probe.y
    fan.cosine = Math.sqrt(1 - (capsules[at + 4] * capsules[at + 4]) / (fan.x * fan.x + fan.y * fan.y))
    if (isClearAtFan(senses, entity, blockers)) return true
  }
  return false
}
