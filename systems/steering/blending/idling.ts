import { Flag, Others } from '../../../components/flags.js'
import { entityAt } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { INTENT_SECONDS } from '../kernel-constants.js'
import type { SteeringSystem } from '../steering.js'
import { overrideForce } from './blend.js'

/* What agents do that have nowhere to go. */

/** Whether nothing has asked an agent to go anywhere in this tick. */
export function isIdle({ leading, Steering, switches: { banks, others } }: SteeringSystem, entity: number): boolean {
  return (
    leading.led[entity] === 0 && !(Steering.active[entity] & banks[0].roaming) && !(others.kinds[entity] & Others.Roam)
  )
}

export function hasReturnPoint({ crowds }: SteeringSystem, entity: number): boolean {
  return crowds !== undefined && crowds.returnPoints.rows > 0 && crowds.returnPoints.columns.until[entity] !== 0
}

/**
 * Brakes an idle agent. If `separate` is pushing it, it keeps as much of its velocity along that push as the push would
 * give it in a moment, so that it walks away from its neighbours and does not gather speed.
 */
function brake(steering: SteeringSystem, entity: number): void {
  const { Steering, Motion, Body, clock } = steering
  const { desire } = steering.pass
  if ((Body.flags[entity] & (Flag.StopsWhenIdle | Flag.Sidelined)) !== Flag.StopsWhenIdle || !isIdle(steering, entity))
    return
  if ((Motion.x[entity] === 0 && Motion.y[entity] === 0) || hasReturnPoint(steering, entity)) return
  const pushX = Steering.forceX[entity] / Steering.mass[entity]
  const pushY = Steering.forceY[entity] / Steering.mass[entity]
  const along = (Motion.x[entity] * pushX + Motion.y[entity] * pushY) / (pushX * pushX + pushY * pushY) || 0
  const seconds = Math.min(Math.max(along, 0) + 1 / clock.tickRate, INTENT_SECONDS)
  desire.x = pushX * seconds
  desire.y = pushY * seconds
  overrideForce(steering, entity, desire, 'idle')
}

export function brakeIdlers(steering: SteeringSystem): void {
  const { kernels, roster } = steering
  const count = kernels.begin()?.listGliders(kernels.groups, steering.switches.banks[0].roaming)
  const { integers, starts } = kernels.workspace
  for (let index = 0; index < (count ?? roster.active.length); index++)
    brake(steering, count === undefined ? entityAt(roster.active, index) : integers[starts[Block.Left] + index])
}
