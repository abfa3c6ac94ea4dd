import { Flag } from '../../components/flags.js'
import { Link } from '../../components/mailbox.js'
import { checkOneOf, fail } from '../checks.js'
import { checkIdle, type Runtime, throwFailure, useStore } from '../runtime.js'
import { beginActing, stillActing } from './hooks.js'
import { applyFreeze, lettersOf } from './letters.js'
import { truncateStack } from './state-stack.js'
import { move, startMachine } from './transitions.js'

/** Switches a machine off or on. While it is off, its timers and the messages to it stand still. */
export function setPaused(runtime: Runtime, entity: number, paused: boolean): void {
  const { flags } = runtime.Body
  if (!(flags[entity] & Flag.Thinks) || paused === ((flags[entity] & Flag.Paused) !== 0)) return
  flags[entity] ^= Flag.Paused
  const { pausedAt } = useStore(runtime, runtime.fsmExtra)
  if (!paused) for (const depth of runtime.depths) depth.entered[entity] += runtime.tick - pausedAt[entity]
  pausedAt[entity] = paused ? runtime.tick : 0
  for (const letter of lettersOf(runtime, Link.Inbox, entity)) {
    letter.held = paused
    applyFreeze(runtime, letter)
  }
}

export function ticksInState(runtime: Runtime, entity: number, depth: number): number {
  const flags = runtime.Body.flags[entity]
  if (!(flags & Flag.Started)) return 0
  return (
    (flags & Flag.Paused ? runtime.fsmExtra.columns.pausedAt[entity] : runtime.tick) -
    runtime.depths[depth].entered[entity]
  )
}

/** Moves an agent without a row, and forgets its suspended states. */
export function forceState(runtime: Runtime, entity: number, name: string): void {
  checkIdle(runtime, 'forceState')
  if (!(runtime.Body.flags[entity] & Flag.Thinks))
    fail(`Agent ${runtime.Body.ref[entity]} has no machine. Attach it with one.`)
  const { machine } = runtime.states[runtime.FSMState.state[entity]]
  const { states } = machine.definition
  const target = machine.table.states[states.indexOf(checkOneOf('The state', name, states))]
  const paused = (runtime.Body.flags[entity] & Flag.Paused) !== 0
  setPaused(runtime, entity, false)
  truncateStack(runtime, entity, 0)
  runtime.busy = true
  runtime.queryGridFresh = false
  beginActing(runtime, machine, entity)
  if (!(runtime.Body.flags[entity] & Flag.Started)) startMachine(runtime, machine)
  if (stillActing(runtime)) move(runtime, machine, undefined, undefined, target)
  if (stillActing(runtime) && paused) setPaused(runtime, entity, true)
  runtime.actor = 0
  runtime.busy = false
  throwFailure(runtime)
}
