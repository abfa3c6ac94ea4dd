import { Flag } from '../../components/flags.js'
import { Aim } from '../../components/steering.js'
import { clearRow, type Feature, livingEntities, readValues, setFlag, useStore } from '../core/index.js'
import { length } from '../math/index.js'
import { Avoidance } from './avoidance/avoidance.js'
import { blend } from './blending/blend.js'
import { Want } from './blending/desire.js'
import { brakeIdlers, walkIdlersBack } from './blending/idling.js'
import { deferIntent } from './blending/intent.js'
import { limitForces, refreshLimits } from './blending/limits.js'
import { limitTurn } from './blending/turn-limit.js'
import { RightOfWay } from './crowds/right-of-way.js'
import { clearForces, forgetMembers, listMembers, readMotion } from './members.js'
import { applySteering, checkAlways, checkSteering, type SteeringOptions } from './options.js'
import type { InstalledBehavior, SteeringSystem } from './steering.js'
import { isOn, isRaw, resetProgress, sumUpOthers } from './switches/bits.js'
import { isOrder, isShowing, readLayers } from './switches/layers.js'
import { noteRestingOrders } from './switches/orders.js'

export interface SteeringInspection {
  /** Those that are on, in order of priority. */
  readonly behaviors: string[]
  /** The orders that wait for another to end, oldest first. */
  readonly waitingOrders: string[]
  /** The settings and state of each of them. */
  readonly behaviorData: Record<string, Readonly<Record<string, unknown>>>
}

const STEERING_FLAGS =
  Flag.Steers |
  Flag.TurnLimited |
  Flag.BlendsBySum |
  Flag.Hindered |
  Flag.SpeedScaled |
  Flag.StopsWhenIdle |
  Flag.Knocked |
  Flag.Yielding |
  Flag.CrowdedOut |
  Flag.Layered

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
  const { definition, store } = behavior
  const { pass } = steering
  const { desire } = pass
  pass.running = behavior
  definition.prepare?.(steering, behavior)
  if (definition.runAll) {
    deferIntent(steering, true)
    definition.runAll(steering, behavior)
  }
  if (!definition.steer) return
  deferIntent(steering, false)
  if (pass.users.length < steering.roster.length) pass.users = new Int32Array(steering.roster.entities.length)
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
      const want = definition.steer(steering, entity, store.columns, desire)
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
  x.fill(0, 0, roster.highestEntity + 1)
  y.fill(0, 0, roster.highestEntity + 1)
}

function limitTurns(steering: SteeringSystem): void {
  const { members, memberCount } = listMembers(steering)
  for (let index = 0; index < memberCount; index++)
    if (steering.Body.flags[members[index]] & Flag.TurnLimited) limitTurn(steering, members[index])
}

function stopSteering(steering: SteeringSystem, entity: number): void {
  resetProgress(steering, entity)
  setFlag(steering, entity, STEERING_FLAGS, false)
  const { maxSpeed, maxForce } = steering.Steering
  // A state's limits are the state's to end.
  for (const column of Object.values(steering.Steering))
    if (column !== maxSpeed && column !== maxForce) column[entity] = 0
  refreshLimits(steering, entity)
  steering.measured.relist()
  for (const { columns, owned } of steering.banks) {
    columns.active[entity] = columns.raw[entity] = 0
    for (const { bits } of owned) bits[entity] = 0
  }
  sumUpOthers(steering, entity)
  for (const { store } of steering.behaviors) clearRow(store, entity)
  const { layers, suspended, modifiers, returnPoints, jams, knockBack } = steering
  for (const store of [layers, suspended, modifiers, returnPoints, jams, knockBack.store]) clearRow(store, entity)
}

function rebuildAfterRestore(steering: SteeringSystem): void {
  const entities = livingEntities(steering.roster)
  for (const entity of entities) {
    sumUpOthers(steering, entity)
    setFlag(steering, entity, Flag.Layered, Boolean(steering.layers.columns.layers[entity]?.length))
  }
  for (const bank of steering.banks)
    bank.inUse = entities.reduce((bits, entity) => bits | bank.columns.active[entity], 0)
  // A store that was all zeros is absent from the snapshot.
  if (entities.some((entity) => steering.Body.flags[entity] & Flag.SpeedScaled)) useStore(steering.modifiers)
  if (entities.some((entity) => steering.Body.flags[entity] & Flag.Knocked)) useStore(steering.knockBack.store)
  if (entities.some((entity) => steering.Body.flags[entity] & Flag.CrowdedOut)) useStore(steering.jams)
  for (const { bank, bit, store } of steering.behaviors) if (bank.inUse & bit) useStore(store)
}

function inspectSteering(steering: SteeringSystem, entity: number): SteeringInspection {
  const on = steering.behaviors.filter((behavior) => isOn(behavior, entity))
  return {
    behaviors: on.map(({ definition }) => definition.name),
    waitingOrders: readLayers(steering, entity)
      .filter((layer) => isOrder(layer) && !isShowing(layer))
      .map(({ behavior }) => behavior.definition.name),
    behaviorData: Object.fromEntries(on.map(({ definition, store }) => [definition.name, readValues(store, entity)])),
  }
}

export function steeringFeature(steering: SteeringSystem): Feature<{ steering?: SteeringOptions }> {
  const { pass } = steering
  const avoidance = new Avoidance()
  const rightOfWay = new RightOfWay(steering)
  return {
    name: 'steering',
    keepsKernelCopies: true,
    run() {
      const { behaviors } = steering
      readMotion(steering)
      const allFlags = clearForces(steering)
      steering.speedLimits.write()
      if (pass.anyAvoids) clearIntents(steering)
      pass.hasSpent = false
      for (let index = 0; index < behaviors.length; index++)
        if (behaviors[index].bank.inUse & behaviors[index].bit) runBehavior(steering, behaviors[index])
      deferIntent(steering, false)
      if (allFlags & (Flag.Hindered | Flag.BlendsBySum)) finishBlend(steering, allFlags)
      brakeIdlers(steering)
      if (steering.returnPoints.rows > 0) walkIdlersBack(steering)
      if (allFlags & Flag.Solid || steering.jams.rows > 0) rightOfWay.run()
      if (pass.anyAvoids) avoidance.run(steering)
      if (allFlags & Flag.TurnLimited) limitTurns(steering)
      limitForces(steering)
      steering.knockBack.addFading()
      if (allFlags & Flag.Layered) noteRestingOrders(steering)
    },
    options: { steering: checkSteering },
    check: (_entity, options) => checkAlways(steering, options.steering?.always),
    configure: (entity, options) => options.steering && applySteering(steering, entity, options.steering),
    membership: { component: steering.Steering, flag: Flag.Steers, letGo: (entity) => stopSteering(steering, entity) },
    onRestore: () => rebuildAfterRestore(steering),
    inspect: (entity) => inspectSteering(steering, entity),
  }
}
