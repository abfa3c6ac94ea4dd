import type { Ai } from '../../components/ai.js'
import { checkInteger, checkKeys, checkOptional, fail } from '../../systems/checks.js'
import { carryOut } from '../api/restore.js'
import { encodeMoment } from '../api/snapshot.js'
import type { RestoreOptions } from '../index.js'
import { SAVERS } from '../parts/savers.js'
import { simulationOf } from '../simulation/face.js'
import type { Simulation } from '../simulation/simulation.js'
import { hashSections, packMoment } from '../snapshots/collect.js'
import type { Moment } from '../snapshots/moment.js'
import { Arena, takeMoment } from '../snapshots/moment.js'
import { planReturn } from '../snapshots/plan.js'

/** How far back a history reaches, and how the host's own state goes back with it. */
export interface HistoryOptions<State = unknown> extends Pick<RestoreOptions, 'entityFor' | 'onRemoved'> {
  /** How many ticks it can go back. It holds the results of the latest `ticks + 1` calls of `keep`. */
  ticks: number
  /** Returns a copy of the host's own state, for `keep`. */
  save?: () => State
  /** Takes such a copy back, once Prowl's state has been. It may keep the copy, and go on changing it. */
  load?: (saved: State) => void
}

/** The last few ticks of one world. */
export interface History {
  /** Holds the world as it is, under `ai.tick`, in place of whatever was held under that. */
  keep(): void
  /** Puts the world back as it was at a tick that is held, and lets go of the later ones. No hook runs. */
  rewind(tick: number): void
  /** What `stateHash` would have given at a tick that is held. */
  checksum(tick: number): string
  /** What `snapshot` would have given. */
  snapshot(tick: number): Uint8Array
  /** The ticks that are held, oldest first. */
  readonly ticks: number[]
  /** Lets go of every tick and of the world. */
  destroy(): void
}

interface Entry<State> {
  readonly moment: Moment
  readonly arena: Arena
  saved: State | undefined
}

const MOST_TICKS = 1_000_000

class WorldHistory<State> implements History {
  private entries: Entry<State>[] = []
  private readonly spare: Arena[] = []
  private isRewinding = false
  private unwatch: (() => void) | undefined

  constructor(
    private readonly ai: Ai,
    private readonly options: HistoryOptions<State>,
  ) {
    this.unwatch = simulationOf(ai).events.watch({
      restored: () => void (this.isRewinding || this.dropFrom(0)),
      redefined: () => this.dropFrom(0),
      destroyed: () => this.destroy(),
    })
  }

  get ticks(): number[] {
    return this.entries.map(({ moment }) => moment.tick)
  }

  keep(): void {
    const simulation = this.begin('keep')
    const saved = this.options.save?.()
    const { entries } = this
    if (entries.at(-1)?.moment.tick === this.ai.tick) this.dropFrom(entries.length - 1)
    const arena = (entries.length > this.options.ticks ? entries.shift()?.arena : this.spare.pop()) ?? new Arena()
    arena.reset()
    entries.push({ moment: takeMoment(simulation, SAVERS, arena), arena, saved })
  }

  rewind(tick: number): void {
    const simulation = this.begin('rewind')
    const entry = this.find(tick)
    const { timeline } = simulation.agents.roster
    const { entityFor, onRemoved, save, load } = this.options
    this.isRewinding = true
    try {
      carryOut(simulation, planReturn(entry.moment), { entityFor, onRemoved })
    } finally {
      this.isRewinding = false
      // What a user's callback throws late leaves the world rewound all the same.
      if (simulation.agents.roster.timeline !== timeline) {
        this.dropFrom(this.entries.indexOf(entry) + 1)
        load?.(entry.saved as State)
        // The host may now be changing that very copy, so a second rewind to this tick needs another.
        entry.saved = save?.()
      }
    }
  }

  checksum(tick: number): string {
    return hashSections(packMoment(this.find(tick).moment))
  }

  snapshot(tick: number): Uint8Array {
    return encodeMoment(simulationOf(this.ai), this.find(tick).moment)
  }

  destroy(): void {
    this.unwatch?.()
    this.unwatch = undefined
    this.entries.length = this.spare.length = 0
  }

  private begin(action: string): Simulation {
    const simulation = simulationOf(this.ai)
    if (!this.unwatch) fail('This history was destroyed. Make another with createHistory.')
    simulation.activity.checkIdle(action)
    simulation.host.checkIntact()
    return simulation
  }

  private find(tick: number): Entry<State> {
    checkInteger('The tick', tick, -Infinity)
    const { entries } = this
    return (
      entries.find(({ moment }) => moment.tick === tick) ??
      fail(
        entries.length === 0
          ? `Tick ${tick} is not held, nor is any other. Call keep in each tick. A restore or a redefine empties a history.`
          : `Tick ${tick} is not held. The history has ${entries.length} of those from ${entries[0].moment.tick} to ${this.ticks.pop()}. Call keep in each tick, or give createHistory more ticks.`,
      )
    )
  }

  private dropFrom(index: number): void {
    for (const { arena } of this.entries.splice(index)) this.spare.push(arena)
  }
}

/** Keeps a world's last few ticks, in memory that it uses again, for going back at little more than the cost of a tick. */
export function createHistory<State = undefined>(ai: Ai, options: HistoryOptions<State>): History {
  checkKeys('The options of createHistory', options, ['ticks', 'save', 'load', 'entityFor', 'onRemoved'])
  checkInteger('ticks', options.ticks, 1, MOST_TICKS)
  for (const name of ['save', 'load', 'entityFor', 'onRemoved'] as const) checkOptional(name, options[name], 'function')
  if (!options.save !== !options.load) fail('createHistory needs both save and load, or neither.')
  return new WorldHistory(ai, { ...options })
}
