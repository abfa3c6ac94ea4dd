import { BehaviorBit, Flag } from '../../components/flags.js'
import type { Feature } from '../core/index.js'
import { setFlag } from '../core/index.js'
import { LONGEST_HORIZON_SECONDS, SPARE_SECONDS } from './kernel-constants.js'
import type { SteeringSystem } from './steering.js'

/** Bodies that could come to touch are minded from this many ticks' travel away, and so many radii. */
const CONTACT_TICKS = 3
const CONTACT_RADII = 3

/** A sleeper wants nothing, and others read that it stands still. */
function settleToSleep({ Body, Steering, Motion, leading }: SteeringSystem, entity: number): void {
  if (Body.flags[entity] & Flag.Steers) Body.flags[entity] |= Flag.Sidelined
  Steering.forceX[entity] = Steering.forceY[entity] = Steering.wantedX[entity] = Steering.wantedY[entity] = 0
  Motion.x[entity] = Motion.y[entity] = leading.led[entity] = 0
}

/** See `Feature.extendReach`. */
function extendReach(steering: SteeringSystem, reaches: Float32Array): void {
  const { Body, Velocity, switches, clock } = steering
  const { active, neighborRadius, maxSpeed, maxForce, mass } = steering.Steering
  const { entities, length } = steering.roster.active
  for (let index = 0; index < length; index++) {
    const entity = entities[index]
    if (active[entity] & BehaviorBit.Flocking && neighborRadius[entity] > reaches[index])
      reaches[index] = neighborRadius[entity]
    const avoids = (active[entity] & BehaviorBit.AvoidAgents) !== 0
    if (!avoids && !(Body.flags[entity] & Flag.Solid)) continue
    const speed = Math.max(maxSpeed[entity], Math.abs(Velocity.x[entity]) + Math.abs(Velocity.y[entity]))
    const horizon = Math.min(
      SPARE_SECONDS + (speed * mass[entity]) / (maxForce[entity] + 1e-30),
      LONGEST_HORIZON_SECONDS,
    )
    const seconds =
      CONTACT_TICKS / clock.tickRate +
      (avoids ? horizon * switches.builtIn.avoidAgents.store.columns.strength[entity] : 0)
    reaches[index] = Math.max(reaches[index], CONTACT_RADII * Body.radius[entity] + speed * seconds)
  }
}

/** What steering does about sleepers. The part `sleep` adds it, so that a world without that ships none of it. */
export function sleepingFeature(steering: SteeringSystem): Feature {
  return {
    name: 'sleeping steerers',
    onSleep: (entity) => settleToSleep(steering, entity),
    onWake: (entity) => setFlag(steering, entity, Flag.Sidelined, false),
    extendReach: (reaches) => extendReach(steering, reaches),
  }
}
