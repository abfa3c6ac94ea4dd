import { Flag } from '../../components/flags.js'
import type { Message } from '../../components/messages.js'
import { checkNumber, ProwlError } from '../checks.js'
import { toTicks } from '../core/index.js'
import { nextRandom } from '../math/index.js'
import { currentState, type Fsm, type InstalledMachine, scopeOf } from './fsm.js'
import { callHook, reportHook, stillActing } from './hooks.js'
import type { Delay, Row, State } from './machine.js'
import { turningDepth } from './reachability.js'
import {
  dropSuperseded,
  dropUnresumable,
  MAX_STACK_HEIGHT,
  popStack,
  pushStack,
  readStack,
  restoreClock,
  type StackEntry,
} from './state-stack.js'

/* Every function here works on the acting agent, and stops if a hook removes that agent. */

/** Calls a hook that must return a number of at least 0. Returns -1 after reporting if it does not. */
function askNumber(
  fsm: Fsm,
  machine: InstalledMachine,
  state: State,
  name: string,
  hook: Extract<Delay, CallableFunction>,
): number {
  const result = callHook(fsm, machine, state, hook)
  try {
    return checkNumber(name, result, 0)
  } catch (cause) {
    reportHook(fsm, machine, state, cause)
    return -1
  }
}

export function applyLimits(fsm: Fsm, machine: InstalledMachine, state: State): void {
  const { maxSpeed, maxForce } = state
  const speed = typeof maxSpeed === 'function' ? askNumber(fsm, machine, state, 'maxSpeed', maxSpeed) : maxSpeed
  const force =
    typeof maxForce === 'function' && stillActing(fsm) ? askNumber(fsm, machine, state, 'maxForce', maxForce) : maxForce
  if (stillActing(fsm) && speed !== -1 && force !== -1)
    fsm.setLimits(fsm.scopes.actor, speed, force as number | undefined)
}

export function drawTimer(fsm: Fsm, machine: InstalledMachine, row: Row): void {
  const { after, timer, source } = row
  if (after === undefined || timer === undefined) return
  let seconds: number
  if (typeof after === 'number') seconds = after
  else if (typeof after === 'function') seconds = Math.max(0, askNumber(fsm, machine, source, 'after', after))
  else seconds = after[0] + (after[1] - after[0]) * nextRandom(fsm.Body.random, fsm.scopes.actor)
  if (stillActing(fsm)) fsm.clocks[source.depth][timer][fsm.scopes.actor] = toTicks(fsm.clock, seconds) + 1
}

/** For a timed row whose state outlasts its firing. Left due, it would fire again at once. */
function restartTimer(fsm: Fsm, machine: InstalledMachine, row: Row, timer: `timer${number}`): void {
  const columns = fsm.clocks[row.source.depth]
  drawTimer(fsm, machine, row)
  if (stillActing(fsm)) columns[timer][fsm.scopes.actor] += fsm.clock.tick - columns.entered[fsm.scopes.actor]
}

function becomeCurrent(fsm: Fsm, machine: InstalledMachine, state: State): void {
  fsm.FSMState.state[fsm.scopes.actor] = machine.firstState + state.index
  fsm.states[machine.firstState + state.index].entries++
}

function enterState(fsm: Fsm, machine: InstalledMachine, state: State): void {
  becomeCurrent(fsm, machine, state)
  fsm.clocks[state.depth].entered[fsm.scopes.actor] = fsm.clock.tick
  applyLimits(fsm, machine, state)
  if (state.enter && stillActing(fsm)) callHook(fsm, machine, state, state.enter)
  // After `enter`, so that a delay can depend on data that it sets.
  for (let index = 0; index < state.rows.length && stillActing(fsm); index++) drawTimer(fsm, machine, state.rows[index])
}

function resumeState(fsm: Fsm, machine: InstalledMachine, state: State, entry: StackEntry, height: number): void {
  becomeCurrent(fsm, machine, state)
  restoreClock(fsm, fsm.scopes.actor, state, entry.clocks[state.depth - entry.fromDepth])
  fsm.scopes.resume(fsm.scopes.actor, scopeOf(fsm, state), height)
  applyLimits(fsm, machine, state)
  const hook = state.resume ?? state.enter
  fsm.scopes.reopening = !state.resume
  if (hook && stillActing(fsm)) callHook(fsm, machine, state, hook)
  fsm.scopes.reopening = false
}

