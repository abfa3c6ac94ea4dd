import type { LevelShapes } from '../mesh/shapes.js'
import type { Traffic } from './traffic.js'

/** A radius is in common use if so many agents have it, or if at least this share of those who round alike do. */
const COMMON_COUNT = 8
const COMMON_SHARE = 1 / 4
/** Radii are rounded up to one of this many steps from each power of two to the next. */
const STEPS = 8

function roundUp(radius: number): number {
  let step = 1
  while (step * STEPS > radius) step /= 2
  while (step * STEPS * 2 <= radius) step *= 2
  return Math.ceil(radius / step) * step
}

function isCommon({ bodies, components }: Traffic, radius: number): boolean {
  const rounded = roundUp(radius)
  let [same, alike] = [0, 0]
  for (let place = 0; place < bodies.count && same < COMMON_COUNT; place++) {
    const other = components.Body.radius[bodies.entityAt(place)]
    if (other === radius) same++
    if (other <= rounded && other > rounded / 2 && roundUp(other) === rounded) alike++
  }
  return same >= COMMON_COUNT || same >= COMMON_SHARE * alike
}

/**
 * Chooses the radius that an agent plans with, unless it has one. Agents of many slightly different sizes round theirs
 * up, so as to share meshes, but never so far that they would no longer pass under something.
 */
export function chooseMeshRadius(traffic: Traffic, shapes: LevelShapes, entity: number): void {
  const { travellers } = traffic
  const radius = traffic.components.Body.radius[entity]
  if (travellers.radius[entity] === radius && travellers.meshRadius[entity] !== 0) return
  const isExact = Number.isInteger(radius) || isCommon(traffic, radius)
  travellers.radius[entity] = radius
  travellers.meshRadius[entity] = isExact ? radius : Math.min(roundUp(radius), shapes.largestAlike(radius))
}
