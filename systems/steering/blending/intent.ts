import { INTENT_SECONDS } from '../kernel-constants.js'
import { listMembers } from '../members.js'
import type { SteeringSystem } from '../steering.js'

const { fround } = Math

/**
 * Behaviours that run for all agents at once know nothing of intent, so it is worked out from how the forces have changed over a run of them.
 * Call this with true before each, and with false before anything else that spends or reads intent.
 */
export function deferIntent(steering: SteeringSystem, isDeferred: boolean): void {
  const { pass } = steering
  if (pass.anyAvoids && isDeferred !== pass.isIntentBehind && pass.hasSpent)
    countForcesAsIntent(steering, isDeferred ? -1 : 1)
  pass.isIntentBehind = isDeferred
  pass.hasSpent = true
}

function countForcesAsIntent(steering: SteeringSystem, sign: number): void {
  const seconds = fround(sign * INTENT_SECONDS)
  const simd = steering.kernels.begin()
  if (simd) return simd.countForcesAsIntent(steering.kernels.groups, seconds)
  const { members, memberCount } = listMembers(steering)
  const { forceX, forceY, mass } = steering.Steering
  const { x, y } = steering.intent.columns
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    const scale = fround(seconds / mass[entity])
    x[entity] += fround(forceX[entity] * scale)
    y[entity] += fround(forceY[entity] * scale)
  }
}
