import { Flag } from '../../components/flags.js'
import type { Message } from '../../components/messages.js'
import { type Receiver, UNHANDLED } from '../messaging/index.js'
import { choose, isPassedOver } from './choices.js'
import { currentState, type Fsm, type InstalledMachine, installedStateOf } from './fsm.js'
import { beginActing, callHook, stillActing } from './hooks.js'
import type { State } from './machine.js'
import { move, startMachine } from './transitions.js'

/** The number of the first row that takes a message, looking from the innermost state out to the global one. */
function findRow(fsm: Fsm, machine: InstalledMachine, message: Message): number {
  for (let state: State | undefined = currentState(fsm, fsm.scopes.actor); state; state = state.parent) {
    const rows = state.handlers.get(message.type)
    if (!rows) continue
    for (let index = 0; index < rows.length && stillActing(fsm); index++) {
      const row = rows[index]
      if (!row.choice && isPassedOver(fsm, row)) continue
      if (row.guard && !callHook(fsm, machine, state, row.guard, message)) continue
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
    choose(entity, message) {
      const machine = installedStateOf(fsm, entity)?.machine
      if (!machine) return UNHANDLED
      beginActing(fsm, machine, entity)
      if (!(fsm.Body.flags[entity] & Flag.Started)) startMachine(fsm, machine)
      return stillActing(fsm) ? findRow(fsm, machine, message) : UNHANDLED
    },
    carryOut(row, message) {
      // The guard may have removed the agent, and then there is no actor and no machine.
      const machine = installedStateOf(fsm, fsm.scopes.actor)?.machine
      if (machine) move(fsm, machine, machine.table.rows[row], message)
    },
  }
}
