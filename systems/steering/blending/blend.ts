import { Aim, Flag } from '../../../components/flags.js'
import { useStore } from '../../core/index.js'
import { length } from '../../math/index.js'
import { FULL_FORCE_ERROR, INTENT_SECONDS } from '../kernel-constants.js'
import type { InstalledBehavior, SteeringSystem } from '../steering.js'
import { hasAvoidance, isRaw } from '../switches/bits.js'
import { applyGain, spend } from './budget.js'
import { type Desire, Want } from './desire.js'
import { trackProgress } from './progress.js'

/** At a half the goal would lie on the turning circle itself, so a little less keeps it outside. */
const TURN_SHARE = 0.4

function addToIntent(steering: SteeringSystem, entity: number, desire: Desire): void {
  const intent = steering.intent.columns
  intent.x[entity] += (desire.x * INTENT_SECONDS) / steering.Steering.mass[entity]
  intent.y[entity] += (desire.y * INTENT_SECONDS) / steering.Steering.mass[entity]
}

/** Keeps the goal outside the agent's turning circle, or it would orbit. Returns true while it is still turning round. */
function slowForTurn(steering: SteeringSystem, entity: number, desire: Desire): boolean {
  const { x, y } = steering.Heading
  const speed = length(desire.x, desire.y)
  const ahead = desire.x * x[entity] + desire.y * y[entity]
  const sideways = ahead < 0 ? speed : Math.abs(desire.x * y[entity] - desire.y * x[entity])
  const excess = sideways / (TURN_SHARE * steering.Steering.maxTurnRate[entity] * desire.distance)
  if (excess > 1) {
    desire.x /= excess
    desire.y /= excess
  }
  return ahead < 0
}

/** The first velocity asked for in a tick is the agent's goal: progress and avoidance go by it. */
function lead(steering: SteeringSystem, entity: number, desire: Desire): void {
  steering.leading.led[entity] = 1
  if (!(steering.Body.flags[entity] & Flag.TurnLimited) || !slowForTurn(steering, entity, desire))
    trackProgress(steering, entity, desire)
  else useStore(steering.progress)
  if (steering.Body.flags[entity] & Flag.Solid) steering.crowds?.noteAim(entity, desire)
  if (!hasAvoidance(steering.switches, entity)) return
  const intent = steering.intent.columns
  intent.x[entity] += desire.x
  intent.y[entity] += desire.y
  intent.distance[entity] = desire.distance
}

/** Turns the velocity in `desire` into the force that gets there. */
function forceForVelocity(
  steering: SteeringSystem,
  entity: number,
  behavior: InstalledBehavior,
  want: Want,
  desire: Desire,
): void {
  const { Steering, Motion } = steering
  const strength = behavior.store.columns.strength[entity]
  const raw = isRaw(behavior, entity)
  // Any higher gain would overshoot within one tick, and so jitter.
  const exactGain = Steering.mass[entity] * steering.clock.tickRate
  const isStopping =
    (desire.x === 0 && desire.y === 0) || (desire.aim === Aim.Stop && desire.distance < steering.Body.radius[entity])
  let gain = strength
  if (!raw && want === Want.ExactVelocity) gain = exactGain
  else if (!raw)
    gain = Math.min(
      exactGain,
      (strength * Steering.maxForce[entity]) / (FULL_FORCE_ERROR * Steering.speedLimit[entity] + 1e-30),
    )
  desire.x = (desire.x - Motion.x[entity]) * gain
  desire.y = (desire.y - Motion.y[entity]) * gain
  if (raw || want !== Want.ExactVelocity) return
  if (isStopping) {
    // Stopping on a spot, and standing there, includes leaning against whatever was spent before.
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
export function blend(
  steering: SteeringSystem,
  entity: number,
  behavior: InstalledBehavior,
  want: Want,
  desire: Desire,
): void {
  let leads = false
  if (want === Want.Force) applyGain(behavior, entity, desire)
  else {
    if (!(Math.abs(desire.x) + Math.abs(desire.y) < Infinity) || behavior.store.columns.strength[entity] === 0) return
    leads = steering.leading.led[entity] === 0
    if (leads) lead(steering, entity, desire)
    forceForVelocity(steering, entity, behavior, want, desire)
  }
  spend(steering, entity, desire, behavior.definition.name)
  if (!leads && hasAvoidance(steering.switches, entity)) addToIntent(steering, entity, desire)
}

/** Sets an agent's force to reach the velocity in `desire` as soon as it can. */
export function overrideForce(steering: SteeringSystem, entity: number, desire: Desire, name: string): void {
  const { Steering, Motion, pass } = steering
  const gain = Steering.mass[entity] * steering.clock.tickRate
  const forceX = (desire.x - Motion.x[entity]) * gain
  const forceY = (desire.y - Motion.y[entity]) * gain
  const size = length(forceX, forceY)
  if (!(size < Infinity)) return
  const share = size > Steering.maxForce[entity] ? Steering.maxForce[entity] / size : 1
  if (entity === pass.inspected)
    pass.record(name, forceX * share - Steering.forceX[entity], forceY * share - Steering.forceY[entity])
  Steering.forceX[entity] = forceX * share
  Steering.forceY[entity] = forceY * share
}
