import type { Components } from '../../components/ai.js'
import type { OptionScore } from '../../components/events.js'
import { choicesSchema, fsmStateSchema, interruptionSchema, type StateClocks } from '../../components/fsm-state.js'
import {
  type Activity,
  type Agents,
  type Core,
  type Events,
  NO_SCOPE,
  type Scope,
  type Scopes,
  type Store,
  type Stores,
} from '../core/index.js'
import { hashName } from '../math/index.js'
import type { Messaging } from '../messaging/index.js'
import { type Doze, dozeOf } from './dozing.js'
import { type Handle, type Machine, type State, type Table, tableOf } from './machine.js'

export interface InstalledMachine {
  readonly definition: Machine
  readonly table: Table
  readonly store: Store
  /** Where its states start in `Fsm.states`. */
  readonly firstState: number
  /** The one handle that all of this machine's hooks get. Handles reach every system, so it is set once all exist. */
  handle: Handle
}

export interface InstalledState extends Doze {
  readonly machine: InstalledMachine
  readonly state: State
  /** `machine.State`, and its hash, which is how snapshots name it. */
  readonly label: string
  readonly key: number
  /** Times entered. Saved for reports, but no part of the hash. */
  entries: number
  /** For each suspended state that has been asked about, whether a `pop` can lead back to it from here. */
  readonly resumable: Map<State, boolean>
}

/** The state machine system's state, and what it depends on. */
export interface Fsm extends Agents {
  readonly FSMState: Components['FSMState']
  readonly interruptions: Store<typeof interruptionSchema>
  readonly choices: Store<typeof choicesSchema>
  /** Those of the latest choice, while anybody is watching. */
  scores: readonly OptionScore[] | undefined
  /** By depth of nesting. */
  clocks: readonly StateClocks[]
  /** The scope of an agent's outermost state. Those of the states inside it follow. */
  firstScope: Scope
  readonly machines: InstalledMachine[]
  /** All machines' states. Index 0 is unused, so that 0 can mean none. */
  readonly states: InstalledState[]

  readonly activity: Activity
  readonly events: Events
  readonly scopes: Scopes
  readonly former: Core['former']
  readonly messaging: Messaging
  /** Gives an agent its state's `maxSpeed` and `maxForce`. Undefined gives it its own back. */
  readonly setLimits: (entity: number, speed: number | undefined, force: number | undefined) => void
  /** It reads `seenKinds`, to pass over the agents that are dozing. */
  readonly Perception: Pick<Components['Perception'], 'seenKinds'>
}

/** The name of the scope of the state at a depth. Snapshots hold it. */
export function nameOfStateScope(depth: number): string {
  return `state${depth}`
}

/** The global state has none, so that what it does lasts. */
export function scopeOf(fsm: Fsm, { depth }: State): Scope {
  return depth < 0 ? NO_SCOPE : fsm.firstScope + depth
}

/** Undefined for an agent without a machine. */
export function installedStateOf({ states, FSMState }: Fsm, entity: number): InstalledState | undefined {
  return states[FSMState.state[entity]]
}

/** The innermost state of an agent that has a machine. */
export function currentState({ states, FSMState }: Fsm, entity: number): State {
  return states[FSMState.state[entity]].state
}

/** One store for each depth of nesting, with a column for every timer that a state there has. */
function createClocks(stores: Stores, machines: readonly Machine[]): StateClocks[] {
  const schemas: Record<string, 'i32'>[] = []
  for (const state of machines.flatMap((machine) => tableOf(machine).states)) {
    schemas[state.depth] ??= { entered: 'i32' }
    for (const { timer } of state.rows) if (timer) schemas[state.depth][timer] = 'i32'
  }
  return schemas.map((schema, depth) => stores.add(`depth:${depth}`, schema).columns as unknown as StateClocks)
}

function install(fsm: Fsm, stores: Stores, definition: Machine): void {
  const table = tableOf(definition)
  const store = stores.add(`machine:${definition.name}`, definition.data)
  const machine = { definition, table, store, firstState: fsm.states.length, handle: undefined as never }
  fsm.machines.push(machine)
  for (const state of table.states) {
    const label = `${definition.name}.${state.name}`
    fsm.states.push({ machine, state, label, key: hashName(label), entries: 0, resumable: new Map(), ...dozeOf(state) })
  }
}

export function createFsm(
  { stores, agents, activity, events, scopes, former }: Core,
  dependencies: Pick<Fsm, 'messaging' | 'setLimits' | 'Perception'>,
): Fsm {
  return {
    ...agents,
    ...dependencies,
    activity,
    events,
    scopes,
    former,
    FSMState: stores.add('FSMState', fsmStateSchema, { derived: ['state'] }).columns,
    interruptions: stores.add('fsm', interruptionSchema, { lazy: true }),
    choices: stores.add('fsm', choicesSchema, { lazy: true }),
    scores: undefined,
    clocks: [],
    firstScope: 0,
    machines: [],
    states: [undefined as never],
  }
}

/** In place of any that it had. */
export function installMachines(fsm: Fsm, stores: Stores, machines: readonly Machine[]): void {
  const { scopes } = fsm
  fsm.machines.length = 0
  fsm.states.length = 1
  fsm.clocks = createClocks(stores, machines)
  fsm.firstScope = scopes.declared.length
  for (let depth = 0; depth < fsm.clocks.length; depth++)
    scopes.declare({
      name: nameOfStateScope(depth),
      isOpen: (entity) => depth <= (installedStateOf(fsm, entity)?.state.depth ?? -1),
      parentOf: () => (depth === 0 ? NO_SCOPE : fsm.firstScope + depth - 1),
    })
  for (const machine of machines) install(fsm, stores, machine)
}

export function isInstalledAs({ former }: Fsm, { definition }: InstalledMachine, machine: Machine): boolean {
  return definition === machine || (former.has(machine) && definition.name === machine.name)
}
