import { Flag, Others } from '../../../components/flags.js'
import { entityAt, useStore } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { approachAndStop } from '../behaviors/shared/motion.js'
import type { SteeringSystem } from '../steering.js'
import { INTENT_SECONDS, overrideForce } from './blend.js'
import type { Desire } from './desire.js'

/* What agents do that have nowhere to go. */

/** One that has been carried farther than this many radii, or has been away for this long, stays where it is. */
const FARTHEST_RETURN_RADII = 40
const LONGEST_ABSENCE_SECONDS = 20

/** Whether nothing has asked an agent to go anywhere in this tick. */
export function isIdle({ leading, Steering, banks, others }: SteeringSystem, entity: number): boolean {
  return (
    leading.led[entity] === 0 && !(Steering.active[entity] & banks[0].roaming) && !(others.kinds[entity] & Others.Roam)
  )
}

export function hasReturnPoint({ returnPoints }: SteeringSystem, entity: number): boolean {
  return returnPoints.rows > 0 && returnPoints.columns.until[entity] !== 0
}

export function dropReturnPoint({ returnPoints }: SteeringSystem, entity: number): void {
  if (returnPoints.rows > 0) returnPoints.columns.until[entity] = 0
}

/** Notes where an idle agent stands, as it is about to step aside. */
export function keepReturnPoint(steering: SteeringSystem, entity: number): void {
  const { x, y, lastX, lastY, until } = useStore(steering.returnPoints)
  if (until[entity] !== 0) return
  lastX[entity] = x[entity] = steering.Position.x[entity]
  lastY[entity] = y[entity] = steering.Position.y[entity]
  until[entity] = steering.clock.tick + LONGEST_ABSENCE_SECONDS * steering.clock.tickRate
}

/** Sets `desire` to the velocity that takes an agent back to its return point. Returns false if it has none any more. */
function headBack(steering: SteeringSystem, entity: number, desire: Desire): boolean {
  const { x, y, lastX, lastY, until } = steering.returnPoints.columns
  const { Position, Body, Steering, clock } = steering
  const jump = Math.abs(Position.x[entity] - lastX[entity]) + Math.abs(Position.y[entity] - lastY[entity])
  // No step is that long, so the host has put it somewhere else.
  const wasPlaced = jump > 2 * (Body.radius[entity] + Steering.speedLimit[entity] / clock.tickRate)
  lastX[entity] = Position.x[entity]
  lastY[entity] = Position.y[entity]
  desire.x = x[entity] - Position.x[entity]
  desire.y = y[entity] - Position.y[entity]
  desire.effort = 1
  const isNear = Math.abs(desire.x) + Math.abs(desire.y) < FARTHEST_RETURN_RADII * Body.radius[entity]
  if (wasPlaced || !isNear || clock.tick >= until[entity] || Body.flags[entity] & Flag.Knocked) until[entity] = 0
  else if (approachAndStop(steering, entity, desire, false)) until[entity] = 0
  return !wasPlaced && isNear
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
  const count = kernels.begin()?.listGliders(kernels.groups, steering.banks[0].roaming)
  const { integers, starts } = kernels.workspace
  for (let index = 0; index < (count ?? roster.length); index++)
    brake(steering, count === undefined ? entityAt(roster, index) : integers[starts[Block.Left] + index])
}

/** Walks the idle agents that have stepped aside back to where they stood. */
export function walkIdlersBack(steering: SteeringSystem): void {
  const { roster, returnPoints, Body, Motion, pass } = steering
  const { desire } = pass
  for (let index = 0; index < roster.length; index++) {
    const entity = entityAt(roster, index)
    if (!hasReturnPoint(steering, entity)) continue
    if (!isIdle(steering, entity) || (Body.flags[entity] & (Flag.Steers | Flag.Sidelined)) !== Flag.Steers) {
      dropReturnPoint(steering, entity)
      continue
    }
    if (!headBack(steering, entity, desire) || returnPoints.columns.until[entity] === 0) desire.x = desire.y = 0
    if (pass.anyAvoids) {
      steering.intent.columns.x[entity] += desire.x
      steering.intent.columns.y[entity] += desire.y
    }
    if (desire.x !== Motion.x[entity] || desire.y !== Motion.y[entity]) overrideForce(steering, entity, desire, 'idle')
  }
}
