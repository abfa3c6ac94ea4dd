import { checkOneOf, fail } from '../../systems/checks.js'
import { type Scenario, snapshot } from '../index.js'
import { optionsOfReplay } from '../runs/replay.js'
import { originOf } from '../runs/run.js'
import { parseReplay, scenarios } from '../scenarios/index.js'
import { loadLevel } from '../levels/index.js'
import { attempt, download, on, part, tell } from './page.js'
import type { Workbench } from './workbench.js'

const MAX_FILE_BYTES = 500 * 2 ** 20
const COMPANIONS = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project|png|jpe?g|gif|webp)$/i

function scenarioNamed(name: string): Scenario {
  return scenarios[checkOneOf("The file's scenario", name, Object.keys(scenarios))]
}

/** Among several files, the one that the others belong to. */
async function chooseMain(files: readonly File[]): Promise<File> {
  const candidates = files.filter((file) => !COMPANIONS.test(file.name))
  for (const file of candidates)
    if (/\.(tm[xj]|ldtk)$/i.test(file.name) || /"layers"|"obstacles"/.test(await file.slice(0, 2 ** 20).text()))
      return file
  return candidates[0] ?? files[0]
}

async function openFiles(workbench: Workbench, files: readonly File[]): Promise<void> {
  if (files.length === 0) return
  const file = await chooseMain(files)
  if (file.size > MAX_FILE_BYTES)
    fail(`${file.name}: it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, which is the limit.`)
  const start = await file.slice(0, 200).text()
  const warnings: string[] = []
  const { kernels } = workbench.session.options
  const isSnapshot = start.startsWith('PRWL') || /\.prowl$/i.test(file.name)
  if (!isSnapshot && !start.includes('prowl-replay')) {
    // Dropped files have no folders, so each is found by its name alone.
    const read = async (path: string): Promise<Uint8Array> => {
      const wanted = files.find(
        ({ name }) => name.toLowerCase() === path.slice(path.lastIndexOf('/') + 1).toLowerCase(),
      )
      return new Uint8Array(
        await (wanted ?? fail('it was not among the files; drop it together with the map')).arrayBuffer(),
      )
    }
    const project = files.find(({ name }) => name.endsWith('.tiled-project'))?.name
    workbench.restart({
      level: await loadLevel(file.name, { read, project, onWarning: (text) => warnings.push(text) }),
    })
  } else {
    try {
      const bytes = new Uint8Array(await file.arrayBuffer())
      const replay = isSnapshot ? undefined : parseReplay(new TextDecoder().decode(bytes))
      const scenario = scenarioNamed((replay ?? originOf(bytes)).scenario)
      workbench.load(
        scenario,
        { kernels, ...(replay ? optionsOfReplay(scenario, replay) : { snapshot: bytes }) },
        replay,
      )
    } catch (error) {
      fail(`${file.name}: ${(error as Error).message}`)
    }
  }
  tell([`Opened ${file.name}.`, ...warnings].join('\n'))
}

export function listenToFiles(workbench: Workbench): void {
  const stem = (): string => `${workbench.session.scenario.name}-${workbench.session.run.ai.seed}`
  on('save-snapshot', 'click', () => download(`${stem()}.prowl`, snapshot(workbench.session.run.ai)))
  on('save-replay', 'click', () => download(`${stem()}.replay.json`, JSON.stringify(workbench.session.replay())))
  on('own-level', 'click', () => workbench.restart({ level: undefined }))
  on('open', 'click', () => part('picker').click())
  on('picker', 'change', async () => {
    const picker = part<HTMLInputElement>('picker')
    const files = [...(picker.files ?? [])]
    picker.value = ''
    await openFiles(workbench, files)
  })
  addEventListener('dragover', (event) => {
    event.preventDefault()
    document.body.classList.add('dropping')
  })
  addEventListener('dragleave', () => document.body.classList.remove('dropping'))
  addEventListener('drop', (event) => {
    event.preventDefault()
    document.body.classList.remove('dropping')
    void attempt(() => openFiles(workbench, [...(event.dataTransfer?.files ?? [])]))
  })
}
