import { Flag } from '../../../components/flags.js'
import { checkKeys, checkNumber, checkOneOf, fail, NO_OPTIONS } from '../../checks.js'
import { clearRow, NO_SCOPE, readRow, type Scope, useStore, writeRow } from '../../core/index.js'
import type { Strength } from '../behaviors/shared/options.js'
import type { InstalledBehavior, SteeringSystem } from '../steering.js'
import { clearBits, isOn, resetProgress, setBits } from './bits.js'
import {
  covers,
  findLatestRecord,
  hasEnded,
  isLayered,
  isOrder,
  type Layer,
  LayerMark,
  LayerValue,
  ownerOf,
  readLayers,
  writeLayers,
} from './layers.js'
import { takeUpAgain } from './suspension.js'

export function findBehavior({ behaviorByKey, former }: SteeringSystem, key: unknown): InstalledBehavior {
  const found = behaviorByKey.get(key) ?? behaviorByKey.get(former.has(key as object) && (key as { name: string }).name)
  if (found) return found
  if (typeof key === 'object') fail('That behaviour is not installed. List it under extensions in createAi.')
  const names = [...behaviorByKey.keys()].filter((name) => typeof name === 'string')
  return behaviorByKey.get(checkOneOf('The behaviour', key, names)) as InstalledBehavior
}

/** Whether a behaviour is on, or would be if no other order covered it. */
export function isSwitchedOn(steering: SteeringSystem, entity: number, behavior: InstalledBehavior): boolean {
  const at = isLayered(steering, entity) ? findLatestRecord(steering, entity, behavior) : -1
  if (at < 0) return isOn(behavior, entity)
  return !((steering.layers.columns.layers[entity] as number[])[at + LayerValue.Marks] & LayerMark.Off)
}

export function checkSwitch(
  steering: SteeringSystem,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength,
): void {
  if (options !== NO_OPTIONS) checkKeys(behavior.definition.name, options, behavior.optionKeys)
  if (options.weight !== undefined) checkNumber('weight', options.weight, 0)
  if (options.gain !== undefined) checkNumber('gain', options.gain, 0)
  behavior.definition.check?.(steering, argument, options)
}

/** Whether a scope can switch a behaviour without meeting any other layer, which is the usual case and needs no records. */
function standsAlone(steering: SteeringSystem, entity: number, scope: Scope, behavior: InstalledBehavior): boolean {
  if (isLayered(steering, entity) && findLatestRecord(steering, entity, behavior) >= 0) return false
  const owner = ownerOf(steering, behavior, entity)
  return owner === scope || (owner === NO_SCOPE && !isOn(behavior, entity))
}

/** Drops the layers that a new one replaces for good, which are those of the scopes inside its own. Their orders are signalled UNREACHABLE. */
function overrule(steering: SteeringSystem, entity: number, layers: readonly Layer[], newest: Layer): Layer[] {
  const isOverruled = (layer: Layer): boolean =>
    (layer.behavior === newest.behavior || covers(newest, layer)) &&
    steering.scopes.encloses(entity, newest.scope, layer.scope)
  const overruled = layers.filter(isOverruled)
  for (const layer of overruled)
    if (isOrder(layer) && !hasEnded(layer, entity)) steering.signals.queue(entity, 'UNREACHABLE', layer.scope)
  steering.signals.flush()
  // An empty layer stays beneath all others, so that its scope still counts as having given an order.
  const emptied = overruled
    .filter(({ behavior }) => behavior.definition.hasGoal)
    .map((layer) => ({ ...layer, marks: LayerMark.Off, settings: undefined }))
  return [...emptied, ...layers.filter((layer) => !overruled.includes(layer))]
}

/** Puts a scope's layer of a behaviour on top of all others. */
function addLayer(steering: SteeringSystem, entity: number, layers: readonly Layer[], newest: Layer): void {
  const others = layers.filter(({ scope, behavior }) => scope !== newest.scope || behavior !== newest.behavior)
  const kept = overrule(steering, entity, others, newest)
  // The host's scope never ends, so it has no use for a layer that would be switched back on.
  writeLayers(steering, entity, newest.scope === NO_SCOPE && newest.marks & LayerMark.Off ? kept : [...kept, newest])
}

function applySettings(
  steering: SteeringSystem,
  entity: number,
  { definition, store }: InstalledBehavior,
  argument: unknown,
  options: Strength,
  fresh: boolean,
): void {
  store.columns.strength[entity] = (options.weight ?? 1) * (options.gain ?? 1)
  definition.set?.(steering, entity, store.columns, argument, options, fresh)
}

/**
 * Brings a covered order up to date if the call only repeats it, and returns whether it does. The behaviour works on its
 * columns, so the covered settings visit those, and all that belongs to the order in force is put back afterwards.
 */
