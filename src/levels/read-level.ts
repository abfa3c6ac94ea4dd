import type { CheckedLevel, Level } from '../../components/level.js'
import { checkKeys, checkList, checkOptional, checkType, fail, ProwlError } from '../../systems/checks.js'
import { adoptLevel } from '../../systems/obstacles/index.js'
import { checkCages } from './cages.js'
import type { LevelChoice } from './choice.js'
import { type Content, Documents } from './documents.js'
import type { Traits } from './draft.js'
import { LevelDraft, type ZoneValues } from './draft.js'
import { causeFrom, FileError, Waiting, within } from './errors.js'
import { convertProject } from './ldtk/convert.js'
import type { Reading } from './reading.js'
import { convertMap } from './tiled/convert.js'
import { convertWorld } from './tiled/world.js'
import { WallRules } from './wall-rules.js'

/** How to get at a map's files, and what to make of its layers and values. */
export interface LevelOptions<Read> {
  /** Returns a file's text or bytes, or undefined if there is none. Other files' paths are resolved against the map's. */
  read: (path: string) => Read
  /** More that is solid: each a layer, a class, an IntGrid value, a property that is true, or `property=value`. */
  solid?: readonly string[]
  /** Which of an LDtk project's levels to read: `Level`, `World/Level` or an iid. Default: the first. */
  level?: string
  /** The path of a Tiled project file, whose classes give properties their defaults. */
  project?: string
  /** Returns the names of the files in a folder. Only a Tiled world that finds its maps by a pattern needs it. */
  list?: (folder: string) => readonly string[]
  /** The speed, cost and visibility of the zones of an LDtk IntGrid value, which has nothing but a name. */
  zone?: (name: string) => ZoneValues | false | undefined
  /** Makes the cells of an LDtk IntGrid value obstacles, with their `blocks`, `breakCost`, `blocksSight` and `clearance`. */
  obstacle?: (name: string) => Traits | false | undefined
  /** Hears of what was ignored or changed, once the level has been read. `choice` is given where an option would read it another way. Default: `console.warn`. */
  onWarning?: (message: string, choice?: LevelChoice) => void
}

type Format = 'Tiled map' | 'Tiled world' | 'LDtk project' | 'JSON level'

function formatOf(document: Record<string, unknown>): Format {
  if (document.type === 'tileset' || document.type === 'template')
    fail(`it is a ${document.type}, not a map. Give the map that uses it.`)
  if ('layerInstances' in document)
    fail(
      `it is one level of an LDtk project. Give the .ldtk file, and name the level "${String(document.identifier)}".`,
    )
  if (document.type === 'map' || 'layers' in document) return 'Tiled map'
  if (document.type === 'world' || 'maps' in document || 'patterns' in document) return 'Tiled world'
  return 'defs' in document || 'jsonVersion' in document ? 'LDtk project' : 'JSON level'
}

/** The checks name a value as `level.obstacles[3].radius`, which leads to its line. */
function checkJsonLevel(documents: Documents, path: string): CheckedLevel {
  try {
    return adoptLevel(documents.get<Level>(path))
  } catch (cause) {
    const { message } = cause as Error
    const [, name = '', key] = /\blevel((?:\.\w+|\[\d+\])*)(?: has no "([^"]*)")?/.exec(message) ?? []
    const keys = [
      ...(name.match(/\w+/g) ?? []).map((part) => (/^\d/.test(part) ? Number(part) : part)),
      ...(key ? [key] : []),
    ]
    throw new ProwlError(`${message} See line ${documents.lineAt(path, keys)}.`, { cause })
  }
}

function convert(reading: Reading, format: Format): CheckedLevel {
  const { documents, path, draft, walls } = reading
  try {
    if (format === 'Tiled map') convertMap(reading)
    else if (format === 'Tiled world') convertWorld(reading)
    else convertProject(reading)
  } catch (cause) {
    const place = cause instanceof FileError && cause.node && documents.locate(cause.node)
    if (!place) throw cause
    const file = place.file === path ? '' : ` of ${place.file}`
    throw new ProwlError(`${cause.message} See line ${place.line}${file}.`, { cause: causeFrom(cause) })
  }
  documents.forget()
  const level = draft.finish()
  for (const { message, choice } of walls.review(level.obstacles.length > 0)) draft.warn(message, undefined, choice)
  return level
}

function importLevel(documents: Documents, path: string, options: LevelOptions<unknown>): CheckedLevel {
  const { solid = [], onWarning = (message: string) => console.warn(message) } = options
  const draft = new LevelDraft()
  const level = within(path, () => {
    const format = formatOf(documents.get(path))
    if (format === 'JSON level' && solid.length > 0) fail('it is a JSON level, which has no layers to make solid.')
    if (format !== 'LDtk project' && options.level !== undefined)
      fail(`it is a ${format}, which holds one level. Only an LDtk project has levels to name.`)
    const reading = { documents, path, options, draft, walls: new WallRules(solid) }
    const checked = format === 'JSON level' ? checkJsonLevel(documents, path) : convert(reading, format)
    checkCages(checked)
    return checked
  })
  for (const { message, choice } of draft.warnings) {
    // A listener such as `console.warn` would print a second argument that is undefined.
    if (choice) onWarning(`${path}: ${message}`, choice)
    else onWarning(`${path}: ${message}`)
  }
  return level
}

function checkArguments(path: string, options: LevelOptions<unknown>): void {
  checkType('The path', path, 'string')
  checkKeys('The level options', options, [
    'read',
    'solid',
    'level',
    'project',
    'list',
    'zone',
    'obstacle',
    'onWarning',
  ])
  checkType('read', options.read, 'function')
  checkList('solid', options.solid ?? [])
  checkOptional('level', options.level, 'string')
  checkOptional('project', options.project, 'string')
  checkOptional('list', options.list, 'function')
  checkOptional('zone', options.zone, 'function')
  checkOptional('obstacle', options.obstacle, 'function')
  checkOptional('onWarning', options.onWarning, 'function')
}

/** Reads a Tiled map (.tmx, .tmj or .json) or world (.world), an LDtk project (.ldtk) or a JSON level, from files that are at hand. */
export function readLevel(path: string, options: LevelOptions<Content | undefined>): CheckedLevel {
  checkArguments(path, options)
  try {
    return importLevel(new Documents(options.read), path, options)
  } catch (error) {
    if (error instanceof Waiting) fail('readLevel cannot wait for a promise from read. Use loadLevel.')
    throw error
  }
}

/** Reads a level as `readLevel` does, from files that have to be waited for, as with `fetch`. */
export async function loadLevel(
  path: string,
  options: LevelOptions<Content | undefined | Promise<Content | undefined>>,
): Promise<CheckedLevel> {
  checkArguments(path, options)
  const documents = new Documents(options.read)
  // Each file that is missing so far stops the import, which starts again once it has come.
  for (;;) {
    try {
      return importLevel(documents, path, options)
    } catch (error) {
      if (!(error instanceof Waiting)) throw error
      await error.arrival
    }
  }
}
