import { Flag, Others } from '../../components/flags.js'
import { checkKeys, checkNumber, checkOneOf, fail, NO_OPTIONS } from '../checks.js'
import {
  clearRow,
  joinRecords,
  NO_SCOPE,
  readRow,
  type Scope,
  splitRecords,
  useStore,
  writeRow,
} from '../core/index.js'
import type { Strength } from './behavior-options.js'
import type { Bank, InstalledBehavior, SteeringSystem } from './steering.js'
import { takeUpAgain } from './suspension.js'

/*
 * A scope's changes to steering are undone when it ends. `Bank.owned` says which behaviours it touched.
 * If one was already on, its settings are kept as a record in `overridden`: the scope's key, the behaviour's key,
 * whether its strength was a raw gain, and then one inner record for each field.
 */

export function findBehavior({ behaviorByKey, former }: SteeringSystem, key: unknown): InstalledBehavior {
  const found = behaviorByKey.get(key) ?? behaviorByKey.get(former.has(key as object) && (key as { name: string }).name)
  if (found) return found
  if (typeof key === 'object') fail('That behaviour is not installed. List it under extensions in createAi.')
  const names = [...behaviorByKey.keys()].filter((name) => typeof name === 'string')
  return behaviorByKey.get(checkOneOf('The behaviour', key, names)) as InstalledBehavior
}

export function isOn({ bank, bit }: InstalledBehavior, entity: number): boolean {
  return (bank.columns.active[entity] & bit) !== 0
}

/** Whether its strength is a raw gain, and not a weight. */
export function isRaw({ bank, bit }: InstalledBehavior, entity: number): boolean {
  return (bank.columns.raw[entity] & bit) !== 0
}

export function hasAvoidance({ Steering, banks, others }: SteeringSystem, entity: number): boolean {
  return ((Steering.active[entity] & banks[0].avoiding) | (others.kinds[entity] & Others.Avoid)) !== 0
}

/** Whether it has anything on that does more than avoid. */
export function hasDrive({ Steering, banks, others }: SteeringSystem, entity: number): boolean {
  return ((Steering.active[entity] & ~banks[0].avoiding) | (others.kinds[entity] & Others.Drive)) !== 0
}

/** The innermost scope that has switched a behaviour, which its signals are tied to. */
export function ownerOf({ bank, bit }: InstalledBehavior, entity: number): Scope {
  let scope = bank.owned.length - 1
  while (scope > NO_SCOPE && !(bank.owned[scope].bits[entity] & bit)) scope--
  return scope
}

/** Brings `others` up to date after a change to the switches. */
export function sumUpOthers({ banks, others }: SteeringSystem, entity: number): void {
  if (banks.length === 1) return
  let kinds = 0
  for (let index = 1; index < banks.length; index++) {
    const { columns, avoiding } = banks[index]
    if (columns.active[entity] & avoiding) kinds |= Others.Avoid
    if (columns.active[entity] & ~avoiding) kinds |= Others.Drive
  }
  others.kinds[entity] = kinds
}

/** Makes the next tick measure progress afresh. */
export function resetProgress({ Body, progress }: SteeringSystem, entity: number): void {
  Body.flags[entity] &= ~(Flag.Arrived | Flag.Stuck)
  if (progress.rows === 0) return
  progress.columns.closest[entity] = 0
  progress.columns.idleTicks[entity] = 0
}

function setBits(steering: SteeringSystem, entity: number, { bank, bit }: InstalledBehavior, raw: boolean): void {
  const { columns } = bank
  columns.active[entity] |= bit
  columns.raw[entity] = raw ? columns.raw[entity] | bit : columns.raw[entity] & ~bit
  sumUpOthers(steering, entity)
}

function clearBits(steering: SteeringSystem, entity: number, bank: Bank, bits: number): void {
  bank.columns.active[entity] &= ~bits
  bank.columns.raw[entity] &= ~bits
  sumUpOthers(steering, entity)
  if (bits & bank.withGoal) resetProgress(steering, entity)
}

function keepSettings(steering: SteeringSystem, entity: number, scope: Scope, behavior: InstalledBehavior): void {
  const { store } = behavior
  const { overridden } = useStore(steering.overridden)
  const record = [
    steering.scopes.declared[scope].key,
    behavior.key,
    +isRaw(behavior, entity),
    ...readRow(store, entity),
  ]
  overridden[entity] = [...(overridden[entity] ?? []), ...joinRecords([record])]
}

function putSettingsBack(steering: SteeringSystem, entity: number, scope: Scope, bank: Bank, bits: number): void {
  const { overridden } = steering.overridden.columns
  const kept = splitRecords(overridden[entity]).filter(([scopeKey, key, raw, ...fields]) => {
    const behavior = steering.behaviors.find((candidate) => candidate.key === key)
    if (scopeKey !== steering.scopes.declared[scope].key || behavior?.bank !== bank || !(bits & behavior.bit))
      return true
    useStore(behavior.store)
    writeRow(behavior.store, entity, fields)
    setBits(steering, entity, behavior, raw !== 0)
    return false
  })
  overridden[entity] = joinRecords(kept)
}

