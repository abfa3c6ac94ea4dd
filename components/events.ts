import type { Place } from './body.js'
import type { Ref } from './columns.js'
import type { Signal } from './messages.js'

interface AgentEvent {
  /** `ai.tick` when it happened. */
  readonly tick: number
  /** The agent that it happened to. */
  readonly agent: Ref
  /** True in a tick that this world has run before, and runs again after going back. */
  readonly replayed: boolean
}

/** One option of a `choose` row, as it stood at the moment of choice. */
export interface OptionScore {
  /** Empty for a `pop`. */
  readonly to: string
  /** The name of the score. */
  readonly score: string
  /** What the score returned. The highest above 0 wins. */
  readonly value: number
  /** Seconds until it could be chosen again. */
  readonly cooldownLeft: number
}

/** A tree reports its actions in the same way, under its own name: one from `''` as it enters, and one to `''` as it exits. */
export interface TransitionEvent extends AgentEvent {
  /** Marks the event as a change of state. */
  readonly type: 'transition'
  /** The name of the machine or the tree. */
  readonly machine: string
  /** Empty on entering the initial state. */
  readonly from: string
  /** The dotted name of the state that was entered. */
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
  /** Marks the event as a step in a message's life. */
  readonly type: 'message'
  /** What has just become of the message. It is `'dropped'` if its recipient has been removed. */
  readonly status: 'sent' | 'delivered' | 'unhandled' | 'dropped' | 'cancelled'
  /** The type that the message was sent with. */
  readonly message: string
  /** The sender, or `NONE` if the host sent it. */
  readonly from: Ref
  /** The Ref that the message carries, or `NONE`. */
  readonly ref: Ref
  /** The number that the message carries, or 0. */
  readonly value: number
  /** The place that the message carries, if it was sent with one. */
  readonly point?: Readonly<Place>
  /** The row that handled it; -1 if none did. */
  readonly row: number
}

/** Prowl has told an agent something, such as that it has arrived or has heard a sound. */
export interface SignalEvent extends AgentEvent {
  /** Marks the event as one of Prowl's own signals. */
  readonly type: 'signal'
  /** What the agent was told, such as `'ARRIVED'`. */
  readonly signal: Signal
  /** Who made the sound, for HEARD. It is `NONE` where no other agent is involved. */
  readonly ref: Ref
  /**
   * The signal's number, such as the strength of the sound for HEARD, or the trigger's place in the level's list for
   * AREA_ENTERED and AREA_LEFT.
   */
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
  /** Marks the event as the end of an agent. */
  readonly type: 'removed'
  /** The entity id that the agent had, which bitECS may give out again. */
  readonly entity: number
}

/** Anything that a listener is told of. Its `type` says which kind it is. */
export type AiEvent = TransitionEvent | MessageEvent | SignalEvent | RemovedEvent
