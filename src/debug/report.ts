import type { Ai } from '../../components/ai.js'
import type { Ref } from '../../components/columns.js'
import type { TransitionEvent } from '../../components/events.js'
import { checkKeys, checkPositive } from '../../systems/checks.js'
import { entityAt, findEntity } from '../../systems/core/index.js'
import { simulationOf } from '../simulation/face.js'
import { checkTrees } from '../trees/index.js'
import { machinesOf } from './machines.js'
import { nameOfSource } from './tables.js'

/** An agent that kept going back and forth between two states, faster than `flipRate`. */
export interface Flipper {
  /** The agent that flipped. */
  readonly agent: Ref
  /** The name of the machine that this was found in. */
  readonly machine: string
  /** The names of the two states that it went between. */
  readonly states: readonly [string, string]
  /** When it was first noticed, in seconds. */
  readonly time: number
}

/** A row that entered the state that its agent was in already, on two ticks running. */
export interface Reentry {
  /** The name of the machine that this was found in. */
  readonly machine: string
  /** The name of the state that was entered again. */
  readonly state: string
  /** What made the row fire, such as `when seesCat`. */
  readonly reason: string
  /** How often that has happened, to any agent. */
  readonly count: number
}

/** How a run's machines have been used: where agents spent their time, and what looks like a mistake. */
export interface Report {
  /** Agent-seconds for each `machine.State`. A parent's include its children's. */
  readonly secondsIn: Record<string, number>
  /** The rows that no agent has taken since the report was started. */
  readonly neverFired: {
    /** The name of the machine that has the row. */
    machine: string
    /** The state that has the row. */
    from: string
    /** What the row waits for, such as `after 2 s`. */
    reason: string
    /** Where the row leads. */
    to: string
  }[]
  /** The first thousand. */
  readonly flippers: Flipper[]
  /** The rows that entered their own state again on two ticks running. */
  readonly reentries: Reentry[]
  /** What `checkTrees` finds in the world's trees. */
  readonly warnings: string[]
}

/** What a report counts as flipping between two states. */
export interface ReportOptions {
  /**
   * An agent flips if it goes between the same two states more often than this a second, for `flipSeconds`. Default 2.
   */
  flipRate?: number
  /** For how many seconds an agent has to keep up `flipRate`. Default 2. */
  flipSeconds?: number
}

const MAX_FLIPPERS = 1000

/** Watches a run from now on. It never changes the run. */
export function startReport(
  ai: Ai,
  options: ReportOptions = {},
): {
  /** Returns the report of the run so far. */
  read(): Report
  /** Stops watching. What has been gathered can still be read. */
  stop(): void
} {
  const { events } = simulationOf(ai)
  const fsm = machinesOf(simulationOf(ai))
  checkKeys('The report options', options, ['flipRate', 'flipSeconds'])
  const window = checkPositive('flipSeconds', options.flipSeconds ?? 2)
  const allowed = Math.floor(checkPositive('flipRate', options.flipRate ?? 2) * window)
  let labels = fsm.states.map((state) => state?.label)
  let ticksIn = new Float64Array(labels.length)
  const noRows = (): Map<string, Set<number>> =>
    new Map(fsm.machines.map((machine) => [machine.definition.name, new Set()]))
  let fired = noRows()
  const streaks = new Map<Ref, { last: TransitionEvent; ticks: number[] }>()
  const flippers = new Map<Ref, Flipper>()
  const reentries = new Map<string, Reentry>()

  function noteReentry({ machine, row, from, to, reason, tick, agent }: TransitionEvent, last: TransitionEvent): void {
    const every = fsm.FSMState.decideEvery[findEntity(fsm.roster, agent)]
    if (from !== to || row < 0 || last.row !== row || tick - last.tick !== every) return
    // A row that says `reenter: true` means it, and one that handles a message fires only when it is told to.
    const { reenter, message } =
      fsm.machines.find(({ definition }) => definition.name === machine)?.table.rows[row] ?? {}
    if (reenter || message !== undefined) return
    const key = `${row} ${machine}`
    reentries.set(key, { machine, state: to, reason, count: (reentries.get(key)?.count ?? 0) + 1 })
  }

  function noteTransition(event: TransitionEvent): void {
    fired.get(event.machine)?.add(event.row)
    const streak = streaks.get(event.agent)
    if (streak) noteReentry(event, streak.last)
    const back = streak?.last.from === event.to && streak.last.to === event.from && event.from !== event.to
    const ticks = [...(back ? streak.ticks.slice(-allowed) : []), event.tick]
    if (findEntity(fsm.roster, event.agent) !== 0) streaks.set(event.agent, { last: event, ticks })
    if (
      ticks.length <= allowed ||
      event.tick - ticks[0] >= window * fsm.clock.tickRate ||
      flippers.has(event.agent) ||
      flippers.size >= MAX_FLIPPERS
    )
      return
    flippers.set(event.agent, {
      agent: event.agent,
      machine: event.machine,
      states: [event.from, event.to],
      time: event.tick / fsm.clock.tickRate,
    })
  }

  const stop = events.watch({
    event(event) {
      if (event.type === 'transition' && fired.has(event.machine)) noteTransition(event)
      else if (event.type === 'removed') streaks.delete(event.agent)
      else if (event.type === 'message' && event.row >= 0)
        fired
          .get(fsm.states[fsm.FSMState.state[findEntity(fsm.roster, event.agent)]]?.machine.definition.name)
          ?.add(event.row)
    },
    tickEnded() {
      for (let index = 0; index < fsm.roster.length; index++)
        ticksIn[fsm.FSMState.state[entityAt(fsm.roster, index)] ?? 0]++
    },
    restored: () => streaks.clear(),
    // Time is kept by the states' names. Rows have none, so they count as not having fired yet.
    redefined() {
      ticksIn = Float64Array.from(fsm.states, (state) => ticksIn[labels.indexOf(state?.label)] ?? 0)
      labels = fsm.states.map((state) => state?.label)
      fired = noRows()
      streaks.clear()
    },
  })

  const read = (): Report => ({
    secondsIn: Object.fromEntries(
      fsm.states.slice(1).map(({ label, state, machine }) => {
        const inside = machine.table.states.filter((other) => other.path.includes(state))
        return [
          label,
          inside.reduce((sum, other) => sum + ticksIn[machine.firstState + other.index], 0) / fsm.clock.tickRate,
        ]
      }),
    ),
    neverFired: fsm.machines.flatMap(({ definition: { name }, table }) =>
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
    reentries: [...reentries.values()],
    warnings: checkTrees(simulationOf(ai).definitions.extensions).map(
      ({ tree, description }) => `${tree}: ${description}`,
    ),
  })
  return { read, stop }
}

/** How often each `machine.State` has been entered or resumed. States that never were are left out. */
export function countEntries(ai: Ai): Record<string, number> {
  return Object.fromEntries(
    machinesOf(simulationOf(ai))
      .states.slice(1)
      .filter((state) => state.entries > 0)
      .map((state) => [state.label, state.entries]),
  )
}
