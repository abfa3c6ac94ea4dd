import type { Place } from './body.js'
import type { Ref } from './columns.js'
import type { Signal } from './messages.js'

interface AgentEvent {
  /** `ai.tick` when it happened. */
  readonly tick: number
  readonly agent: Ref
  /** True in a tick that this world has run before, and runs again after going back. */
  readonly replayed: boolean
}

/** One option of a `choose` row, as it stood at the moment of choice. */
export interface OptionScore {
  /** Empty for a `pop`. */
  readonly to: string
  /** The score's name, and what it returned. */
  readonly score: string
  readonly value: number
  /** Seconds until it could be chosen again. */
  readonly cooldownLeft: number
}

/** A tree reports its actions in the same way, under its own name: one from `''` as it enters, and one to `''` as it exits. */
export interface TransitionEvent extends AgentEvent {
  readonly type: 'transition'
  readonly machine: string
  /** Empty on entering the initial state. */
  readonly from: string
  readonly to: string
  /** Such as `when seesCat`, `after 2 s`, `on DIE`, `start` or `forced`. */
  readonly reason: string
  /** The row's number in the machine's table; -1 when no row was involved. */
  readonly row: number
  /** Every option, if a `choose` row decided. */
  readonly scores?: readonly OptionScore[]
}

/** `agent` is the recipient. */
export interface MessageEvent extends AgentEvent {
  readonly type: 'message'
  readonly status: 'sent' | 'delivered' | 'unhandled' | 'dropped' | 'cancelled'
  readonly message: string
  readonly from: Ref
  readonly ref: Ref
  readonly value: number
  readonly point?: Readonly<Place>
  /** The row that handled it; -1 if none did. */
  readonly row: number
}

export interface SignalEvent extends AgentEvent {
  readonly type: 'signal'
  readonly signal: Signal
  readonly ref: Ref
  readonly value: number
  /** Where the sound was, for HEARD. */
  readonly point?: Readonly<Place>
  /** Who gave the order that it answers, if it answers one. A machine's global state counts as the host. */
  readonly owner?: 'host' | 'state' | 'tree'
  /** The id of the obstacle to break, for BLOCKED. */
  readonly obstacle?: string | number
  /** The id of the link, for LINK_ENTERED and LINK_LEFT. */
  readonly link?: string
}

/** The agent's entity was removed, or it was detached. */
export interface RemovedEvent extends AgentEvent {
  readonly type: 'removed'
  readonly entity: number
}

export type AiEvent = TransitionEvent | MessageEvent | SignalEvent | RemovedEvent
