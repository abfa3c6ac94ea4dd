import { type Point } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { NONE, type Ref } from '../../components/columns.js'
import type { AiEvent, MessageEvent } from '../../components/events.js'
import { type Letter, Link, type Signal, UNSCOPED } from '../../components/mailbox.js'
import { checkKeys, checkKinds, checkNumber, checkOneOf, checkOptional, checkPoint, checkRef, fail } from '../checks.js'
import { type Runtime, toTicks } from '../runtime.js'
import { findWithin } from '../spatial/nearby.js'
import { discardLetter, fileLetter, nextIn, takeLetter } from './letters.js'
import { findEntity } from './roster.js'

export interface SendOptions {
  /** Seconds, rounded once to whole ticks. Default 0. */
  delay?: number
  /** A Ref and a number to carry. */
  ref?: Ref
  value?: number
  /** Send nothing if this type from this sender to this recipient is already on its way. */
  once?: boolean
  /** Cancel it when the sender leaves its current state. */
  scope?: 'state'
}

export interface BroadcastOptions extends SendOptions {
  /** Only agents of these kinds. Default: all. */
  kind?: number
  /** Only agents whose centres are within this distance of `around`. Default: any distance. */
  radius?: number
  /** Default: the sender's position. */
  around?: Point
}

const SEND_KEYS = ['delay', 'ref', 'value', 'once', 'scope']
const BROADCAST_KEYS = [...SEND_KEYS, 'kind', 'radius', 'around']
const SCOPES = ['state']
export const NO_OPTIONS = {}

export function emit(runtime: Runtime, event: AiEvent): void {
  for (const watcher of runtime.watchers) watcher.event(event)
}

export function reportLetter(
  runtime: Runtime,
  letter: Pick<Letter, 'type' | 'from' | 'to' | 'ref' | 'value'>,
  status: MessageEvent['status'],
  row = -1,
): void {
  if (runtime.watchers.length === 0) return
  const { from, ref, value } = letter
  emit(runtime, {
    type: 'message',
    tick: runtime.tick,
    agent: letter.to,
    status,
    message: runtime.mailbox.types[letter.type],
    from,
    ref,
    value,
    row,
  })
}

export function endLetter(runtime: Runtime, letter: Letter, status: 'dropped' | 'cancelled'): void {
  if (status === 'dropped') runtime.clock.droppedMessages[0]++
  reportLetter(runtime, letter, status)
  discardLetter(runtime, letter)
}

function typeIndexOf(runtime: Runtime, type: string): number {
  const { typeIndex, types } = runtime.mailbox
  return typeIndex.get(type) ?? types.indexOf(checkOneOf('The message type', type, types))
}

function findLetter(runtime: Runtime, from: Ref, recipient: number, type: number): Letter | undefined {
  const { pool } = runtime.mailbox
  for (let index = runtime.mail.inbox[recipient]; index !== 0; index = nextIn(runtime.mailbox, Link.Inbox, index)) {
    if (pool[index].type === type && pool[index].from === from && pool[index].suspendedBy === 0) return pool[index]
  }
  return undefined
}

/** Checks the options and returns the depth of the state that the message is tied to. */
function checkSend(runtime: Runtime, from: Ref, options: SendOptions, keys: readonly string[]): number {
  checkKeys('The message options', options, keys)
  if (options.delay !== undefined) checkNumber('delay', options.delay, 0)
  if (options.value !== undefined) checkNumber('value', options.value, -Number.MAX_VALUE, Number.MAX_VALUE)
  if (options.ref !== undefined) checkRef('ref', options.ref)
  checkOptional('once', options.once, 'boolean')
  if (options.scope === undefined) return UNSCOPED
  checkOneOf('scope', options.scope, SCOPES)
  const sender = findEntity(runtime, from)
  if (!(runtime.Body.flags[sender] & Flag.Thinks))
    fail("scope: 'state' needs a sender with a machine. Send it through that agent's handle.")
  return sender === runtime.actor && runtime.actorDepth >= 0
    ? runtime.actorDepth
    : runtime.states[runtime.FSMState.state[sender]].state.depth
}

