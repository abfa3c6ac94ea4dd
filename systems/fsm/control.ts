import { Flag } from '../../components/flags.js'
import { checkOneOf, fail } from '../checks.js'
import { clearRow, setFlag, useStore } from '../core/index.js'
import { holdMessages } from '../messaging/index.js'
import { delayCooldowns } from './choices.js'
import { type Fsm, installedStateOf, scopeOf } from './fsm.js'
import { beginActing, stillActing } from './hooks.js'
import { truncateStack } from './state-stack.js'
import { move, startMachine } from './transitions.js'

/** Switches a machine off or on. While it is off, its timers and the messages to it stand still. */
export function setPaused(fsm: Fsm, entity: number, paused: boolean): void {
  const { flags } = fsm.Body
  if (!(flags[entity] & Flag.Thinks) || paused === ((flags[entity] & Flag.Paused) !== 0)) return
  flags[entity] ^= Flag.Paused
  const { pausedAt } = useStore(fsm.interruptions)
  if (!paused) for (const depth of fsm.clocks) depth.entered[entity] += fsm.clock.tick - pausedAt[entity]
  if (!paused) delayCooldowns(fsm, entity, fsm.clock.tick - pausedAt[entity])
  pausedAt[entity] = paused ? fsm.clock.tick : 0
  holdMessages(fsm.messaging, entity, paused)
}

export function ticksInState(fsm: Fsm, entity: number, depth: number): number {
  const flags = fsm.Body.flags[entity]
  if (!(flags & Flag.Started)) return 0
  return (
    (flags & Flag.Paused ? fsm.interruptions.columns.pausedAt[entity] : fsm.clock.tick) -
    fsm.clocks[depth].entered[entity]
  )
}

/** Moves an agent without a row, and forgets its suspended states. */
export function forceState(fsm: Fsm, entity: number, name: string): void {
  const { activity, Body } = fsm
  const { fault } = activity
  activity.checkIdle('forceState')
  const { machine } =
    installedStateOf(fsm, entity) ?? fail(`Agent ${Body.ref[entity]} has no machine. Attach it with one.`)
  const { states } = machine.definition
  const target = machine.table.states[states.indexOf(checkOneOf('The state', name, states))]
  const paused = (Body.flags[entity] & Flag.Paused) !== 0
  activity.asHook(() => {
    setPaused(fsm, entity, false)
    truncateStack(fsm, entity, 0)
    beginActing(fsm, machine, entity)
    if (!(Body.flags[entity] & Flag.Started)) startMachine(fsm, machine)
    if (stillActing(fsm)) move(fsm, machine, undefined, undefined, target)
    if (stillActing(fsm) && paused) setPaused(fsm, entity, true)
    fsm.scopes.actor = 0
  })
  activity.throwFault(fault)
}

/** Takes an agent's machine away. As on removal no `exit` runs, but what its states switched or scoped is undone. */
export function stopMachine(fsm: Fsm, entity: number): void {
  const { scopes } = fsm
  const installed = installedStateOf(fsm, entity)
  if (!installed) return
  if (scopes.actor === entity) scopes.actor = 0
  for (const state of [...installed.state.path].reverse()) scopes.close(entity, scopeOf(fsm, state))
  truncateStack(fsm, entity, 0)
  setPaused(fsm, entity, false)
  setFlag(fsm, entity, Flag.Thinks | Flag.Started, false)
  fsm.FSMState.state[entity] = 0
  for (const clocks of fsm.clocks) for (const column of Object.values<Int32Array>({ ...clocks })) column[entity] = 0
  clearRow(installed.machine.store, entity)
  clearRow(fsm.choices, entity)
  fsm.setLimits(entity, undefined, undefined)
}
