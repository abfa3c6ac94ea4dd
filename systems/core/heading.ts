import { Flag } from '../../components/flags.js'
import { A_FRACTION, cosine, length, sine } from '../math/index.js'
import type { Agents } from './roster.js'

/** A cosine that every direction is above, whatever the rounding. */
export const ANY_DIRECTION = -2

/** A direction to turn to, and a rate in radians a second. Hot code reuses one, so that no fraction is boxed. */
export class Turn {
  x = A_FRACTION
  y = A_FRACTION
  rate = A_FRACTION
}

/** Turns the heading by one tick. True if it got there. */
export function turnHeading(agents: Agents, entity: number, turn: Turn): boolean {
  let { x: towardsX, y: towardsY } = turn
  const { x, y } = agents.Heading
  const size = length(towardsX, towardsY)
  if (!(size > 0 && size < Infinity)) return true
  agents.Body.flags[entity] |= Flag.HeadingSet
  const angle = turn.rate / agents.clock.tickRate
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
