import { Flag } from '../../../components/flags.js'
import {
  joinRecords,
  NO_SCOPE,
  readRow,
  type Scope,
  setFlag,
  splitRecords,
  useStore,
  writeRow,
} from '../../core/index.js'
import type { InstalledBehavior, Switchboard } from '../steering.js'
import { clearBits, hasSwitched, isOn, isRaw, resetProgress, setBits } from './bits.js'

/*
 * Each scope that switches a behaviour on or off adds a layer, which goes when that scope ends. The latest layer of a
 * behaviour decides whether it is on, and with what settings. An order also covers the earlier orders of other scopes,
 * whatever their behaviours. A covered layer is off, and keeps its settings until it shows again.
 *
 * Most agents' layers do not overlap, and then `Bank.owned` and the behaviours' own columns say all that there is to
 * say. The others have `Flag.Layered` and a record for each layer, oldest first.
 */

/** Where a layer's values are in its record. A covered layer's settings follow, as `readRow` gives them. */
export const enum LayerValue {
  Scope,
  Behavior,
  Marks,
  Settings,
}

/** They are saved, so a bit never changes its meaning. */
export const enum LayerMark {
  Raw = 1 << 0,
  Off = 1 << 1,
  /** Its order had signalled ARRIVED or UNREACHABLE when it was covered. */
  Ended = 1 << 2,
  /** Its order wants nothing for now, and so covers no other. */
  Resting = 1 << 3,
}

export interface Layer {
  scope: Scope
  readonly behavior: InstalledBehavior
  marks: number
  /** Undefined unless it is covered. The layer that shows has its settings in the behaviour's columns. */
  settings: readonly number[] | undefined
}

export function isLayered({ Body }: Switchboard, entity: number): boolean {
  return (Body.flags[entity] & Flag.Layered) !== 0
}

export function isShowing({ marks, settings }: Layer): boolean {
  return !(marks & LayerMark.Off) && settings === undefined
}

export function isOrder({ behavior, marks }: Layer): boolean {
  return behavior.definition.order !== undefined && !(marks & LayerMark.Off)
}

export function hasEnded(layer: Layer, entity: number): boolean {
  const { definition, store } = layer.behavior
  if (!isShowing(layer)) return (layer.marks & LayerMark.Ended) !== 0
  return definition.order?.hasEnded?.(store.columns, entity) ?? false
}

/** Where the record of a behaviour's latest layer starts in an agent's list, or -1. It allocates nothing. */
export function findLatestRecord({ layers }: Switchboard, entity: number, { key }: InstalledBehavior): number {
  const list = layers.columns.layers[entity]
  let found = -1
  for (let at = 0; list && at < list.length; at += 1 + list[at])
    if (list[at + 1 + LayerValue.Behavior] === key) found = at + 1
  return found
}

/** The scope whose layer of a behaviour is the latest. That is the host's if no scope has switched it. */
export function ownerOf(switches: Switchboard, behavior: InstalledBehavior, entity: number): Scope {
  const at = isLayered(switches, entity) ? findLatestRecord(switches, entity, behavior) : -1
  if (at >= 0)
    return switches.scopes.withKey((switches.layers.columns.layers[entity] as number[])[at + LayerValue.Scope])
  let scope = behavior.bank.owned.length - 1
  while (scope > NO_SCOPE && !hasSwitched(behavior, entity, scope)) scope--
  return scope
}

/** The layers that have no record lie in the order of their scopes. */
function findUnrecorded(switches: Switchboard, entity: number, recorded: readonly Layer[]): Layer[] {
  const layers: Layer[] = []
  for (const behavior of switches.behaviors) {
    if (recorded.some((layer) => layer.behavior === behavior)) continue
    const owner = ownerOf(switches, behavior, entity)
    for (let scope = NO_SCOPE; scope <= owner; scope++) {
      const shows = scope === owner && isOn(behavior, entity)
      if (shows || (scope !== NO_SCOPE && hasSwitched(behavior, entity, scope)))
        layers.push({ scope, behavior, marks: shows ? 0 : LayerMark.Off, settings: undefined })
    }
  }
  return layers.sort((first, second) => first.scope - second.scope)
}

