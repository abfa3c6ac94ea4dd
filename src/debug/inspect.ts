import type { Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { ticksInState } from '../../systems/agent/control.js'
import { pendingLetters } from '../../systems/agent/letters.js'
import type { Machine } from '../../systems/agent/machine.js'
import { memoriesOf, type Memory } from '../../systems/agent/memory.js'
import { findEntity, requireEntity } from '../../systems/agent/roster.js'
import { readStack } from '../../systems/agent/state-stack.js'
import { type Ai, type Runtime, runtimeOf } from '../../systems/runtime.js'
import { watch } from '../core/communication.js'
import { type Data, dataOf } from './data.js'

export interface Inspection {
  readonly machine: Machine | undefined
  readonly state: string
  /** Suspended states, the oldest first. */
  readonly stack: string[]
  readonly data: Data
  /** The timed rows of its current states. */
  readonly timers: { state: string; reason: string; secondsLeft: number }[]
  /** On their way to or from it. A frozen one's time is not running. */
  readonly messages: { type: string; from: Ref; to: Ref; secondsLeft: number; frozen: boolean }[]
  readonly memories: Memory[]
  /** Those that are on, in order of priority. */
  readonly behaviors: string[]
}

function timersOf(runtime: Runtime, entity: number): Inspection['timers'] {
  if (!(runtime.Body.flags[entity] & Flag.Started)) return []
  return runtime.states[runtime.FSMState.state[entity]].state.path.flatMap(({ name, depth, rows }) =>
    rows.flatMap(({ timer, reason }) => {
      const left = timer && runtime.depths[depth][timer][entity] - 1 - ticksInState(runtime, entity, depth)
      return left === undefined ? [] : { state: name, reason, secondsLeft: Math.max(0, left) / runtime.tickRate }
    }),
  )
}

/** Everything that is going on in one agent, as plain data. */
export function inspect(ai: Ai, ref: Ref): Inspection {
  const runtime = runtimeOf(ai)
  const entity = requireEntity(runtime, ref)
  const thinks = runtime.Body.flags[entity] & Flag.Thinks ? runtime.states[runtime.FSMState.state[entity]] : undefined
  const letters = pendingLetters(runtime.mailbox).filter(({ from, to }) => from === ref || to === ref)
  return {
    machine: thinks?.machine.definition,
    state: thinks?.state.name ?? '',
    stack: readStack(runtime, entity).map((entry) => entry.state.name),
    data: dataOf(runtime, entity),
    timers: timersOf(runtime, entity),
    messages: letters.map(({ type, from, to, due, place }) => ({
      type: runtime.mailbox.types[type],
      from,
      to,
      secondsLeft: (place < 0 ? due : due - runtime.tick) / runtime.tickRate,
      frozen: place < 0,
    })),
    memories: memoriesOf(runtime, entity),
    behaviors: runtime.behaviors
      .filter(({ bit }) => runtime.Steering.active[entity] & bit)
      .map(({ definition }) => definition.name),
  }
}

export interface Force {
  readonly behavior: string
  readonly x: number
  readonly y: number
}

/** Records what each behaviour adds to one agent's force, from the next tick on. A world follows one agent at a time. */
export function watchForces(ai: Ai, ref: Ref): { read(): readonly Force[]; stop(): void } {
  const runtime = runtimeOf(ai)
  const { scratch } = runtime
  let latest: Force[] = []
  let gathering: Force[] = []
  const record = (behavior: string, x: number, y: number): void => void gathering.push({ behavior, x, y })
  const aim = (): void => {
    latest = gathering
    gathering = []
    if (scratch.record === record) scratch.inspected = findEntity(runtime, ref)
  }
  scratch.record = record
  aim()
  const unwatch = watch(ai, { event: () => {}, tickEnded: aim, restored: aim })
  return {
    read: () => latest,
    stop() {
      unwatch()
      if (scratch.record === record) scratch.inspected = 0
    },
  }
}
