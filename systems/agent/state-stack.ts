import { Link } from '../../components/mailbox.js'
import { type Runtime, useStore } from '../runtime.js'
import { applyFreeze, lettersOf } from './letters.js'
import type { InstalledState, State } from './machine.js'
import { endLetter } from './post.js'
import { joinRecords, splitRecords } from './records.js'

/*
 * Each stack entry is a record: the key of the innermost suspended state, the depth from which
 * states were suspended, then one inner record (age in ticks, timers) per suspended state.
 */

export const MAX_STACK_HEIGHT = 32

export interface StackEntry {
  readonly state: State
  readonly fromDepth: number
  readonly clocks: readonly (readonly number[])[]
}

export function readStack(runtime: Runtime, entity: number): StackEntry[] {
  return splitRecords(runtime.fsmExtra.columns.stack[entity]).map(([key, fromDepth, ...clocks]) => ({
    state: (runtime.states.find((installed) => installed?.key === key) as InstalledState).state,
    fromDepth,
    clocks: splitRecords(clocks),
  }))
}

function timersOf(state: State): `timer${number}`[] {
  return state.rows.flatMap((row) => row.timer ?? [])
}

/** Records the current states from a depth inwards. Returns the stack's new height. */
export function pushStack(runtime: Runtime, entity: number, fromDepth: number): number {
  const { key, state } = runtime.states[runtime.FSMState.state[entity]]
  const clocks = state.path.slice(fromDepth).map((suspended) => {
    const columns = runtime.depths[suspended.depth]
    return [runtime.tick - columns.entered[entity], ...timersOf(suspended).map((timer) => columns[timer][entity])]
  })
  const { stack } = useStore(runtime, runtime.fsmExtra)
  const entries = [...splitRecords(stack[entity]), [key, fromDepth, ...joinRecords(clocks)]]
  stack[entity] = joinRecords(entries)
  return entries.length
}

/** Drops the top entry. Returns the height that it had. */
export function popStack(runtime: Runtime, entity: number): number {
  const { stack } = runtime.fsmExtra.columns
  const entries = splitRecords(stack[entity])
  stack[entity] = joinRecords(entries.slice(0, -1))
  return entries.length
}

/** Forgets the entries above a height, and cancels the messages that they froze. */
export function truncateStack(runtime: Runtime, entity: number, height: number): void {
  const { stack } = runtime.fsmExtra.columns
  if (!stack[entity]?.length) return
  stack[entity] = joinRecords(splitRecords(stack[entity]).slice(0, height))
  for (const letter of lettersOf(runtime, Link.Scoped, entity))
    if (letter.suspendedBy > height) endLetter(runtime, letter, 'cancelled')
}

/** A suspended state that has been entered afresh has nothing left to resume. */
export function dropSuperseded(runtime: Runtime, entity: number, fromDepth: number): void {
  const { stack } = runtime.fsmExtra.columns
  if (entity >= stack.length || !stack[entity]?.length) return
  const entered = runtime.states[runtime.FSMState.state[entity]].state.path.slice(fromDepth)
  const height = readStack(runtime, entity).findIndex((entry) => entered.includes(entry.state.path[entry.fromDepth]))
  if (height >= 0) truncateStack(runtime, entity, height)
}

export function restoreClock(runtime: Runtime, entity: number, state: State, clock: readonly number[] = [0]): void {
  const columns = runtime.depths[state.depth]
  columns.entered[entity] = runtime.tick - clock[0]
  timersOf(state).forEach((timer, index) => (columns[timer][entity] = clock[index + 1] ?? 0))
}

/** Moves the letters tied to the state at a depth from one stack height to another; 0 is not suspended. */
export function shiftLetters(
  runtime: Runtime,
  entity: number,
  depth: number,
  fromHeight: number,
  toHeight: number,
): void {
  for (const letter of lettersOf(runtime, Link.Scoped, entity)) {
    if (letter.scope !== depth || letter.suspendedBy !== fromHeight) continue
    letter.suspendedBy = toHeight
    applyFreeze(runtime, letter)
  }
}
