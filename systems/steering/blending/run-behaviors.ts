import { Aim, Flag } from '../../../components/flags.js'
import { clearColumn, useStore } from '../../core/index.js'
import { length } from '../../math/index.js'
import { forgetMembers, listMembers } from '../members.js'
import type { InstalledBehavior, SteeringSystem } from '../steering.js'
import { isOn, isRaw } from '../switches/bits.js'
import { blend } from './blend.js'
import { Want } from './desire.js'
import { deferIntent } from './intent.js'

/** Lists the members that have a behaviour on. Doing so without a branch lets one agent's square roots overlap with the next's. */
function listUsers(steering: SteeringSystem, { bank, bit }: InstalledBehavior): number {
  const { members, memberCount, users } = listMembers(steering)
  const { active } = bank.columns
  let count = 0
  for (let index = 0; index < memberCount; index++) {
    users[count] = members[index]
    count += +((active[members[index]] & bit) !== 0)
  }
  return count
}

function runBehavior(steering: SteeringSystem, behavior: InstalledBehavior): void {
  const { definition, store, scratch } = behavior
  const { pass } = steering
  const { desire } = pass
  pass.running = behavior
  definition.prepare?.(steering, behavior)
  if (definition.runAll) {
    deferIntent(steering, true)
    definition.runAll(steering, behavior, scratch)
  }
  if (!definition.steer) return
  deferIntent(steering, false)
  if (pass.users.length < steering.roster.active.length)
    pass.users = new Int32Array(steering.roster.active.entities.length)
  const count = definition.runKernel?.(steering, behavior) ?? listUsers(steering, behavior)
  const { users } = pass
  for (let index = 0; index < count; index++) {
    const entity = users[index]
    // A custom behaviour may have removed it since.
    if (!isOn(behavior, entity)) continue
    const strength = store.columns.strength[entity]
    desire.effort = strength < 1 && !isRaw(behavior, entity) ? strength : 1
    desire.distance = desire.remaining = Infinity
    desire.aim = Aim.Goal
    desire.isChase = false
    try {
      const want = definition.steer(steering, entity, store.columns, desire, scratch)
      if (want !== Want.Nothing) blend(steering, entity, behavior, want, desire)
    } catch (cause) {
      steering.activity.keepFault(`Behaviour "${definition.name}", agent ${steering.Body.ref[entity]}`, cause)
    }
  }
  if (definition.callsUser) forgetMembers(steering)
}

/** Cuts a weighted sum down to the limit, and forgets what hindered the agent in the tick before. */
function finishBlend(steering: SteeringSystem, allFlags: number): void {
  const simd = allFlags & Flag.BlendsBySum ? undefined : steering.kernels.begin()
  if (simd) return simd.forgetHindrances(steering.kernels.groups)
  const { forceX, forceY, maxForce } = steering.Steering
  const { flags } = steering.Body
  const { members, memberCount } = listMembers(steering)
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    flags[entity] &= ~Flag.Hindered
    if (!(flags[entity] & allFlags & Flag.BlendsBySum)) continue
    const excess = length(forceX[entity], forceY[entity]) / maxForce[entity]
    if (!(excess > 1)) continue
    forceX[entity] /= excess
    forceY[entity] /= excess
  }
}

function clearIntents({ intent, roster }: SteeringSystem): void {
  const { x, y } = useStore(intent)
  clearColumn(roster.active, x)
  clearColumn(roster.active, y)
}

/** Has each behaviour that is in use add its force, in order of priority. `allFlags` are those of the agents that steer, combined. */
export function runBehaviors(steering: SteeringSystem, allFlags: number): void {
  const { behaviors } = steering.switches
  if (steering.pass.anyAvoids) clearIntents(steering)
  steering.pass.hasSpent = false
  for (let index = 0; index < behaviors.length; index++)
    if (behaviors[index].bank.inUse & behaviors[index].bit) runBehavior(steering, behaviors[index])
  deferIntent(steering, false)
  if (allFlags & (Flag.Hindered | Flag.BlendsBySum)) finishBlend(steering, allFlags)
}
