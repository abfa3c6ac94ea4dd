import { NONE, type Ref } from './columns.js'

/** Messages that Prowl itself sends. Any machine may handle them without declaring them. */
export const SIGNALS = ['ARRIVED', 'STUCK', 'UNREACHABLE', 'HEARD', 'AREA_ENTERED', 'AREA_LEFT'] as const

export type Signal = (typeof SIGNALS)[number]

export interface Message<Type extends string = string> {
  readonly type: Type
  /** `NONE` when the host sent it. */
  readonly from: Ref
  readonly ref: Ref
  readonly value: number
}

/** The first letter to each agent, and the first that is tied to one of its states. */
export const mailSchema = { inbox: 'i32', scoped: 'i32' } as const

export const UNSCOPED = -1

/** A message on its way. Letters are pooled and linked by their index in the pool, where 0 is none. */
export class Letter {
  /** Sending order. */
  id = 0
  /** The tick it falls due, or the ticks left while it is frozen. */
  due = 0
  type = 0
  from = NONE
  to = NONE
  ref = NONE
  value = 0
  /** Depth of the sender's state to whose visit it is tied. */
  scope = UNSCOPED
  /** Height of the sender's stack entry that froze it; 0 if none did. */
  suspendedBy = 0
  /** Frozen because the recipient's machine is off. */
  held = false
  /** Place in the queue; -1 while frozen or free. */
  place = -1

  constructor(readonly index: number) {}
}

/** Where a letter's links are among its `Link.Count` in `Mailbox.links`. Each chain has the next letter, then the previous. */
export const enum Link {
  /** The letters to one agent. */
  Inbox = 0,
  /** The letters that are tied to one agent's states. */
  Scoped = 2,
  Count = 4,
}

export interface Mailbox {
  readonly types: readonly string[]
  readonly typeIndex: ReadonlyMap<string, number>
  pool: Letter[]
  links: Int32Array
  /** The first free letter; the rest follow through `Link.Inbox`. */
  free: number
  /** Letters in use, frozen ones included. */
  pending: number
  /** A binary heap of pool indices, by due tick and then by sending order. */
  queue: Int32Array
  queued: number
  delivering: boolean
}
