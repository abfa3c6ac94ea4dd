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

export type Signal = (typeof SIGNALS)[number]

/** The signals that answer an order. They go to whoever gave it, and to nobody else. */
export type OrderSignal = 'ARRIVED' | 'STUCK' | 'UNREACHABLE' | 'BLOCKED'

export interface Message<Type extends string = string> {
  readonly type: Type
  /** `NONE` when the host sent it. */
  readonly from: Ref
  readonly ref: Ref
  readonly value: number
  /** Undefined unless it was sent with one. */
  readonly point?: Readonly<Place>
}
