import { Flag } from '../../components/flags.js'
import { bitOf } from '../../components/steering.js'
import { type Desire, type InstalledBehavior, Want } from '../agent/behavior.js'
import { FULL_FORCE_ERROR } from '../kernels/layout.js'
import { length } from '../math/geometry.js'
import { type Runtime, useStore } from '../runtime.js'
import { trackProgress } from './progress.js'

/** Behaviours that correct the others' result. Hide is among them because cover has to be walked round. */
export const AVOIDING =
  bitOf('avoidObstacles') | bitOf('avoidWalls') | bitOf('avoidAgents') | bitOf('keepInBounds') | bitOf('hide')

/** A force counts towards the intended velocity as if it acted for this long. */
export const INTENT_SECONDS = 0.3

/** Adds the force in `desire` to an agent's, as far as its budget allows, and leaves what was granted in `desire`. */
function spend(runtime: Runtime, entity: number, desire: Desire, name: string): void {
  const { forceX, forceY, maxForce } = runtime.Steering
  const asked = length(desire.x, desire.y)
  const left =
    runtime.Body.flags[entity] & Flag.BlendsBySum ? asked : maxForce[entity] - length(forceX[entity], forceY[entity])
  const share = asked <= left ? 1 : left > 0 ? left / asked : 0
  // A target that the host has made NaN must not spread to those who steer by it.
  const usable = asked < 1e30
  desire.x = usable ? desire.x * share : 0
  desire.y = usable ? desire.y * share : 0
  forceX[entity] += desire.x
  forceY[entity] += desire.y
  if (entity === runtime.scratch.inspected) runtime.scratch.record(name, desire.x, desire.y)
}

function addToIntent(runtime: Runtime, entity: number, desire: Desire): void {
  const intent = runtime.intent.columns
  intent.x[entity] += (desire.x * INTENT_SECONDS) / runtime.Steering.mass[entity]
  intent.y[entity] += (desire.y * INTENT_SECONDS) / runtime.Steering.mass[entity]
}

/** Keeps the goal outside the agent's turning circle, or it would orbit. Returns true while it is still turning round. */
function slowForTurn(runtime: Runtime, entity: number, desire: Desire): boolean {
  const { x, y } = runtime.Heading
  const speed = length(desire.x, desire.y)
  const ahead = desire.x * x[entity] + desire.y * y[entity]
  const sideways = ahead < 0 ? speed : Math.abs(desire.x * y[entity] - desire.y * x[entity])
  const excess = sideways / (0.4 * runtime.Steering.maxTurnRate[entity] * desire.distance)
  if (excess > 1) {
    desire.x /= excess
    desire.y /= excess
  }
  return ahead < 0
}

/** The first velocity asked for in a tick is the agent's goal: progress and avoidance go by it. */
function lead(runtime: Runtime, entity: number, behavior: InstalledBehavior, desire: Desire): void {
  runtime.leading.led[entity] = 1
  if (!(runtime.Body.flags[entity] & Flag.TurnLimited) || !slowForTurn(runtime, entity, desire))
    trackProgress(runtime, entity, behavior.bit, desire)
  else useStore(runtime, runtime.progress)
  if (!(runtime.Steering.active[entity] & AVOIDING)) return
  const intent = runtime.intent.columns
  intent.x[entity] += desire.x
  intent.y[entity] += desire.y
  intent.distance[entity] = desire.distance
}

/** Turns the velocity in `desire` into the force that gets there. */
function forceForVelocity(
  runtime: Runtime,
  entity: number,
  behavior: InstalledBehavior,
  want: Want,
  desire: Desire,
): void {
  const { Steering, Velocity } = runtime
  const strength = behavior.store.columns.strength[entity]
  const raw = (Steering.raw[entity] & behavior.bit) !== 0
  // Any higher gain would overshoot within one tick, and so jitter.
  const exactGain = Steering.mass[entity] * runtime.tickRate
  const standing = want === Want.ExactVelocity && desire.x === 0 && desire.y === 0
  let gain = strength
  if (!raw && want === Want.ExactVelocity) gain = exactGain
  else if (!raw)
    gain = Math.min(
      exactGain,
      (strength * Steering.maxForce[entity]) / (FULL_FORCE_ERROR * Steering.maxSpeed[entity] + 1e-30),
    )
  desire.x = (desire.x - Velocity.x[entity]) * gain
  desire.y = (desire.y - Velocity.y[entity]) * gain
  if (raw || want !== Want.ExactVelocity) return
  if (standing) {
    // Standing still includes leaning against whatever was spent before.
    desire.x -= Steering.forceX[entity]
    desire.y -= Steering.forceY[entity]
  }
  const excess = length(desire.x, desire.y) / (strength * Steering.maxForce[entity])
  if (excess > 1) {
    desire.x /= excess
    desire.y /= excess
  }
}

/** Applies a behaviour's gain to what it wants, and spends the result. */
export function blend(runtime: Runtime, entity: number, behavior: InstalledBehavior, want: Want, desire: Desire): void {
  let leads = false
  if (want === Want.Force) {
    const gain =
      behavior.store.columns.strength[entity] * (runtime.Steering.raw[entity] & behavior.bit ? 1 : desire.gain)
    desire.x *= gain
    desire.y *= gain
  } else {
    if (!(Math.abs(desire.x) + Math.abs(desire.y) < Infinity) || behavior.store.columns.strength[entity] === 0) return
    leads = runtime.leading.led[entity] === 0
    if (leads) lead(runtime, entity, behavior, desire)
    forceForVelocity(runtime, entity, behavior, want, desire)
  }
  spend(runtime, entity, desire, behavior.definition.name)
  if (!leads && runtime.Steering.active[entity] & AVOIDING) addToIntent(runtime, entity, desire)
}

/** Sets an agent's force to reach the velocity in `desire` as soon as it can. */
export function overrideForce(runtime: Runtime, entity: number, desire: Desire, name: string): void {
  const { Steering, Velocity, scratch } = runtime
  const gain = Steering.mass[entity] * runtime.tickRate
  const forceX = (desire.x - Velocity.x[entity]) * gain
  const forceY = (desire.y - Velocity.y[entity]) * gain
  const size = length(forceX, forceY)
  if (!(size < Infinity)) return
  const share = size > Steering.maxForce[entity] ? Steering.maxForce[entity] / size : 1
  if (entity === scratch.inspected)
    scratch.record(name, forceX * share - Steering.forceX[entity], forceY * share - Steering.forceY[entity])
  Steering.forceX[entity] = forceX * share
  Steering.forceY[entity] = forceY * share
}
