import { joinRecords, splitRecords, useStore } from '../core/index.js'
import type { Fsm, InstalledState } from './fsm.js'
import type { State } from './machine.js'
import { canResume } from './reachability.js'

/*
 * Each stack entry is a record: the key of the innermost suspended state, the depth from which
 * states were suspended, then one inner record (age in ticks, timers) per suspended state.
 * An entry's height in the stack is the ticket of its scopes' suspension.
 */

export const MAX_STACK_HEIGHT = 32

export interface StackEntry {
  readonly state: State
  readonly fromDepth: number
  readonly clocks: readonly (readonly number[])[]
}

export function readStack(fsm: Fsm, entity: number): StackEntry[] {
  return splitRecords(fsm.interruptions.columns.stack[entity]).map(([key, fromDepth, ...clocks]) => ({
    state: (fsm.states.find((installed) => installed?.key === key) as InstalledState).state,
    fromDepth,
    clocks: splitRecords(clocks),
  }))
}

function timersOf(state: State): `timer${number}`[] {
  return state.rows.flatMap((row) => row.timer ?? [])
}

/** Records the current states from a depth inwards. Returns the stack's new height. */
export function pushStack(fsm: Fsm, entity: number, fromDepth: number): number {
  const { key, state } = fsm.states[fsm.FSMState.state[entity]]
  const clocks = state.path.slice(fromDepth).map((suspended) => {
    const columns = fsm.clocks[suspended.depth]
    return [fsm.clock.tick - columns.entered[entity], ...timersOf(suspended).map((timer) => columns[timer][entity])]
  })
  const { stack } = useStore(fsm.interruptions)
  const entries = [...splitRecords(stack[entity]), [key, fromDepth, ...joinRecords(clocks)]]
  stack[entity] = joinRecords(entries)
  return entries.length
}

/** Drops the top entry. Returns the height that it had. */
export function popStack(fsm: Fsm, entity: number): number {
  const { stack } = fsm.interruptions.columns
  const entries = splitRecords(stack[entity])
  stack[entity] = joinRecords(entries.slice(0, -1))
  return entries.length
}

/** Forgets the entries above a height, and gives up their scopes. */
export function truncateStack(fsm: Fsm, entity: number, height: number): void {
  const { stack } = fsm.interruptions.columns
  if (!stack[entity]?.length) return
  stack[entity] = joinRecords(splitRecords(stack[entity]).slice(0, height))
  fsm.scopes.abandon(entity, height)
}

/** A suspended state that has been entered afresh has nothing left to resume. */
export function dropSuperseded(fsm: Fsm, entity: number, fromDepth: number): void {
  const { stack } = fsm.interruptions.columns
  if (entity >= stack.length || !stack[entity]?.length) return
  const entered = fsm.states[fsm.FSMState.state[entity]].state.path.slice(fromDepth)
  const height = readStack(fsm, entity).findIndex((entry) => entered.includes(entry.state.path[entry.fromDepth]))
  if (height >= 0) truncateStack(fsm, entity, height)
}

/** Closes the suspended states that no `pop` can return to, so that their claims and messages do not stay for ever. */
export function dropUnresumable(fsm: Fsm, entity: number): void {
  const { stack } = fsm.interruptions.columns
  if (entity >= stack.length || !stack[entity]?.length) return
  const { machine, state, resumable } = fsm.states[fsm.FSMState.state[entity]]
  const entries = readStack(fsm, entity)
  let height = entries.length
  for (; height > 0; height--) {
    const suspended = entries[height - 1].state.path[entries[height - 1].fromDepth]
    if (!resumable.has(suspended)) resumable.set(suspended, canResume(machine.table, state, suspended))
    if (resumable.get(suspended)) break
  }
  if (height < entries.length) truncateStack(fsm, entity, height)
}

export function restoreClock(fsm: Fsm, entity: number, state: State, clock: readonly number[] = [0]): void {
  const columns = fsm.clocks[state.depth]
  columns.entered[entity] = fsm.clock.tick - clock[0]
  timersOf(state).forEach((timer, index) => (columns[timer][entity] = clock[index + 1] ?? 0))
}
