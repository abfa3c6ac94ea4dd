import { Flag } from '../../../components/flags.js'
import { entityAt, useStore } from '../../core/index.js'
import { aimAt, approachAndStop } from '../behaviors/shared/motion.js'
import { overrideForce } from '../blending/blend.js'
import { Desire } from '../blending/desire.js'
import { hasReturnPoint, isIdle } from '../blending/idling.js'
import type { SteeringInCrowds } from '../steering.js'

/* An idle agent that steps aside for another goes back to where it stood. */

/** One that has been carried farther than this many radii, or has been away for this long, stays where it is. */
const FARTHEST_RETURN_RADII = 40
const LONGEST_ABSENCE_SECONDS = 20

export function dropReturnPoint({ crowds: { returnPoints } }: SteeringInCrowds, entity: number): void {
  if (returnPoints.rows > 0) returnPoints.columns.until[entity] = 0
}

/** Notes where an idle agent stands, as it is about to step aside. */
export function keepReturnPoint(steering: SteeringInCrowds, entity: number): void {
  const { x, y, lastX, lastY, until } = useStore(steering.crowds.returnPoints)
  if (until[entity] !== 0) return
  lastX[entity] = x[entity] = steering.Position.x[entity]
  lastY[entity] = y[entity] = steering.Position.y[entity]
  until[entity] = steering.clock.tick + LONGEST_ABSENCE_SECONDS * steering.clock.tickRate
}

/** Sets `desire` to the velocity that takes an agent back to its return point. Returns false if it has none any more. */
function headBack(steering: SteeringInCrowds, entity: number, desire: Desire): boolean {
  const { lastX, lastY, until } = steering.crowds.returnPoints.columns
  const { Position, Body, Steering, clock } = steering
  desire.x = Position.x[entity] - lastX[entity]
  desire.y = Position.y[entity] - lastY[entity]
  steering.seam.shorten(desire)
  const jump = Math.abs(desire.x) + Math.abs(desire.y)
  // No step is that long, so the host has put it somewhere else.
  const wasPlaced = jump > 2 * (Body.radius[entity] + Steering.speedLimit[entity] / clock.tickRate)
  lastX[entity] = Position.x[entity]
  lastY[entity] = Position.y[entity]
  aimAt(steering, entity, steering.crowds.returnPoints.columns, desire)
  desire.effort = 1
  const isNear = Math.abs(desire.x) + Math.abs(desire.y) < FARTHEST_RETURN_RADII * Body.radius[entity]
  if (wasPlaced || !isNear || clock.tick >= until[entity] || Body.flags[entity] & Flag.Knocked) until[entity] = 0
  else if (approachAndStop(steering, entity, desire, false)) until[entity] = 0
  return !wasPlaced && isNear
}

/** Walks the idle agents that have stepped aside back to where they stood. */
export function walkIdlersBack(steering: SteeringInCrowds): void {
  const {
    roster,
    crowds: { returnPoints },
    Body,
    Motion,
    pass,
  } = steering
  if (returnPoints.rows === 0) return
  const { desire } = pass
  for (let index = 0; index < roster.active.length; index++) {
    const entity = entityAt(roster.active, index)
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
