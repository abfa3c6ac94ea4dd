import { Flag } from '../../components/flags.js'
import type { Desire } from '../agent/behavior.js'
import { raiseSignal } from '../agent/post.js'
import { CRAWLING } from '../kernels/layout.js'
import { type Runtime, useStore } from '../runtime.js'

export const STUCK_SECONDS = 1.5

/** Counts the ticks in which an agent is held up without coming nearer its goal, and signals STUCK once. */
export function trackProgress(runtime: Runtime, entity: number, bit: number, desire: Desire): void {
  const { closest, idleTicks } = useStore(runtime, runtime.progress)
  const { Body } = runtime
  // Not through a local called Velocity: V8 can confuse its `.x` with the parameter's, and then boxes both.
  const velocityX = runtime.Velocity.x[entity]
  const velocityY = runtime.Velocity.y[entity]
  const flags = Body.flags[entity]
  const wantedSquared = desire.x * desire.x + desire.y * desire.y
  const crawling = velocityX * velocityX + velocityY * velocityY < CRAWLING * wantedSquared
  let advancing = !crawling
  if (desire.remaining < Infinity && wantedSquared > 0) {
    // Once stuck, sliding a little nearer along the same wall is no way out.
    const stride = (flags & Flag.Stuck ? 2 : 0.25) * Math.min(Body.radius[entity], runtime.Steering.maxSpeed[entity])
    advancing = closest[entity] === 0 || desire.remaining < closest[entity] - stride
    if (advancing) closest[entity] = desire.remaining
    // Turning round, or circling a target, is not being stuck.
    else if (!crawling && !(flags & Flag.Hindered)) return
  }
  if (advancing) {
    idleTicks[entity] = 0
    Body.flags[entity] = flags & ~Flag.Stuck
  } else if (
    idleTicks[entity] < 0xffff &&
    ++idleTicks[entity] >= STUCK_SECONDS * runtime.tickRate &&
    !(flags & Flag.Stuck)
  ) {
    Body.flags[entity] = flags | Flag.Stuck
    raiseSignal(runtime, entity, 'STUCK', bit)
  }
}

export function idleSeconds(runtime: Runtime, entity: number): number {
  return runtime.leading.led[entity] ? runtime.progress.columns.idleTicks[entity] / runtime.tickRate : 0
}
