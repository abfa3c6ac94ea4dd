import type { Place } from '../../components/body.js'
import { LARGEST_COORDINATE, type Point } from '../../components/body.js'
import { NONE, type Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import {
  checkKeys,
  checkKinds,
  checkNumber,
  checkOneOf,
  checkOptional,
  checkPlace,
  checkRef,
  fail,
  NO_OPTIONS,
} from '../checks.js'
import { copyPlace, findEntity, LONGEST_DELAY_TICKS, NO_SCOPE, QueuedSignal, type Scope } from '../core/index.js'
import { endMessage, type Messaging, reportMessage } from './messaging.js'
import { Chain } from './queue.js'

/** When a message arrives, what it carries, and what cancels it. */
export interface SendOptions {
  /** Seconds until it arrives, rounded once to whole ticks. Default 0. */
  delay?: number
  /** A Ref to carry. Default `NONE`. */
  ref?: Ref
  /** A number to carry. Default 0. */
  value?: number
  /** A place to carry. It is copied. */
  point?: Place
  /** Send nothing if this type from this sender to this recipient is already on its way. */
  once?: boolean
  /** Cancel it when the sender leaves its current state, or the tree's node that sends it ends. */
  scope?: 'state'
}

/** The options of a message, and which agents get it. */
export interface BroadcastOptions extends SendOptions {
  /** Only agents of these kinds, as bits. Default: all. */
  kind?: number
  /**
   * Only agents whose centres are within this many world units of `around`. Default: any distance. It reaches every
   * floor.
   */
  radius?: number
  /** The point that `radius` is measured from. Default: the sender's position. */
  around?: Point
}

const SEND_KEYS = ['delay', 'ref', 'value', 'point', 'once', 'scope']
const BROADCAST_KEYS = [...SEND_KEYS, 'kind', 'radius', 'around']
const SCOPES = ['state']

function typeIndexOf({ typeIndex, types }: Messaging, type: string): number {
  return typeIndex.get(type) ?? types.indexOf(checkOneOf('The message type', type, types))
}

function isOnItsWay({ queue }: Messaging, from: Ref, to: Ref, type: number): boolean {
  for (let index = queue.firstOnRoute(from, to); index !== 0; index = queue.next(Chain.Route, index)) {
    const message = queue.pool[index]
    if (message.type === type && message.from === from && message.to === to && message.suspendedBy === 0) return true
  }
  return false
}

/** Checks the options, and returns the scope that the message is tied to. */
function checkSend({ agents, scopes }: Messaging, from: Ref, options: SendOptions, keys: readonly string[]): Scope {
  checkKeys('The message options', options, keys)
  const { delay = 0, value = 0 } = options
  // Good numbers are passed here, because V8 would box a fraction to hand it to a check.
  if (!(typeof delay === 'number' && delay >= 0 && delay <= LARGEST_COORDINATE)) checkNumber('delay', delay, 0)
  if (!Number.isFinite(value)) checkNumber('value', value)
  if (options.ref !== undefined) checkRef('ref', options.ref)
  if (options.point !== undefined) checkPlace('point', options.point, agents.floors.is3d)
  checkOptional('once', options.once, 'boolean')
  if (options.scope === undefined) return NO_SCOPE
  checkOneOf('scope', options.scope, SCOPES)
  const sender = findEntity(agents.roster, from)
  const acting = sender === 0 ? NO_SCOPE : scopes.actingOn(sender)
  const scope = acting === NO_SCOPE ? scopes.innermostOpen(sender) : acting
  if (scope === NO_SCOPE) fail("scope: 'state' needs a sender with a machine. Send it through that agent's handle.")
  return scope
}

function post(
  messaging: Messaging,
  from: Ref,
  to: Ref,
  type: number,
  options: SendOptions,
  scope: Scope,
  isAnswer = false,
): void {
  const { queue, saved } = messaging
  const { roster, clock, Body } = messaging.agents
  const recipient = findEntity(roster, to)
  const { ref = NONE } = options
  const point = options.point && copyPlace(messaging.agents.floors, options.point)
  if (recipient === 0) {
    saved.droppedMessages[0]++
    if (messaging.events.watched)
      reportMessage(messaging, { type, from, to, ref, value: options.value ?? 0, point }, 'dropped')
    return
  }
  const once = options.once || (messaging.scopes.reopening && scope !== NO_SCOPE && !isAnswer)
  if (once && isOnItsWay(messaging, from, to, type)) return
  const message = queue.take()
  // This repeats `toTicks`, because V8 would box the delay for a call that it did not inline.
  const delay = Math.min(Math.round((options.delay ?? 0) * clock.tickRate), LONGEST_DELAY_TICKS) | 0
  const ticks = Math.max(delay, queue.delivering ? 1 : 0)
  message.id = ++saved.lastMessageId[0]
  message.type = type
  message.from = from
  message.to = to
  message.ref = ref
  message.value = options.value ?? 0
  message.point = point
  message.scope = scope
  message.isAnswer = isAnswer
  message.suspendedBy = 0
  message.held = (Body.flags[recipient] & Flag.Paused) !== 0
  message.due = message.held ? ticks : clock.tick + ticks
  queue.add(message)
  reportMessage(messaging, message, 'sent')
}

export function sendMessage(
  messaging: Messaging,
  from: Ref,
  to: Ref,
  type: string,
  options: SendOptions = NO_OPTIONS,
): void {
  const { fault } = messaging.activity
  checkRef('The recipient', to)
  post(messaging, from, to, typeIndexOf(messaging, type), options, checkSend(messaging, from, options, SEND_KEYS))
  messaging.activity.throwFault(fault)
}

export function broadcastMessage(
  messaging: Messaging,
  from: Ref,
  type: string,
  options: BroadcastOptions = NO_OPTIONS,
): number {
  const { fault } = messaging.activity
  const { roster, Position } = messaging.agents
  const typeIndex = typeIndexOf(messaging, type)
  const scope = checkSend(messaging, from, options, BROADCAST_KEYS)
  const sender = findEntity(roster, from)
  const radius = options.radius === undefined ? Infinity : checkNumber('radius', options.radius, 0)
  const around =
    options.around ??
    (sender !== 0 || radius === Infinity ? { x: Position.x[sender] || 0, y: Position.y[sender] || 0 } : undefined)
  const kinds = checkKinds('kind', options.kind ?? -1)
  const recipients = messaging.nearby.findWithin(
    checkPlace('around', around, messaging.agents.floors.is3d),
    radius,
    kinds,
    sender,
  )
  for (const recipient of recipients) post(messaging, from, recipient, typeIndex, options, scope)
  messaging.activity.throwFault(fault)
  return recipients.length
}

export function cancelMessages(messaging: Messaging, from: Ref, to: Ref, type: string): number {
  const { queue, activity } = messaging
  const { fault } = activity
  const typeIndex = typeIndexOf(messaging, type)
  let cancelled = 0
  for (let index = queue.firstOnRoute(from, checkRef('The recipient', to)); index !== 0;) {
    const message = queue.pool[index]
    index = queue.next(Chain.Route, index)
    if (message.type !== typeIndex || message.from !== from || message.to !== to) continue
    endMessage(messaging, message, 'cancelled')
    cancelled++
  }
  activity.throwFault(fault)
  return cancelled
}

/**
 * Sends a signal to the agent's machine, if that could act on it. The answer to an order ends with the scope that gave
 * the order, so a later scope never gets it.
 */
export function postSignal(messaging: Messaging, queued: QueuedSignal): void {
  const { entity, agent, signal, owner } = queued
  if (messaging.receiver?.handles(entity, signal))
    post(messaging, agent, agent, typeIndexOf(messaging, signal), queued, owner ?? NO_SCOPE, owner !== undefined)
}
