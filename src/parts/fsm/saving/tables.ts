import type { Fsm, Row, State } from '../../../../systems/fsm/index.js'
import type { SavedTable, SavedTimer } from '../../../snapshots/saved-names.js'

export function timedRows(state: State): Row[] {
  return state.rows.filter((row) => row.timer)
}

export function describeTimer(machine: string, { target, when, after, choice }: Row): SavedTimer {
  return [
    target && !choice ? `${machine}.${target.name}` : null,
    when ?? null,
    typeof after === 'function' ? null : (after as number | number[]),
  ]
}

export function describeState(machine: string, state: State): SavedTable {
  const timers = timedRows(state).map((row) => describeTimer(machine, row))
  return {
    maxSpeed: typeof state.maxSpeed === 'function' ? null : state.maxSpeed,
    maxForce: typeof state.maxForce === 'function' ? null : state.maxForce,
    timers: timers.length > 0 ? timers : undefined,
  }
}

/** One for each of the header's `states`. */
export function describeTables({ states }: Fsm): SavedTable[] {
  return states.slice(1).map(({ machine, state }) => describeState(machine.definition.name, state))
}
