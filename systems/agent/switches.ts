import { Flag } from '../../components/flags.js'
import { clearRow, type ListColumn, type NumberColumn, type Store } from '../../components/columns.js'
import { bitOf } from '../../components/steering.js'
import { checkKeys, checkNumber, checkOneOf, fail } from '../checks.js'
import { hashName } from '../math/random.js'
import { type Runtime, useStore } from '../runtime.js'
import type { InstalledBehavior, Strength } from './behavior.js'
import { NO_OPTIONS } from './post.js'
import { joinRecords, splitRecords } from './records.js'

/*
 * A state's changes to steering are undone when it exits. `owned` says which behaviours it touched.
 * If one was already on, its settings are kept as a record in `overridden`:
 * depth, behaviour key, raw flag, then one inner record (field key, values) per field.
 */

/** Switching any other off has no bearing on whether the agent is getting anywhere. */
const WITH_A_GOAL = (
  [
    'seek',
    'flee',
    'arrive',
    'pursue',
    'evade',
    'hide',
    'followPath',
    'interpose',
    'offsetPursuit',
    'joinFormation',
    'followFlow',
    'matchVelocity',
  ] as const
).reduce((bits, name) => bits | bitOf(name), 0)

export function findBehavior(runtime: Runtime, key: unknown): InstalledBehavior {
  const found = runtime.behaviorByKey.get(key)
  if (found) return found
  if (typeof key === 'object') fail('That behaviour is not installed. List it under extensions in createAi.')
  return runtime.behaviorByKey.get(
    checkOneOf(
      'The behaviour',
      key,
      runtime.behaviors.map(({ definition }) => definition.name),
    ),
  ) as InstalledBehavior
}

function readRow(store: Store, entity: number): number[] {
  const fields = Object.keys(store.schema).sort()
  return joinRecords(fields.map((field) => [hashName(field), ...[store.columns[field][entity] ?? []].flat()]))
}

function writeRow(store: Store, entity: number, row: readonly number[]): void {
  for (const [key, ...values] of splitRecords(row)) {
    const field = Object.keys(store.schema).find((name) => hashName(name) === key)
    if (field === undefined) continue
    if (store.schema[field] === 'list') (store.columns[field] as ListColumn)[entity] = values
    else (store.columns[field] as NumberColumn)[entity] = values[0]
  }
}

/** Makes the next tick measure progress afresh. */
export function resetProgress(runtime: Runtime, entity: number): void {
  runtime.Body.flags[entity] &= ~(Flag.Arrived | Flag.Stuck)
  if (runtime.progress.rows === 0) return
  runtime.progress.columns.closest[entity] = 0
  runtime.progress.columns.idleTicks[entity] = 0
}

function putBack(runtime: Runtime, entity: number, depth: number, bits: number, kept: readonly number[]): void {
  const { Steering } = runtime
  const others = splitRecords(kept).filter(([keptDepth, key, raw, ...row]) => {
    const behavior = runtime.behaviors.find((candidate) => candidate.key === key)
    if (keptDepth !== depth || !behavior || !(bits & behavior.bit)) return true
    useStore(runtime, behavior.store)
    writeRow(behavior.store, entity, row)
    Steering.active[entity] |= behavior.bit
    if (raw) Steering.raw[entity] |= behavior.bit
    return false
  })
  runtime.fsmExtra.columns.overridden[entity] = joinRecords(others)
}

/** Undoes what the state at a depth did to some behaviours. */
export function undoSwitches(runtime: Runtime, entity: number, depth: number, bits: number): void {
  bits &= runtime.depths[depth].owned[entity]
  if (bits === 0) return
  runtime.depths[depth].owned[entity] &= ~bits
  runtime.Steering.active[entity] &= ~bits
  runtime.Steering.raw[entity] &= ~bits
  if (bits & WITH_A_GOAL) resetProgress(runtime, entity)
  const { overridden } = runtime.fsmExtra.columns
  const kept = entity < overridden.length ? overridden[entity] : undefined
  if (kept?.length) putBack(runtime, entity, depth, bits, kept)
}

/** Hands a behaviour to whoever is acting: a state, or the host, whose changes last. */
function claim(runtime: Runtime, entity: number, behavior: InstalledBehavior): void {
  const { bit } = behavior
  const depth = entity === runtime.actor ? runtime.actorDepth : -1
  for (let inner = runtime.depths.length - 1; inner > depth; inner--) undoSwitches(runtime, entity, inner, bit)
  if (depth < 0 || runtime.depths[depth].owned[entity] & bit) return
  runtime.depths[depth].owned[entity] |= bit
  if (!(runtime.Steering.active[entity] & bit)) return
  const { overridden } = useStore(runtime, runtime.fsmExtra)
  const record = [depth, behavior.key, runtime.Steering.raw[entity] & bit ? 1 : 0, ...readRow(behavior.store, entity)]
  overridden[entity] = [...(overridden[entity] ?? []), record.length, ...record]
}

export function checkSwitch(runtime: Runtime, behavior: InstalledBehavior, argument: unknown, options: Strength): void {
  if (options !== NO_OPTIONS) checkKeys(behavior.definition.name, options, behavior.optionKeys)
  if (options.weight !== undefined) checkNumber('weight', options.weight, 0)
  if (options.gain !== undefined) checkNumber('gain', options.gain, 0)
  behavior.definition.check?.(runtime, argument, options)
}

export function switchOn(
  runtime: Runtime,
  entity: number,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength = NO_OPTIONS,
): void {
  checkSwitch(runtime, behavior, argument, options)
  if (entity === 0) return
  if (!(runtime.Body.flags[entity] & Flag.Steers))
    fail(
      `Agent ${runtime.Body.ref[entity]} cannot ${behavior.definition.name}: attach it with steering, such as steering: {}.`,
    )
  const { Steering } = runtime
  const { bit, store } = behavior
  const columns = useStore(runtime, store)
  claim(runtime, entity, behavior)
  const fresh = !(Steering.active[entity] & bit)
  if (fresh) clearRow(store, entity)
  columns.strength[entity] = (options.weight ?? 1) * (options.gain ?? 1)
  Steering.active[entity] |= bit
  Steering.raw[entity] = options.gain === undefined ? Steering.raw[entity] & ~bit : Steering.raw[entity] | bit
  behavior.definition.set?.(runtime, entity, columns, argument, options, fresh)
}

export function switchOff(runtime: Runtime, entity: number, behavior: InstalledBehavior): void {
  if (!(runtime.Steering.active[entity] & behavior.bit)) return
  claim(runtime, entity, behavior)
  runtime.Steering.active[entity] &= ~behavior.bit
  runtime.Steering.raw[entity] &= ~behavior.bit
  if (behavior.bit & WITH_A_GOAL) resetProgress(runtime, entity)
}
