import { Flag } from '../../components/flags.js'
import { cosine, length, sine } from '../math/index.js'
import type { Agents } from './roster.js'

/** A cosine that every direction is above, whatever the rounding. */
export const ANY_DIRECTION = -2

/** Turns the heading towards a direction by one tick at a rate in radians a second. True if it got there. */
export function turnHeading(agents: Agents, entity: number, towardsX: number, towardsY: number, rate: number): boolean {
  const { x, y } = agents.Heading
  const size = length(towardsX, towardsY)
  if (!(size > 0 && size < Infinity)) return true
  agents.Body.flags[entity] |= Flag.HeadingSet
  const angle = rate / agents.clock.tickRate
  const limit = angle < Math.PI ? cosine(angle) : ANY_DIRECTION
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
