import type { Ai } from '../../components/ai.js'
import { NONE, type Ref } from '../../components/columns.js'
import type { AiEvent } from '../../components/events.js'
import { checkType } from '../../systems/checks.js'
import { findEntity } from '../../systems/core/index.js'
import {
  broadcastMessage,
  type BroadcastOptions,
  cancelMessages,
  sendMessage,
  type SendOptions,
} from '../../systems/messaging/index.js'
import { queueSound, type Sound } from '../../systems/perception/index.js'
import { simulationOf } from '../simulation/face.js'

/** Sends a message from the host. */
export function send(ai: Ai, to: Ref, type: string, options?: Omit<SendOptions, 'scope'>): void {
  sendMessage(simulationOf(ai).messaging, NONE, to, type, options)
}

/** Sends from the host to every agent that matches. Returns how many that is. */
export function broadcast(ai: Ai, type: string, options?: Omit<BroadcastOptions, 'scope'>): number {
  return broadcastMessage(simulationOf(ai).messaging, NONE, type, options)
}

/** Cancels the host's messages of a type to a recipient. Returns how many there were. */
export function cancel(ai: Ai, to: Ref, type: string): number {
  return cancelMessages(simulationOf(ai).messaging, NONE, to, type)
}

/** Agents hear it in the next perception pass. */
export function makeSound(ai: Ai, sound: Sound): void {
  queueSound(simulationOf(ai).senses, sound)
}

/**
 * Calls a listener with everything that happened in a tick, in order, once that tick has ended.
 * Returns the function that stops it. With no listener, no event is ever made.
 */
export function onEvent(ai: Ai, listener: (event: AiEvent) => void): () => void {
  const { events, activity, agents } = simulationOf(ai)
  checkType('The listener', listener, 'function')
  let waiting: AiEvent[] = []
  /** Of those, how many have been handed over, and how many belong to ticks that have ended. */
  let handed = 0
  let due = 0
  let handing = false

  function handOver(): void {
    due = waiting.length
    // The listener has called `step`. The loop below it on the stack goes on to this tick's events, in order.
    if (handing || due === 0) return
    handing = true
    while (handed < due) {
      const event = waiting[handed++]
      try {
        listener(event)
      } catch (cause) {
        activity.keepFault(`The listener for a ${event.type} event`, cause)
      }
    }
    keepOnly(waiting.slice(handed))
    handing = false
  }

  function keepOnly(kept: AiEvent[]): void {
    waiting = kept
    handed = due = 0
  }

  /** Of all that has not been handed over, only the end of an agent that the restored world knew of is still true. */
  const survivesRestore = (event: AiEvent): boolean =>
    event.type === 'removed' &&
    event.agent <= agents.roster.saved.lastRef[0] &&
    findEntity(agents.roster, event.agent) === 0

  const unwatch = events.watch({
    event: (event) => void waiting.push(event),
    tickEnded: handOver,
    restored: () => keepOnly(waiting.slice(handed).filter(survivesRestore)),
    destroyed: () => keepOnly([]),
  })
  return () => {
    unwatch()
    keepOnly([])
  }
}
