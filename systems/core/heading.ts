import type { Point } from '../../components/body.js'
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
  /** What one tick of that rate comes to. `turnHeading` works them out. */
  angle = NaN
  cosine = A_FRACTION
  sine = A_FRACTION
}

function resolve(turn: Turn): void {
  turn.cosine = turn.angle < Math.PI ? cosine(turn.angle) : ANY_DIRECTION
  turn.sine = turn.angle < Math.PI ? sine(turn.angle) : 0
}

export function turnAtOnce(agents: Agents, entity: number, { x, y }: Point): void {
  const turn = new Turn()
  turn.x = x
  turn.y = y
  turn.rate = Infinity
  turnHeading(agents, entity, turn)
}

/** Turns the heading by one tick. True if it got there. */
export function turnHeading(agents: Agents, entity: number, turn: Turn): boolean {
  let { x: towardsX, y: towardsY } = turn
  const { x, y } = agents.Heading
  const size = length(towardsX, towardsY)
  if (!(size > 0 && size < Infinity)) return true
  agents.Body.flags[entity] |= Flag.HeadingSet
  const angle = turn.rate / agents.clock.tickRate
  if (angle !== turn.angle) {
    turn.angle = angle
    resolve(turn)
  }
  const limit = turn.cosine
  const reached = towardsX * x[entity] + towardsY * y[entity] >= limit * size * length(x[entity], y[entity])
  if (!reached) {
    const sideways = x[entity] * towardsY - y[entity] * towardsX < 0 ? -turn.sine : turn.sine
    towardsX = x[entity] * limit - y[entity] * sideways
    towardsY = y[entity] * limit + x[entity] * sideways
  }
  const scale = 1 / length(towardsX, towardsY)
  x[entity] = towardsX * scale
  y[entity] = towardsY * scale
  return reached
}
