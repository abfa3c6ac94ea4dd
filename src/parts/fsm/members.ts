import type { Ref, Schema, Values } from '../../../components/columns.js'
import { Flag } from '../../../components/flags.js'
import { checkOneOf, checkType, fail } from '../../../systems/checks.js'
import { viewValues } from '../../../systems/core/index.js'
import {
  forceState,
  type InstalledMachine,
  type InstalledState,
  installedStateOf,
  setPaused,
  ticksInState,
} from '../../../systems/fsm/index.js'
import {
  broadcastMessage,
  type BroadcastOptions,
  cancelMessages,
  sendMessage,
  type SendOptions,
} from '../../../systems/messaging/index.js'
import { AgentBody } from '../../handle/agent-body.js'

/** What a handle has in a world with `fsm`. */
export class MachineMembers<
  Data extends Schema = Record<never, never>,
  MessageType extends string = string,
  StateName extends string = string,
  KnownState extends string = StateName,
> extends AgentBody {
  /** @internal For the handle that a machine's hooks get, whose `data` must not fail once a hook has removed the agent. */
  expectMachine({ store }: InstalledMachine): void {
    this.shownStore = store
  }

  private get installed(): InstalledState | undefined {
    return installedStateOf(this.simulation.fsm, this.entity)
  }

  /** Its machine's per-agent data, or in a tree's node the tree's. */
  override get data(): Values<Data> {
    if (this.fixedData) return this.fixedData as Values<Data>
    const store = this.installed?.machine.store ?? this.shownStore
    if (!store) fail(`Agent ${this.self} has no machine, and so no data.`)
    if (store !== this.shownStore || !this.shownData) this.shownData = viewValues(store, this)
    this.shownStore = store
    return this.shownData as Values<Data>
  }

  /** The innermost current state, as in `'Patrol.Wait'`. Empty without a machine. */
  get state(): StateName {
    return (this.installed?.state.name ?? '') as StateName
  }

  /** Whether it is in a state, or in one nested inside it. A name that is known when compiling is checked then. */
  isIn<Name extends string>(state: Name & (string extends Name ? unknown : KnownState)): boolean {
    const { installed } = this
    if (!installed) return false
    if (installed.state.path.some((step) => step.name === state)) return true
    checkOneOf('The state', state, installed.machine.definition.states)
    return false
  }

  /** Seconds in the innermost state, not counting time suspended or paused. */
  get timeInState(): number {
    const { installed } = this
    return installed
      ? ticksInState(this.simulation.fsm, this.entity, installed.state.depth) / this.agents.clock.tickRate
      : 0
  }

  /** While true its machine stands still, timers and incoming messages included. Its steering goes on. */
  get paused(): boolean {
    return this.has(Flag.Paused)
  }

  /** Stops its machine, or lets it go on from where it stopped. */
  set paused(paused: boolean) {
    checkType('paused', paused, 'boolean')
    setPaused(this.simulation.fsm, this.entity, paused)
  }

  /** For the host, between ticks: moves it without a row, and empties its stack. */
  forceState(state: StateName): void {
    forceState(this.simulation.fsm, this.entity, state)
  }

  /** Sends a message from this agent to another's machine, or to its own. */
  send(to: Ref, type: MessageType, options?: SendOptions): void {
    sendMessage(this.simulation.messaging, this.self, to, type, options)
  }

  /** Sends to every other agent that matches. Returns how many that is. */
  broadcast(type: MessageType, options?: BroadcastOptions): number {
    return broadcastMessage(this.simulation.messaging, this.self, type, options)
  }

  /** Cancels its own messages of a type to a recipient. Returns how many there were. */
  cancel(to: Ref, type: MessageType): number {
    return cancelMessages(this.simulation.messaging, this.self, to, type)
  }
}
