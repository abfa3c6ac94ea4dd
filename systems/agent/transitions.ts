import { Flag } from '../../components/flags.js'
import type { Message } from '../../components/mailbox.js'
import { checkNumber, ProwlError } from '../checks.js'
import { nextRandom } from '../math/random.js'
import { type Runtime, toTicks } from '../runtime.js'
import { callHook, reportHook, stillActing } from './hooks.js'
import type { Delay, InstalledMachine, Row, State } from './machine.js'
import { emit, endScope } from './post.js'
import {
  dropSuperseded,
  MAX_STACK_HEIGHT,
  popStack,
  pushStack,
  readStack,
  restoreClock,
  shiftLetters,
  type StackEntry,
} from './state-stack.js'
import { undoSwitches } from './switches.js'

/* Every function here works on `runtime.actor`, and stops if a hook removes that agent. */

export function currentState(runtime: Runtime, entity: number): State {
  return runtime.states[runtime.FSMState.state[entity]].state
}

/** Calls a hook that must return a number of at least 0. Returns -1 after reporting if it does not. */
function askNumber(
  runtime: Runtime,
  machine: InstalledMachine,
  state: State,
  name: string,
  hook: Extract<Delay, CallableFunction>,
): number {
  const result = callHook(runtime, machine, state, hook)
  try {
    return checkNumber(name, result, 0)
  } catch (cause) {
    reportHook(runtime, machine, state, cause)
    return -1
  }
}

export function applyMaxSpeed(runtime: Runtime, machine: InstalledMachine, state: State): void {
  const { maxSpeed } = state
  const entity = runtime.actor
  if (maxSpeed === undefined) runtime.Steering.maxSpeed[entity] = runtime.Steering.ownMaxSpeed[entity]
  else if (typeof maxSpeed === 'number') runtime.Steering.maxSpeed[entity] = maxSpeed
  else {
    const speed = askNumber(runtime, machine, state, 'maxSpeed', maxSpeed)
    if (speed >= 0 && stillActing(runtime)) runtime.Steering.maxSpeed[entity] = speed
  }
}

export function drawTimer(runtime: Runtime, machine: InstalledMachine, row: Row): void {
  const { after, timer, source } = row
  if (after === undefined || timer === undefined) return
  let seconds: number
  if (typeof after === 'number') seconds = after
  else if (typeof after === 'function') seconds = Math.max(0, askNumber(runtime, machine, source, 'after', after))
  else seconds = after[0] + (after[1] - after[0]) * nextRandom(runtime.Body.random, runtime.actor)
  if (stillActing(runtime)) runtime.depths[source.depth][timer][runtime.actor] = toTicks(runtime, seconds) + 1
}

/** For a timed row whose state outlasts its firing. Left due, it would fire again at once. */
function restartTimer(runtime: Runtime, machine: InstalledMachine, row: Row, timer: `timer${number}`): void {
  const columns = runtime.depths[row.source.depth]
  drawTimer(runtime, machine, row)
  if (stillActing(runtime)) columns[timer][runtime.actor] += runtime.tick - columns.entered[runtime.actor]
}

function becomeCurrent(runtime: Runtime, machine: InstalledMachine, state: State): void {
  runtime.FSMState.state[runtime.actor] = machine.firstState + state.index
  runtime.states[machine.firstState + state.index].entries++
}

function enterState(runtime: Runtime, machine: InstalledMachine, state: State): void {
  becomeCurrent(runtime, machine, state)
  runtime.depths[state.depth].entered[runtime.actor] = runtime.tick
  applyMaxSpeed(runtime, machine, state)
  if (state.enter) callHook(runtime, machine, state, state.enter)
  // After `enter`, so that a delay can depend on data that it sets.
  for (let index = 0; index < state.rows.length && stillActing(runtime); index++)
    drawTimer(runtime, machine, state.rows[index])
}

function resumeState(
  runtime: Runtime,
  machine: InstalledMachine,
  state: State,
  entry: StackEntry,
  height: number,
): void {
  becomeCurrent(runtime, machine, state)
  restoreClock(runtime, runtime.actor, state, entry.clocks[state.depth - entry.fromDepth])
  shiftLetters(runtime, runtime.actor, state.depth, height, 0)
  applyMaxSpeed(runtime, machine, state)
  const hook = state.resume ?? state.enter
  runtime.reentering = !state.resume
  if (hook) callHook(runtime, machine, state, hook)
  runtime.reentering = false
}