/** All of an agent's layers, oldest first. Edit the list, and hand it to `writeLayers`. */
export function readLayers(switches: Switchboard, entity: number): Layer[] {
  const recorded = splitRecords(switches.layers.columns.layers[entity]).map(([scope, key, marks, ...settings]) => ({
    scope: switches.scopes.withKey(scope),
    behavior: switches.behaviors.find((behavior) => behavior.key === key) as InstalledBehavior,
    marks,
    settings: settings.length > 0 ? settings : undefined,
  }))
  return [...findUnrecorded(switches, entity, recorded), ...recorded]
}

/** Whether one order outranks an earlier one. An order never covers one of a higher priority. */
export function covers(later: Layer, earlier: Layer): boolean {
  const [ours, theirs] = [later.behavior.definition, earlier.behavior.definition]
  if (!isOrder(later) || !isOrder(earlier) || later.marks & LayerMark.Resting || ours.priority < theirs.priority)
    return false
  return later.scope !== earlier.scope || Boolean(ours.order?.isTrip && theirs.order?.isTrip)
}

function overlaps(later: Layer, earlier: Layer): boolean {
  return later.behavior === earlier.behavior || (isOrder(later) && isOrder(earlier))
}

function cover(layer: Layer, entity: number): void {
  const marks = (isRaw(layer.behavior, entity) ? LayerMark.Raw : 0) | (hasEnded(layer, entity) ? LayerMark.Ended : 0)
  layer.settings = readRow(layer.behavior.store, entity)
  layer.marks = marks
}

function uncover(switches: Switchboard, layer: Layer, entity: number, settings: readonly number[]): void {
  const { behavior } = layer
  useStore(behavior.store)
  writeRow(behavior.store, entity, settings)
  setBits(switches, entity, behavior, (layer.marks & LayerMark.Raw) !== 0)
  if (behavior.definition.hasGoal) resetProgress(switches, entity)
  layer.settings = undefined
  layer.marks = 0
}

/** Works out which layers show, and brings the bits, the behaviours' columns and the records into line. */
export function writeLayers(switches: Switchboard, entity: number, layers: readonly Layer[]): void {
  const latest = layers.filter(
    (layer, place) => !layers.some((other, at) => at > place && other.behavior === layer.behavior),
  )
  const showing = latest.filter(
    (layer, place) => !(layer.marks & LayerMark.Off) && !latest.some((other, at) => at > place && covers(other, layer)),
  )
  for (const layer of layers) if (isShowing(layer) && !showing.includes(layer)) cover(layer, entity)
  for (const behavior of switches.behaviors)
    if (isOn(behavior, entity) && !showing.some((layer) => layer.behavior === behavior))
      clearBits(switches, entity, behavior.bank, behavior.bit)
  for (const layer of showing) if (layer.settings) uncover(switches, layer, entity, layer.settings)

  for (const { owned } of switches.banks) for (const { bits } of owned) bits[entity] = 0
  for (const { scope, behavior } of layers)
    if (scope !== NO_SCOPE) behavior.bank.owned[scope].bits[entity] |= behavior.bit
  const overlapping = layers.filter((layer) => layers.some((other) => other !== layer && overlaps(other, layer)))
  const recorded = layers.filter(({ behavior }) => overlapping.some((layer) => layer.behavior === behavior))
  const records = recorded.map(({ scope, behavior, marks, settings = [] }) => [
    switches.scopes.keyOf(scope),
    behavior.key,
    marks,
    ...settings,
  ])
  setFlag(switches, entity, Flag.Layered, records.length > 0)
  useStore(switches.layers).layers[entity] = records.length > 0 ? joinRecords(records) : undefined
}
