import { vectorSchema } from '../../components/body.js'
import {
  aimSchema,
  BEHAVIOR_NAMES,
  intentSchema,
  jamSchema,
  knockSchema,
  leadingSchema,
  modifiersSchema,
  progressSchema,
  returnPointSchema,
  steeringSchema,
} from '../../components/steering.js'
import { type Core, type Scope, type Stores, Turn } from '../core/index.js'
import { Block } from '../kernels/index.js'
import { hashName, Probe } from '../math/index.js'
import { Hideouts } from './behaviors/shared/hideouts.js'
import { Desire } from './blending/desire.js'
import { KnockBack } from './blending/knock-back.js'
import { SpeedLimits } from './blending/speed-limits.js'
import { BUILT_IN_BEHAVIORS } from './built-in.js'
import {
  type Bank,
  type Behavior,
  Destination,
  type InstalledBehavior,
  type InstalledFlowField,
  type SteeringSystem,
} from './steering.js'
import { hasOrdered } from './switches/orders.js'
import { followSuspensions } from './switches/suspension.js'
import { endSwitches, remapSwitches } from './switches/switches.js'

/** A user's behaviour, and the object that its user knows it by. */
export interface UserBehavior {
  readonly handle: object
  readonly definition: Behavior
}

const BANK_SIZE = 32

const STEERING_BLOCKS = {
  forceX: Block.ForceX,
  forceY: Block.ForceY,
  maxSpeed: Block.MaxSpeed,
  speedLimit: Block.SpeedLimit,
  wantedX: Block.WantedX,
  wantedY: Block.WantedY,
  maxForce: Block.MaxForce,
  mass: Block.Mass,
  neighborRadius: Block.NeighborRadius,
  neighborKinds: Block.NeighborKinds,
  active: Block.Active,
  raw: Block.Raw,
}

function createBank(columns: Bank['columns']): Bank {
  return { columns, owned: [], withGoal: 0, orders: 0, roaming: 0, avoiding: 0, inUse: 0 }
}

function addBanks(stores: Stores, banks: Bank[], places: readonly number[]): void {
  while (banks.length * BANK_SIZE <= Math.max(...places))
    banks.push(createBank(stores.add('switches', { active: 'i32', raw: 'i32' }, { unsaved: true }).columns))
}

/**
 * The place of each behaviour's bit among all banks. The first bank is a released column: it has the behaviours of
 * `BEHAVIOR_NAMES`, and then the first custom ones. Any other behaviour goes after it.
 */
function placeBehaviors(customs: number): number[] {
  const fixed: readonly string[] = BEHAVIOR_NAMES
  let next = BANK_SIZE
  return [
    ...Object.keys(BUILT_IN_BEHAVIORS).map((name) => (fixed.includes(name) ? fixed.indexOf(name) : next++)),
    ...Array.from({ length: customs }, (_, index) =>
      fixed.length + index < BANK_SIZE ? fixed.length + index : next++,
    ),
  ]
}

function install(
  stores: Stores,
  banks: readonly Bank[],
  definition: Behavior,
  place: number,
  prefix: string,
): InstalledBehavior {
  const { name, schema, blocks, options = [] } = definition
  const bank = banks[Math.floor(place / BANK_SIZE)]
  const bit = 1 << (place % BANK_SIZE)
  const savedName = `${prefix}:${name}`
  const store = stores.add(savedName, { ...schema, strength: 'f32' }, { lazy: true, blocks })
  return {
    definition,
    bank,
    bit,
    key: hashName(savedName),
    optionKeys: ['weight', 'gain', ...options],
    store,
  } as InstalledBehavior
}

function byName({ definition: first }: InstalledBehavior, { definition: second }: InstalledBehavior): number {
  return first.name < second.name ? -1 : 1
}