/** Enters initial states inwards until there are no more. */
export function descend(fsm: Fsm, machine: InstalledMachine, from: State): void {
  for (let state = from.initial; state && stillActing(fsm); state = state.initial) enterState(fsm, machine, state)
}

/** Exits states from the innermost out to a depth. With a stack height, their scopes are suspended and not closed. */
function leave(fsm: Fsm, machine: InstalledMachine, from: State, toDepth: number, height: number): void {
  const { scopes, events } = fsm
  if (events.watched) events.tell('leaving', scopes.actor)
  for (let depth = from.depth; depth >= toDepth; depth--) {
    const state = from.path[depth]
    if (state.exit) callHook(fsm, machine, state, state.exit)
    if (!stillActing(fsm)) return
    if (height > 0) scopes.suspend(scopes.actor, scopeOf(fsm, state), height)
    else scopes.close(scopes.actor, scopeOf(fsm, state))
  }
}

function report(
  fsm: Fsm,
  machine: InstalledMachine,
  from: string,
  to: State,
  reason: string,
  row: number,
  scores?: Fsm['scores'],
): void {
  if (!fsm.events.watched) return
  const { name } = stillActing(fsm) ? currentState(fsm, fsm.scopes.actor) : to
  fsm.events.emit({
    type: 'transition',
    tick: fsm.clock.tick,
    agent: machine.handle.self,
    machine: machine.definition.name,
    from,
    to: name,
    reason,
    row,
    ...(scores && { scores }),
  })
}

export function startMachine(fsm: Fsm, machine: InstalledMachine): void {
  const { global } = machine.table
  fsm.Body.flags[fsm.scopes.actor] |= Flag.Started
  if (global.enter) callHook(fsm, machine, global, global.enter)
  descend(fsm, machine, global)
  report(fsm, machine, '', global.initial as State, 'start', -1)
}

/** Carries out a row, or with none a forced move to `forced`. */
export function move(
  fsm: Fsm,
  machine: InstalledMachine,
  row: Row | undefined,
  message?: Message,
  forced?: State,
): void {
  const entity = fsm.scopes.actor
  const from = currentState(fsm, entity)
  const scores = row?.choice && fsm.scores
  if (row?.action === 'stay') {
    if (row.run) callHook(fsm, machine, row.source, row.run, message)
    return
  }
  if (row?.action === 'push' && readStack(fsm, entity).length >= MAX_STACK_HEIGHT) {
    reportHook(
      fsm,
      machine,
      from,
      new ProwlError(`${MAX_STACK_HEIGHT} states are suspended already. Give every push a pop.`),
    )
    return
  }
  const entry = row?.action === 'pop' ? readStack(fsm, entity).pop() : undefined
  const target = forced ?? row?.target ?? entry?.state ?? (machine.table.global.initial as State)
  const turning = Math.min(turningDepth(from, target), entry?.fromDepth ?? target.depth)
  if (row?.timer && (row.action === 'push' || row.source.depth < turning)) restartTimer(fsm, machine, row, row.timer)
  if (!stillActing(fsm)) return
  leave(fsm, machine, from, turning, row?.action === 'push' ? pushStack(fsm, entity, turning) : 0)
  if (row?.run && stillActing(fsm)) callHook(fsm, machine, target.path[turning], row.run, message)
  const height = entry && stillActing(fsm) ? popStack(fsm, entity) : 0
  for (let depth = turning; depth <= target.depth && stillActing(fsm); depth++) {
    if (entry && depth >= entry.fromDepth) resumeState(fsm, machine, target.path[depth], entry, height)
    else enterState(fsm, machine, target.path[depth])
  }
  descend(fsm, machine, target)
  if (row?.action === 'to' && stillActing(fsm)) dropSuperseded(fsm, entity, turning)
  if (stillActing(fsm)) dropUnresumable(fsm, entity)
  report(fsm, machine, from.name, target, row?.reason ?? 'forced', row?.index ?? -1, scores)
}