function post(runtime: Runtime, from: Ref, to: Ref, type: number, options: SendOptions, scope: number): void {
  const recipient = findEntity(runtime, to)
  const { ref = NONE } = options
  if (recipient === 0) {
    runtime.clock.droppedMessages[0]++
    if (runtime.watchers.length > 0)
      reportLetter(runtime, { type, from, to, ref, value: options.value ?? 0 }, 'dropped')
    return
  }
  if ((options.once || (runtime.reentering && scope !== UNSCOPED)) && findLetter(runtime, from, recipient, type)) return
  const letter = takeLetter(runtime.mailbox)
  const ticks = Math.max(toTicks(runtime, options.delay ?? 0), runtime.mailbox.delivering ? 1 : 0)
  letter.id = ++runtime.clock.lastMessageId[0]
  letter.type = type
  letter.from = from
  letter.to = to
  letter.ref = ref
  letter.value = options.value ?? 0
  letter.scope = scope
  letter.suspendedBy = 0
  letter.held = (runtime.Body.flags[recipient] & Flag.Paused) !== 0
  letter.due = letter.held ? ticks : runtime.tick + ticks
  fileLetter(runtime, letter)
  reportLetter(runtime, letter, 'sent')
}

export function sendMessage(
  runtime: Runtime,
  from: Ref,
  to: Ref,
  type: string,
  options: SendOptions = NO_OPTIONS,
): void {
  post(
    runtime,
    from,
    checkRef('The recipient', to),
    typeIndexOf(runtime, type),
    options,
    checkSend(runtime, from, options, SEND_KEYS),
  )
}

export function broadcastMessage(
  runtime: Runtime,
  from: Ref,
  type: string,
  options: BroadcastOptions = NO_OPTIONS,
): number {
  const typeIndex = typeIndexOf(runtime, type)
  const scope = checkSend(runtime, from, options, BROADCAST_KEYS)
  const sender = findEntity(runtime, from)
  const radius = options.radius === undefined ? Infinity : checkNumber('radius', options.radius, 0)
  const around =
    options.around ??
    (sender !== 0 || radius === Infinity
      ? { x: runtime.Position.x[sender] || 0, y: runtime.Position.y[sender] || 0 }
      : undefined)
  const recipients = findWithin(
    runtime,
    checkPoint('around', around),
    radius,
    checkKinds('kind', options.kind ?? -1),
    sender,
  )
  for (const recipient of recipients) post(runtime, from, recipient, typeIndex, options, scope)
  return recipients.length
}

export function cancelMessages(runtime: Runtime, from: Ref, to: Ref, type: string): number {
  const typeIndex = typeIndexOf(runtime, type)
  const { pool } = runtime.mailbox
  let cancelled = 0
  for (let index = runtime.mail.inbox[findEntity(runtime, checkRef('The recipient', to))]; index !== 0;) {
    const letter = pool[index]
    index = nextIn(runtime.mailbox, Link.Inbox, index)
    if (letter.type !== typeIndex || letter.from !== from) continue
    endLetter(runtime, letter, 'cancelled')
    cancelled++
  }
  return cancelled
}

/** Cancels what was tied to a state visit that is ending. */
export function endScope(runtime: Runtime, entity: number, depth: number): void {
  const { pool } = runtime.mailbox
  for (let index = runtime.mail.scoped[entity]; index !== 0;) {
    const letter = pool[index]
    index = nextIn(runtime.mailbox, Link.Scoped, index)
    if (letter.scope === depth && letter.suspendedBy === 0) endLetter(runtime, letter, 'cancelled')
  }
}

/**
 * Tells the host by an event, and the agent's machine by a message if it has a row for it.
 * The message is tied to the state that switched `behaviorBit` on, so a later state never gets it.
 */
export function raiseSignal(
  runtime: Runtime,
  entity: number,
  signal: Signal,
  behaviorBit = 0,
  ref = NONE,
  value = 0,
): void {
  const self = runtime.Body.ref[entity] as Ref
  if (runtime.watchers.length > 0)
    emit(runtime, { type: 'signal', tick: runtime.tick, agent: self, signal, ref, value })
  if (!(runtime.Body.flags[entity] & Flag.Thinks)) return
  if (!runtime.states[runtime.FSMState.state[entity]].machine.table.handled.has(signal)) return
  let scope = runtime.depths.length - 1
  while (scope >= 0 && !(runtime.depths[scope].owned[entity] & behaviorBit)) scope--
  post(runtime, self, self, typeIndexOf(runtime, signal), { ref, value }, scope)
}
