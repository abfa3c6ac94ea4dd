import { Flag } from '../../components/flags.js'
import { turnHeading } from '../agent/heading.js'
import type { Runtime } from '../runtime.js'
import { overrideForce } from './blend.js'

/** Lets the agent move only along its heading, which turns at a limited rate. A sharp turn slows it down. */
export function limitTurn(runtime: Runtime, entity: number): void {
  const { Steering, Velocity, Heading } = runtime
  if (runtime.Body.flags[entity] & Flag.HeadingSet) return
  const step = 1 / (Steering.mass[entity] * runtime.tickRate)
  const nextX = Velocity.x[entity] + Steering.forceX[entity] * step
  const nextY = Velocity.y[entity] + Steering.forceY[entity] * step
  // What is left of a velocity after an exact stop is rounding, with no direction worth turning to.
  if (Math.abs(nextX) + Math.abs(nextY) <= 1e-4 * (Math.abs(Velocity.x[entity]) + Math.abs(Velocity.y[entity]))) return
  if (turnHeading(runtime, entity, nextX, nextY, Steering.maxTurnRate[entity])) return
  const { desire } = runtime.scratch
  const speed = Math.max(0, nextX * Heading.x[entity] + nextY * Heading.y[entity])
  desire.x = Heading.x[entity] * speed
  desire.y = Heading.y[entity] * speed
  overrideForce(runtime, entity, desire, 'maxTurnRate')
}
