import type { World } from 'bitecs'
import type { bodySchema, carriedSchema, VectorColumns, vectorSchema } from '../components/body.js'
import type { worldSchema } from '../components/clock.js'
import { type Columns, growStore, type Schema, type Store } from '../components/columns.js'
import type { Watcher } from '../components/events.js'
import type { DepthColumns, fsmExtraSchema, fsmStateSchema } from '../components/fsm-state.js'
import type { CheckedLevel } from '../components/level.js'
import type { Mailbox, mailSchema } from '../components/mailbox.js'
import type { attentionSchema, memorySchema, perceptionSchema } from '../components/perception.js'
import type { Roster } from '../components/roster.js'
import type {
  BehaviorName,
  intentSchema,
  leadingSchema,
  progressSchema,
  steeringSchema,
} from '../components/steering.js'
import type { InstalledBehavior, SteeringScratch } from './agent/behavior.js'
import type { InstalledMachine, InstalledState } from './agent/machine.js'
import type { FlowField } from './agent/steer-options.js'
import { fail, refuse } from './checks.js'
import type { Lanes } from './kernels/lanes.js'
import type { Workspace } from './kernels/workspace.js'
import type { Grid } from './spatial/grid.js'
import type { Terrain } from './spatial/terrain.js'

/** bitECS components, indexed by entity id. A column is replaced when it grows: reread it each tick. */
export interface Components {
  readonly Position: VectorColumns
  readonly Velocity: VectorColumns
  readonly Heading: Columns<typeof vectorSchema>
  readonly Body: Columns<typeof bodySchema>
  readonly Steering: Columns<typeof steeringSchema>
  readonly FSMState: Columns<typeof fsmStateSchema>
  readonly Perception: Columns<typeof perceptionSchema>
}

/** One simulation, in one bitECS world. */
export interface Ai {
  readonly world: World
  /** Ticks completed. */
  readonly tick: number
  /** Ticks a second. */
  readonly tickRate: number
  readonly seed: number
  /** The kernels in use. */
  readonly kernels: 'simd' | 'js'
  readonly components: Components
  /** The level as it is now, with any obstacles added, moved or removed. */
  readonly level: CheckedLevel
  readonly agentCount: number
  /** Messages on their way. */
  readonly pendingMessages: number
  /** Messages that were not delivered because their recipient was removed. */
  readonly droppedMessages: number
}

export const SYSTEM_NAMES = ['perception', 'fsm', 'messaging', 'steering', 'integration', 'endTick'] as const

export type SystemName = (typeof SYSTEM_NAMES)[number]

export interface InstalledExtension {
  readonly name: string
  readonly after: SystemName
  readonly run?: (ai: Ai) => void
  readonly agents: Store
  readonly world: object
}

/** A restore ends one timeline and starts the next. Handles follow the chain to learn if they are void. */
export interface Timeline {
  lastSurvivingRef: number
  next?: Timeline
}

/** Everything behind an `Ai`. */
export interface Runtime extends Ai, Components {
  tick: number
  readonly clock: Columns<typeof worldSchema>
  readonly stores: readonly Store[]
  capacity: number
  readonly roster: Roster
  /** The private bitECS component whose removal tells of a removed entity. */
  readonly tag: object
  /** The world's own, which `resetWorld` replaces. */
  readonly entityIndex: object
  /** In the order of `SYSTEM_NAMES`. */
  readonly systems: readonly ((runtime: Runtime) => void)[]

  readonly memory: Store<typeof memorySchema>
  readonly attention: Store<typeof attentionSchema>
  readonly carried: Store<typeof carriedSchema>
  readonly fsmExtra: Store<typeof fsmExtraSchema>
  readonly progress: Store<typeof progressSchema>
  readonly leading: Columns<typeof leadingSchema>
  readonly intent: Store<typeof intentSchema>
  /** Where each agent was last found to be outside every polygon. */
  readonly settled: Store<typeof vectorSchema>
  readonly mail: Columns<typeof mailSchema>
  readonly mailbox: Mailbox

  readonly machines: InstalledMachine[]
  /** All machines' states. Index 0 is unused, so that 0 can mean none. */
  readonly states: InstalledState[]
  readonly depths: readonly DepthColumns[]
  /** In order of priority. */
  readonly behaviors: readonly InstalledBehavior[]
  readonly builtIn: Readonly<Record<BehaviorName, InstalledBehavior>>
  readonly behaviorByKey: ReadonlyMap<unknown, InstalledBehavior>
  /** By the hash of their names. */
  readonly flowFields: ReadonlyMap<number, FlowField>
  readonly extensions: Map<object, InstalledExtension>
  /** Extensions with something to run, by the index of the system they follow. */
  readonly followers: InstalledExtension[][]

  terrain: Terrain
  readonly grid: Grid
  /** For queries from hooks, built at most once per system. Those who appear or jump since are `displaced`. */
  readonly queryGrid: Grid
  queryGridFresh: boolean
  readonly displaced: number[]
  readonly workspace: Workspace
  readonly lanes: Lanes
  readonly scratch: SteeringScratch

  /** True while a system runs. */
  busy: boolean
  /** The entity whose hook is running, and the depth of the state that owns what it does. */
  actor: number
  actorDepth: number
  /** True while `enter` stands in for `resume`. The scoped messages that it sent before have been thawed, and are not doubled. */
  reentering: boolean
  /** The first fault of this call, thrown once its work is complete. */
  failure: Error | undefined
  watchers: readonly Watcher[]
  /** Told as each system or extension finishes, and with no name as one starts. */
  laps: readonly ((name?: string) => void)[]
  /** Frame time that `advance` has not yet turned into ticks, in ticks. */
  backlog: number
  timeline: Timeline
  /** Saved beside the state, so that a file can say which scenario it belongs to. */
  origin: { scenario: string; parameters: Readonly<Record<string, unknown>> } | undefined
}

export function runtimeOf(ai: Ai): Runtime {
  if (!(ai as Partial<Runtime> | undefined)?.roster) refuse('ai', 'the result of createAi', ai)
  return ai as Runtime
}

/** The columns of a lazy store, allocated if this is their first use. */
export function useStore<Fields extends Schema>(runtime: Runtime, store: Store<Fields>): Columns<Fields> {
  if (store.rows === 0) growStore(store, runtime.capacity)
  return store.columns
}

export function checkIdle(runtime: Runtime, action: string): void {
  if (runtime.busy) fail(`${action} cannot be called from a hook or an extension. Call it between ticks.`)
}

/** Throws the fault that a call kept while it finished its work. */
export function throwFailure(runtime: Runtime): void {
  const { failure } = runtime
  runtime.failure = undefined
  if (failure) throw failure
}

/** About four months at 60 Hz. It keeps every due tick within 32 bits. */
const LONGEST_DELAY_TICKS = 600_000_000

export function toTicks(runtime: Runtime, seconds: number): number {
  return Math.min(Math.round(seconds * runtime.tickRate), LONGEST_DELAY_TICKS) | 0
}
