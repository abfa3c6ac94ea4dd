import { BEHAVIOR_NAMES, type BehaviorName } from '../../../components/steering.js'
import { failWithout, refuseProperty } from '../../checks.js'
import { type Core, type Scope, Stores } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { hashName } from '../../math/index.js'
import type { Bank, InstalledBehavior, InstalledFlowField, Steerers, Switchboard } from '../steering.js'
import { hasOrdered } from './orders.js'
import { endSwitches, remapSwitches } from './switches.js'

/** A user's behaviour, and the object that its user knows it by. */
export interface UserBehavior {
  readonly handle: object
  readonly definition: AnyBehavior
}

const BANK_SIZE = 32

function createBank(columns: Bank['columns']): Bank {
  return { columns, owned: [], withGoal: 0, orders: 0, roaming: 0, avoiding: 0, inUse: 0 }
}

function byName({ definition: first }: InstalledBehavior, { definition: second }: InstalledBehavior): number {
  return first.name < second.name ? -1 : 1
}

/** Any behaviour, whatever its fields, arguments and scratch are. */
export type AnyBehavior = InstalledBehavior['definition']

function install(
  stores: Stores,
  definition: AnyBehavior,
  bank: Bank,
  place: number,
  prefix: string,
): InstalledBehavior {
  const { name, schema, blocks = {}, options = [] } = definition
  const savedName = `${prefix}:${name}`
  return {
    definition,
    scratch: definition.createScratch?.(),
    bank,
    bit: 1 << place,
    key: hashName(savedName),
    optionKeys: ['weight', 'gain', ...options],
    store: stores.add(savedName, { ...schema, strength: 'f32' }, { lazy: true, blocks }),
  } as InstalledBehavior
}

/** A built-in behaviour has the same bit whichever others a world has. */
function installBuiltIns(stores: Stores, bank: Bank, chosen: readonly AnyBehavior[]): Switchboard['builtIn'] {
  const builtIn = {}
  BEHAVIOR_NAMES.forEach((name, place) => {
    const definition = chosen.find((behavior) => behavior.name === name)
    if (!definition) return refuseProperty(builtIn, name, () => failWithout(name, `The behaviour "${name}"`, true))
    Object.defineProperty(builtIn, name, {
      value: install(stores, definition, bank, place, 'behavior'),
      enumerable: true,
    })
  })
  return builtIn as Switchboard['builtIn']
}

export function createSwitchboard(
  { stores, scopes, signals, former }: Core,
  steerers: Steerers,
  chosen: readonly AnyBehavior[],
): Switchboard {
  const banks = [createBank(steerers.Steering)]
  const switches: Switchboard = {
    ...steerers,
    scopes,
    signals,
    former,
    banks,
    others: stores.add('others', { kinds: 'i32' }, { unsaved: true, blocks: { kinds: Block.Others } }).columns,
    layers: stores.add('switches', { layers: 'list' }, { lazy: true }),
    suspended: stores.add('switches', { suspended: 'list' }, { lazy: true }),
    builtIn: installBuiltIns(stores, banks[0], chosen),
    behaviors: [],
    orders: [],
    correctors: [],
    behaviorByKey: new Map(),
    flowFields: new Map(),
  }
  const undo = (entity: number, scope: Scope): void => endSwitches(switches, entity, scope)
  const suspension = Object.values(switches.builtIn).find(({ definition }) => definition.suspension)?.definition
    .suspension
  if (suspension) scopes.listen(suspension.follow(switches))
  scopes.listen({
    declared() {
      for (const { owned } of banks) owned.push(stores.add('owned', { bits: 'i32' }, { unsaved: true }).columns)
    },
    closed: undo,
    suspended: undo,
    hasOrdered: (entity, scope) => hasOrdered(switches, entity, scope),
    remapped: (entity, map, ticket) => ticket === 0 && remapSwitches(switches, entity, map),
  })
  return switches
}

/** Adds a user's behaviours and flow fields, in place of any that there were. It comes before any scope is declared. */
export function installBehaviors(
  switches: Switchboard,
  stores: Stores,
  userBehaviors: readonly UserBehavior[],
  flowFields: readonly InstalledFlowField[],
): void {
  const { banks } = switches
  const builtIns = Object.values(switches.builtIn)
  banks.length = 1
  // Users' behaviours are saved under a prefix of their own, so that one may share a built-in's name.
  const customs = userBehaviors.map(({ definition }, index) => {
    if (index % BANK_SIZE === 0)
      banks.push(createBank(stores.add('switches', { active: 'i32', raw: 'i32' }, { unsaved: true }).columns))
    return install(stores, definition, banks[banks.length - 1], index % BANK_SIZE, 'custom')
  })
  // Of equal priorities, built-ins go first and users' by name, so the order of `extensions` changes no result.
  switches.behaviors = [...builtIns, ...[...customs].sort(byName)].sort(
    (first, second) => second.definition.priority - first.definition.priority,
  )
  switches.orders = switches.behaviors.filter(({ definition }) => definition.order)
  const stageOf = ({ definition }: InstalledBehavior): number => definition.correction?.stage ?? -1
  switches.correctors = switches.behaviors
    .filter((behavior) => stageOf(behavior) >= 0)
    .sort((first, second) => stageOf(first) - stageOf(second))
  switches.behaviorByKey = new Map<unknown, InstalledBehavior>([
    ...[...builtIns, ...customs].map((behavior) => [behavior.definition.name, behavior] as const),
    ...customs.map((behavior, index) => [userBehaviors[index].handle, behavior] as const),
  ])
  switches.flowFields = new Map(flowFields.map((field) => [hashName(field.definition.name), field]))
  for (const bank of banks) bank.owned.length = bank.withGoal = bank.orders = bank.roaming = bank.avoiding = 0
  for (const { bank, bit, definition } of switches.behaviors) {
    if (definition.hasGoal) bank.withGoal |= bit
    if (definition.order) bank.orders |= bit
    if (definition.roams) bank.roaming |= bit
    if (definition.correction) bank.avoiding |= bit
  }
}

export function hasBuiltIn({ builtIn }: Switchboard, name: BehaviorName): boolean {
  return Object.keys(builtIn).includes(name)
}
