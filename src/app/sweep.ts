import { lineChart } from '../debug/line-chart.js'
import { csvLine } from '../debug/tables.js'
import { download, on, part, setText } from './page.js'
import type { SweepPoint, SweepRequest } from './sweep-worker.js'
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

function plot(points: readonly SweepPoint[]): void {
  const series = ['tick', ...Object.keys(points[0].systems)].map((name) => ({
    name,
    points: points.map(({ agents, systems, tick }) => [agents, systems[name] ?? tick] as const),
  }))
  const chart = lineChart(`${points[0].scenario}, ${points[0].kernels} kernels: mean cost`, series)
  part('sweep-chart').replaceChildren(new DOMParser().parseFromString(chart, 'image/svg+xml').documentElement)
}

/** Measures the current scenario at rising populations, in a worker, so that the page can cancel it at any moment. */
export function listenToSweep(workbench: Workbench): void {
  const dialog = part<HTMLDialogElement>('sweep-dialog')
  let worker: Worker | undefined
  let points: SweepPoint[] = []
  const show = (status: string): void => {
    setText(part('sweep-status'), status)
    Object.assign(part('sweep-progress'), { max: POPULATIONS.length, value: points.length })
    part('sweep-cancel').hidden = !worker
    for (const id of ['sweep-csv', 'sweep-json']) part<HTMLButtonElement>(id).disabled = points.length === 0
  }
  const stop = (status: string): void => {
    worker?.terminate()
    worker = undefined
    workbench.resting = false
    show(status)
  }
  const measureNext = (): void => {
    const { scenario, run, customLevel } = workbench.session
    const agents = POPULATIONS[points.length]
    // A scenario that has reached its largest population gives the same count again.
    if (!agents || (points.length > 1 && points.at(-1)?.agents === points.at(-2)?.agents)) return stop('Done.')
    worker?.postMessage({
      scenario: scenario.name,
      agents,
      options: { seed: run.ai.seed, kernels: run.ai.kernels, parameters: run.parameters, level: customLevel },
    } satisfies SweepRequest)
    show(`Measuring ${agents.toLocaleString('en')} agents…`)
  }
  on('sweep', 'click', () => {
    points = []
    part('sweep-chart').replaceChildren()
    workbench.resting = true
    worker = new Worker(new URL('./sweep-worker.ts', import.meta.url), { type: 'module' })
    worker.addEventListener('error', (event) => stop(`The sweep stopped: ${event.message}`))
    worker.addEventListener('message', ({ data }: MessageEvent<SweepPoint>) => {
      points.push(data)
      plot(points)
      measureNext()
    })
    dialog.showModal()
    measureNext()
  })
  on('sweep-cancel', 'click', () => stop('Cancelled.'))
  on('sweep-close', 'click', () => dialog.close())
  on('sweep-dialog', 'close', () => stop(''))
  on('sweep-csv', 'click', () => download(`${points[0].scenario}-sweep.csv`, toCsv(points)))
  on('sweep-json', 'click', () => download(`${points[0].scenario}-sweep.json`, JSON.stringify(points, null, 2)))
}
