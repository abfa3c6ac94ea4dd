import type { Message } from '../../components/messages.js'
import { type Fsm, type InstalledMachine, installedStateOf, scopeOf } from './fsm.js'
import type { Handle, Row, State } from './machine.js'

/**
 * Calls a user's function for the agent that the machine's handle points at.
 * It acts in the scope of `state`. If it throws, the result is undefined.
 */
export function callHook<Result>(
  fsm: Fsm,
  machine: InstalledMachine,
  state: State,
  hook: (agent: Handle, message?: Message) => Result,
  message?: Message,
): Result | undefined {
  fsm.scopes.acting = scopeOf(fsm, state)
  try {
    const result = hook(machine.handle, message)
    fsm.activity.afterHook?.(fsm.scopes.actor, { machine, state, hook }, result)
    return result
  } catch (cause) {
    reportHook(fsm, machine, state, cause)
    return undefined
  }
}

export function reportHook(fsm: Fsm, machine: InstalledMachine, state: State, cause: unknown): void {
  const name = state.name || `(global) ${installedStateOf(fsm, fsm.scopes.actor)?.state.name ?? ''}`
  fsm.activity.keepFault(`Machine "${machine.definition.name}", state "${name}", agent ${machine.handle.self}`, cause)
}

/** Makes an agent the subject of the hooks that follow. */
export function beginActing(fsm: Fsm, machine: InstalledMachine, entity: number): void {
  fsm.scopes.actor = entity
  machine.handle.pointAt(entity)
}

/** False once a hook has removed the acting agent or its machine, even if a newcomer has its entity id. */
export function stillActing(fsm: Fsm): boolean {
  return fsm.scopes.actor !== 0
}

/** Whether a row's guard holds, if it has one. An agent that has lost its Perception component sees nobody. */
export function isGuardOpen(fsm: Fsm, machine: InstalledMachine, row: Row, message?: Message): boolean {
  const { guard, source } = row
  if (!guard) return true
  const isOpen = guard.sight
    ? ((fsm.Perception.seenKinds[fsm.scopes.actor] & guard.sight.kinds) !== 0) === guard.sight.isSeen
    : Boolean(callHook(fsm, machine, source, guard, message))
  fsm.activity.judged?.(fsm.scopes.actor, row, isOpen ? 'true' : 'false')
  return isOpen
}
