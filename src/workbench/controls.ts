import type { Scenario } from '../index.js'
import { element } from '../inspector/dom.js'
import { parametersForPopulation, type RunOptions } from '../runs/run.js'
import { readAddress, wholeNumberOf, writeAddress } from './address.js'
import { setText } from './page.js'
import type { Workbench } from './workbench.js'

const MAX_POPULATION = 100_000
const ZOOM_STEP = 1.5

export function listScenarios({ page, scenarios }: Workbench): void {
  const games = [...scenarios.values()].filter(({ inputs }) => inputs?.move).map(({ name }) => name)
  page.part('scenario').replaceChildren(...[...scenarios.keys()].map((name) => element('option', {}, name)))
  setText(
    page.part('games'),
    games.length > 0 && scenarios.size > 1 ? `You can play ${new Intl.ListFormat('en').format(games)}.` : '',
  )
}

export function listenToControls(workbench: Workbench): void {
  const { page, stage, setup, scenarios } = workbench
  const valueOf = (name: string): string => page.part<HTMLInputElement>(name).value
  const onField = (name: string, apply: (value: string) => void): void =>
    page.onField(
      page.part(name),
      () => apply(valueOf(name)),
      () => setup.showValues(),
    )
  onField('scenario', (name) => {
    const { run, kernels } = workbench.session
    workbench.load(scenarios.get(name) as Scenario, { seed: run.ai.seed, kernels })
  })
  onField('seed', (text) => workbench.restart({ seed: wholeNumberOf('The seed', text) }))
  onField('population', (text) =>
    workbench.restart({
      parameters: parametersForPopulation(
        workbench.session.scenario,
        wholeNumberOf('The population', text, 1, MAX_POPULATION),
      ),
    }),
  )
  onField('kernels', (kernels) => {
    workbench.session.useKernels(kernels as RunOptions['kernels'])
    if (page.isWholePage) writeAddress(workbench.session.run, workbench.session.kernels)
  })
  page.on('reset', 'click', () => workbench.restart())
  page.on('pause', 'click', () => workbench.setPaused(!workbench.paused))
  page.on('step', 'click', () => workbench.stepOnce())
  page.on('speed', 'change', () => void (workbench.speed = Number(valueOf('speed'))))
  page.on('zoom-in', 'click', () => stage.zoom(ZOOM_STEP))
  page.on('zoom-out', 'click', () => stage.zoom(1 / ZOOM_STEP))
  page.on('fit', 'click', () => stage.fit())
}

/** Starts the first run. An address with a fault in it is left as it is, to be put right. */
export function openAddress(workbench: Workbench, level: RunOptions['level']): void {
  const { page, scenarios } = workbench
  const search = page.isWholePage ? location.search : ''
  try {
    const { scenario, options, tick, faults } = readAddress(search, scenarios)
    workbench.load(scenario, { ...options, level }, { keepsAddress: faults.length > 0 })
    workbench.session.target = tick
    workbench.setPaused(tick !== undefined)
    if (faults.length > 0) page.tell(faults.join('\n'), { isError: true })
  } catch (error) {
    const scenario = scenarios.get(new URLSearchParams(search).get('scenario') ?? '') ?? [...scenarios.values()][0]
    workbench.load(scenario, { level }, { keepsAddress: true })
    page.tell(`The address was not followed. ${(error as Error).message}`, { isError: true })
  }
}
