import { Flag } from '../../components/flags.js'
import { checkObject } from '../checks.js'
import { readValues } from '../core/index.js'
import { ticksInState } from './control.js'
import { currentState, type Fsm, installedStateOf } from './fsm.js'
import type { Handle, Machine, Naming } from './machine.js'
import { readStack } from './state-stack.js'

export type Data = Readonly<Record<string, unknown>>

export interface MachineInspection {
  /** The machine that runs it, if it has one. */
  readonly machine: Machine | undefined
  /** The dotted name of its innermost state. It is empty without a machine. */
  readonly state: string
  /** Suspended states, the oldest first. */
  readonly stack: string[]
  /** Its machine's data, by field. */
  readonly data: Data
  /** The timed rows of its current states. `seconds` is the time in the state at which one is due. */
  readonly timers: {
    /** The state that has the row. */
    state: string
    /** The row's number in the machine's table. */
    row: number
    /** What the row waits for, such as `after 2 s`. */
    reason: string
    /** The time in the state at which the row is due, in seconds. */
    seconds: number
    /** Seconds until the row is due. */
    secondsLeft: number
  }[]
}

/** A copy of an agent's machine data. */
export function dataOf(fsm: Fsm, entity: number): Data {
  const store = installedStateOf(fsm, entity)?.machine.store
  return store ? readValues(store, entity) : {}
}

function nameOfValue(names: Naming['valueNames'][string], value: unknown): string | undefined {
  return Object.keys(names ?? {}).find((name) => names && (names[name] === value || Math.fround(names[name]) === value))
}

/** The same for people to read: with its values' names, and with what its machine's `describe` adds. `handle` stands for the agent. */
export function describeAgent(fsm: Fsm, entity: number, handle: Handle): Data {
  const naming = installedStateOf(fsm, entity)?.machine.table.naming
  const named = Object.entries(dataOf(fsm, entity)).map(([field, value]) => [
    field,
    nameOfValue(naming?.valueNames[field], value) ?? value,
  ])
  const described = naming?.describe?.(handle) ?? {}
  checkObject("What a machine's describe returns", described)
  return { ...Object.fromEntries(named), ...described } as Data
}

/** What its machine's `namedBy` field says that it is, if anything. */
export function nameOfAgent(fsm: Fsm, entity: number): string | undefined {
  const machine = installedStateOf(fsm, entity)?.machine
  const field = machine?.table.naming.namedBy
  return field && nameOfValue(machine.table.naming.valueNames[field], machine.store.columns[field][entity])
}

function timersOf(fsm: Fsm, entity: number): MachineInspection['timers'] {
  if (!(fsm.Body.flags[entity] & Flag.Started)) return []
  return currentState(fsm, entity).path.flatMap(({ name, depth, rows }) =>
    rows.flatMap(({ timer, reason, index }) => {
      if (!timer) return []
      const due = fsm.clocks[depth][timer][entity] - 1
      const [seconds, secondsLeft] = [due, due - ticksInState(fsm, entity, depth)].map(
        (ticks) => Math.max(0, ticks) / fsm.clock.tickRate,
      )
      return { state: name, row: index, reason, seconds, secondsLeft }
    }),
  )
}

export function inspectMachine(fsm: Fsm, entity: number): MachineInspection {
  const installed = installedStateOf(fsm, entity)
  return {
    machine: installed?.machine.definition,
    state: installed?.state.name ?? '',
    stack: readStack(fsm, entity).map((entry) => entry.state.name),
    data: dataOf(fsm, entity),
    timers: timersOf(fsm, entity),
  }
}
