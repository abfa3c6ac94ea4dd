import { checkOneOf, fail } from '../../systems/checks.js'
import { type Scenario, snapshot } from '../index.js'
import { loadLevel } from '../levels/index.js'
import { parseReplay } from '../runs/replay-format.js'
import { optionsOfReplay } from '../runs/replay.js'
import { originOf } from '../runs/run.js'
import { type Dropped, droppedFiles, findDropped, looseFiles } from './dropped-files.js'
import { download } from './page.js'
import type { Workbench } from './workbench.js'

const MAX_FILE_BYTES = 500 * 2 ** 20
/** A level in JSON shows what it is within this many bytes. */
const SNIFFED_BYTES = 2 ** 20
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project)$/i
const WHAT_OPENS =
  'You can open a snapshot, a replay, a JSON level, a Tiled map with its tilesets, or an LDtk project, loose or in a folder.'

type Kind = 'snapshot' | 'replay' | 'level' | 'unknown JSON'

async function kindOf({ file }: Dropped): Promise<Kind | undefined> {
  if (COMPANION.test(file.name)) return undefined
  if (/\.(tm[xj]|ldtk)$/i.test(file.name)) return 'level'
  const start = await file.slice(0, SNIFFED_BYTES).text()
  if (start.startsWith('PRWL') || /\.prowl$/i.test(file.name)) return 'snapshot'
  if (start.slice(0, 200).includes('prowl-replay')) return 'replay'
  if (/^\s*({[^]*"(layers|obstacles|defs)"|<[^]*<map\b)/.test(start)) return 'level'
  return /\.json$/i.test(file.name) && !/"(tilewidth|template)"/.test(start) ? 'unknown JSON' : undefined
}

/** Among several files, the one that the others belong to. */
async function chooseMain(files: readonly Dropped[]): Promise<[Dropped, Kind] | undefined> {
  let fallback: [Dropped, Kind] | undefined
  for (const dropped of files) {
    const kind = await kindOf(dropped)
    if (kind === 'unknown JSON') fallback ??= [dropped, kind]
    else if (kind) return [dropped, kind]
  }
  return fallback
}

async function openLevel(workbench: Workbench, path: string, files: readonly Dropped[]): Promise<string[]> {
  const warnings: string[] = []
  const read = async (wanted: string): Promise<Uint8Array> =>
    new Uint8Array(
      await (findDropped(files, wanted) ?? fail('it was not among the files; drop it here too')).arrayBuffer(),
    )
  const project = files.find(({ file }) => file.name.endsWith('.tiled-project'))?.path
  workbench.restart({ level: await loadLevel(path, { read, project, onWarning: (text) => warnings.push(text) }) })
  return warnings
}

async function openRun(workbench: Workbench, file: File, isSnapshot: boolean): Promise<string[]> {
  const { scenarios, session } = workbench
  try {
    const bytes = new Uint8Array(await file.arrayBuffer())
    const replay = isSnapshot ? undefined : parseReplay(new TextDecoder().decode(bytes))
    const name = checkOneOf("The file's scenario", (replay ?? originOf(bytes)).scenario, [...scenarios.keys()])
    const scenario = scenarios.get(name) as Scenario
    workbench.load(
      scenario,
      { kernels: session.kernels, ...(replay ? optionsOfReplay(scenario, replay) : { snapshot: bytes }) },
      { replay },
    )
    if (isSnapshot) workbench.setPaused(true)
    return isSnapshot ? [`It is paused at tick ${workbench.session.run.ai.tick}.`] : []
  } catch (error) {
    fail(`${file.name}: ${(error as Error).message}`)
  }
}

export function listenToFiles(workbench: Workbench): void {
  const { page } = workbench
  /** The latest map and its companions, in case more of those come later. */
  let mapFiles: readonly Dropped[] = []
  const open = async (given: readonly Dropped[]): Promise<void> => {
    if (given.length === 0) return
    const isLate =
      !(await chooseMain(given)) && given.some(({ file }) => COMPANION.test(file.name) || /\.json$/i.test(file.name))
    const files = isLate ? [...given, ...mapFiles] : given
    const [main, kind] = (await chooseMain(files)) ?? fail(`${given[0].path} cannot be opened by itself. ${WHAT_OPENS}`)
    if (main.file.size > MAX_FILE_BYTES)
      fail(`${main.path}: it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, which is the limit.`)
    const isRun = kind === 'snapshot' || kind === 'replay'
    if (!isRun) mapFiles = files
    const remarks = await (isRun
      ? openRun(workbench, main.file, kind === 'snapshot')
      : openLevel(workbench, main.path, files))
    page.tell([`Opened ${main.path}.`, ...remarks].join('\n'))
  }

  const stem = (): string => `${workbench.session.scenario.name}-${workbench.session.run.ai.seed}`
  const picker = page.part<HTMLInputElement>('picker')
  page.on('save-snapshot', 'click', () => download(`${stem()}.prowl`, snapshot(workbench.session.run.ai)))
  page.on('save-replay', 'click', () =>
    download(`${stem()}.replay.json`, JSON.stringify(workbench.session.history.record())),
  )
  page.on('own-level', 'click', () => workbench.restart({ level: undefined }))
  page.on('open', 'click', () => picker.click())
  page.on('picker', 'change', () => {
    const files = looseFiles(picker.files ?? [])
    picker.value = ''
    return open(files)
  })
  page.onAnywhere('dragover', (event) => {
    event.preventDefault()
    page.root.classList.add('dropping')
  })
  page.onAnywhere('dragleave', () => page.root.classList.remove('dropping'))
  page.onAnywhere('drop', (event) => {
    const { dataTransfer } = event
    event.preventDefault()
    page.root.classList.remove('dropping')
    if (dataTransfer) void page.attempt(async () => open(await droppedFiles(dataTransfer)))
  })
}
