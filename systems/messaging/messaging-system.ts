import type { Point } from '../../components/body.js'
import { NONE, type Ref } from '../../components/columns.js'
import { type Feature, findEntity, type Scope, type ScopeListener, wake } from '../core/index.js'
import { endMessage, type Messaging, reportMessage, UNHANDLED } from './messaging.js'
import { Chain, type PendingMessage } from './queue.js'
import { postSignal } from './send.js'

export interface MessagesInspection {
  /** On their way to or from it. A frozen one's time is not running. */
  readonly messages: {
    /** The type that the message was sent with. */
    type: string
    /** The sender, or `NONE` if the host sent it. */
    from: Ref
    /** The recipient. */
    to: Ref
    /** Seconds until it is delivered. */
    secondsLeft: number
    /** Whether its time stands still, as it does while its recipient is paused or the state that it is scoped to is suspended. */
    frozen: boolean
  }[]
}

/** Freezes or thaws the messages to an agent. */
export function holdMessages({ queue }: Messaging, entity: number, held: boolean): void {
  for (const message of queue.listChain(Chain.Inbox, entity)) {
    message.held = held
    queue.applyFreeze(message)
  }
}

/** A scoped message is cancelled when its scope closes, and stands still while that is suspended. */
function followScopes(messaging: Messaging): ScopeListener {
  const { queue } = messaging
  const retag = (entity: number, scope: Scope, oldTicket: number, newTicket: number): void => {
    for (const message of queue.listChain(Chain.Scoped, entity)) {
      if (message.scope !== scope || message.suspendedBy !== oldTicket) continue
      message.suspendedBy = newTicket
      // An order ends when its scope is suspended, and its answer would be untrue by the time that the scope resumes.
      if (message.isAnswer) endMessage(messaging, message, 'cancelled')
      else queue.applyFreeze(message)
    }
  }
  return {
    closed(entity, scope) {
      for (let index = queue.first(Chain.Scoped, entity); index !== 0;) {
        const message = queue.pool[index]
        index = queue.next(Chain.Scoped, index)
        if (message.scope === scope && message.suspendedBy === 0) endMessage(messaging, message, 'cancelled')
      }
    },
    suspended: (entity, scope, ticket) => retag(entity, scope, 0, ticket),
    resumed: (entity, scope, ticket) => retag(entity, scope, ticket, 0),
    remapped(entity, map, ticket) {
      for (const message of queue.listChain(Chain.Scoped, entity))
        if (message.suspendedBy === ticket) message.scope = map[message.scope]
    },
    abandoned(entity, lastKeptTicket) {
      for (const message of queue.listChain(Chain.Scoped, entity))
        if (message.suspendedBy > lastKeptTicket) endMessage(messaging, message, 'cancelled')
    },
  }
}

export function inspectMessages({ queue, types, agents }: Messaging, entity: number): MessagesInspection {
  const { tick, tickRate } = agents.clock
  const self = agents.Body.ref[entity]
  const messages = queue.listAll().filter(({ from, to }) => from === self || to === self)
  return {
    messages: messages.map(({ type, from, to, due, place }) => ({
      type: types[type],
      from,
      to,
      secondsLeft: (place < 0 ? due : due - tick) / tickRate,
      frozen: place < 0,
    })),
  }
}

export function messagingFeature(messaging: Messaging): Feature {
  const { queue, scopes } = messaging
  // Both are reused. The pending message itself is freed first, because a handler may send others.
  const message = { type: '', from: NONE, ref: NONE, value: 0, point: undefined as Point | undefined }
  const envelope = { type: 0, from: NONE, to: NONE, ref: NONE, value: 0, point: undefined as Point | undefined }

  function deliver(pending: PendingMessage): void {
    envelope.type = pending.type
    envelope.to = pending.to
    message.type = messaging.types[pending.type]
    message.from = envelope.from = pending.from
    message.ref = envelope.ref = pending.ref
    message.value = envelope.value = pending.value
    message.point = envelope.point = pending.point
    const owner = pending.isAnswer ? pending.scope : undefined
    queue.remove(pending)

    const { receiver, agents } = messaging
    wake(agents.roster, findEntity(agents.roster, envelope.to))
    const handler = receiver?.choose(findEntity(agents.roster, envelope.to), message, owner) ?? UNHANDLED
    reportMessage(messaging, envelope, handler === UNHANDLED ? 'unhandled' : 'delivered', handler)
    if (handler !== UNHANDLED) receiver?.carryOut(handler, message)
  }

  scopes.listen(followScopes(messaging))
  messaging.signals.post = (queued) => postSignal(messaging, queued)
  return {
    name: 'messaging',
    run() {
      queue.delivering = true
      for (let due = queue.nextDue(); due; due = queue.nextDue()) deliver(due)
      queue.delivering = false
      scopes.actor = 0
    },
    onRemove(entity) {
      for (const pending of queue.listChain(Chain.Inbox, entity)) endMessage(messaging, pending, 'dropped')
      for (const pending of queue.listChain(Chain.Scoped, entity)) endMessage(messaging, pending, 'cancelled')
    },
  }
}
