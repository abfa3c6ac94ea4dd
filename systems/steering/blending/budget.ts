import { Flag } from '../../../components/flags.js'
import type { InstalledBehavior, SteeringSystem } from '../steering.js'
import { isRaw } from '../switches/bits.js'
import { Desire } from './desire.js'

/* An agent has `maxForce` to spend in a tick, and behaviours are served from it in order of priority. */

const { fround } = Math

/** Two forces whose squares sum to less than half of the limit's square cannot exceed it together. */
const SURELY_WITHIN = 0.49

/**
 * Adds the force in `desire` to an agent's, as far as its budget allows, and leaves what was granted in `desire`.
 * It rounds to float32 at every step, as its kernel in assembly/budget.ts does.
 */
export function spend(steering: SteeringSystem, entity: number, desire: Desire, name: string): void {
  const { forceX, forceY, maxForce } = steering.Steering
  const x = (desire.x = fround(desire.x))
  const y = (desire.y = fround(desire.y))
  const spentX = forceX[entity]
  const spentY = forceY[entity]
  // Well within the budget, which is the usual case, no length need be worked out.
  if (!(x * x + y * y + spentX * spentX + spentY * spentY < SURELY_WITHIN * maxForce[entity] * maxForce[entity])) {
    // This repeats `roundedLength`, because V8 would box the result of a call that it did not inline.
    const asked = fround(Math.sqrt(fround(fround(x * x) + fround(y * y))))
    const spent = fround(Math.sqrt(fround(fround(spentX * spentX) + fround(spentY * spentY))))
    const left = Math.max(fround(maxForce[entity] - spent), 0)
    const share = asked <= left || steering.Body.flags[entity] & Flag.BlendsBySum ? 1 : fround(left / asked)
    // A target that the host has made NaN must not spread to those who steer by it.
    desire.x = asked < Infinity ? fround(x * share) : 0
    desire.y = asked < Infinity ? fround(y * share) : 0
  }
  forceX[entity] = spentX + desire.x
  forceY[entity] = spentY + desire.y
  if (entity === steering.pass.inspected) steering.pass.record(name, desire.x, desire.y)
}

interface Strengths extends Pick<InstalledBehavior, 'bank' | 'bit'> {
  readonly store: { readonly columns: { readonly strength: Float32Array } }
}

/** Multiplies the force in `desire` by a behaviour's strength, and by its default gain unless that strength is raw. */
export function applyGain(behavior: Strengths, entity: number, desire: Desire): void {
  const gain = fround(behavior.store.columns.strength[entity] * (isRaw(behavior, entity) ? 1 : desire.gain))
  desire.x *= gain
  desire.y *= gain
}
