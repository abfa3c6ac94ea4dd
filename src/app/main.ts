import './style.css'
import { checkInteger } from '../../systems/checks.js'
import { element } from '../inspector/dom.js'
import { parametersForPopulation } from '../runs/run.js'
import { type RunOptions, scenarios } from '../scenarios/index.js'
import { FIRST_SCENARIO, readAddress } from './address.js'
import { listenToFiles } from './files.js'
import { listenToKeys } from './keyboard.js'
import { attempt, on, part, tell } from './page.js'
import { buildOverlaySwitches } from './panels.js'
import { listenToSweep } from './sweep.js'
import { Workbench } from './workbench.js'

const MAX_POPULATION = 100_000
const ZOOM_STEP = 1.5

const workbench = new Workbench()
const valueOf = (id: string): string => part<HTMLInputElement>(id).value

function listenToControls(): void {
  const { stage } = workbench
  on('scenario', 'change', () =>
    workbench.load(scenarios[valueOf('scenario')], {
      seed: workbench.session.run.ai.seed,
      kernels: workbench.session.options.kernels,
    }),
  )
  on('seed', 'change', () => workbench.restart({ seed: Number(valueOf('seed')) }))
  on('reset', 'click', () => workbench.restart())
  on('pause', 'click', () => workbench.setPaused(!workbench.paused))
  on('step', 'click', () => workbench.stepOnce())
  on('speed', 'change', () => void (workbench.speed = Number(valueOf('speed'))))
  on('population', 'change', () =>
    workbench.restart({
      parameters: parametersForPopulation(
        workbench.session.scenario,
        checkInteger('The population', Number(valueOf('population')), 1, MAX_POPULATION),
      ),
    }),
  )
  on('kernels', 'change', () => workbench.switchKernels(valueOf('kernels') as RunOptions['kernels']))
  on('rewind', 'input', () => {
    workbench.session.seek(Number(valueOf('rewind')))
    workbench.setPaused(true)
  })
  on('zoom-in', 'click', () => stage.zoom(ZOOM_STEP))
  on('zoom-out', 'click', () => stage.zoom(1 / ZOOM_STEP))
  on('fit', 'click', () => stage.fit())
  on('dismiss', 'click', () => tell())
}

function openAddress(): void {
  try {
    const { scenario, options, tick } = readAddress(location.search)
    workbench.load(scenario, options)
    workbench.session.target = tick
    workbench.setPaused(tick !== undefined)
  } catch (error) {
    workbench.load(scenarios[FIRST_SCENARIO], {})
    tell(`The address was not followed. ${(error as Error).message}`, true)
  }
}

function loop(now: number): void {
  requestAnimationFrame(loop)
  workbench.frame(now)
}

void attempt(async () => {
  part('scenario').append(...Object.keys(scenarios).map((name) => element('option', {}, name)))
  buildOverlaySwitches(workbench)
  await workbench.stage.start(part('stage'), (point) => void attempt(() => workbench.click(point)))
  openAddress()
  listenToControls()
  listenToKeys(workbench)
  listenToFiles(workbench)
  listenToSweep(workbench)
  // For the browser's console.
  Object.assign(window, { workbench })
  requestAnimationFrame(loop)
})
