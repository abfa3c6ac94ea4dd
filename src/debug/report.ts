import type { Ref } from '../../components/columns.js'
import type { TransitionEvent } from '../../components/events.js'
import { entityAt, findEntity } from '../../systems/agent/roster.js'
import { checkKeys, checkPositive } from '../../systems/checks.js'
import { type Ai, runtimeOf } from '../../systems/runtime.js'
import { watch } from '../core/communication.js'
import { nameOfSource } from './tables.js'

export interface Flipper {
  readonly agent: Ref
  readonly machine: string
  readonly states: readonly [string, string]
  /** When it was first noticed, in seconds. */
  readonly time: number
}

export interface Report {
  /** Agent-seconds for each `machine.State`. A parent's include its children's. */
  readonly secondsIn: Record<string, number>
  readonly neverFired: { machine: string; from: string; reason: string; to: string }[]
  /** The first thousand. */
  readonly flippers: Flipper[]
}

export interface ReportOptions {
  /** An agent flips if it goes between the same two states more often than this a second, for `flipSeconds`. Defaults 2 and 2. */
  flipRate?: number
  flipSeconds?: number
}

const MAX_FLIPPERS = 1000

/** Watches a run from now on. It never changes the run. */
export function startReport(ai: Ai, options: ReportOptions = {}): { read(): Report; stop(): void } {
  const runtime = runtimeOf(ai)
  checkKeys('The report options', options, ['flipRate', 'flipSeconds'])
  const window = checkPositive('flipSeconds', options.flipSeconds ?? 2)
  const allowed = Math.floor(checkPositive('flipRate', options.flipRate ?? 2) * window)
  const ticksIn = new Float64Array(runtime.states.length)
  const fired = new Map(runtime.machines.map((machine) => [machine.definition.name, new Set<number>()]))
  const streaks = new Map<Ref, { last: TransitionEvent; ticks: number[] }>()
  const flippers = new Map<Ref, Flipper>()

  function noteTransition(event: TransitionEvent): void {
    fired.get(event.machine)?.add(event.row)
    const streak = streaks.get(event.agent)
    const back = streak?.last.from === event.to && streak.last.to === event.from && event.from !== event.to
    const ticks = [...(back ? streak.ticks.slice(-allowed) : []), event.tick]
    if (findEntity(runtime, event.agent) !== 0) streaks.set(event.agent, { last: event, ticks })
    if (
      ticks.length <= allowed ||
      event.tick - ticks[0] >= window * runtime.tickRate ||
      flippers.has(event.agent) ||
      flippers.size >= MAX_FLIPPERS
    )
      return
    flippers.set(event.agent, {
      agent: event.agent,
      machine: event.machine,
      states: [event.from, event.to],
      time: event.tick / runtime.tickRate,
    })
  }

  const stop = watch(ai, {
    event(event) {
      if (event.type === 'transition') noteTransition(event)
      else if (event.type === 'removed') streaks.delete(event.agent)
      else if (event.type === 'message' && event.row >= 0)
        fired
          .get(runtime.states[runtime.FSMState.state[findEntity(runtime, event.agent)]]?.machine.definition.name)
          ?.add(event.row)
    },
    tickEnded() {
      for (let index = 0; index < runtime.roster.length; index++)
        ticksIn[runtime.FSMState.state[entityAt(runtime, index)]]++
    },
    restored: () => streaks.clear(),
  })

  const read = (): Report => ({
    secondsIn: Object.fromEntries(
      runtime.states.slice(1).map(({ label, state, machine }) => {
        const inside = machine.table.states.filter((other) => other.path.includes(state))
        return [
          label,
          inside.reduce((sum, other) => sum + ticksIn[machine.firstState + other.index], 0) / runtime.tickRate,
        ]
      }),
    ),
    neverFired: runtime.machines.flatMap(({ definition: { name }, table }) =>
      table.rows
        .filter((row) => !fired.get(name)?.has(row.index))
        .map((row) => ({
          machine: name,
          from: nameOfSource(row),
          reason: row.reason,
          to: row.target?.name ?? `(${row.action})`,
        })),
    ),
    flippers: [...flippers.values()],
  })
  return { read, stop }
}

/** How often each `machine.State` has been entered or resumed. States that never were are left out. */
export function countEntries(ai: Ai): Record<string, number> {
  return Object.fromEntries(
    runtimeOf(ai)
      .states.slice(1)
      .filter((state) => state.entries > 0)
      .map((state) => [state.label, state.entries]),
  )
}
