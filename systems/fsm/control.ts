import { Flag } from '../../components/flags.js'
import { checkOneOf, fail } from '../checks.js'
import { clearRow, setFlag, useStore, wake } from '../core/index.js'
import { holdMessages } from '../messaging/index.js'
import { delayCooldowns } from './choices.js'
import { type Fsm, installedStateOf, scopeOf } from './fsm.js'
import { beginActing, stillActing } from './hooks.js'
import { truncateStack } from './state-stack.js'
import { move, startMachine } from './transitions.js'

/** A machine's clocks stand still while it is paused, asleep or both. */
export function setClocksStopped(fsm: Fsm, entity: number, isStopped: boolean): void {
  if (!(fsm.Body.flags[entity] & Flag.Thinks)) return
  const { pausedAt } = useStore(fsm.interruptions)
  const ticks = fsm.clock.tick - pausedAt[entity]
  pausedAt[entity] = isStopped ? fsm.clock.tick : 0
  if (isStopped) return
  for (let depth = 0; depth < fsm.clocks.length; depth++) fsm.clocks[depth].entered[entity] += ticks
  delayCooldowns(fsm, entity, ticks)
}

/** Switches a machine off or on. While it is off, its timers and the messages to it stand still. */
export function setPaused(fsm: Fsm, entity: number, paused: boolean): void {
  const { flags } = fsm.Body
  if (!(flags[entity] & Flag.Thinks) || paused === ((flags[entity] & Flag.Paused) !== 0)) return
  flags[entity] ^= Flag.Paused
  if (!(flags[entity] & Flag.Asleep)) setClocksStopped(fsm, entity, paused)
  holdMessages(fsm.messaging, entity, paused)
}

export function ticksInState(fsm: Fsm, entity: number, depth: number): number {
  const flags = fsm.Body.flags[entity]
  if (!(flags & Flag.Started)) return 0
  return (
    (flags & (Flag.Paused | Flag.Asleep) ? (fsm.interruptions.columns.pausedAt[entity] ?? 0) : fsm.clock.tick) -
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
    wake(fsm.roster, entity)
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
  clearRow(fsm.interruptions, entity)
  fsm.FSMState.state[entity] = 0
  for (const clocks of fsm.clocks) for (const column of Object.values<Int32Array>({ ...clocks })) column[entity] = 0
  clearRow(installed.machine.store, entity)
  clearRow(fsm.choices, entity)
  fsm.setLimits(entity, undefined, undefined)
}
