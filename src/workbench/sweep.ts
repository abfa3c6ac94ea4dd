import { checkPositive } from '../../systems/checks.js'
import { lineChart } from '../debug/line-chart.js'
import { csvLine } from '../debug/tables.js'
import { parametersForPopulation, resolveParameters, type RunOptions } from '../runs/run.js'
import { wholeNumberOf } from './address.js'
import { measure, type SweepPoint } from './measure.js'
import { download, setText } from './page.js'
import type { Session } from './session.js'
import type { Workbench } from './workbench.js'

const POPULATIONS = [100, 300, 1000, 3000, 10_000, 30_000, 100_000]

function toCsv(points: readonly SweepPoint[]): string {
  const rows = points.map(({ scenario, agents, kernels, systems, tick }) => [
    scenario,
    agents,
    kernels,
    ...Object.values(systems),
    tick,
  ])
  return [['scenario', 'agents', 'kernels', ...Object.keys(points[0].systems), 'tick'], ...rows].map(csvLine).join('')
}

function chartOf(points: readonly SweepPoint[], budget: number): HTMLElement {
  const series = ['tick', ...Object.keys(points[0].systems)].map((name) => ({
    name,
    points: points.map(({ agents, systems, tick }) => [agents, systems[name] ?? tick] as const),
  }))
  const chart = lineChart(`${points[0].scenario}, ${points[0].kernels} kernels: mean cost`, series, budget)
  return new DOMParser().parseFromString(chart, 'image/svg+xml').documentElement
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
export function listenToSweep(workbench: Workbench): void {
  const { page } = workbench
  const dialog = page.part<HTMLDialogElement>('sweep-dialog')
  const valueOf = (name: string): string => page.part<HTMLInputElement>(name).value
  let running: AbortController | undefined
  let points: SweepPoint[] = []
  const show = (status: string): void => {
    setText(page.part('sweep-status'), status)
    page.part<HTMLProgressElement>('sweep-progress').value = points.length
    page.part('sweep-cancel').hidden = !running
    for (const name of ['sweep-csv', 'sweep-json']) page.part<HTMLButtonElement>(name).disabled = points.length === 0
  }
  const stop = (status: string): void => {
    running?.abort()
    running = undefined
    workbench.resting = false
    show(status)
  }
  const sweep = async (): Promise<void> => {
    stop('')
    const { signal } = (running = new AbortController())
    const { scenario } = workbench.session
    try {
      const budget = checkPositive('The budget', Number(valueOf('sweep-budget')))
      const plan = planSweep(workbench.session, wholeNumberOf('The limit', valueOf('sweep-limit'), 1))
      points = []
      workbench.resting = true
      page.part('sweep-chart').replaceChildren()
      page.part<HTMLProgressElement>('sweep-progress').max = plan.length
      for (const { agents, options } of plan) {
        show(`Measuring ${agents.toLocaleString('en')} agents…`)
        await new Promise(requestAnimationFrame)
        const point = await measure(scenario, options, signal)
        if (point.agents !== points.at(-1)?.agents) points.push(point)
        page.part('sweep-chart').replaceChildren(chartOf(points, budget))
      }
      const fitting = points.filter(({ tick }) => tick <= budget).at(-1)
      stop(
        fitting
          ? `Done. Of these, the most that fit the budget is ${fitting.agents.toLocaleString('en')} agents.`
          : 'Done. None of these fits the budget.',
      )
    } catch (error) {
      if (!signal.aborted) stop(`The sweep stopped: ${(error as Error).message}`)
    }
  }
  page.on('sweep', 'click', () => {
    dialog.showModal()
    return sweep()
  })
  page.on('sweep-again', 'click', sweep)
  page.on('sweep-cancel', 'click', () => stop('Cancelled.'))
  page.on('sweep-close', 'click', () => dialog.close())
  page.on('sweep-dialog', 'close', () => stop(''))
  page.on('sweep-csv', 'click', () => download(`${points[0].scenario}-sweep.csv`, toCsv(points)))
  page.on('sweep-json', 'click', () => download(`${points[0].scenario}-sweep.json`, JSON.stringify(points, null, 2)))
}
