import type { Ai } from '../../components/ai.js'
import type { Columns, Schema, Values } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import type { OrderSignal, Signal } from '../../components/messages.js'
import { checkOneOf } from '../../systems/checks.js'
import {
  Activity,
  closePooled,
  growPool,
  keepPooled,
  livingEntities,
  NO_SCOPE,
  openPooled,
  SparseRows,
  viewValues,
} from '../../systems/core/index.js'
import type { Data } from '../../systems/fsm/index.js'
import { hashName } from '../../systems/math/index.js'
import { Agent, createHandle } from '../parts/agent.js'
import { defineExtension, type Extension, requireInstalled } from '../parts/extension.js'
import { simulationOf } from '../simulation/face.js'
import type { InstalledExtension, Joining, Simulation } from '../simulation/simulation.js'

/** One node of what a runner runs, as it stands for one agent. */
export interface Explanation {
  /** What the diagram calls the node. */
  readonly label: string
  /** What its results are told to `judged` under. */
  readonly subject: object
  /** What its scores are told to `judged` under, if it has any. */
  readonly scoreSubject?: object
  /** Whether the agent is in this node now. */
  readonly isRunning: boolean
  /** Seconds left of a cooldown, a wait or a timeout that is under way. */
  readonly secondsLeft?: number
  /** Its stack says where the node was made. */
  readonly origin: Error
  /** The user's functions that the node calls, by name. */
  readonly hooks: Readonly<Record<string, unknown>>
  /** The nodes directly under it, in order. */
  readonly children: readonly Explanation[]
}

/** What an add-on that calls users' hooks does in one world. */
export interface Runner {
  /** Called once a tick, after the machines. */
  run(): void
  /** Called for each agent after a restore. It has to `keep` the scopes that it still uses, and the others are closed. */
  restored(entity: number): void
  /** The end of a state has undone what was written to the agent's state by `set`. */
  undone(entity: number): void
  /** An agent has woken, after so many ticks. `run` should pass over those who sleep. */
  woken?(entity: number, ticks: number): void
  /** Told of each signal that answers no order. */
  signalled(entity: number, signal: Signal): void
  /** Told of the answer to an order that was given in a scope, which may be another runner's. */
  answered?(entity: number, scope: number, signal: OrderSignal): void
  /**
   * What one of its scopes is inside: another of its own, by number, or whichever scope has `set` a field, by that
   * field's name. Undefined if the scope is not its own.
   */
  parentOf?(entity: number, scope: number): number | string | undefined
  /** What `inspect` and the inspector show of an agent, or undefined for nothing. */
  inspect(entity: number): Data | undefined
  /** For the inspector's diagram: what it is running for an agent, if anything. */
  explain?(entity: number): Explanation | undefined
  /** For a runner whose fields depend on its definition: JSON that describes them, which every save keeps. */
  readonly outline?: object
  /** Given a save's different `outline`, says what one of that save's fields is called now: null if it is not needed, and undefined if it is missing. */
  findField?(field: string, outline: object): string | null | undefined
  /** Given such an `outline`, and one agent's saved fields as lists, gives new values for list fields of its own. */
  deriveFields?(
    outline: object,
    read: (field: string) => readonly number[],
  ): Record<string, readonly number[]> | undefined
}

/** Describes an add-on that calls users' hooks in scopes, as a behaviour tree does. */
export interface RunnerDefinition<UserData extends Schema, Own extends Runner> {
  /** What saves, traces and errors know it by. */
  name: string
  /** What hooks have as `a.data`. */
  data: UserData
  /** The runner's own fields, which are saved beside those. */
  state: Schema
  /** More of them, all numbers, which take memory only for the agents that have been given a row. */
  sparseState?: Schema
  /** The message types that its hooks send, beyond those that a machine declares. */
  messages: readonly string[]
  /** The most scopes that it has open for one agent. */
  scopes: number
  /** Makes the runner for one world, from the stage that it is to act on there. */
  create(stage: Stage<UserData>): Own
}

