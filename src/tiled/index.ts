import type { CheckedLevel, Level } from '../../components/level.js'
import { checkKeys, checkList, checkType, fail } from '../../systems/checks.js'
import { checkLevel } from '../../systems/spatial/index.js'
import { checkCages } from './cages.js'
import { convertMap } from './convert.js'
import { type Content, Documents, Waiting, within } from './documents.js'
import type { TiledMap } from './model.js'

export interface LevelOptions<Read> {
  /** Returns a file's text or bytes, or undefined if there is none. Tilesets' and templates' paths are resolved against the map's. */
  read: (path: string) => Read
  /** Layers to make solid, beside those named collision, walls or obstacles. */
  solid?: readonly string[]
}

function importLevel(documents: Documents, path: string, solid: readonly string[]): CheckedLevel {
  return within(path, () => {
    const document = documents.get<TiledMap>(path)
    if (document.type === 'tileset' || document.type === 'template')
      fail(`it is a ${document.type}, not a map. Give the map that uses it.`)
    const isTiled = document.type === 'map' || 'layers' in document
    if (!isTiled && solid.length > 0) fail('it is a JSON level, which has no layers to make solid.')
    const level = checkLevel(isTiled ? convertMap(documents, path, solid) : (document as Level))
    checkCages(level)
    return level
  })
}

function checkArguments(path: string, options: LevelOptions<unknown>): readonly string[] {
  checkType('The path', path, 'string')
  checkKeys('The level options', options, ['read', 'solid'])
  checkType('read', options.read, 'function')
  return checkList('solid', options.solid ?? [])
}

/** Reads a Tiled map (.tmx, .tmj or .json) or a JSON level, from files that are at hand. */
export function readLevel(path: string, options: LevelOptions<Content | undefined>): CheckedLevel {
  const solid = checkArguments(path, options)
  try {
    return importLevel(new Documents(options.read), path, solid)
  } catch (error) {
    if (error instanceof Waiting) fail('readLevel cannot wait for a promise from read. Use loadLevel.')
    throw error
  }
}

/** The same, for files that have to be waited for, as with `fetch`. */
export async function loadLevel(
  path: string,
  options: LevelOptions<Content | undefined | Promise<Content | undefined>>,
): Promise<CheckedLevel> {
  const solid = checkArguments(path, options)
  const documents = new Documents(options.read)
  // Each file that is missing so far stops the import, which starts again once it has come.
  for (;;) {
    try {
      return importLevel(documents, path, solid)
    } catch (error) {
      if (!(error instanceof Waiting)) throw error
      await error.arrival
    }
  }
}
