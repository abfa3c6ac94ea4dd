import { checkPositive } from '../../systems/checks.js'
import { csvLine } from '../debug/tables.js'
import { parametersForPopulation, resolveParameters, type RunOptions } from '../runs/run.js'
import { wholeNumberOf } from './address.js'
import { measure, type SweepPoint } from './measure.js'
import type { Session } from './session.js'

const POPULATIONS = [100, 300, 1000, 3000, 10_000, 30_000, 100_000]

export function sweepToCsv(points: readonly SweepPoint[]): string {
  const rows = points.map(({ scenario, agents, kernels, systems, tick }) => [
    scenario,
    agents,
    kernels,
    ...Object.values(systems),
    tick,
  ])
  return [['scenario', 'agents', 'kernels', ...Object.keys(points[0].systems), 'tick'], ...rows].map(csvLine).join('')
}

/** The populations up to a limit that a scenario can have, each once. */
function planSweep({ scenario, run, customLevel }: Session, limit: number): { agents: number; options: RunOptions }[] {
  const seen = new Set<string>()
  return [...POPULATIONS.filter((agents) => agents < limit), limit].flatMap((agents) => {
    const parameters = { ...run.parameters, ...parametersForPopulation(scenario, agents) }
    try {
      resolveParameters(scenario, parameters)
    } catch {
      // It is beyond the scenario's range.
      return []
    }
    const isNew = seen.size < seen.add(JSON.stringify(parameters)).size
    return isNew
      ? { agents, options: { seed: run.ai.seed, kernels: run.ai.kernels, parameters, level: customLevel } }
      : []
  })
}

/** Measures the current scenario at rising populations. */
export class Sweep {
  isOpen = false
  /** As the user has typed them. */
  limit = '100000'
  budget = '16.7'
  status = ''
  points: SweepPoint[] = []
  planned = 0
  private running: AbortController | undefined

  constructor(private readonly owner: { readonly session: Session }) {}

  /** While it is, it has the machine to itself. */
  get isRunning(): boolean {
    return this.running !== undefined
  }

  stop(status = ''): void {
    this.running?.abort()
    this.running = undefined
    this.status = status
  }

  start(): void {
    this.stop()
    this.isOpen = true
    const { signal } = (this.running = new AbortController())
    this.run(signal).then(
      (status) => signal.aborted || this.stop(status),
      (error: Error) => signal.aborted || this.stop(`The sweep stopped: ${error.message}`),
    )
  }

  private async run(signal: AbortSignal): Promise<string> {
    const { session } = this.owner
    const budget = checkPositive('The budget', Number(this.budget))
    const plan = planSweep(session, wholeNumberOf('The limit', this.limit, 1))
    const points: SweepPoint[] = (this.points = [])
    this.planned = plan.length
    for (const { agents, options } of plan) {
      this.status = `Measuring ${agents.toLocaleString('en')} agents…`
      await new Promise(requestAnimationFrame)
      const point = await measure(session.scenario, options, signal)
      if (point.agents !== points.at(-1)?.agents) points.push(point)
    }
    const fitting = points.filter(({ tick }) => tick <= budget).at(-1)
    return fitting
      ? `Done. Of these, the most that fit the budget is ${fitting.agents.toLocaleString('en')} agents.`
      : 'Done. None of these fits the budget.'
  }
}