export function createSteering(
  { stores, agents, activity, scopes, signals, former, measured }: Core,
  dependencies: Pick<SteeringSystem, 'space' | 'grid' | 'nearby' | 'kernels' | 'Perception' | 'nearestSeen'>,
): SteeringSystem {
  const Steering = stores.add('Steering', steeringSchema, {
    blocks: STEERING_BLOCKS,
    derived: ['speedLimit', 'wantedX', 'wantedY'],
  }).columns
  const definitions = Object.values(BUILT_IN_BEHAVIORS) as Behavior[]
  const places = placeBehaviors(0)
  const banks = [createBank(Steering)]
  addBanks(stores, banks, places)
  const builtIns = definitions.map((definition, index) => install(stores, banks, definition, places[index], 'behavior'))
  const Motion = stores.add('Motion', vectorSchema, {
    unsaved: true,
    blocks: { x: Block.MotionX, y: Block.MotionY },
  }).columns
  const modifiers = stores.add('manners', modifiersSchema, { lazy: true })
  const steering: SteeringSystem = {
    ...agents,
    ...dependencies,
    activity,
    scopes,
    signals,
    former,
    Steering,
    Motion,
    measured,
    banks,
    others: stores.add('others', { kinds: 'i32' }, { unsaved: true, blocks: { kinds: Block.Others } }).columns,
    layers: stores.add('switches', { layers: 'list' }, { lazy: true }),
    suspended: stores.add('switches', { suspended: 'list' }, { lazy: true }),
    speedLimits: new SpeedLimits(agents, activity, dependencies.space, Steering, modifiers),
    knockBack: new KnockBack(agents, stores.add('knock', knockSchema, { lazy: true }), Steering, Motion),
    modifiers,
    returnPoints: stores.add('post', returnPointSchema, { lazy: true }),
    jams: stores.add('turn', jamSchema, { lazy: true, savedAs: { yieldsTo: 'champion' } }),
    aims: stores.add('aim', aimSchema, { lazy: true, unsaved: true }),
    progress: stores.add('progress', progressSchema, { lazy: true, blocks: { idleTicks: Block.IdleTicks } }),
    leading: stores.add('leading', leadingSchema, { unsaved: true, blocks: { led: Block.Led } }).columns,
    intent: stores.add('intent', intentSchema, {
      lazy: true,
      unsaved: true,
      blocks: { x: Block.IntentX, y: Block.IntentY, distance: Block.IntentDistance },
    }),
    pass: {
      desire: new Desire(),
      destination: new Destination(),
      turn: new Turn(),
      probe: new Probe(),
      hideouts: new Hideouts(),
      members: new Int32Array(0),
      memberCount: 0,
      running: builtIns[0],
      users: new Int32Array(0),
      anyAvoids: false,
      hasSpent: false,
      isIntentBehind: false,
      inspected: 0,
      record: () => {},
    },
    behaviors: [],
    correctors: [],
    orders: [],
    builtIn: Object.fromEntries(
      builtIns.map((behavior) => [behavior.definition.name, behavior]),
    ) as SteeringSystem['builtIn'],
    behaviorByKey: new Map(),
    flowFields: new Map(),
  }
  const undo = (entity: number, scope: Scope): void => endSwitches(steering, entity, scope)
  scopes.listen(followSuspensions(steering))
  scopes.listen({
    declared() {
      for (const { owned } of banks) owned.push(stores.add('owned', { bits: 'i32' }, { unsaved: true }).columns)
    },
    closed: undo,
    suspended: undo,
    hasOrdered: (entity, scope) => hasOrdered(steering, entity, scope),
    remapped: (entity, map, ticket) => ticket === 0 && remapSwitches(steering, entity, map),
  })
  return steering
}

/** Adds a user's behaviours and flow fields, in place of any that there were. It comes before any scope is declared. */
export function installBehaviors(
  steering: SteeringSystem,
  stores: Stores,
  userBehaviors: readonly UserBehavior[],
  flowFields: readonly InstalledFlowField[],
): void {
  const { banks } = steering
  const builtIns = Object.values(steering.builtIn)
  const places = placeBehaviors(userBehaviors.length)
  banks.length = 1 + Math.max(...builtIns.map(({ bank }) => banks.indexOf(bank)))
  addBanks(stores, banks, places)
  // Users' behaviours are saved under a prefix of their own, so that one may share a built-in's name.
  const customs = userBehaviors.map(({ definition }, index) =>
    install(stores, banks, definition, places[builtIns.length + index], 'custom'),
  )
  // Of equal priorities, built-ins go first and users' by name, so the order of `extensions` changes no result.
  steering.behaviors = [...builtIns, ...[...customs].sort(byName)].sort(
    (first, second) => second.definition.priority - first.definition.priority,
  )
  steering.orders = steering.behaviors.filter(({ definition }) => definition.order)
  steering.correctors = steering.behaviors.filter(({ definition }) => definition.correct)
  steering.behaviorByKey = new Map<unknown, InstalledBehavior>([
    ...[...builtIns, ...customs].map((behavior) => [behavior.definition.name, behavior] as const),
    ...customs.map((behavior, index) => [userBehaviors[index].handle, behavior] as const),
  ])
  steering.flowFields = new Map(flowFields.map((field) => [hashName(field.definition.name), field]))
  for (const bank of banks) bank.owned.length = bank.withGoal = bank.orders = bank.roaming = bank.avoiding = 0
  for (const { bank, bit, definition } of steering.behaviors) {
    if (definition.hasGoal) bank.withGoal |= bit
    if (definition.order) bank.orders |= bit
    if (definition.roams) bank.roaming |= bit
    if (definition.avoids) bank.avoiding |= bit
  }
}
