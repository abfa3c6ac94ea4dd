import { Flag } from '../../components/flags.js'
import type { Message } from '../../components/messages.js'
import { NO_SCOPE, type Scope } from '../core/index.js'
import { type Receiver, UNHANDLED } from '../messaging/index.js'
import { choose, isPassedOver } from './choices.js'
import { currentState, type Fsm, type InstalledMachine, installedStateOf, scopeOf } from './fsm.js'
import { beginActing, isGuardOpen, stillActing } from './hooks.js'
import type { State } from './machine.js'
import { move, startMachine } from './transitions.js'

/**
 * Whether a state hears the answer to an order. A state that has given an order hears of that one alone. One that has
 * not stands in for the current states inside it and round it. Only the global state hears of the host's orders.
 */
function hearsAnswer(fsm: Fsm, state: State, owner: Scope): boolean {
  const scope = scopeOf(fsm, state)
  return scope === owner || (owner !== NO_SCOPE && !fsm.scopes.hasOrdered(fsm.scopes.actor, scope))
}

/** The number of the first row that takes a message, looking from the innermost state out to the global one. */
function findRow(fsm: Fsm, machine: InstalledMachine, message: Message, owner: Scope | undefined): number {
  for (let state: State | undefined = currentState(fsm, fsm.scopes.actor); state; state = state.parent) {
    const rows = state.handlers.get(message.type)
    if (!rows || (owner !== undefined && !hearsAnswer(fsm, state, owner))) continue
    for (let index = 0; index < rows.length && stillActing(fsm); index++) {
      const row = rows[index]
      if (!row.choice && isPassedOver(fsm, row)) continue
      if (!isGuardOpen(fsm, machine, row, message)) continue
      const taken = row.choice && stillActing(fsm) ? choose(fsm, machine, row.choice) : row
      if (taken) return taken.index
    }
  }
  return UNHANDLED
}

/** Lets machines' rows act on messages. */
export function receiverOf(fsm: Fsm): Receiver {
  return {
    handles: (entity, type) => installedStateOf(fsm, entity)?.machine.table.handled.has(type) ?? false,
    choose(entity, message, owner) {
      const machine = installedStateOf(fsm, entity)?.machine
      if (!machine) return UNHANDLED
      beginActing(fsm, machine, entity)
      if (!(fsm.Body.flags[entity] & Flag.Started)) startMachine(fsm, machine)
      return stillActing(fsm) ? findRow(fsm, machine, message, owner) : UNHANDLED
    },
    carryOut(row, message) {
      // The guard may have removed the agent, and then there is no actor and no machine.
      const machine = installedStateOf(fsm, fsm.scopes.actor)?.machine
      if (machine) move(fsm, machine, machine.table.rows[row], message)
    },
  }
}
