import { NONE, type Ref } from '../../components/columns.js'
import type { AiEvent, Watcher } from '../../components/events.js'
import { keepFailure } from '../../systems/agent/hooks.js'
import {
  broadcastMessage,
  type BroadcastOptions,
  cancelMessages,
  sendMessage,
  type SendOptions,
} from '../../systems/agent/post.js'
import { queueSound, type Sound } from '../../systems/agent/stimuli.js'
import { checkType } from '../../systems/checks.js'
import { type Ai, runtimeOf } from '../../systems/runtime.js'

/** Sends a message from the host. */
export function send(ai: Ai, to: Ref, type: string, options?: Omit<SendOptions, 'scope'>): void {
  sendMessage(runtimeOf(ai), NONE, to, type, options)
}

/** Sends from the host to every agent that matches. Returns how many that is. */
export function broadcast(ai: Ai, type: string, options?: Omit<BroadcastOptions, 'scope'>): number {
  return broadcastMessage(runtimeOf(ai), NONE, type, options)
}

/** Cancels the host's messages of a type to a recipient. Returns how many there were. */
export function cancel(ai: Ai, to: Ref, type: string): number {
  return cancelMessages(runtimeOf(ai), NONE, to, type)
}

/** Agents hear it in the next perception pass. */
export function makeSound(ai: Ai, sound: Sound): void {
  queueSound(runtimeOf(ai), sound)
}

/** Returns the function that takes the watcher off again. */
export function watch(ai: Ai, watcher: Watcher): () => void {
  const runtime = runtimeOf(ai)
  runtime.watchers = [...runtime.watchers, watcher]
  return () => {
    runtime.watchers = runtime.watchers.filter((other) => other !== watcher)
  }
}

/**
 * Calls a listener with everything that happened in a tick, in order, once that tick has ended.
 * Returns the function that stops it. With no listener, no event is ever made.
 */
export function onEvent(ai: Ai, listener: (event: AiEvent) => void): () => void {
  checkType('The listener', listener, 'function')
  const waiting: AiEvent[] = []
  return watch(ai, {
    event: (event) => void waiting.push(event),
    tickEnded() {
      for (const event of waiting.splice(0)) {
        try {
          listener(event)
        } catch (cause) {
          keepFailure(runtimeOf(ai), `The listener for a ${event.type} event`, cause)
        }
      }
    },
  })
}
