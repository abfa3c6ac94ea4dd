import { partsOfTick, spreadOf, timeSystems } from '../debug/timing.js'
import { destroyAi, type Scenario } from '../index.js'
import { type Run, type RunOptions, startScenario } from '../runs/run.js'

/** Mean ms per tick. A browser's clock is too coarse for the median of one small system. */
export interface SweepPoint {
  readonly scenario: string
  readonly agents: number
  readonly kernels: string
  readonly systems: Record<string, number>
  readonly tick: number
}

const BATCH_TICKS = 30
const LEAST_BATCHES = 3
const MOST_BATCHES = 20
/** A run has settled once a batch costs no less than this share of the one before. */
const SETTLED_SHARE = 0.85
const MEASURING_MS = 300
const SLICE_MS = 30

/** Runs ticks in slices, between which the page is free. Returns their median cost. */
async function runTicks(
  run: Run,
  ticks: number,
  leastMs: number,
  signal: AbortSignal,
): Promise<{ count: number; median: number }> {
  const costs: number[] = []
  const end = performance.now() + leastMs
  for (let restAt = 0; costs.length < ticks || performance.now() < end;) {
    if (performance.now() > restAt) {
      await new Promise((resolve) => setTimeout(resolve))
      signal.throwIfAborted()
      restAt = performance.now() + SLICE_MS
    }
    const started = performance.now()
    run.step()
    costs.push(performance.now() - started)
  }
  return { count: costs.length, median: spreadOf(costs).median }
}

/** What a tick costs once start-up, such as planning everybody's first path, is over. */
export async function measure(scenario: Scenario, options: RunOptions, signal: AbortSignal): Promise<SweepPoint> {
  const run = startScenario(scenario, options)
  try {
    const { agentCount: agents, kernels } = run.ai
    for (let batch = 1, before = Infinity; batch <= MOST_BATCHES; batch++) {
      const { median } = await runTicks(run, BATCH_TICKS, 0, signal)
      if (batch >= LEAST_BATCHES && median >= SETTLED_SHARE * before) break
      before = median
    }
    const totals = Object.fromEntries(partsOfTick(run.ai).map((part) => [part, 0]))
    timeSystems(run.ai, (part, milliseconds) => (totals[part] += milliseconds))
    const { count } = await runTicks(run, BATCH_TICKS, MEASURING_MS, signal)
    const systems = Object.fromEntries(Object.entries(totals).map(([part, total]) => [part, total / count]))
    return {
      scenario: scenario.name,
      agents,
      kernels,
      systems,
      tick: Object.values(systems).reduce((sum, mean) => sum + mean, 0),
    }
  } finally {
    destroyAi(run.ai)
  }
}
