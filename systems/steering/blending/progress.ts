import { Aim, Flag } from '../../../components/flags.js'
import { useStore } from '../../core/index.js'
import {
  CIRCLING_PATIENCE,
  CRAWLING,
  FLOAT32_HALF_STEP,
  STRIDE_WHEN_STUCK,
  STUCK_SECONDS,
  USUAL_STRIDE,
} from '../kernel-constants.js'
import type { SteeringSystem } from '../steering.js'
import { answer } from '../switches/orders.js'
import type { Desire } from './desire.js'

/**
 * Turning round, passing through a point or chasing is not being stuck. But an agent that is to stop somewhere and is
 * kept circling has to say so in the end, so a share of those ticks counts.
 */
function isCirclingCounted({ Steering, Body, clock }: SteeringSystem, entity: number, desire: Desire): boolean {
  if (desire.isChase || (desire.aim !== Aim.Stop && desire.aim !== Aim.Waypoint) || Body.flags[entity] & Flag.Arrived)
    return false
  const stopSeconds = (Steering.speedLimit[entity] * Steering.mass[entity]) / Steering.maxForce[entity]
  const turnSeconds = Steering.maxTurnRate[entity] > 0 ? Math.PI / Steering.maxTurnRate[entity] : 0
  return clock.tick % Math.ceil(CIRCLING_PATIENCE * Math.max(1, stopSeconds + turnSeconds)) === 0
}

/** Counts the ticks in which an agent is held up without coming nearer its goal, and signals STUCK once. */
export function trackProgress(steering: SteeringSystem, entity: number, desire: Desire): void {
  const { closest, idleTicks } = useStore(steering.progress)
  const { Body } = steering
  // Not through a local called Motion: V8 can confuse its `.x` with the parameter's, and then boxes both.
  const velocityX = steering.Motion.x[entity]
  const velocityY = steering.Motion.y[entity]
  const flags = Body.flags[entity]
  const wantedSquared = desire.x * desire.x + desire.y * desire.y
  // Far enough from the origin, a tick's step is lost in rounding, and then no velocity gets an agent anywhere.
  const grain = FLOAT32_HALF_STEP * steering.clock.tickRate
  const isLost =
    Math.abs(velocityX) < grain * Math.abs(steering.Position.x[entity]) + 1e-30 &&
    Math.abs(velocityY) < grain * Math.abs(steering.Position.y[entity]) + 1e-30
  const crawling = velocityX * velocityX + velocityY * velocityY < CRAWLING * wantedSquared
  let advancing = !crawling
  // The next fixed goal is measured afresh.
  if (desire.remaining === Infinity) closest[entity] = 0
  if (desire.remaining < Infinity && wantedSquared > 0) {
    // Once stuck, sliding a little nearer along the same wall is no way out.
    const stride =
      (flags & Flag.Stuck ? STRIDE_WHEN_STUCK : USUAL_STRIDE) *
      Math.min(Body.radius[entity], steering.Steering.speedLimit[entity])
    advancing = closest[entity] === 0 || desire.remaining < closest[entity] - stride
    if (advancing) closest[entity] = desire.remaining
    else if (!crawling && !isLost && !(flags & Flag.Hindered) && !isCirclingCounted(steering, entity, desire)) return
  }
  if (advancing) {
    idleTicks[entity] = 0
    Body.flags[entity] = flags & ~Flag.Stuck
  } else if (
    idleTicks[entity] < 0xffff &&
    ++idleTicks[entity] >= STUCK_SECONDS * steering.clock.tickRate &&
    !(flags & Flag.Stuck) &&
    // One that has arrived, and been crowded off its spot, is content.
    (flags & (Flag.Arrived | Flag.CrowdedOut)) !== (Flag.Arrived | Flag.CrowdedOut)
  ) {
    Body.flags[entity] = flags | Flag.Stuck
    answer(steering.switches, entity, steering.pass.running, 'STUCK')
  }
}

export function idleSeconds(steering: SteeringSystem, entity: number): number {
  return steering.leading.led[entity] ? steering.progress.columns.idleTicks[entity] / steering.clock.tickRate : 0
}