/** Enters initial states inwards until there are no more. */
export function descend(runtime: Runtime, machine: InstalledMachine, from: State): void {
  for (let state = from.initial; state && stillActing(runtime); state = state.initial)
    enterState(runtime, machine, state)
}

/** Exits states from the innermost out to a depth. With a stack height, their letters freeze instead of ending. */
function leave(runtime: Runtime, machine: InstalledMachine, from: State, toDepth: number, height: number): void {
  for (let index = 0; index < runtime.watchers.length; index++) runtime.watchers[index].leaving?.(runtime.actor)
  for (let depth = from.depth; depth >= toDepth; depth--) {
    const state = from.path[depth]
    if (state.exit) callHook(runtime, machine, state, state.exit)
    if (!stillActing(runtime)) return
    undoSwitches(runtime, runtime.actor, depth, -1)
    if (height > 0) shiftLetters(runtime, runtime.actor, depth, 0, height)
    else endScope(runtime, runtime.actor, depth)
  }
}

function report(
  runtime: Runtime,
  machine: InstalledMachine,
  from: string,
  to: State,
  reason: string,
  row: number,
): void {
  if (runtime.watchers.length === 0) return
  const { name } = stillActing(runtime) ? currentState(runtime, runtime.actor) : to
  emit(runtime, {
    type: 'transition',
    tick: runtime.tick,
    agent: machine.handle.self,
    machine: machine.definition.name,
    from,
    to: name,
    reason,
    row,
  })
}

/** The outermost depth that a move changes. A move to a current state re-enters it. */
function turningDepth(from: State, to: State): number {
  let depth = 0
  while (depth < to.depth && depth <= from.depth && from.path[depth] === to.path[depth]) depth++
  return depth
}

export function startMachine(runtime: Runtime, machine: InstalledMachine): void {
  const { global } = machine.table
  runtime.Body.flags[runtime.actor] |= Flag.Started
  if (global.enter) callHook(runtime, machine, global, global.enter)
  descend(runtime, machine, global)
  report(runtime, machine, '', global.initial as State, 'start', -1)
}

/** Carries out a row, or with none a forced move to `forced`. */
export function move(
  runtime: Runtime,
  machine: InstalledMachine,
  row: Row | undefined,
  message?: Message,
  forced?: State,
): void {
  const entity = runtime.actor
  const from = currentState(runtime, entity)
  if (row?.action === 'stay') {
    if (row.run) callHook(runtime, machine, row.source, row.run, message)
    return
  }
  if (row?.action === 'push' && readStack(runtime, entity).length >= MAX_STACK_HEIGHT) {
    reportHook(
      runtime,
      machine,
      from,
      new ProwlError(`${MAX_STACK_HEIGHT} states are suspended already. Give every push a pop.`),
    )
    return
  }
  const entry = row?.action === 'pop' ? readStack(runtime, entity).pop() : undefined
  const target = forced ?? row?.target ?? entry?.state ?? (machine.table.global.initial as State)
  const turning = Math.min(turningDepth(from, target), entry?.fromDepth ?? target.depth)
  if (row?.timer && (row.action === 'push' || row.source.depth < turning))
    restartTimer(runtime, machine, row, row.timer)
  if (!stillActing(runtime)) return
  leave(runtime, machine, from, turning, row?.action === 'push' ? pushStack(runtime, entity, turning) : 0)
  if (row?.run && stillActing(runtime)) callHook(runtime, machine, target.path[turning], row.run, message)
  const height = entry && stillActing(runtime) ? popStack(runtime, entity) : 0
  for (let depth = turning; depth <= target.depth && stillActing(runtime); depth++) {
    if (entry && depth >= entry.fromDepth) resumeState(runtime, machine, target.path[depth], entry, height)
    else enterState(runtime, machine, target.path[depth])
  }
  descend(runtime, machine, target)
  if (row?.action === 'to' && stillActing(runtime)) dropSuperseded(runtime, entity, turning)
  report(runtime, machine, from.name, target, row?.reason ?? 'forced', row?.index ?? -1)
}
