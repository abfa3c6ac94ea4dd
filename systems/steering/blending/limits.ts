import { Flag } from '../../../components/flags.js'
import { entityAt, setFlag, setIfGiven } from '../../core/index.js'
import { roundedLength } from '../../math/index.js'
import type { SteeringSystem } from '../steering.js'

/* An agent's top speed and its force, which are its own unless a state has set them. */

const { fround } = Math

/** The top speed with the agent's own `speedScale`, but not a zone's. */
export function scaledMaxSpeed({ Steering, Body, modifiers }: SteeringSystem, entity: number): number {
  return fround(
    Steering.maxSpeed[entity] * (Body.flags[entity] & Flag.SpeedScaled ? modifiers.columns.speedScale[entity] : 1),
  )
}

/** A default force keeps up with the speed, so that a faster agent takes no longer to start or to stop. */
export function refreshLimits(steering: SteeringSystem, entity: number): void {
  const { maxSpeed, ownMaxSpeed, maxForce, ownMaxForce, ratedSpeed } = steering.Steering
  const flags = steering.Body.flags[entity]
  if (!(flags & Flag.StateSpeed)) maxSpeed[entity] = ownMaxSpeed[entity]
  if (flags & Flag.StateForce) return
  const haste =
    ratedSpeed[entity] > 0 ? Math.max(scaledMaxSpeed(steering, entity), ownMaxSpeed[entity]) / ratedSpeed[entity] : 1
  maxForce[entity] = ownMaxForce[entity] * Math.max(1, haste)
}

/** Undefined gives the agent its own back. */
export function setStateLimits(
  steering: SteeringSystem,
  entity: number,
  speed: number | undefined,
  force: number | undefined,
): void {
  setFlag(steering, entity, Flag.StateSpeed, speed !== undefined)
  setFlag(steering, entity, Flag.StateForce, force !== undefined)
  setIfGiven(steering.Steering.maxSpeed, entity, speed)
  setIfGiven(steering.Steering.maxForce, entity, force)
  refreshLimits(steering, entity)
}

/**
 * Cuts each force so that it leads to no more than the speed limit, and writes the velocity that it leads to. A host's
 * physics then keeps to the limit without knowing it. The twin of `limitForces` in assembly/steering.ts.
 */
export function limitForces(steering: SteeringSystem): void {
  const { kernels, roster, Motion, Body, pass } = steering
  const seconds = fround(1 / steering.clock.tickRate)
  const simd = pass.inspected === 0 ? kernels.begin() : undefined
  if (simd) return simd.limitForces(kernels.groups, seconds)
  const { forceX, forceY, wantedX, wantedY, speedLimit, maxForce, mass } = steering.Steering
  for (let index = 0; index < roster.active.length; index++) {
    const entity = entityAt(roster.active, index)
    if ((Body.flags[entity] & (Flag.Steers | Flag.Sidelined)) !== Flag.Steers) continue
    const step = fround(seconds / mass[entity])
    const nextX = (wantedX[entity] = fround(Motion.x[entity] + fround(forceX[entity] * step)))
    const nextY = (wantedY[entity] = fround(Motion.y[entity] + fround(forceY[entity] * step)))
    const speed = roundedLength(nextX, nextY)
    if (!(speed > speedLimit[entity] && speed < Infinity)) continue
    const scale = fround(speedLimit[entity] / speed)
    wantedX[entity] = nextX * scale
    wantedY[entity] = nextY * scale
    const x = fround(fround(wantedX[entity] - Motion.x[entity]) / step)
    const y = fround(fround(wantedY[entity] - Motion.y[entity]) / step)
    const size = roundedLength(x, y)
    const share = size > maxForce[entity] ? fround(maxForce[entity] / size) : 1
    if (entity === pass.inspected) pass.record('speedLimit', x * share - forceX[entity], y * share - forceY[entity])
    forceX[entity] = x * share
    forceY[entity] = y * share
  }
}
