import { Flag } from '../../components/flags.js'
import { NONE } from '../../components/columns.js'
import type { Letter, Message } from '../../components/mailbox.js'
import { beginActing, callHook, stillActing } from '../agent/hooks.js'
import { discardLetter } from '../agent/letters.js'
import type { InstalledMachine, Row, State } from '../agent/machine.js'
import { reportLetter } from '../agent/post.js'
import { findEntity } from '../agent/roster.js'
import { currentState, move, startMachine } from '../agent/transitions.js'
import type { Runtime } from '../runtime.js'

/** The first row that takes a message, looking from the innermost state out to the global one. */
function findHandler(runtime: Runtime, machine: InstalledMachine, message: Message): Row | undefined {
  for (let state: State | undefined = currentState(runtime, runtime.actor); state; state = state.parent) {
    const rows = state.handlers.get(message.type)
    if (!rows) continue
    for (let index = 0; index < rows.length; index++) {
      const { guard } = rows[index]
      if (!guard || callHook(runtime, machine, state, guard, message)) return rows[index]
    }
  }
  return undefined
}

/** Returns the messaging system of one world, with the one message object that its handlers get. */
export function createMessaging(): (runtime: Runtime) => void {
  const message = { type: '', from: NONE, ref: NONE, value: 0 }
  const delivered = { type: 0, from: NONE, to: NONE, ref: NONE, value: 0 }

  function deliver(runtime: Runtime, letter: Letter): void {
    delivered.type = letter.type
    delivered.to = letter.to
    message.type = runtime.mailbox.types[letter.type]
    message.from = delivered.from = letter.from
    message.ref = delivered.ref = letter.ref
    message.value = delivered.value = letter.value
    discardLetter(runtime, letter)

    const entity = findEntity(runtime, delivered.to)
    if (!(runtime.Body.flags[entity] & Flag.Thinks)) {
      reportLetter(runtime, delivered, 'unhandled')
      return
    }
    const { machine } = runtime.states[runtime.FSMState.state[entity]]
    beginActing(runtime, machine, entity)
    if (!(runtime.Body.flags[entity] & Flag.Started)) startMachine(runtime, machine)
    const row = stillActing(runtime) ? findHandler(runtime, machine, message) : undefined
    reportLetter(runtime, delivered, row ? 'delivered' : 'unhandled', row?.index)
    if (row && stillActing(runtime)) move(runtime, machine, row, message)
  }

  return (runtime) => {
    const { mailbox } = runtime
    mailbox.delivering = true
    while (mailbox.queued > 0 && mailbox.pool[mailbox.queue[0]].due <= runtime.tick)
      deliver(runtime, mailbox.pool[mailbox.queue[0]])
    mailbox.delivering = false
    runtime.actor = 0
  }
}
