import type { Ref, Schema } from '../../components/columns.js'
import type { Message } from '../../components/messages.js'
import { refuse } from '../checks.js'

/** All that this system needs of the handle that it passes to hooks. */
export interface Handle {
  readonly self: Ref
  pointAt(entity: number): void
}

export type Hook = (agent: Handle) => void
export type Limit = number | ((agent: Handle) => number) | undefined
export type Delay = number | readonly [min: number, max: number] | ((agent: Handle) => number)

/** What a guard that only asks what the agent sees says about itself. */
export interface SightTest {
  readonly kinds: number
  readonly isSeen: boolean
}

/** One line of a machine's table. */
export interface Row {
  /** Its number in `Table.rows`. */
  readonly index: number
  readonly source: State
  readonly message: string | undefined
  readonly when: string | undefined
  readonly guard: (((agent: Handle, message?: Message) => boolean) & { readonly sight?: SightTest }) | undefined
  readonly after: Delay | undefined
  /** The column that holds its delay. */
  readonly timer: `timer${number}` | undefined
  readonly run: ((agent: Handle, message?: Message) => void) | undefined
  readonly action: 'to' | 'push' | 'pop' | 'stay'
  readonly target: State | undefined
  /** False if it is passed over while its target is a current state. Undefined if its author did not say. */
  readonly reenter: boolean | undefined
  /** For each option of a `choose` row: all of them, and its own score. Only the first is among its state's rows. */
  readonly choice: readonly Row[] | undefined
  readonly scoring: { name: string; key: number; rate: (agent: Handle) => number; cooldown: number } | undefined
  /** What makes it fire, in words. */
  readonly reason: string
}

export interface State {
  /** Dotted from the top, as in `Patrol.Wait`. Empty for the global state. */
  readonly name: string
  /** Its number in `Table.states`. */
  readonly index: number
  /** 0 at the top; -1 for the global state, which is every top state's parent. */
  readonly depth: number
  readonly parent: State | undefined
  /** From its top ancestor down to itself. */
  readonly path: State[]
  initial: State | undefined
  /** Of the global state and those on its path, the ones with an update or rows. */
  readonly consulted: State[]
  readonly enter: Hook | undefined
  readonly update: Hook | undefined
  readonly exit: Hook | undefined
  readonly resume: Hook | undefined
  /** Its own, or the nearest ancestor's. */
  readonly maxSpeed: Limit
  readonly maxForce: Limit
  readonly rows: Row[]
  readonly handlers: Map<string, Row[]>
}

/** How a machine's agents are shown to people. None of it changes a run. */
export interface Naming {
  readonly valueNames: Readonly<Record<string, Readonly<Record<string, number>> | undefined>>
  readonly namedBy: string | undefined
  readonly describe: ((agent: Handle) => Readonly<Record<string, unknown>>) | undefined
}

/** A machine with every name resolved. */
export interface Table {
  readonly global: State
  readonly states: readonly State[]
  readonly rows: readonly Row[]
  /** Message types that some row handles. */
  readonly handled: ReadonlySet<string>
  /** The names of its guards that are `seeing` or `notSeeing`. */
  readonly sightGuards: readonly string[]
  readonly naming: Naming
  /** Its stack says where the machine was defined. */
  readonly origin: Error
}

/** What `defineMachine` returns. It holds no state, so any number of worlds can share it. */
export interface Machine<
  Data extends Schema = Schema,
  StateName extends string = string,
  MessageType extends string = string,
> {
  /** What saves, traces and errors know the machine by. */
  readonly name: string
  /** The fields that it keeps for each agent, with their types. */
  readonly data: Data
  /** Every state's dotted name, parents first. */
  readonly states: readonly StateName[]
  /** The message types that it sends or handles. */
  readonly messages: readonly MessageType[]
}

export function requireMachine(machine: Machine): Machine {
  if (!(machine as { table?: Table } | undefined)?.table) refuse('A machine', 'the result of defineMachine', machine)
  return machine
}

export function tableOf(machine: Machine): Table {
  return (machine as Machine & { table: Table }).table
}

export function hasComputedLimit({ maxSpeed, maxForce }: State): boolean {
  return typeof maxSpeed === 'function' || typeof maxForce === 'function'
}
