import { Flag } from '../../components/flags.js'
import { BEHAVIOR_NAMES, bitOf } from '../../components/steering.js'
import { type InstalledBehavior, Want } from '../agent/behavior.js'
import { keepFailure } from '../agent/hooks.js'
import { Bit, Lane } from '../kernels/layout.js'
import type { SimdExports } from '../kernels/simd.js'
import { length } from '../math/geometry.js'
import { type Runtime, useStore } from '../runtime.js'
import { Avoidance } from './avoidance.js'
import { AVOIDING, blend } from './blend.js'
import { clearForces, listMembers } from './members.js'
import { STUCK_SECONDS } from './progress.js'
import { countForcesAsIntent } from './rounded.js'
import { limitTurn } from './turn-limit.js'

/** The behaviours that call a user's code. */
const CALLING_OUT = bitOf('followFlow') | (-1 << BEHAVIOR_NAMES.length)

/** Lists the members that have a behaviour on. Doing so without a branch lets one agent's square roots overlap with the next's. */
function listUsers(runtime: Runtime, bit: number): number {
  const { members, memberCount, users } = listMembers(runtime)
  const { active } = runtime.Steering
  let count = 0
  for (let index = 0; index < memberCount; index++) {
    users[count] = members[index]
    count += +((active[members[index]] & bit) !== 0)
  }
  return count
}

/** Has the kernel run pursue or evade, and lists the users that it leaves. */
function chaseInLanes(runtime: Runtime, simd: SimdExports, bit: number): number {
  const { scratch, tickRate } = runtime
  const { integers, starts } = runtime.workspace
  useStore(runtime, runtime.progress)
  runtime.lanes.putRefTable(runtime, simd)
  const count = simd.spendChase(
    runtime.roster.length,
    bit,
    tickRate,
    STUCK_SECONDS * tickRate,
    AVOIDING,
    scratch.inspected,
  )
  for (let index = 0; index < count; index++) scratch.users[index] = integers[starts[Lane.Sorted] + index]
  return count
}

function runBehavior(runtime: Runtime, behavior: InstalledBehavior): void {
  const { definition, bit, store } = behavior
  const { Steering, scratch, lanes } = runtime
  const { desire } = scratch
  if (definition.runAll) {
    countForcesAsIntent(runtime, -1)
    definition.runAll(runtime, behavior)
    countForcesAsIntent(runtime, 1)
  }
  if (!definition.steer) return
  if (scratch.users.length < runtime.roster.length) scratch.users = new Int32Array(runtime.roster.entities.length)
  const simd = bit & (Bit.Pursue | Bit.Evade) ? lanes.begin(runtime) : undefined
  const count = simd ? chaseInLanes(runtime, simd, bit) : listUsers(runtime, bit)
  const { users } = scratch
  for (let index = 0; index < count; index++) {
    const entity = users[index]
    // A custom behaviour may have removed it since.
    if (!(Steering.active[entity] & bit)) continue
    const strength = store.columns.strength[entity]
    desire.effort = strength < 1 && !(Steering.raw[entity] & bit) ? strength : 1
    desire.distance = desire.remaining = Infinity
    try {
      const want = definition.steer(runtime, entity, store.columns, desire)
      if (want !== Want.Nothing) blend(runtime, entity, behavior, want, desire)
    } catch (cause) {
      keepFailure(runtime, `Behaviour "${definition.name}", agent ${runtime.Body.ref[entity]}`, cause)
    }
  }
  if (!(bit & CALLING_OUT)) return
  // A user's code can move, attach and switch anybody.
  lanes.current = false
  scratch.memberCount = -1
}

/** Cuts a weighted sum down to the limit, and forgets what hindered the agent in the tick before. */
function finishBlend(runtime: Runtime, allFlags: number): void {
  const simd = allFlags & Flag.BlendsBySum ? undefined : runtime.lanes.begin(runtime)
  if (simd) return simd.forgetHindrances(runtime.lanes.extent)
  const { forceX, forceY, maxForce } = runtime.Steering
  const { flags } = runtime.Body
  const { members, memberCount } = listMembers(runtime)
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

/** Returns the steering system of one world, with its scratch space. */
export function createSteering(): (runtime: Runtime) => void {
  const avoidance = new Avoidance()
  return (runtime) => {
    const { scratch, behaviors } = runtime
    const allFlags = clearForces(runtime)
    if (scratch.inUse & AVOIDING) {
      const intent = useStore(runtime, runtime.intent)
      intent.x.fill(0, 0, runtime.roster.highestEntity + 1)
      intent.y.fill(0, 0, runtime.roster.highestEntity + 1)
    }
    for (let index = 0; index < behaviors.length; index++)
      if (scratch.inUse & behaviors[index].bit) runBehavior(runtime, behaviors[index])
    if (allFlags & (Flag.Hindered | Flag.BlendsBySum)) finishBlend(runtime, allFlags)
    if (scratch.inUse & AVOIDING) avoidance.run(runtime)
    if (!(allFlags & Flag.TurnLimited)) return
    const { members, memberCount } = listMembers(runtime)
    for (let index = 0; index < memberCount; index++)
      if (runtime.Body.flags[members[index]] & Flag.TurnLimited) limitTurn(runtime, members[index])
  }
}
