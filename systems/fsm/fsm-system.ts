import { Flag } from '../../components/flags.js'
import { beginActing, callHook, stillActing } from '../agent/hooks.js'
import type { InstalledMachine, Row, State } from '../agent/machine.js'
import { entityAt } from '../agent/roster.js'
import { applyMaxSpeed, currentState, descend, drawTimer, move, startMachine } from '../agent/transitions.js'
import type { Runtime } from '../runtime.js'

function isDue(runtime: Runtime, machine: InstalledMachine, row: Row, timer: `timer${number}`): boolean {
  const entity = runtime.actor
  const columns = runtime.depths[row.source.depth]
  // A row that was added after a snapshot was taken has no delay in it yet.
  if (columns[timer][entity] === 0) drawTimer(runtime, machine, row)
  return runtime.tick - columns.entered[entity] >= columns[timer][entity] - 1
}

/** Runs one state's update and rows. Returns true if the agent is finished for this tick. */
function consult(runtime: Runtime, machine: InstalledMachine, state: State): boolean {
  if (state.update) callHook(runtime, machine, state, state.update)
  for (let index = 0; index < state.rows.length && stillActing(runtime); index++) {
    const row = state.rows[index]
    if (row.timer !== undefined && !isDue(runtime, machine, row, row.timer)) continue
    if (row.guard && !callHook(runtime, machine, state, row.guard)) continue
    if (stillActing(runtime)) move(runtime, machine, row)
    return true
  }
  return !stillActing(runtime)
}

/** Enters what has yet to be entered: the initial state, or children that a restored state has been given since. */
function catchUp(runtime: Runtime, machine: InstalledMachine, started: boolean): void {
  if (started) descend(runtime, machine, currentState(runtime, runtime.actor))
  else startMachine(runtime, machine)
}

function think(runtime: Runtime, entity: number, started: boolean): void {
  const installed = runtime.states[runtime.FSMState.state[entity]]
  const { machine } = installed
  let { state } = installed
  beginActing(runtime, machine, entity)
  if (!started || state.initial) {
    catchUp(runtime, machine, started)
    if (!stillActing(runtime)) return
    state = currentState(runtime, entity)
  }
  const { consulted } = state
  for (let index = 0; index < consulted.length; index++) if (consult(runtime, machine, consulted[index])) return
  if (typeof state.maxSpeed === 'function') applyMaxSpeed(runtime, machine, state)
}

export function runMachines(runtime: Runtime): void {
  if (runtime.machines.length === 0) return
  // Agents that hooks attach wait for the next tick.
  const count = runtime.roster.length
  for (let index = 0; index < count; index++) {
    const entity = entityAt(runtime, index)
    const flags = runtime.Body.flags[entity]
    if ((flags & (Flag.Thinks | Flag.Paused)) !== Flag.Thinks) continue
    const every = runtime.FSMState.decideEvery[entity]
    if (every === 1 || !(flags & Flag.Started) || (runtime.tick + runtime.Body.ref[entity]) % every === 0)
      think(runtime, entity, (flags & Flag.Started) !== 0)
  }
  runtime.actor = 0
}
