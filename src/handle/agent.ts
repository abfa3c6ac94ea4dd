import { NONE, type Ref, type Schema, type Values } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { checkKinds, checkOneOf, checkRef, checkType, fail } from '../../systems/checks.js'
import { findEntity, viewValues } from '../../systems/core/index.js'
import {
  forceState,
  type InstalledMachine,
  type InstalledState,
  installedStateOf,
  setPaused,
  ticksInState,
} from '../../systems/fsm/index.js'
import {
  broadcastMessage,
  type BroadcastOptions,
  cancelMessages,
  sendMessage,
  type SendOptions,
} from '../../systems/messaging/index.js'
import {
  annoy,
  forget,
  hasAttention,
  type Hearsay,
  memoriesOf,
  type Memory,
  nearestSeen,
  queueSound,
  remember,
  sees,
  type SoundOptions,
} from '../../systems/perception/index.js'
import { scaledMaxSpeed } from '../../systems/steering/index.js'
import type { Simulation } from '../simulation/simulation.js'
import { AgentBody, checkOther } from './agent-body.js'
import { Steer } from './steer.js'

/** A handle on one agent. The one that a hook gets is reused, and valid during that call only. */
export class Agent<
  Data extends Schema = Record<never, never>,
  MessageType extends string = string,
  StateName extends string = string,
  KnownState extends string = StateName,
> extends AgentBody {
  readonly steer: Steer
  private values: object | undefined
  private machine: InstalledMachine | undefined
  private fixedData: Values<Data> | undefined = undefined

  /** @internal */
  constructor(simulation: Simulation, entity?: number, machine?: InstalledMachine) {
    super(simulation, entity)
    this.steer = new Steer(simulation.steering, this)
    this.machine = machine
  }

  private get installed(): InstalledState | undefined {
    return installedStateOf(this.simulation.fsm, this.entity)
  }

  /** @internal For a handle whose hooks belong to an add-on, and get that add-on's data. */
  fixData(data: Values<Data>): void {
    this.fixedData = data
  }

  /** Its machine's per-agent data, or in a tree's node the tree's. */
  get data(): Values<Data> {
    if (this.fixedData) return this.fixedData
    const machine = this.installed?.machine ?? this.machine
    if (!machine) fail(`Agent ${this.self} has no machine, and so no data.`)
    if (machine !== this.machine || !this.values) this.values = viewValues(machine.store, this)
    this.machine = machine
    return this.values as Values<Data>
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

  set paused(paused: boolean) {
    checkType('paused', paused, 'boolean')
    setPaused(this.simulation.fsm, this.entity, paused)
  }

  /** For the host, between ticks: moves it without a row, and empties its stack. */
  forceState(state: StateName): void {
    forceState(this.simulation.fsm, this.entity, state)
  }

  /** The speed limit in force, with its `speedScale`. A zone may lower it further. */
  get maxSpeed(): number {
    return scaledMaxSpeed(this.simulation.steering, this.entity)
  }

  /** True once `arrive`, `followPath` or a behaviour with a `goal` has reached its end. */
  get arrived(): boolean {
    return this.has(Flag.Arrived)
  }

  /** True from a STUCK signal until it makes progress again. */
  get stuck(): boolean {
    return this.has(Flag.Stuck)
  }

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

  sees(other: Ref): boolean {
    return sees(this.simulation.senses, this.entity, checkOther(other))
  }

  /** The nearest agent in view that is of one of some kinds, or `NONE`. */
  nearestSeen(kinds = -1): Ref {
    return nearestSeen(this.simulation.senses, this.entity, (kinds | 0) === kinds ? kinds : checkKinds('kinds', kinds))
  }

  /** The agent whose memory is never evicted. `pursue`, `evade` and `hide` set it. `NONE` once that agent is gone. */
  get target(): Ref {
    const target = this.simulation.senses.Perception.target[this.entity] as Ref
    return findEntity(this.agents.roster, target) === 0 ? NONE : target
  }

  set target(target: Ref) {
    if (this.entity !== 0) this.simulation.senses.Perception.target[this.entity] = checkRef('target', target)
  }

  /** Everything that it remembers, best first: by strength faded by age, then the newest. */
  memories(): Memory[] {
    return memoriesOf(this.simulation.senses, this.entity)
  }

  /** Where and when it last saw or heard somebody, if it still remembers. */
  lastKnown(other: Ref): Memory | undefined {
    checkOther(other)
    return this.memories()
      .filter((memory) => memory.who === other)
      .sort((first, second) => second.tick - first.tick)[0]
  }

  /** Takes on a memory, such as another's `lastKnown`, at its true age. False if there is none, or it knows better or has no room. */
  remember(memory: Hearsay | undefined): boolean {
    return memory !== undefined && remember(this.simulation.senses, this.entity, memory)
  }

  /** Drops what it remembers of somebody, or everything. */
  forget(other?: Ref): void {
    forget(this.simulation.senses, this.entity, other === undefined ? other : checkOther(other))
  }

  /** Others hear it in the next perception pass. */
  makeSound(options: SoundOptions): void {
    queueSound(this.simulation.senses, { ...options, x: this.x, y: this.y, from: this.self })
  }

  /** The attention meter, from 0 to 1. */
  get attention(): number {
    return this.simulation.senses.attention.columns.level[this.entity] ?? 0
  }

  /** True from when attention rises above `alertAbove` until it sinks below `calmBelow`. */
  get alert(): boolean {
    return this.has(Flag.Alert)
  }

  /** True while attention is held from sinking. */
  get angry(): boolean {
    return this.agents.clock.tick < this.simulation.senses.attention.columns.angryUntil[this.entity]
  }

  /** Raises the attention meter, or with a negative amount lowers it. */
  annoy(amount: number): void {
    if (hasAttention(this.simulation.senses, this.entity)) annoy(this.simulation.senses, this.entity, amount)
    else if (this.entity !== 0)
      fail(`Agent ${this.self} has no attention meter. Attach it with perception: { attention: {} }.`)
  }
}
