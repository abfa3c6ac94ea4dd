import { Flag } from '../../components/flags.js'
import type { Desire } from '../agent/behavior.js'
import { roundedLength } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { AVOIDING, INTENT_SECONDS } from './blend.js'
import { listMembers } from './members.js'

/* For the behaviours that also exist as SIMD kernels. They round to float32 at every step, as the kernels do. */

const { fround } = Math

interface Spender {
  readonly bit: number
  readonly definition: { readonly name: string }
  readonly store: { readonly columns: { readonly strength: Float32Array } }
}

/** Applies the gain to the textbook force in `desire`, and adds as much of it as the budget allows. */
export function spendRounded(runtime: Runtime, entity: number, behavior: Spender, desire: Desire): void {
  const { forceX, forceY, maxForce, raw } = runtime.Steering
  const gain = fround(behavior.store.columns.strength[entity] * (raw[entity] & behavior.bit ? 1 : desire.gain))
  const x = fround(desire.x * gain)
  const y = fround(desire.y * gain)
  const spentX = forceX[entity]
  const spentY = forceY[entity]
  let share = 1
  // Well within the budget, which is the usual case, no length need be worked out.
  if (!(x * x + y * y + spentX * spentX + spentY * spentY < 0.49 * maxForce[entity] * maxForce[entity])) {
    const asked = roundedLength(x, y)
    if (!(asked < Infinity)) return
    const left = fround(maxForce[entity] - roundedLength(spentX, spentY))
    if (asked > left && asked > 0 && !(runtime.Body.flags[entity] & Flag.BlendsBySum))
      share = left > 0 ? fround(left / asked) : 0
  }
  forceX[entity] = spentX + (share === 1 ? x : fround(x * share))
  forceY[entity] = spentY + (share === 1 ? y : fround(y * share))
  if (entity === runtime.scratch.inspected) runtime.scratch.record(behavior.definition.name, x * share, y * share)
}

/** Called with -1 before such a behaviour and 1 after it, this adds what it spent to the intended velocities. */
export function countForcesAsIntent(runtime: Runtime, sign: number): void {
  if (!(runtime.scratch.inUse & AVOIDING)) return
  const { members, memberCount } = listMembers(runtime)
  const { active, forceX, forceY, mass } = runtime.Steering
  const { x, y } = runtime.intent.columns
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    if (!(active[entity] & AVOIDING)) continue
    x[entity] += (sign * forceX[entity] * INTENT_SECONDS) / mass[entity]
    y[entity] += (sign * forceY[entity] * INTENT_SECONDS) / mass[entity]
  }
}
