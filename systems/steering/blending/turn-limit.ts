import { Flag } from '../../../components/flags.js'
import { turnHeading } from '../../core/index.js'
import { listMembers } from '../members.js'
import type { SteeringSystem } from '../steering.js'
import { overrideForce } from './blend.js'

/** Lets the agent move only along its heading, which turns at a limited rate. A sharp turn slows it down. */
function limitTurn(steering: SteeringSystem, entity: number): void {
  const { Steering, Motion, Heading } = steering
  if (steering.Body.flags[entity] & Flag.HeadingSet) return
  const step = 1 / (Steering.mass[entity] * steering.clock.tickRate)
  const nextX = Motion.x[entity] + Steering.forceX[entity] * step
  const nextY = Motion.y[entity] + Steering.forceY[entity] * step
  // What is left of a velocity after an exact stop is rounding, with no direction worth turning to.
  if (Math.abs(nextX) + Math.abs(nextY) <= 1e-4 * (Math.abs(Motion.x[entity]) + Math.abs(Motion.y[entity]))) return
  const { desire, turn } = steering.pass
  turn.x = nextX
  turn.y = nextY
  turn.rate = Steering.maxTurnRate[entity]
  if (turnHeading(steering, entity, turn)) return
  const speed = Math.max(0, nextX * Heading.x[entity] + nextY * Heading.y[entity])
  desire.x = Heading.x[entity] * speed
  desire.y = Heading.y[entity] * speed
  overrideForce(steering, entity, desire, 'maxTurnRate')
}

export function limitTurns(steering: SteeringSystem, allFlags: number): void {
  if (!(allFlags & Flag.TurnLimited)) return
  const { members, memberCount } = listMembers(steering)
  for (let index = 0; index < memberCount; index++)
    if (steering.Body.flags[members[index]] & Flag.TurnLimited) limitTurn(steering, members[index])
}
