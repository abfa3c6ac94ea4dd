import { SIMULATION_VERSION } from '../../components/clock.js'
import type { Level, Scenario } from '../index.js'
import { describeStart } from '../runs/replay.js'
import { type Replay, type Run, type RunOptions, startScenario } from '../scenarios/index.js'
import { History } from './history.js'

/** Ticks stop after this much of a frame, whatever is owed, so that the controls stay responsive. */
const WORK_PER_FRAME_MS = 12
/** A longer frame means that the tab was hidden, and that time is not made up. */
const LONGEST_FRAME_SECONDS = 0.1

/** One run as the page plays it: at some speed, paused, or on its way to a tick. */
export class Session {
  readonly run: Run
  readonly history: History
  /** The tick that it is hurrying to, if any. */
  target: number | undefined
  private owed = 0

  constructor(
    readonly scenario: Scenario,
    readonly options: RunOptions,
    /** A level of the user's, for when the run starts again. */
    readonly customLevel: Level | undefined,
    replay?: Replay,
  ) {
    this.run = startScenario(scenario, options)
    // Another simulation version's hashes say nothing about this run.
    this.history = new History(
      this.run,
      replay && (replay.simulation === SIMULATION_VERSION ? replay : { inputs: replay.inputs, hashes: [] }),
    )
  }

  /** How far into the next tick the picture should be. */
  get fraction(): number {
    return this.owed
  }

  seek(tick: number): void {
    this.target = Math.max(this.history.earliest, tick)
    this.history.jumpTowards(this.target)
  }

  /** Runs the ticks of one frame. A speed of 0 is paused. */
  advance(frameSeconds: number, speed: number): void {
    const { ai } = this.run
    const deadline = performance.now() + WORK_PER_FRAME_MS
    const owed = this.owed + Math.min(frameSeconds, LONGEST_FRAME_SECONDS) * speed * ai.tickRate
    const until = this.target ?? ai.tick + Math.floor(owed)
    this.owed = owed % 1
    while (ai.tick < until) {
      this.history.step()
      if (performance.now() > deadline) break
    }
    if (this.target !== undefined && ai.tick >= this.target) this.target = undefined
  }

  replay(): Replay {
    return { ...describeStart(this.run, this.options), ...this.history.record() }
  }
}
