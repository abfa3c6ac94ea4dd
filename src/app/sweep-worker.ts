import { partsOfTick, timeSystems } from '../debug/timing.js'
import { parametersForPopulation } from '../runs/run.js'
import { type RunOptions, scenarios, startScenario } from '../scenarios/index.js'

export interface SweepRequest {
  readonly scenario: string
  readonly agents: number
  readonly options: RunOptions
}

/** Mean ms per tick. A browser's clock is too coarse for the median of one small system. */
export interface SweepPoint {
  readonly scenario: string
  readonly agents: number
  readonly kernels: string
  readonly systems: Record<string, number>
  readonly tick: number
}

const WARM_UP_TICKS = 30
const LEAST_TICKS = 20
const MEASURING_MS = 300

addEventListener('message', ({ data: { scenario: name, agents, options } }: MessageEvent<SweepRequest>) => {
  const scenario = scenarios[name]
  const run = startScenario(scenario, {
    ...options,
    parameters: { ...options.parameters, ...parametersForPopulation(scenario, agents) },
  })
  const { agentCount, kernels } = run.ai
  for (let tick = 0; tick < WARM_UP_TICKS; tick++) run.step()
  const totals = Object.fromEntries(partsOfTick(run.ai).map((part) => [part, 0]))
  timeSystems(run.ai, (part, milliseconds) => (totals[part] += milliseconds))
  let ticks = 0
  for (const until = performance.now() + MEASURING_MS; ticks < LEAST_TICKS || performance.now() < until; ticks++)
    run.step()
  const systems = Object.fromEntries(Object.entries(totals).map(([part, total]) => [part, total / ticks]))
  postMessage({
    scenario: name,
    agents: agentCount,
    kernels,
    systems,
    tick: Object.values(systems).reduce((sum, mean) => sum + mean, 0),
  } satisfies SweepPoint)
})
