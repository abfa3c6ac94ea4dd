import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { type InstalledBehavior, Want } from '../agent/behavior.js'
import { keepFailure } from '../agent/hooks.js'
import { reserveMembers } from '../agent/roster.js'
import { length } from '../math/geometry.js'
import { type Runtime, useStore } from '../runtime.js'
import { Avoidance } from './avoidance.js'
import { AVOIDING, blend } from './blend.js'
import { countForcesAsIntent } from './rounded.js'
import { limitTurn } from './turn-limit.js'

/** Clears every force and lists the agents with a behaviour on. Returns all their flags combined. */
function listMembers(runtime: Runtime): number {
  const { scratch, roster } = runtime
  const { active, forceX, forceY } = runtime.Steering
  const { flags } = runtime.Body
  const { x, y } = runtime.Position
  const members = reserveMembers(runtime)
  if (scratch.led.length < runtime.capacity) scratch.led = new Uint8Array(runtime.capacity)
  const { led } = scratch
  const { entities } = roster
  const { length: agents, highestEntity } = roster
  forceX.fill(0, 0, highestEntity + 1)
  forceY.fill(0, 0, highestEntity + 1)
  led.fill(0, 0, highestEntity + 1)
  let count = 0
  let inUse = 0
  let allFlags = 0
  for (let index = 0; index < agents; index++) {
    const entity = entities[index]
    const behaviors = active[entity]
    const own = flags[entity]
    const sidelined = (own & Flag.Carried) !== 0 || !(Math.abs(x[entity]) + Math.abs(y[entity]) < LARGEST_COORDINATE)
    if (sidelined !== ((own & Flag.Sidelined) !== 0)) flags[entity] = own ^ Flag.Sidelined
    if (behaviors === 0 || sidelined) continue
    inUse |= behaviors
    allFlags |= own
    members[count++] = entity
  }
  scratch.memberCount = count
  scratch.inUse = inUse
  return allFlags
}

/** Lists the members that have a behaviour on. Doing so without a branch lets one agent's square roots overlap with the next's. */
function listUsers(runtime: Runtime, bit: number): number {
  const { scratch } = runtime
  const { members, memberCount } = scratch
  const { active } = runtime.Steering
  if (scratch.users.length < members.length) scratch.users = new Int32Array(members.length)
  const { users } = scratch
  let count = 0
  for (let index = 0; index < memberCount; index++) {
    users[count] = members[index]
    count += +((active[members[index]] & bit) !== 0)
  }
  return count
}

function runBehavior(runtime: Runtime, behavior: InstalledBehavior): void {
  const { definition, bit, store } = behavior
  const { desire } = runtime.scratch
  const { Steering } = runtime
  if (definition.runAll) {
    countForcesAsIntent(runtime, -1)
    definition.runAll(runtime, behavior)
    countForcesAsIntent(runtime, 1)
  }
  if (!definition.steer) return
  const count = listUsers(runtime, bit)
  const { users } = runtime.scratch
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
}

/** Cuts a weighted sum down to the limit, and forgets what hindered the agent in the tick before. */
function finishBlend(runtime: Runtime): void {
  const { forceX, forceY, maxForce } = runtime.Steering
  const { flags } = runtime.Body
  const { members, memberCount } = runtime.scratch
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    flags[entity] &= ~Flag.Hindered
    if (!(flags[entity] & Flag.BlendsBySum)) continue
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
    const allFlags = listMembers(runtime)
    if (scratch.inUse & AVOIDING) {
      const intent = useStore(runtime, runtime.intent)
      for (let index = 0; index < scratch.memberCount; index++)
        intent.x[scratch.members[index]] = intent.y[scratch.members[index]] = 0
    }
    for (let index = 0; index < behaviors.length; index++)
      if (scratch.inUse & behaviors[index].bit) runBehavior(runtime, behaviors[index])
    if (allFlags & (Flag.Hindered | Flag.BlendsBySum)) finishBlend(runtime)
    if (scratch.inUse & AVOIDING) avoidance.run(runtime)
    if (!(allFlags & Flag.TurnLimited)) return
    for (let index = 0; index < scratch.memberCount; index++) {
      if (runtime.Body.flags[scratch.members[index]] & Flag.TurnLimited) limitTurn(runtime, scratch.members[index])
    }
  }
}
