import { GCProfiler, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { fail } from '../../../systems/checks.js'
import { destroyAi } from '../../api/create-ai.js'
import type { Scenario } from '../../api/scenario.js'
import { kernelUse, type PassUse } from '../../debug/kernel-use.js'
import { partsOfTick, type Spread, spreadOf, timeSystems, type WorstTick, worstTickOf } from '../../debug/timing.js'
import { parametersForPopulation, resolveParameters, type Run, type RunOptions, startScenario } from '../../runs/run.js'
import { simulationOf } from '../../simulation/face.js'
import { startProgress } from '../output.js'
import { findSettling } from './settling.js'

export interface Plan extends Pick<RunOptions, 'seed' | 'kernels' | 'parameters' | 'level'> {
  readonly warmup: number
  readonly ticks: number
  readonly rounds: number
}

/** In ms. `noise` is how far the rounds' medians lie apart. */
export type Timing = Spread & { readonly noise: number }

export interface Measurement {
  readonly scenario: string
  readonly agents: number
  readonly kernels: string
  /** Which passes of the last tick ran as SIMD. A file from an older release lacks it. */
  readonly passes?: readonly PassUse[]
  /** Each system and extension, and `tick` for the whole. */
  readonly systems: Record<string, Timing>
  readonly tick: Timing
  /** A file from an older release lacks these two. The count is that of the last tick. */
  readonly worstTick?: WorstTick
  readonly asleep?: number
  /** What the run holds after a full collection. */
  readonly memoryBytes: number
  /** Garbage collections in as many ticks again, run without the timer's own garbage. */
  readonly collections: number
}

/** WebAssembly's memory is left out, because Node goes on counting it for some time after it has been freed. */
function settledMemory(): number {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc') as () => void
  // Buffers are freed one collection after their owners.
  collect()
  collect()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

/**
 * What one more world takes. A reading is too low if compiled code lets an earlier world go meanwhile, and too high if
 * much is compiled. So three are weighed, and the middle one counts.
 */
function weighWorld(start: () => Run, ticks: number): number {
  const weighed = Array.from({ length: 3 }, () => {
    const before = settledMemory()
    const run = start()
    for (let tick = 0; tick <= ticks; tick++) run.step()
    const { simd, floats } = simulationOf(run.ai).steering.kernels.workspace
    return { ai: run.ai, bytes: Math.max(0, settledMemory() - before) + (simd ? floats.byteLength : 0) }
  })
  for (const { ai } of weighed) destroyAi(ai)
  return weighed.map(({ bytes }) => bytes).sort((first, second) => first - second)[1]
}

function timingOf(rounds: readonly Float64Array[]): Timing {
  const medians = rounds.map((samples) => spreadOf(samples).median)
  return { ...spreadOf(rounds.flatMap((samples) => [...samples])), noise: Math.max(...medians) - Math.min(...medians) }
}

function findWorstTick(rounds: readonly Round[], firstTick: number): WorstTick {
  let [worst, at] = [rounds[0], 0]
  for (const round of rounds)
    round.whole.forEach((time, tick) => {
      if (time > worst.whole[at]) [worst, at] = [round, tick]
    })
  return worstTickOf(
    firstTick + at,
    Object.entries(worst.parts).map(([name, times]) => [name, times[at]]),
  )
}

interface Round extends Pick<Measurement, 'agents' | 'asleep' | 'kernels' | 'passes' | 'memoryBytes' | 'collections'> {
  readonly parts: Record<string, Float64Array>
  readonly whole: Float64Array
}

function runRound(
  scenario: Scenario,
  { warmup, ticks, seed, kernels, parameters, level }: Plan,
  last: boolean,
  onTick: () => void,
): Round {
  const start = (): Run => startScenario(scenario, { seed, kernels, parameters, level })
  const run = start()
  const { ai } = run
  const agents = ai.agentCount
  for (let tick = 0; tick < warmup; tick++, onTick()) run.step()
  const parts = Object.fromEntries(partsOfTick(ai).map((name) => [name, new Float64Array(ticks)]))
  const whole = new Float64Array(ticks)
  let tick = 0
  const stop = timeSystems(ai, (name, milliseconds) => (whole[tick] += parts[name][tick] = milliseconds))
  for (; tick < ticks; tick++, onTick()) run.step()
  stop()
  const round = {
    agents,
    asleep: ai.asleepCount,
    kernels: ai.kernels,
    passes: kernelUse(ai),
    parts,
    whole,
    memoryBytes: 0,
    collections: 0,
  }
  if (last) {
    const profiler = new GCProfiler()
    profiler.start()
    for (tick = 0; tick < ticks; tick++) run.step()
    round.collections = profiler.stop().statistics.length
    round.memoryBytes = weighWorld(start, warmup)
  }
  destroyAi(ai)
  return round
}

/** Runs the same ticks several times over, from a fresh start each time. Without `agents`, the population is the scenario's own. */
export function measure(scenario: Scenario, agents: number | undefined, plan: Plan): Measurement {
  const population = agents === undefined ? {} : parametersForPopulation(scenario, agents)
  if (!population)
    fail(
      `Scenario "${scenario.name}" has no population to set. Give it a parameter called agents, or a population function.`,
    )
  const progress = startProgress(
    `${scenario.name}${agents === undefined ? '' : `, ${agents} agents`}`,
    plan.rounds * (plan.warmup + plan.ticks),
  )
  let done = 0
  try {
    const sized = { ...plan, parameters: { ...plan.parameters, ...population } }
    const rounds = Array.from({ length: plan.rounds }, (_, round) =>
      runRound(scenario, sized, round === plan.rounds - 1, () => progress.update(++done)),
    )
    const { parts, kernels, passes, memoryBytes, collections, asleep, agents: count } = rounds[rounds.length - 1]
    const systems = Object.fromEntries(
      Object.keys(parts).map((name) => [name, timingOf(rounds.map((round) => round.parts[name]))]),
    )
    return {
      scenario: scenario.name,
      agents: count,
      asleep,
      kernels,
      passes,
      systems,
      tick: timingOf(rounds.map((round) => round.whole)),
      worstTick: findWorstTick(rounds, plan.warmup),
      memoryBytes,
      collections,
    }
  } finally {
    progress.stop()
  }
}

const FIRST_POPULATION = 128

/** The parameters for a population, or none if that is out of the scenario's range. */
function fitPopulation(scenario: Scenario, agents: number): RunOptions['parameters'] {
  const population = parametersForPopulation(scenario, agents)
  try {
    resolveParameters(scenario, population)
  } catch {
    return {}
  }
  return population
}

/** The largest population whose 95th-percentile tick fits a budget, to within 5%, with everything that was tried. */
export function findBudget(
  scenario: Scenario,
  milliseconds: number,
  plan: Plan,
): { agents: number; tried: Measurement[] } {
  const { seed, kernels, level } = plan
  const parameters = { ...plan.parameters, ...fitPopulation(scenario, FIRST_POPULATION) }
  const settling = findSettling(startScenario(scenario, { seed, kernels, level, parameters }))
  const warmup = Math.max(plan.warmup, settling ?? 0)
  if (settling === undefined)
    console.error(
      'prowl: costs had not settled by the end of the warm-up, so the result may be too low. Give a longer --warmup.',
    )
  else if (warmup > plan.warmup)
    console.error(`prowl: costs settle after ${warmup} ticks, so each size is measured from there.`)
  const tried: Measurement[] = []
  let fits = 0
  let tooMany = Infinity
  for (let agents = FIRST_POPULATION; tooMany - fits > Math.max(1, 0.05 * fits);) {
    let result: Measurement | undefined
    try {
      result = measure(scenario, agents, { ...plan, warmup, rounds: 1 })
    } catch (error) {
      // The scenario's parameters have a range, and its end is the end of the search.
      if (!/^The parameter /.test((error as Error).message)) throw error
    }
    if (result) tried.push(result)
    if (result && result.tick.p95 <= milliseconds && result.agents > 0.9 * agents) fits = agents
    else tooMany = agents
    const growth = Math.min(8, Math.max(1.2, milliseconds / (result?.tick.p95 ?? milliseconds)))
    agents = Math.round(tooMany === Infinity ? agents * growth : (fits + tooMany) / 2)
  }
  return { agents: fits, tried: tried.sort((first, second) => first.agents - second.agents) }
}
