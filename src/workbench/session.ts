import { SIMULATION_VERSION } from '../../components/clock.js'
import { fail } from '../../systems/checks.js'
import type { Level, Scenario } from '../index.js'
import type { Replay } from '../runs/replay-format.js'
import { buildLevel, redefineRun, resolveParameters, type Run, type RunOptions, startScenario } from '../runs/run.js'
import { simulationOf } from '../simulation/face.js'
import { decodeJson } from '../snapshots/text.js'
import { chosenParameters } from './address.js'
import { History } from './history.js'

/** Ticks stop after this much of a frame, whatever is owed, so that the controls stay responsive. */
const WORK_PER_FRAME_MS = 12
/** A longer frame means that the tab was hidden, and that time is not made up. */
const LONGEST_FRAME_SECONDS = 0.1

/** One run as the page plays it: at some speed, paused, or on its way to a tick. */
export class Session {
  readonly history: History
  /** A level of the user's, for when the run starts again. */
  readonly customLevel: Level | undefined
  readonly firstPopulation: number
  kernels: RunOptions['kernels']
  /** The tick that it is hurrying to, if any. */
  target: number | undefined
  /** The tick at which playing stops, if any. */
  stopAt: number | undefined
  /** Set to end this frame's ticks and pause, with `stopAt` still ahead. */
  isInterrupted = false
  private owed = 0

  constructor(scenario: Scenario, options: RunOptions, replay?: Replay) {
    // The world gets its kernels in any case, so that switching them is all that a switch does.
    const run = startScenario(scenario, { ...options, kernels: options.kernels === 'js' ? 'auto' : options.kernels })
    const level = simulationOf(run.ai).origin?.level
    this.customLevel = options.level ?? (level && (decodeJson(level) as Level))
    this.firstPopulation = run.ai.agentCount
    this.history = new History(run, options, replay)
    this.stopAt = replay && this.history.head
    if (options.kernels === 'js') this.useKernels('js')
  }

  get run(): Run {
    return this.history.run
  }

  get scenario(): Scenario {
    return this.run.scenario
  }

  /** How far into the next tick the picture should be. */
  get fraction(): number {
    return this.owed
  }

  /** What to say of an opened replay that has reached its end, or its focus. */
  get verdict(): string | undefined {
    const { opened, isRewound, divergence } = this.history
    const focus =
      this.target === undefined && opened?.focus?.tick === this.run.ai.tick ? opened.focus.message : undefined
    if (opened && divergence !== undefined)
      return `${focus ?? ''} This run differs from the replay at tick ${divergence}.`.trim()
    if (focus) return focus
    if (!opened || isRewound) return undefined
    return opened.simulation === SIMULATION_VERSION
      ? 'The replay has ended, and every hash matched.'
      : 'The replay has ended. It is from another simulation version, so its hashes were not compared.'
  }

  useKernels(kernels: RunOptions['kernels']): void {
    const { ai } = this.run
    simulationOf(ai).present.kernels?.workspace.useKernels(kernels !== 'js')
    if (kernels === 'simd' && ai.kernels !== 'simd') fail('WebAssembly SIMD is not available here.')
    this.kernels = kernels
  }

  seek(tick: number): void {
    const target = Math.max(this.history.earliest, tick)
    this.history.jumpTowards(target)
    this.target = target
  }

  /** The parameters for another edition of the scenario. Those that the user has left alone follow its defaults. */
  parametersFor(scenario: Scenario): RunOptions['parameters'] {
    const chosen = Object.entries(chosenParameters(this.run) ?? {})
    return Object.fromEntries(chosen.filter(([name]) => Object.hasOwn(scenario.parameters ?? {}, name)))
  }

  /** Whether another edition of the scenario differs in something that no running world can take. */
  needsRestartFor(edited: Scenario): boolean {
    const describe = (scenario: Scenario): string => {
      const parameters = resolveParameters(scenario, this.parametersFor(scenario))
      const level = buildLevel(scenario, parameters, this.run.ai.seed, this.customLevel)
      return JSON.stringify([scenario.name, scenario.tickRate, scenario.memorySlots, level])
    }
    return describe(edited) !== describe(this.scenario)
  }

  redefine(edited: Scenario): void {
    const { history } = this
    history.branch(
      redefineRun(this.run, edited, resolveParameters(edited, this.parametersFor(edited)), history.changes),
    )
  }

  /** Runs the ticks of one frame. A speed of 0 is paused. */
  advance(frameSeconds: number, speed: number): void {
    const { ai } = this.run
    const deadline = performance.now() + WORK_PER_FRAME_MS
    const owed = this.owed + Math.min(frameSeconds, LONGEST_FRAME_SECONDS) * speed * ai.tickRate
    const until = this.target ?? ai.tick + Math.floor(owed)
    this.owed = owed % 1
    while (ai.tick < until && (this.target !== undefined || ai.tick !== this.stopAt) && !this.isInterrupted) {
      this.history.step()
      if (performance.now() > deadline) break
    }
    if (this.target !== undefined && ai.tick >= this.target) this.target = undefined
  }
}
