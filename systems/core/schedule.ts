import { SYSTEM_NAMES, type SystemName } from '../../components/ai.js'
import type { Core } from './core.js'
import type { Feature } from './feature.js'
import { compactRoster } from './roster.js'

/** Told with no name as a system or extension starts, and with its name as it finishes. */
export type Stopwatch = (name?: string) => void

interface Stage {
  system: Feature
  readonly followers: Feature[]
  /** Whether its followers have run in this tick, and whether that was without their system. */
  followed: 'no' | 'withSystem' | 'early'
}

export const LAST_STAGE = SYSTEM_NAMES.length - 1

/** Runs the features of a tick in order: each system, and then the extensions that follow it. */
export class Schedule {
  stopwatches: readonly Stopwatch[] = []
  readonly stages: readonly Stage[] = SYSTEM_NAMES.map((name) => ({
    system: { name },
    followers: [],
    followed: 'no',
  }))

  constructor(private readonly core: Core) {}

  /** Gives a feature its place, if it has anything to run. Extensions after one system run in the order of adding. */
  add(feature: Feature): void {
    const stage = this.stages[SYSTEM_NAMES.indexOf(feature.after ?? (feature.name as SystemName))]
    if (!feature.run) return
    if (feature.after) stage.followers.push(feature)
    else stage.system = feature
  }

  has(name: SystemName): boolean {
    return this.stages[SYSTEM_NAMES.indexOf(name)].system.run !== undefined
  }

  /** Runs the systems from one place in `SYSTEM_NAMES` to another, and only then throws what any hook threw. */
  run(first: number, last: number): void {
    const { activity } = this.core
    activity.checkIdle('step, or a system,')
    if (activity.ticksAllowed === 0) return activity.onHeld?.()
    activity.beginEpoch()
    // The host has left these systems out or replaced them, but their extensions are still due.
    for (let index = 0; index < first; index++)
      if (this.stages[index].followed === 'no') this.runFollowers(this.stages[index], 'early')
    for (let index = first; index <= last; index++) {
      const stage = this.stages[index]
      if (stage.system.run) this.runPart(stage.system)
      if (stage.followed !== 'early') this.runFollowers(stage, 'withSystem')
    }
    if (last === LAST_STAGE) this.finishTick()
    activity.throwFault()
  }

  /** Forgets what has run in this tick. */
  restart(): void {
    for (let index = 0; index <= LAST_STAGE; index++) this.stages[index].followed = 'no'
  }

  private finishTick(): void {
    const { clock } = this.core.agents
    this.restart()
    clock.saved.tick[0] = ++clock.tick
    if (clock.tick > clock.runUntil) clock.runUntil = clock.tick
    if (this.core.activity.ticksAllowed < Infinity) this.core.activity.ticksAllowed--
    this.core.events.tell('tickEnded')
  }

  private runFollowers(stage: Stage, how: Stage['followed']): void {
    stage.followed = how
    for (let index = 0; index < stage.followers.length; index++) {
      this.core.activity.beginEpoch()
      this.runPart(stage.followers[index])
    }
  }

  private runPart(feature: Feature): void {
    const { activity, agents } = this.core
    this.tellStopwatches(undefined)
    agents.roster.sleepers?.refresh()
    if (agents.roster.active === agents.roster) compactRoster(agents.roster)
    activity.busy = true
    try {
      feature.run?.()
    } catch (cause) {
      if (!feature.after) throw cause
      activity.keepFault(`Extension "${feature.name}"`, cause)
    } finally {
      this.core.signals.flush()
      activity.busy = false
    }
    if (!feature.keepsKernelCopies) activity.beginEpoch()
    this.tellStopwatches(feature.name)
  }

  private tellStopwatches(name: string | undefined): void {
    const { stopwatches } = this
    for (let index = 0; index < stopwatches.length; index++) {
      try {
        stopwatches[index](name)
      } catch (cause) {
        this.core.activity.keepFault('The listener of timeSystems', cause)
      }
    }
  }
}

export function removeFollowers({ stages }: Schedule): void {
  for (const { followers } of stages) followers.length = 0
}

/** The names of all that runs in a tick, in order. */
export function listParts({ stages }: Schedule): string[] {
  return stages.flatMap(({ system, followers }) =>
    [system, ...followers].filter(({ run }) => run).map(({ name }) => name),
  )
}
