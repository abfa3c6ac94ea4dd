import { Flag } from '../../../components/flags.js'
import { BEHAVIOR_NAMES, type BehaviorName } from '../../../components/steering.js'
import { checkKeys, checkNumber, checkOneOf, fail, failWithout, NO_OPTIONS } from '../../checks.js'
import { clearRow, NO_SCOPE, readRow, type Scope, useStore, wake, writeRow } from '../../core/index.js'
import type { Strength } from '../behaviors/shared/options.js'
import type { InstalledBehavior, Switchboard } from '../steering.js'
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

export function findBehavior({ behaviorByKey, former }: Switchboard, key: unknown): InstalledBehavior {
  const found = behaviorByKey.get(key) ?? behaviorByKey.get(former.has(key as object) && (key as { name: string }).name)
  if (found) return found
  if (BEHAVIOR_NAMES.includes(key as BehaviorName)) failWithout(key as string, `The behaviour "${key as string}"`, true)
  if (typeof key === 'object') fail('That behaviour is not installed. List it under extensions in createAi.')
  const names = [...behaviorByKey.keys()].filter((name) => typeof name === 'string')
  return behaviorByKey.get(checkOneOf('The behaviour', key, names)) as InstalledBehavior
}

/** Whether a behaviour is on, or would be if no other order covered it. */
export function isSwitchedOn(switches: Switchboard, entity: number, behavior: InstalledBehavior): boolean {
  const at = isLayered(switches, entity) ? findLatestRecord(switches, entity, behavior) : -1
  if (at < 0) return isOn(behavior, entity)
  return !((switches.layers.columns.layers[entity] as number[])[at + LayerValue.Marks] & LayerMark.Off)
}

export function checkSwitch(
  switches: Switchboard,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength,
): void {
  if (options !== NO_OPTIONS) checkKeys(behavior.definition.name, options, behavior.optionKeys)
  if (options.weight !== undefined) checkNumber('weight', options.weight, 0)
  if (options.gain !== undefined) checkNumber('gain', options.gain, 0)
  behavior.definition.check?.(switches, argument, options)
}

/** Whether a scope can switch a behaviour without meeting any other layer, which is the usual case and needs no records. */
function standsAlone(switches: Switchboard, entity: number, scope: Scope, behavior: InstalledBehavior): boolean {
  if (isLayered(switches, entity) && findLatestRecord(switches, entity, behavior) >= 0) return false
  const owner = ownerOf(switches, behavior, entity)
  return owner === scope || (owner === NO_SCOPE && !isOn(behavior, entity))
}

/** Drops the layers that a new one replaces for good, which are those of the scopes inside its own. Their orders are signalled UNREACHABLE. */
function overrule(switches: Switchboard, entity: number, layers: readonly Layer[], newest: Layer): Layer[] {
  const isOverruled = (layer: Layer): boolean =>
    (layer.behavior === newest.behavior || covers(newest, layer)) &&
    switches.scopes.encloses(entity, newest.scope, layer.scope)
  const overruled = layers.filter(isOverruled)
  for (const layer of overruled)
    if (isOrder(layer) && !hasEnded(layer, entity)) switches.signals.queue(entity, 'UNREACHABLE', layer.scope)
  switches.signals.flush()
  // An empty layer stays beneath all others, so that its scope still counts as having given an order.
  const emptied = overruled
    .filter(({ behavior }) => behavior.definition.hasGoal)
    .map((layer) => ({ ...layer, marks: LayerMark.Off, settings: undefined }))
  return [...emptied, ...layers.filter((layer) => !overruled.includes(layer))]
}

/** Puts a scope's layer of a behaviour on top of all others. */
function addLayer(switches: Switchboard, entity: number, layers: readonly Layer[], newest: Layer): void {
  const others = layers.filter(({ scope, behavior }) => scope !== newest.scope || behavior !== newest.behavior)
  const kept = overrule(switches, entity, others, newest)
  // The host's scope never ends, so it has no use for a layer that would be switched back on.
  writeLayers(switches, entity, newest.scope === NO_SCOPE && newest.marks & LayerMark.Off ? kept : [...kept, newest])
}

function applySettings(
  switches: Switchboard,
  entity: number,
  { definition, store }: InstalledBehavior,
  argument: unknown,
  options: Strength,
  fresh: boolean,
): void {
  store.columns.strength[entity] = (options.weight ?? 1) * (options.gain ?? 1)
  definition.set?.(switches, entity, store.columns, argument, options, fresh)
}

/**
 * Brings a covered order up to date if the call only repeats it, and returns whether it does. The behaviour works on its
 * columns, so the covered settings visit those, and all that belongs to the order in force is put back afterwards.
 */
