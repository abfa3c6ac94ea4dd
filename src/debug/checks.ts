import { type Machine, requireMachine, type Row, type State, type Table, tableOf } from '../../systems/fsm/index.js'
import { nameOfSource } from './tables.js'

/** A likely mistake that `checkMachines` has found in a definition. */
export interface Finding {
  /**
   * The mistake: a state that cannot be reached or left, a row that an earlier one always shadows, a message that
   * nothing handles, or a row that enters its own state again on every tick.
   */
  readonly type: 'unreachable' | 'noWayOut' | 'shadowed' | 'unhandled' | 'reenters'
  /** The name of the machine that this was found in. */
  readonly machine: string
  /** The state, or for `unhandled` the message type. */
  readonly name: string
  /** What is wrong, in words to show to a developer. */
  readonly description: string
}

/** From the global state inwards. */
function lineageOf(state: State): State[] {
  return state.parent ? [...lineageOf(state.parent), state] : [state]
}

function delayRange({ after = 0 }: Row): readonly [number, number] {
  return typeof after === 'function' ? [0, Infinity] : typeof after === 'number' ? [after, after] : after
}

/** Whether one row is sure to match whenever another does. A parent has been current for at least as long as its child. */
function covers(earlier: Row, later: Row): boolean {
  // Every score may be 0.
  if (earlier.choice) return false
  // One that will not re-enter its target gives way to the later row while the agent is there.
  if (earlier.reenter === false && (later.reenter !== false || later.target !== earlier.target)) return false
  return (earlier.when === undefined || earlier.when === later.when) && delayRange(earlier)[1] <= delayRange(later)[0]
}

/** The rows that are tried before a row, while the agent is in one innermost state. */
function rowsBefore(row: Row, leaf: State): Row[] {
  const { message } = row
  const tried =
    message === undefined
      ? lineageOf(leaf).flatMap((state) => state.rows)
      : lineageOf(leaf)
          .reverse()
          .flatMap((state) => state.handlers.get(message) ?? [])
  return tried.slice(0, tried.indexOf(row.choice?.[0] ?? row))
}

function findShadow(table: Table, row: Row): Row | undefined {
  const leaves = table.states.filter((state) => !state.initial && lineageOf(state).includes(row.source))
  const shadows = leaves.map((leaf) => rowsBefore(row, leaf).find((earlier) => covers(earlier, row)))
  return shadows.includes(undefined) ? undefined : shadows[0]
}

function findReachable(table: Table, rows: readonly Row[]): Set<State> {
  const reached = new Set<State>()
  const enter = (state: State | undefined): void => {
    if (state) for (const step of lineageOf(state)) reached.add(step)
    if (state?.initial) enter(state.initial)
  }
  enter(table.global)
  for (const state of reached) for (const row of rows) if (row.source === state) enter(row.target)
  return reached
}

function leadsOut(row: Row, leaf: State): boolean {
  let landing = row.target
  while (landing?.initial) landing = landing.initial
  return lineageOf(leaf).includes(row.source) && row.action !== 'stay' && landing !== leaf
}

/** A guarded row that still applies in its own target enters it afresh on every tick for as long as the guard holds. */
function keepsReentering({ message, after, reenter, source, target, scoring }: Row): boolean {
  return (
    !scoring?.cooldown &&
    message === undefined &&
    after === undefined &&
    reenter === undefined &&
    target !== undefined &&
    lineageOf(target).includes(source)
  )
}

function checkOne(machine: Machine, all: readonly Machine[]): Finding[] {
  const table = tableOf(machine)
  const findings: Finding[] = []
  const report = (type: Finding['type'], name: string, description: string): void =>
    void findings.push({ type, machine: machine.name, name, description })
  const live = table.rows.filter((row) => {
    const shadow = findShadow(table, row)
    if (shadow)
      report(
        'shadowed',
        nameOfSource(row),
        `The row "${row.reason}" of ${nameOfSource(row)} never fires: "${shadow.reason}" of ${nameOfSource(shadow)} always comes first.`,
      )
    return !shadow
  })
  for (const row of live.filter(keepsReentering)) {
    const name = row.target?.name ?? ''
    report(
      'reenters',
      name,
      `The row "${row.reason}" of ${nameOfSource(row)} enters ${name} again on every tick while it holds. Give it reenter: false, or reenter: true if that is meant.`,
    )
  }
  const reachable = findReachable(table, live)
  for (const state of table.states) {
    if (!reachable.has(state)) report('unreachable', state.name, `No row that can fire leads to ${state.name}.`)
    if (!state.initial && !live.some((row) => leadsOut(row, state)))
      report('noWayOut', state.name, `No row leads out of ${state.name}.`)
  }
  for (const message of machine.messages) {
    if (!all.some((other) => tableOf(other).handled.has(message)))
      report('unhandled', message, `No row handles ${message}.`)
  }
  return findings
}

/** Looks for mistakes in the tables. Give all of a world's machines together, since one may handle what another sends. */
export function checkMachines(machines: Machine | readonly Machine[]): Finding[] {
  const all = [machines].flat().map(requireMachine)
  return all.flatMap((machine) => checkOne(machine, all))
}
