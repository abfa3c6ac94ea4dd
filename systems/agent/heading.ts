import { Flag } from '../../components/flags.js'
import { length } from '../math/geometry.js'
import { cosine, sine } from '../math/trigonometry.js'
import type { Runtime } from '../runtime.js'

/** Turns the heading towards a direction by one tick at a rate in radians a second. True if it got there. */
export function turnHeading(
  runtime: Runtime,
  entity: number,
  towardsX: number,
  towardsY: number,
  rate: number,
): boolean {
  const { x, y } = runtime.Heading
  const size = length(towardsX, towardsY)
  if (!(size > 0 && size < Infinity)) return true
  runtime.Body.flags[entity] |= Flag.HeadingSet
  const angle = rate / runtime.tickRate
  const limit = angle < Math.PI ? cosine(angle) : -2
  const reached = towardsX * x[entity] + towardsY * y[entity] >= limit * size * length(x[entity], y[entity])
  if (!reached) {
    const sideways = x[entity] * towardsY - y[entity] * towardsX < 0 ? -sine(angle) : sine(angle)
    towardsX = x[entity] * limit - y[entity] * sideways
    towardsY = y[entity] * limit + x[entity] * sideways
  }
  const scale = 1 / length(towardsX, towardsY)
  x[entity] = towardsX * scale
  y[entity] = towardsY * scale
  return reached
}