function repeatCovered(
  switches: Switchboard,
  entity: number,
  layer: Layer,
  argument: unknown,
  options: Strength,
): boolean {
  const { Body, targets, progress } = switches
  const { definition, store } = layer.behavior
  useStore(progress)
  const [settings, headway] = [store, progress].map((each) => readRow(each, entity))
  const [flags, target] = [Body.flags[entity], targets.target[entity]]
  writeRow(store, entity, layer.settings ?? [])
  const repeats = definition.order?.repeats(switches, entity, store.columns, argument, options) ?? false
  if (repeats) {
    applySettings(switches, entity, layer.behavior, argument, options, false)
    layer.settings = readRow(store, entity)
  }
  writeRow(store, entity, settings)
  writeRow(progress, entity, headway)
  Body.flags[entity] = flags
  targets.target[entity] = target
  return repeats
}

/** Makes a scope's layer of a behaviour the one that shows. Returns false, instead, for an order that goes on waiting. */
function bringToTop(
  switches: Switchboard,
  entity: number,
  scope: Scope,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength,
): boolean {
  const layers = readLayers(switches, entity)
  const own = layers.find((layer) => layer.scope === scope && layer.behavior === behavior)
  const isWaiting =
    own?.settings &&
    isOrder(own) &&
    layers
      .slice(layers.indexOf(own))
      .some((layer) => layer.scope !== scope && (isOrder(layer) || layer.behavior === behavior))
  if (isWaiting && repeatCovered(switches, entity, own, argument, options)) {
    writeLayers(switches, entity, layers)
    return false
  }
  addLayer(switches, entity, layers, { scope, behavior, marks: 0, settings: undefined })
  return true
}

/** Returns false if the call only repeats an order that another scope's covers. That one goes on waiting. */
export function switchOn(
  switches: Switchboard,
  entity: number,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength = NO_OPTIONS,
): boolean {
  checkSwitch(switches, behavior, argument, options)
  if (entity === 0) return false
  const { Body } = switches
  const { store, definition, bank, bit } = behavior
  if (!(Body.flags[entity] & Flag.Steers))
    fail(`Agent ${Body.ref[entity]} cannot ${definition.name}: attach it with steering, such as steering: {}.`)
  useStore(store)
  if (definition.hasGoal) wake(switches.roster, entity)
  const scope = switches.scopes.actingOn(entity)
  const wasOn = isOn(behavior, entity)
  let fresh = false
  if (!wasOn || ownerOf(switches, behavior, entity) !== scope) {
    const isPlain =
      standsAlone(switches, entity, scope, behavior) && !(definition.order && hasAnyOrder(switches, entity))
    if (!isPlain && !bringToTop(switches, entity, scope, behavior, argument, options)) return false
    if (scope !== NO_SCOPE) bank.owned[scope].bits[entity] |= bit
    // What the call does not mention is taken over from the layer beneath, if that was on.
    if (!wasOn) clearRow(store, entity)
    const resumed = definition.suspension?.takeUp(switches, entity, scope, behavior)
    fresh = !resumed && (!wasOn || definition.order !== undefined)
    if (definition.order) resetProgress(switches, entity)
  }
  setBits(switches, entity, behavior, options.gain !== undefined)
  applySettings(switches, entity, behavior, argument, options, fresh)
  return true
}

function hasAnyOrder(switches: Switchboard, entity: number): boolean {
  const { banks } = switches
  for (let index = 0; index < banks.length; index++)
    if (banks[index].columns.active[entity] & banks[index].orders) return true
  return isLayered(switches, entity)
}

export function switchOff(switches: Switchboard, entity: number, behavior: InstalledBehavior): void {
  const scope = switches.scopes.actingOn(entity)
  const owner = ownerOf(switches, behavior, entity)
  // A behaviour that another scope has switched off comes back when that scope ends, so this one has to say so too.
  if (
    !isSwitchedOn(switches, entity, behavior) &&
    (owner === scope || owner === NO_SCOPE || !isLayered(switches, entity))
  )
    return
  if (standsAlone(switches, entity, scope, behavior)) clearBits(switches, entity, behavior.bank, behavior.bit)
  else
    addLayer(switches, entity, readLayers(switches, entity), {
      scope,
      behavior,
      marks: LayerMark.Off,
      settings: undefined,
    })
}

/** Undoes all that a scope did. */
export function endSwitches(switches: Switchboard, entity: number, scope: Scope): void {
  const { banks } = switches
  for (let index = 0; index < banks.length; index++) {
    const { bits } = banks[index].owned[scope]
    if (bits[entity] === 0) continue
    if (isLayered(switches, entity))
      return writeLayers(
        switches,
        entity,
        readLayers(switches, entity).filter((layer) => layer.scope !== scope),
      )
    clearBits(switches, entity, banks[index], bits[entity])
    bits[entity] = 0
  }
}

/** Hands what each scope has switched to another. Where two that merge have both switched a behaviour, the later layer stays. */
export function remapSwitches(switches: Switchboard, entity: number, map: readonly Scope[]): void {
  const moved = readLayers(switches, entity).map((layer) => ({ ...layer, scope: map[layer.scope] ?? NO_SCOPE }))
  const isLatest = (layer: Layer, place: number): boolean =>
    !moved.some(({ scope, behavior }, at) => at > place && scope === layer.scope && behavior === layer.behavior)
  writeLayers(switches, entity, moved.filter(isLatest))
}
