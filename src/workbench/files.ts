import { checkOneOf, fail } from '../../systems/checks.js'
import { type Scenario, snapshot } from '../index.js'
import type { LevelChoice } from '../levels/index.js'
import { loadLevel } from '../levels/index.js'
import type { Replay } from '../runs/replay-format.js'
import { parseReplay } from '../runs/replay-format.js'
import { optionsOfReplay } from '../runs/replay.js'
import type { RunOptions } from '../runs/run.js'
import { originOf, warnIfIgnored } from '../runs/run.js'
import { type Dropped, findDropped } from './dropped-files.js'
import { Notices } from './notices.js'
import { download } from './page.js'
import { Session } from './session.js'

const MAX_FILE_BYTES = 500 * 2 ** 20
/** A level in JSON shows what it is within this many bytes. */
const SNIFFED_BYTES = 2 ** 20
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project)$/i
const WHAT_OPENS =
  'You can open a snapshot, a replay, a JSON level, a Tiled map with its tilesets, or an LDtk project, loose or in a folder.'

type Kind = 'snapshot' | 'replay' | 'level' | 'unknown JSON'

async function kindOf({ file }: Dropped): Promise<Kind | undefined> {
  if (COMPANION.test(file.name)) return undefined
  if (/\.(tm[xj]|ldtk|world)$/i.test(file.name)) return 'level'
  const start = await file.slice(0, SNIFFED_BYTES).text()
  if (start.startsWith('PRWL') || /\.prowl$/i.test(file.name)) return 'snapshot'
  if (start.slice(0, 200).includes('prowl-replay')) return 'replay'
  if (/^\s*({[^]*"(layers|obstacles|defs)"|<[^]*<map\b)/.test(start)) return 'level'
  return /\.json$/i.test(file.name) && !/"(tilewidth|template)"/.test(start) ? 'unknown JSON' : undefined
}

/** Among several files, the one that the others belong to. A Tiled world comes before its maps. */
async function chooseMain(files: readonly Dropped[]): Promise<[Dropped, Kind] | undefined> {
  let fallback: [Dropped, Kind] | undefined
  for (const dropped of [...files.filter(({ path }) => path.endsWith('.world')), ...files]) {
    const kind = await kindOf(dropped)
    if (kind === 'unknown JSON') fallback ??= [dropped, kind]
    else if (kind) return [dropped, kind]
  }
  return fallback
}

interface Owner {
  readonly session: Session
  readonly scenarios: ReadonlyMap<string, Scenario>
  readonly notices: Notices
  load(scenario: Scenario, options: RunOptions, extras?: { replay?: Replay }): void
  restart(changes: RunOptions): void
  setPaused(paused: boolean): void
  forAWhile(): () => boolean
}

/** A map with its companions, how it is to be read, and how else it could be. */
export interface OpenMap {
  readonly path: string
  readonly files: readonly Dropped[]
  readonly options: { readonly level?: string; readonly solid?: readonly string[] }
  readonly choices: { level?: readonly string[]; solid?: readonly string[] }
  /** The names of the files that it has asked for, in lower case. */
  readonly wanted: Set<string>
}

/** The last sentences of a message, from the first that names an option. The page has controls for that. */
const ADVICE_ON_OPTIONS = /(?<=\.) [A-Z][^.]*\boption\b.*$/s
const WHERE_TO_CHOOSE = { level: 'Choose one under Level.', solid: 'Tick what is solid, under the name of the map.' }

/** Opens and saves the page's files. */
export class Files {
  /** The latest map, even if it could not be read: more of its files may come, or a choice be made. */
  map: OpenMap | undefined
  isHovering = false

  constructor(private readonly owner: Owner) {}

  saveSnapshot(): void {
    download(`${this.stem}.prowl`, snapshot(this.owner.session.run.ai))
  }

  saveReplay(): void {
    download(`${this.stem}.replay.json`, JSON.stringify(this.owner.session.history.record()))
  }

  closeMap(): void {
    this.owner.restart({ level: undefined })
    this.map = undefined
  }

  async open(files: readonly Dropped[]): Promise<void> {
    if (files.length === 0) return
    const { map } = this
    const [main, kind] = (await chooseMain(files)) ?? []
    if (
      (!main || kind === 'unknown JSON') &&
      files.some(
        ({ file }) => map?.wanted.has(file.name.toLowerCase()) || (map && file.name.endsWith('.tiled-project')),
      )
    )
      return this.openMap({ ...(map as OpenMap), files: [...files, ...(map as OpenMap).files] })
    if (!main)
      fail(
        `${files[0].path} cannot be opened by itself${map ? `, and ${map.path} does not use it` : ''}. ${WHAT_OPENS}`,
      )
    if (main.file.size > MAX_FILE_BYTES)
      fail(`${main.path}: it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, which is the limit.`)
    if (kind === 'snapshot' || kind === 'replay') await this.openRun(main, kind === 'snapshot')
    else await this.openMap({ path: main.path, files, options: {}, choices: {}, wanted: new Set() })
  }

  async openMap(map: OpenMap): Promise<void> {
    const { owner } = this
    const { path, files, options, choices, wanted } = (this.map = map)
    const remarks: string[] = []
    const withChoice = (text: string, choice: unknown): string => {
      const { option, choices: names } = (choice ?? {}) as Partial<LevelChoice>
      if (option) choices[option] = [...new Set([...(choices[option] ?? []), ...(names ?? [])])]
      return option ? `${text.replace(ADVICE_ON_OPTIONS, '')} ${WHERE_TO_CHOOSE[option]}` : text
    }
    const read = async (name: string): Promise<Uint8Array> => {
      wanted.add(name.slice(name.lastIndexOf('/') + 1).toLowerCase())
      return new Uint8Array(
        await (findDropped(files, name) ?? fail('it was not among the files; drop it here too')).arrayBuffer(),
      )
    }
    const project = files.find(({ file }) => file.name.endsWith('.tiled-project'))?.path
    const onWarning = (text: string, choice?: LevelChoice): void => void remarks.push(withChoice(text, choice))
    const list = (folder: string): string[] =>
      files.flatMap(({ path: own, file: { name } }) => (own === name || own === `${folder}/${name}` ? name : []))
    const level = await loadLevel(path, {
      read,
      list,
      project,
      onWarning,
      level: options.level,
      solid: options.solid?.length ? options.solid : undefined,
    }).catch((error: Error) => fail(withChoice(error.message, error.cause)))
    const ignored = warnIfIgnored(owner.session.scenario, level)
    if (ignored) fail(ignored)
    owner.restart({ level })
    const { session } = owner
    owner.notices.tell('action', {
      text: [`Opened ${path}.`, ...remarks].join('\n'),
      isCurrent: remarks.length > 0 ? () => owner.session === session : owner.forAWhile(),
    })
  }

  private get stem(): string {
    const { scenario, ai } = this.owner.session.run
    return `${scenario.name}-${ai.seed}`
  }

  private async openRun({ file, path }: Dropped, isSnapshot: boolean): Promise<void> {
    const { owner } = this
    try {
      const bytes = new Uint8Array(await file.arrayBuffer())
      const replay = isSnapshot ? undefined : parseReplay(new TextDecoder().decode(bytes))
      const name = checkOneOf("The file's scenario", (replay ?? originOf(bytes)).scenario, [...owner.scenarios.keys()])
      const scenario = owner.scenarios.get(name) as Scenario
      owner.load(
        scenario,
        { kernels: owner.session.kernels, ...(replay ? optionsOfReplay(scenario, replay) : { snapshot: bytes }) },
        { replay },
      )
    } catch (error) {
      fail(`${file.name}: ${(error as Error).message}`)
    }
    const { session } = owner
    const { tick } = session.run.ai
    this.map = undefined
    if (isSnapshot) owner.setPaused(true)
    owner.notices.tell(
      'action',
      isSnapshot
        ? {
            text: `Opened ${path}.\nIt is paused at tick ${tick}.`,
            isCurrent: () => owner.session === session && session.run.ai.tick === tick,
          }
        : { text: `Opened ${path}.`, isCurrent: owner.forAWhile() },
    )
  }
}