/** Undoes what a scope did to some of a bank's behaviours. */
function undoSwitches(steering: SteeringSystem, entity: number, scope: Scope, bank: Bank, bits: number): void {
  const owned = bank.owned[scope].bits
  bits &= owned[entity]
  if (bits === 0) return
  owned[entity] &= ~bits
  clearBits(steering, entity, bank, bits)
  const { overridden } = steering.overridden.columns
  if (entity < overridden.length && overridden[entity]?.length) putSettingsBack(steering, entity, scope, bank, bits)
}

function handOver(
  steering: SteeringSystem,
  entity: number,
  scope: Scope,
  heir: Scope,
  bank: Bank,
  shared: number,
): void {
  const [from, to] = [scope, heir].map((each) => steering.scopes.declared[each].key)
  const isShared = (key: number): boolean =>
    steering.behaviors.some((other) => other.key === key && other.bank === bank && other.bit & shared)
  const { overridden } = useStore(steering.overridden)
  const kept = splitRecords(overridden[entity]).filter(([scopeKey, key]) => scopeKey !== to || !isShared(key))
  overridden[entity] = joinRecords(
    kept.map(([scopeKey, ...rest]) => [scopeKey === from && isShared(rest[0]) ? to : scopeKey, ...rest]),
  )
}

/**
 * Undoes all that a scope did. If a scope inside it is still open and has switched the same behaviour since, as
 * the branches of a tree can, that stays as it is, and the inner scope takes over what there is to put back.
 */
export function endSwitches(steering: SteeringSystem, entity: number, scope: Scope, bank: Bank): void {
  const owned = bank.owned[scope].bits
  for (let heir = scope + 1; heir < bank.owned.length && owned[entity] !== 0; heir++) {
    const shared = owned[entity] & bank.owned[heir].bits[entity]
    if (shared === 0) continue
    owned[entity] &= ~shared
    handOver(steering, entity, scope, heir, bank, shared)
  }
  undoSwitches(steering, entity, scope, bank, -1)
}

/** Hands what each scope has switched to another. Where two that merge have both switched one, the inner's record goes. */
export function remapSwitches(steering: SteeringSystem, entity: number, map: readonly Scope[]): void {
  const { scopes, behaviors } = steering
  const { overridden } = steering.overridden.columns
  const isSuperfluous = ([scopeKey, key]: number[]): boolean => {
    const scope = scopes.declared.findIndex((declared) => declared.key === scopeKey)
    const { bank, bit } = behaviors.find((behavior) => behavior.key === key) as InstalledBehavior
    return bank.owned.slice(0, scope).some(({ bits }, outer) => map[outer] === map[scope] && bits[entity] & bit)
  }
  const kept = splitRecords(overridden[entity]).filter((record) => !isSuperfluous(record))
  if (overridden[entity])
    overridden[entity] = joinRecords(kept.map(([key, ...rest]) => [scopes.mapKey(key, map), ...rest]))
  for (const { owned } of steering.banks) {
    const before = owned.map(({ bits }) => bits[entity])
    for (const { bits } of owned) bits[entity] = 0
    before.forEach((bits, scope) => (owned[map[scope]].bits[entity] |= bits))
  }
}

/** The word of an outer scope, or of the host, outlasts what the scopes inside it did to a behaviour. */
function overruleInnerScopes(
  steering: SteeringSystem,
  entity: number,
  scope: Scope,
  { bank, bit }: InstalledBehavior,
): void {
  for (let inner = bank.owned.length - 1; inner > scope; inner--) undoSwitches(steering, entity, inner, bank, bit)
}

/** Notes that a scope is about to change a behaviour, and will have to change it back. */
function takeOver(steering: SteeringSystem, entity: number, scope: Scope, behavior: InstalledBehavior): void {
  if (scope === NO_SCOPE) return
  const owned = behavior.bank.owned[scope].bits
  if (owned[entity] & behavior.bit) return
  owned[entity] |= behavior.bit
  if (isOn(behavior, entity)) keepSettings(steering, entity, scope, behavior)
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

export function switchOn(
  steering: SteeringSystem,
  entity: number,
  behavior: InstalledBehavior,
  argument: unknown,
  options: Strength = NO_OPTIONS,
): void {
  checkSwitch(steering, behavior, argument, options)
  if (entity === 0) return
  const { Body } = steering
  const { store, definition } = behavior
  if (!(Body.flags[entity] & Flag.Steers))
    fail(`Agent ${Body.ref[entity]} cannot ${definition.name}: attach it with steering, such as steering: {}.`)
  const columns = useStore(store)
  const scope = steering.scopes.actingOn(entity)
  overruleInnerScopes(steering, entity, scope, behavior)
  takeOver(steering, entity, scope, behavior)
  const resumed = definition.resumes !== undefined && takeUpAgain(steering, entity, scope, behavior)
  const fresh = !isOn(behavior, entity) && !resumed
  if (fresh) clearRow(store, entity)
  columns.strength[entity] = (options.weight ?? 1) * (options.gain ?? 1)
  setBits(steering, entity, behavior, options.gain !== undefined)
  definition.set?.(steering, entity, columns, argument, options, fresh)
}

export function switchOff(steering: SteeringSystem, entity: number, behavior: InstalledBehavior): void {
  const scope = steering.scopes.actingOn(entity)
  // It may be off only for as long as an inner scope lasts, so that comes first.
  overruleInnerScopes(steering, entity, scope, behavior)
  if (!isOn(behavior, entity)) return
  takeOver(steering, entity, scope, behavior)
  clearBits(steering, entity, behavior.bank, behavior.bit)
}