/** A runner's means of calling hooks on one agent at a time, each in a scope that undoes what it did. */
export interface Stage<UserData extends Schema> {
  /** It cannot be read until `create` has returned. */
  readonly ai: Ai
  /** The world's ticks a second, which can be read before `ai` can. */
  readonly tickRate: number
  /** The user's fields and the runner's, by entity id. */
  readonly columns: Columns<Schema>
  /** The fields of `sparseState`, by row. `rows.row` has each agent's by entity id, or 0, and `takeRow` may replace the columns. */
  readonly sparseColumns: Columns<Schema>
  /** Says which row of `sparseColumns` each agent has. */
  readonly rows: Columns<{
    /** By entity id, the agent's row, or 0 if it has none. */
    row: 'i32'
  }>
  /** How many rows `sparseColumns` has. */
  readonly rowCount: number
  /** Gives an agent a row in `sparseColumns`, and returns it. Read the columns afresh afterwards. */
  takeRow(entity: number): number
  /** What hooks are given. It stands for the acting agent. */
  readonly handle: Agent<UserData>
  /** The acting agent's entity. It becomes 0 at once if a hook removes that agent. */
  readonly actor: number
  /** False between ticks, and in a restore. */
  readonly isInHook: boolean
  /** Whether the agent's `paused` is set, so that its hooks should not run. */
  isPaused(entity: number): boolean
  /** For `run`, which ends by passing 0. */
  actAs(entity: number): void
  /** Does some work as an agent at any other time, and puts back whoever was acting. */
  interrupt(entity: number, work: () => void): void
  /** Opens a scope for the acting agent, and returns its number. */
  open(): number
  /** Says which scope the next hook acts in. With -1, what it does lasts. */
  actIn(scope: number): void
  /** Acts in the scope that has `set` one of the acting agent's fields. Returns false if what set it was no scope. */
  actInSetterOf(field: string): boolean
  /** Ends one of the acting agent's scopes, and undoes what was done in it. */
  close(scope: number): void
  /** Whether an order has been given in one of its scopes since that was opened. */
  hasOrdered(entity: number, scope: number): boolean
  /** Says, in `restored`, that an agent still uses a scope, so that it is not closed. */
  keep(entity: number, scope: number): void
  /** Tells listeners, traces and the inspector, by a transition event. */
  report(from: string, to: string, reason: string): void
  /** Tells the audit that a running branch has had to make way for another. */
  reportInterruption(branch: string): void
  /** Call it, if it is there, as each of a user's hooks returns. It lets `prowl soak` name one that does not repeat. */
  readonly afterHook: ((entity: number, where: string, result: unknown) => void) | undefined
  /** Call it, if it is there, with each node's result or score. The inspector shows those. */
  readonly judged: ((entity: number, subject: object, verdict: string | number) => void) | undefined
  /** Keeps what a hook threw until the tick is complete. */
  fault(where: string, cause: unknown): void
  /** Checks a message type, and gives a number that stands for it in saved state. `typeOf` is the way back. */
  keyOf(type: string): number
  /** The message type that a number from `keyOf` stands for, or undefined if there is none. */
  typeOf(key: number): string | undefined
}

class WorldStage<UserData extends Schema> implements Stage<UserData> {
  readonly ai: Ai
  readonly tickRate: number
  readonly columns: Columns<Schema>
  readonly sparseColumns: Columns<Schema>
  readonly rows: Columns<{ row: 'i32' }>
  private readonly sparse: SparseRows
  readonly handle: Agent<UserData>
  private readonly scopes: Simulation['scopes']
  private readonly pool: Simulation['pool']
  private readonly Body: Simulation['agents']['Body']

  constructor(
    private readonly simulation: Simulation,
    private readonly installed: InstalledExtension,
    data: UserData,
    sparseState: Schema,
  ) {
    this.sparse = new SparseRows(simulation.stores, installed.agents.name, sparseState)
    this.sparseColumns = this.sparse.store.columns
    this.rows = this.sparse.index
    this.ai = simulation.ai
    this.scopes = simulation.scopes
    this.pool = simulation.pool
    this.Body = simulation.agents.Body
    this.tickRate = simulation.agents.clock.tickRate
    this.columns = installed.agents.columns
    this.handle = createHandle(simulation)
    this.handle.fixData(viewValues(installed.agents, this.handle, Object.keys(data)) as Values<UserData>)
  }

  get actor(): number {
    return this.scopes.actor
  }

  get isInHook(): boolean {
    return this.simulation.activity.busy
  }

  get rowCount(): number {
    return this.sparse.store.rows
  }

  takeRow(entity: number): number {
    return this.sparse.take(entity)
  }

