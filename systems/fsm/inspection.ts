import { Flag } from '../../components/flags.js'
import { readValues } from '../core/index.js'
import { ticksInState } from './control.js'
import { currentState, type Fsm, installedStateOf } from './fsm.js'
import type { Machine } from './machine.js'
import { readStack } from './state-stack.js'

export type Data = Readonly<Record<string, unknown>>

export interface MachineInspection {
  readonly machine: Machine | undefined
  readonly state: string
  /** Suspended states, the oldest first. */
  readonly stack: string[]
  readonly data: Data
  /** The timed rows of its current states. `seconds` is the time in the state at which one is due. */
  readonly timers: { state: string; row: number; reason: string; seconds: number; secondsLeft: number }[]
}

/** A copy of an agent's machine data. */
export function dataOf(fsm: Fsm, entity: number): Data {
  const store = installedStateOf(fsm, entity)?.machine.store
  return store ? readValues(store, entity) : {}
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
