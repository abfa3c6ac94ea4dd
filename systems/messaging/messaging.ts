import type { Columns } from '../../components/columns.js'
import type { MessageEvent } from '../../components/events.js'
import { type Message, SIGNALS } from '../../components/messages.js'
import { type Activity, type Agents, type Core, type Events, type Scope, type Scopes, Signals } from '../core/index.js'
import { Nearby } from '../grid/index.js'
import { MessageQueue, type PendingMessage } from './queue.js'

const countersSchema = { lastMessageId: 'f64', droppedMessages: 'f64' } as const

export const UNHANDLED = -1

/** Whatever acts on agents' messages. */
export interface Receiver {
  /** Whether the agent could ever act on a type. A signal that it could not is never queued. */
  handles(entity: number, type: string): boolean
  /** The number of the handler that takes a message, or `UNHANDLED`. `owner` is set for the answer to that scope's order. */
  choose(entity: number, message: Message, owner: Scope | undefined): number
  carryOut(handler: number, message: Message): void
}

export interface Messaging {
  readonly agents: Agents
  readonly activity: Activity
  readonly events: Events
  readonly scopes: Scopes
  readonly nearby: Nearby
  /** A message holds its type as a place in this list. */
  types: readonly string[]
  typeIndex: ReadonlyMap<string, number>
  readonly queue: MessageQueue
  readonly saved: Columns<typeof countersSchema>
  receiver: Receiver | undefined
  readonly signals: Signals
}

/** What an event says of a message. */
export type Envelope = Pick<PendingMessage, 'type' | 'from' | 'to' | 'ref' | 'value' | 'point'>

export function createMessaging(core: Core, nearby: Nearby): Messaging {
  const { stores, agents, activity, events, scopes, signals } = core
  return {
    agents,
    activity,
    events,
    scopes,
    nearby,
    types: [],
    typeIndex: new Map(),
    queue: new MessageQueue(stores, agents.roster, agents.clock),
    saved: stores.add('world', countersSchema, { single: true }).columns,
    receiver: undefined,
    signals,
  }
}

/** Sets the types that there are beside the signals. Messages that are on their way have to be queued again. */
export function declareMessages(messaging: Messaging, declaredTypes: readonly string[]): void {
  messaging.types = [...new Set([...SIGNALS, ...declaredTypes])]
  messaging.typeIndex = new Map(messaging.types.map((type, index) => [type, index]))
}

export function reportMessage(
  { events, agents, types }: Messaging,
  envelope: Envelope,
  status: MessageEvent['status'],
  row = UNHANDLED,
): void {
  if (!events.watched) return
  const { type, from, to, ref, value, point } = envelope
  const { tick } = agents.clock
  events.emit({
    type: 'message',
    tick,
    agent: to,
    status,
    message: types[type],
    from,
    ref,
    value,
    row,
    ...(point && { point }),
  })
}

/** Ends a message without delivering it. */
export function endMessage(messaging: Messaging, message: PendingMessage, status: 'dropped' | 'cancelled'): void {
  if (status === 'dropped') messaging.saved.droppedMessages[0]++
  reportMessage(messaging, message, status)
  messaging.queue.remove(message)
}
