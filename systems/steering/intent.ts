import { Flag } from '../../components/flags.js'
import { roundedLength } from '../math/index.js'
import { INTENT_SECONDS } from './blend.js'
import type { Desire } from './desire.js'
import { listMembers } from './members.js'
import type { SteeringSystem } from './steering.js'

/* For the behaviours that also exist as SIMD kernels. They round to float32 at every step, as the kernels do. */

const { fround } = Math

/** Two forces whose squares sum to less than half of the limit's square cannot exceed it together. */
const SURELY_WITHIN = 0.49

interface Spender {
  readonly bit: number
  readonly definition: { readonly name: string }
  readonly store: { readonly columns: { readonly strength: Float32Array } }
}

/** Applies the gain to the textbook force in `desire`, and adds as much of it as the budget allows. */
export function spendRounded(steering: SteeringSystem, entity: number, behavior: Spender, desire: Desire): void {
  const { forceX, forceY, maxForce, raw } = steering.Steering
  const gain = fround(behavior.store.columns.strength[entity] * (raw[entity] & behavior.bit ? 1 : desire.gain))
  const x = fround(desire.x * gain)
  const y = fround(desire.y * gain)
  const spentX = forceX[entity]
  const spentY = forceY[entity]
  let share = 1
  // Well within the budget, which is the usual case, no length need be worked out.
  if (!(x * x + y * y + spentX * spentX + spentY * spentY < SURELY_WITHIN * maxForce[entity] * maxForce[entity])) {
    const asked = roundedLength(x, y)
    if (!(asked < Infinity)) return
    const left = fround(maxForce[entity] - roundedLength(spentX, spentY))
    if (asked > left && asked > 0 && !(steering.Body.flags[entity] & Flag.BlendsBySum))
      share = left > 0 ? fround(left / asked) : 0
  }
  forceX[entity] = spentX + (share === 1 ? x : fround(x * share))
  forceY[entity] = spentY + (share === 1 ? y : fround(y * share))
  if (entity === steering.pass.inspected) steering.pass.record(behavior.definition.name, x * share, y * share)
}

/**
 * Such behaviours know nothing of intent, so it is worked out from how the forces have changed over a run of them.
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