  isPaused(entity: number): boolean {
    return (this.Body.flags[entity] & Flag.Paused) !== 0
  }

  actAs(entity: number): void {
    this.scopes.actor = entity
    this.handle.pointAt(entity)
  }

  interrupt(entity: number, work: () => void): void {
    const { scopes, activity, agents } = this.simulation
    const { actor, acting } = scopes
    const [ref, shown, { fault }] = [agents.Body.ref[actor], this.handle.entity, activity]
    this.actAs(entity)
    activity.asHook(work)
    this.handle.pointAt(shown)
    scopes.actor = agents.Body.ref[actor] === ref ? actor : 0
    scopes.acting = acting
    activity.throwFault(fault)
  }

  open(): number {
    return openPooled(this.pool, this.actor)
  }

  actIn(scope: number): void {
    this.scopes.acting = scope < 0 ? NO_SCOPE : this.pool.scopeAt[scope]
  }

  actInSetterOf(field: string): boolean {
    this.scopes.acting = this.installed.scoped.setterOf(this.actor, field)
    return this.scopes.acting !== NO_SCOPE
  }

  close(scope: number): void {
    closePooled(this.pool, this.actor, scope)
  }

  hasOrdered(entity: number, scope: number): boolean {
    return this.scopes.hasOrdered(entity, this.pool.scopeAt[scope])
  }

  keep(entity: number, scope: number): void {
    keepPooled(this.pool, entity, scope)
  }

  report(from: string, to: string, reason: string): void {
    const { events, agents } = this.simulation
    if (events.watched)
      events.emit({
        type: 'transition',
        tick: agents.clock.tick,
        agent: this.handle.self,
        machine: this.installed.name,
        from,
        to,
        reason,
        row: -1,
      })
  }

  reportInterruption(branch: string): void {
    const { events } = this.simulation
    if (events.watched) events.tell('interrupted', { entity: this.actor, tree: this.installed.name, branch })
  }

  get judged(): Activity['judged'] {
    return this.simulation.activity.judged
  }

  get afterHook(): Activity['afterHook'] {
    return this.simulation.activity.afterHook
  }

  fault(where: string, cause: unknown): void {
    this.simulation.activity.keepFault(`${where}, agent ${this.handle.self}`, cause)
  }

  keyOf(type: string): number {
    return hashName(checkOneOf('The message type', type, this.simulation.messaging.types))
  }

  typeOf(key: number): string | undefined {
    return this.simulation.messaging.types.find((type) => hashName(type) === key)
  }
}

/** An extension that runs users' hooks in scopes, as machines do. `prowl-ecs/trees` is built on it. */
export function defineRunner<UserData extends Schema, Own extends Runner>(
  definition: RunnerDefinition<UserData, Own>,
): Extension {
  const { name, data, state, sparseState = {}, messages, scopes, create } = definition
  const joining: Joining = {
    messages,
    join(simulation, installed) {
      growPool(simulation.pool, simulation.pool.scopeAt.length + scopes)
      const runner = (installed.runner = create(new WorldStage(simulation, installed, data, sparseState)))
      installed.scoped.onUndone = (entity) => runner.undone(entity)
      simulation.signals.listeners.push((entity, signal) => runner.signalled(entity, signal))
      simulation.pool.users.push({
        hear: (entity, place, signal) => runner.answered?.(entity, place, signal),
        parentOf(entity, place) {
          const parent = runner.parentOf?.(entity, place)
          if (parent === undefined) return undefined
          return typeof parent === 'string'
            ? installed.scoped.setterOf(entity, parent)
            : simulation.pool.scopeAt[parent]
        },
      })
      return {
        run: () => runner.run(),
        onWake: (entity, ticks) => runner.woken?.(entity, ticks),
        onRestore: () => livingEntities(simulation.agents.roster).forEach((entity) => runner.restored(entity)),
        inspect(entity) {
          const shown = runner.inspect(entity)
          return { extensions: shown && { [name]: shown } }
        },
      }
    },
  }
  return Object.assign(defineExtension({ name, agentData: { ...data, ...state } as Schema }) as Extension, { joining })
}

/** What `create` returned for a world. */
export function runnerOf(ai: Ai, extension: Extension): Runner {
  return requireInstalled(simulationOf(ai), extension).runner as Runner
}
