import type { Place } from './body.js'
import type { Ref } from './columns.js'

/** Messages that Prowl itself sends. Any machine may handle them without declaring them. */
export const SIGNALS = [
  'ARRIVED',
  'STUCK',
  'UNREACHABLE',
  'HEARD',
  'AREA_ENTERED',
  'AREA_LEFT',
  'BLOCKED',
  'LINK_ENTERED',
  'LINK_LEFT',
] as const

/** The type of a message that Prowl itself sends. Any machine may handle one without declaring it. */
export type Signal = (typeof SIGNALS)[number]

/** The signals that answer an order. They go to whoever gave it, and to nobody else. */
export type OrderSignal = 'ARRIVED' | 'STUCK' | 'UNREACHABLE' | 'BLOCKED'

/** What a row under `on` is given as it handles a message or a signal. */
export interface Message<Type extends string = string> {
  /** The type that it was sent with, or the name of the signal. */
  readonly type: Type
  /** `NONE` when the host sent it. */
  readonly from: Ref
  /** The Ref that the message carries, or `NONE`. */
  readonly ref: Ref
  /** The number that it carries, or 0. For HEARD it is the strength of the sound. */
  readonly value: number
  /** Undefined unless it was sent with one. */
  readonly point?: Readonly<Place>
}
