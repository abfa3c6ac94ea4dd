import { Flag } from '../../components/flags.js'
import { useStore } from '../core/index.js'
import { raiseSignal } from '../messaging/index.js'
import type { Desire } from './desire.js'
import { CRAWLING } from './kernel-constants.js'
import type { SteeringSystem } from './steering.js'
import { ownerOf } from './switches.js'

export const STUCK_SECONDS = 1.5

/** Coming this many radii nearer than ever before counts as progress. */
const USUAL_STRIDE = 0.25
const STRIDE_WHEN_STUCK = 2
/** As a share of the value, at most. */
const FLOAT32_HALF_STEP = 6e-8

/** Counts the ticks in which an agent is held up without coming nearer its goal, and signals STUCK once. */
export function trackProgress(steering: SteeringSystem, entity: number, desire: Desire): void {
  const { closest, idleTicks } = useStore(steering.progress)
  const { Body } = steering
  // Not through a local called Velocity: V8 can confuse its `.x` with the parameter's, and then boxes both.
  const velocityX = steering.Velocity.x[entity]
  const velocityY = steering.Velocity.y[entity]
  const flags = Body.flags[entity]
  const wantedSquared = desire.x * desire.x + desire.y * desire.y
  // Far enough from the origin, a tick's step is lost in rounding, and then no velocity gets an agent anywhere.
  const grain = FLOAT32_HALF_STEP * steering.clock.tickRate
  const isLost =
    Math.abs(velocityX) < grain * Math.abs(steering.Position.x[entity]) + 1e-30 &&
    Math.abs(velocityY) < grain * Math.abs(steering.Position.y[entity]) + 1e-30
  const crawling = velocityX * velocityX + velocityY * velocityY < CRAWLING * wantedSquared
  let advancing = !crawling
  if (desire.remaining < Infinity && wantedSquared > 0) {
    // Once stuck, sliding a little nearer along the same wall is no way out.
    const stride =
      (flags & Flag.Stuck ? STRIDE_WHEN_STUCK : USUAL_STRIDE) *
      Math.min(Body.radius[entity], steering.Steering.maxSpeed[entity])
    advancing = closest[entity] === 0 || desire.remaining < closest[entity] - stride
    if (advancing) closest[entity] = desire.remaining
    // Turning round, or circling a target, is not being stuck.
    else if (!crawling && !isLost && !(flags & Flag.Hindered)) return
  }
  if (advancing) {
    idleTicks[entity] = 0
    Body.flags[entity] = flags & ~Flag.Stuck
  } else if (
    idleTicks[entity] < 0xffff &&
    ++idleTicks[entity] >= STUCK_SECONDS * steering.clock.tickRate &&
    !(flags & Flag.Stuck) &&
    // One that has arrived, and been crowded off its spot, is content.
    (flags & (Flag.Arrived | Flag.Settled)) !== (Flag.Arrived | Flag.Settled)
  ) {
    Body.flags[entity] = flags | Flag.Stuck
    raiseSignal(steering.messaging, entity, 'STUCK', ownerOf(steering.pass.running, entity))
  }
}

export function idleSeconds(steering: SteeringSystem, entity: number): number {
  return steering.leading.led[entity] ? steering.progress.columns.idleTicks[entity] / steering.clock.tickRate : 0
}
