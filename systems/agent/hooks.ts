import type { Message } from '../../components/mailbox.js'
import { ProwlError } from '../checks.js'
import type { Runtime } from '../runtime.js'
import type { Agent } from './agent.js'
import type { InstalledMachine, State } from './machine.js'

/** Keeps a fault until the call under way has finished, so that no tick is left half done. */
export function keepFailure(runtime: Runtime, where: string, cause: unknown): void {
  runtime.failure ??= new ProwlError(`${where}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause })
}

/**
 * Calls a user's function for the agent that the machine's handle points at.
 * What it switches on or scopes belongs to `state`. If it throws, the result is undefined.
 */
export function callHook<Result>(
  runtime: Runtime,
  machine: InstalledMachine,
  state: State,
  hook: (agent: Agent, message?: Message) => Result,
  message?: Message,
): Result | undefined {
  runtime.actorDepth = state.depth
  try {
    return hook(machine.handle, message)
  } catch (cause) {
    reportHook(runtime, machine, state, cause)
    return undefined
  }
}

export function reportHook(runtime: Runtime, machine: InstalledMachine, state: State, cause: unknown): void {
  const name = state.name || `(global) ${runtime.states[runtime.FSMState.state[runtime.actor]]?.state.name ?? ''}`
  keepFailure(runtime, `Machine "${machine.definition.name}", state "${name}", agent ${machine.handle.self}`, cause)
}

/** Makes an agent the subject of the hooks that follow. */
export function beginActing(runtime: Runtime, machine: InstalledMachine, entity: number): void {
  runtime.actor = entity
  machine.handle.pointAt(entity)
}

/** False once a hook has removed the acting agent, even if a newcomer has its entity id. */
export function stillActing(runtime: Runtime): boolean {
  return runtime.actor !== 0
}
