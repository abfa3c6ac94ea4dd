import type { Schema, Values } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { checkInterval, fail } from '../checks.js'
import { checkValues, entityAt, type Feature, writeValues } from '../core/index.js'
import { choose, isPassedOver } from './choices.js'
import { setClocksStopped, stopMachine } from './control.js'
import { isDozing } from './dozing.js'
import { currentState, type Fsm, type InstalledMachine, isInstalledAs } from './fsm.js'
import { beginActing, callHook, isGuardOpen, stillActing } from './hooks.js'
import { hasComputedLimit, type Machine, requireMachine, type Row, type State } from './machine.js'
import { receiverOf } from './receiver.js'
import { applyLimits, descend, drawTimer, move, startMachine } from './transitions.js'

interface MachineOptions {
  decideEvery?: number
  machine?: Machine
  data?: Partial<Values<Schema>>
  perception?: object
}

function isDue(fsm: Fsm, machine: InstalledMachine, row: Row, timer: `timer${number}`): boolean {
  const entity = fsm.scopes.actor
  const columns = fsm.clocks[row.source.depth]
  // A delay that has to be drawn, in a row that is newer than a snapshot, has not been yet.
  if (columns[timer][entity] === 0) drawTimer(fsm, machine, row)
  return fsm.clock.tick - columns.entered[entity] >= columns[timer][entity] - 1
}

/** Runs one state's update and rows. Returns true if the agent is finished for this tick. */
function consult(fsm: Fsm, machine: InstalledMachine, state: State): boolean {
  if (state.update) callHook(fsm, machine, state, state.update)
  for (let index = 0; index < state.rows.length && stillActing(fsm); index++) {
    const row = state.rows[index]
    if (!row.choice && isPassedOver(fsm, row)) continue
    if (row.timer !== undefined && !isDue(fsm, machine, row, row.timer)) continue
    if (!isGuardOpen(fsm, machine, row)) continue
    const taken = row.choice && stillActing(fsm) ? choose(fsm, machine, row.choice) : row
    if (!taken) continue
    if (stillActing(fsm)) move(fsm, machine, taken)
    return true
  }
  return !stillActing(fsm)
}

/** Enters what has yet to be entered: the initial state, or children that a restored state has been given since. */
function catchUp(fsm: Fsm, machine: InstalledMachine, started: boolean): void {
  if (started) descend(fsm, machine, currentState(fsm, fsm.scopes.actor))
  else startMachine(fsm, machine)
}

function think(fsm: Fsm, entity: number, started: boolean): void {
  const installed = fsm.states[fsm.FSMState.state[entity]]
  const { machine } = installed
  let { state } = installed
  beginActing(fsm, machine, entity)
  if (!started || state.initial) {
    catchUp(fsm, machine, started)
    if (!stillActing(fsm)) return
    state = currentState(fsm, entity)
  }
  const { consulted } = state
  for (let index = 0; index < consulted.length; index++) if (consult(fsm, machine, consulted[index])) return
  if (hasComputedLimit(state)) applyLimits(fsm, machine, state)
}

function runMachines(fsm: Fsm): void {
  if (fsm.machines.length === 0) return
  // Agents that hooks attach wait for the next tick.
  const count = fsm.roster.active.length
  for (let index = 0; index < count; index++) {
    const entity = entityAt(fsm.roster.active, index)
    const flags = fsm.Body.flags[entity]
    if ((flags & (Flag.Thinks | Flag.Paused | Flag.Asleep)) !== Flag.Thinks) continue
    if (flags & Flag.Started && isDozing(fsm.states[fsm.FSMState.state[entity]], fsm.Perception.seenKinds[entity]))
      continue
    const every = fsm.FSMState.decideEvery[entity]
    if (every === 1 || !(flags & Flag.Started) || (fsm.clock.tick + fsm.Body.ref[entity]) % every === 0)
      think(fsm, entity, (flags & Flag.Started) !== 0)
  }
  fsm.scopes.actor = 0
}

function findMachine(fsm: Fsm, machine: Machine): InstalledMachine {
  return (
    fsm.machines.find((installed) => isInstalledAs(fsm, installed, machine)) ??
    fail(`Machine "${requireMachine(machine).name}" is not installed. List it under machines in createAi.`)
  )
}

function checkOptions(fsm: Fsm, entity: number, options: MachineOptions): void {
  if (entity !== 0 && ('machine' in options || 'data' in options))
    fail(
      'configure cannot change machine or data. Write data through the handle; for another machine, detach and attach.',
    )
  const machine = options.machine === undefined ? undefined : findMachine(fsm, options.machine)
  const [blindGuard] = machine && !options.perception ? machine.table.sightGuards : []
  if (blindGuard !== undefined)
    fail(
      `Machine "${machine?.definition.name}" has the guard "${blindGuard}", which needs sight. Attach the agent with perception, such as perception: {}.`,
    )
  if (options.data !== undefined)
    checkValues('data', machine?.store.schema ?? fail('data needs a machine.'), options.data)
}

/** The agent is put in its initial state, which it enters in its first tick. */
function giveMachine(
  fsm: Fsm,
  entity: number,
  { table, firstState, store }: InstalledMachine,
  data: object = {},
): void {
  let state = table.global
  while (state.initial) state = state.initial
  fsm.FSMState.state[entity] = firstState + state.index
  fsm.Body.flags[entity] |= Flag.Thinks
  writeValues(store, entity, data)
}

export function fsmFeature(fsm: Fsm): Feature<MachineOptions> {
  fsm.messaging.receiver = receiverOf(fsm)
  return {
    name: 'fsm',
    run: () => runMachines(fsm),
    onSleep: (entity) => fsm.Body.flags[entity] & Flag.Paused || setClocksStopped(fsm, entity, true),
    onWake: (entity) => fsm.Body.flags[entity] & Flag.Paused || setClocksStopped(fsm, entity, false),
    // `machine` and `data` are checked together.
    options: { decideEvery: checkInterval, machine: () => {}, data: () => {} },
    check: (entity, options) => checkOptions(fsm, entity, options),
    configure(entity, { decideEvery, machine, data }) {
      if (machine || decideEvery !== undefined) fsm.FSMState.decideEvery[entity] = decideEvery ?? 1
      if (machine) giveMachine(fsm, entity, findMachine(fsm, machine), data)
    },
    membership: { component: fsm.FSMState, flag: Flag.Thinks, letGo: (entity) => stopMachine(fsm, entity) },
  }
}