function repeatCovered(
  steering: SteeringSystem,
  entity: number,
  layer: Layer,
  argument: unknown,
  options: Strength,
): boolean {
  const { Body, Perception, progress } = steering
  const { definition, store } = layer.behavior
  useStore(progress)
  const [settings, headway] = [store, progress].map((each) => readRow(each, entity))
  const [flags, target] = [Body.flags[entity], Perception.target[entity]]
  writeRow(store, entity, layer.settings ?? [])
  const repeats = definition.order?.repeats(steering, entity, store.columns, argument, options) ?? false
  if (repeats) {
    applySettings(steering, entity, layer.behavior, argument, options, false)
    layer.settings = readRow(store, entity)
  }
  writeRow(store, entity, settings)
  writeRow(progress, entity, headway)
  Body.flags[entity] = flags
  Perception.target[entity] = target
  return repeats
}

/** Makes a scope's layer of a behaviour the one that shows. Returns false, instead, for an order that goes on waiting. */
function bringToTop(
  steering: SteeringSystem,
  entity: number,
  scope: Scope,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength,
): boolean {
  const layers = readLayers(steering, entity)
  const own = layers.find((layer) => layer.scope === scope && layer.behavior === behavior)
  const isWaiting =
    own?.settings &&
    isOrder(own) &&
    layers
      .slice(layers.indexOf(own))
      .some((layer) => layer.scope !== scope && (isOrder(layer) || layer.behavior === behavior))
  if (isWaiting && repeatCovered(steering, entity, own, argument, options)) {
    writeLayers(steering, entity, layers)
    return false
  }
  addLayer(steering, entity, layers, { scope, behavior, marks: 0, settings: undefined })
  return true
}

/** Returns false if the call only repeats an order that another scope's covers. That one goes on waiting. */
export function switchOn(
  steering: SteeringSystem,
  entity: number,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength = NO_OPTIONS,
): boolean {
  checkSwitch(steering, behavior, argument, options)
  if (entity === 0) return false
  const { Body } = steering
  const { store, definition, bank, bit } = behavior
  if (!(Body.flags[entity] & Flag.Steers))
    fail(`Agent ${Body.ref[entity]} cannot ${definition.name}: attach it with steering, such as steering: {}.`)
  useStore(store)
  const scope = steering.scopes.actingOn(entity)
  const wasOn = isOn(behavior, entity)
  let fresh = false
  if (!wasOn || ownerOf(steering, behavior, entity) !== scope) {
    const isPlain =
      standsAlone(steering, entity, scope, behavior) && !(definition.order && hasAnyOrder(steering, entity))
    if (!isPlain && !bringToTop(steering, entity, scope, behavior, argument, options)) return false
    if (scope !== NO_SCOPE) bank.owned[scope].bits[entity] |= bit
    // What the call does not mention is taken over from the layer beneath, if that was on.
    if (!wasOn) clearRow(store, entity)
    const resumed = definition.resumes !== undefined && takeUpAgain(steering, entity, scope, behavior)
    fresh = !resumed && (!wasOn || definition.order !== undefined)
    if (definition.order) resetProgress(steering, entity)
  }
  setBits(steering, entity, behavior, options.gain !== undefined)
  applySettings(steering, entity, behavior, argument, options, fresh)
  return true
}

function hasAnyOrder(steering: SteeringSystem, entity: number): boolean {
  const { banks } = steering
  for (let index = 0; index < banks.length; index++)
    if (banks[index].columns.active[entity] & banks[index].orders) return true
  return isLayered(steering, entity)
}

export function switchOff(steering: SteeringSystem, entity: number, behavior: InstalledBehavior): void {
  const scope = steering.scopes.actingOn(entity)
  const owner = ownerOf(steering, behavior, entity)
  // A behaviour that another scope has switched off comes back when that scope ends, so this one has to say so too.
  if (
    !isSwitchedOn(steering, entity, behavior) &&
    (owner === scope || owner === NO_SCOPE || !isLayered(steering, entity))
  )
    return
  if (standsAlone(steering, entity, scope, behavior)) clearBits(steering, entity, behavior.bank, behavior.bit)
  else
    addLayer(steering, entity, readLayers(steering, entity), {
      scope,
      behavior,
      marks: LayerMark.Off,
      settings: undefined,
    })
}

/** Undoes all that a scope did. */
export function endSwitches(steering: SteeringSystem, entity: number, scope: Scope): void {
  const { banks } = steering
  for (let index = 0; index < banks.length; index++) {
    const { bits } = banks[index].owned[scope]
    if (bits[entity] === 0) continue
    if (isLayered(steering, entity))
      return writeLayers(
        steering,
        entity,
        readLayers(steering, entity).filter((layer) => layer.scope !== scope),
      )
    clearBits(steering, entity, banks[index], bits[entity])
    bits[entity] = 0
  }
}

/** Hands what each scope has switched to another. Where two that merge have both switched a behaviour, the later layer stays. */
export function remapSwitches(steering: SteeringSystem, entity: number, map: readonly Scope[]): void {
  const moved = readLayers(steering, entity).map((layer) => ({ ...layer, scope: map[layer.scope] ?? NO_SCOPE }))
  const isLatest = (layer: Layer, place: number): boolean =>
    !moved.some(({ scope, behavior }, at) => at > place && scope === layer.scope && behavior === layer.behavior)
  writeLayers(steering, entity, moved.filter(isLatest))
}
