import { Flag } from '../../components/flags.js'
import { clearRow, combinedFlags, type Feature, livingEntities, readValues, setFlag, useStore } from '../core/index.js'

import { brakeIdlers } from './blending/idling.js'
import { limitForces, refreshLimits } from './blending/limits.js'
import { runBehaviors } from './blending/run-behaviors.js'
import { limitTurns } from './blending/turn-limit.js'
import { clearForces, readMotion } from './members.js'
import { applySteering, checkAlways, checkSteering, type SteeringOptions } from './options.js'
import type { SteeringSystem } from './steering.js'
import { isOn, resetProgress, sumUpOthers } from './switches/bits.js'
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
  Flag.Pressing |
  Flag.CrowdedOut |
  Flag.Sidelined |
  Flag.Layered

/** The passes of a tick. Each goes through the agents that it concerns, and costs nothing if there are none. */
function steer(steering: SteeringSystem): void {
  const allFlags = clearForces(steering)
  readMotion(steering, allFlags)
  steering.speedLimits.write()
  runBehaviors(steering, allFlags)
  brakeIdlers(steering)
  steering.crowds?.run(allFlags)
  if (steering.switches.correctors.length > 0) steering.switches.correctors[0].definition.correction?.pass(steering)
  limitTurns(steering, allFlags)
  limitForces(steering)
  steering.knockBack.addFading()
  noteRestingOrders(steering.switches, allFlags)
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
  for (const { columns, owned } of steering.switches.banks) {
    columns.active[entity] = columns.raw[entity] = 0
    for (const { bits } of owned) bits[entity] = 0
  }
  sumUpOthers(steering.switches, entity)
  for (const { store } of steering.switches.behaviors) clearRow(store, entity)
  const { switches, modifiers, knockBack, crowds } = steering
  const ofCrowds = crowds ? [crowds.returnPoints, crowds.jams] : []
  for (const store of [switches.layers, switches.suspended, modifiers, knockBack.store, ...ofCrowds])
    clearRow(store, entity)
}

export function rebuildSteering(steering: SteeringSystem): void {
  const entities = livingEntities(steering.roster)
  for (const entity of entities) {
    sumUpOthers(steering.switches, entity)
    setFlag(steering, entity, Flag.Layered, Boolean(steering.switches.layers.columns.layers[entity]?.length))
  }
  for (const bank of steering.switches.banks)
    bank.inUse = entities.reduce((bits, entity) => bits | bank.columns.active[entity], 0)
  // A store that was all zeros is absent from the snapshot.
  const flags = combinedFlags(steering)
  if (flags & Flag.SpeedScaled) useStore(steering.modifiers)
  if (flags & Flag.CrowdedOut && steering.crowds) useStore(steering.crowds.jams)
  if (flags & Flag.Knocked) useStore(steering.knockBack.store)
  for (const { bank, bit, store } of steering.switches.behaviors) if (bank.inUse & bit) useStore(store)
}

export function inspectSteering(steering: SteeringSystem, entity: number): SteeringInspection {
  const on = steering.switches.behaviors.filter((behavior) => isOn(behavior, entity))
  return {
    behaviors: on.map(({ definition }) => definition.name),
    waitingOrders: readLayers(steering.switches, entity)
      .filter((layer) => isOrder(layer) && !isShowing(layer))
      .map(({ behavior }) => behavior.definition.name),
    behaviorData: Object.fromEntries(on.map(({ definition, store }) => [definition.name, readValues(store, entity)])),
  }
}

export function steeringFeature(steering: SteeringSystem): Feature<{ steering?: SteeringOptions }> {
  return {
    name: 'steering',
    keepsKernelCopies: true,
    run: () => steer(steering),

    options: { steering: checkSteering },
    check: (_entity, options) => checkAlways(steering, options.steering?.always),
    configure: (entity, options) => options.steering && applySteering(steering, entity, options.steering),
    membership: { component: steering.Steering, flag: Flag.Steers, letGo: (entity) => stopSteering(steering, entity) },
  }
}
