import type { Vertex } from '../../../components/level.js'
import { checkList, checkNumber, checkType, fail } from '../../../systems/checks.js'
import { within } from '../errors.js'
import { resolvePath } from '../paths.js'
import type { Reading } from '../reading.js'
import type { TiledWorld } from './model.js'

export interface WorldMap {
  /** As the world gives it. */
  readonly fileName: string
  readonly origin: Vertex
}

type Pattern = NonNullable<TiledWorld['patterns']>[number]

function matchesOf({ path, options, draft }: Reading, pattern: Pattern): WorldMap[] {
  checkType('its regexp', pattern?.regexp, 'string')
  const { regexp, multiplierX = 1, multiplierY = 1, offsetX = 0, offsetY = 0 } = pattern
  if (!options.list)
    fail("it needs the names of the files in the world's folder. Give the option list, or list the maps in the world.")
  const expression = new RegExp(regexp)
  // The names are sorted, so that the level does not depend on the order of a file system.
  const names = [...checkList('What list returns', options.list(resolvePath(path, '.') || '.'))].sort()
  const maps = names.flatMap((fileName): WorldMap[] => {
    const match = expression.exec(fileName)
    if (!match) return []
    const [column, row] = [Number(match[1]), Number(match[2])]
    if (Number.isNaN(column + row)) fail(`it has to capture two numbers, and does not in "${fileName}".`)
    const x = column * checkNumber('multiplierX', multiplierX) + checkNumber('offsetX', offsetX)
    const y = row * checkNumber('multiplierY', multiplierY) + checkNumber('offsetY', offsetY)
    return [{ fileName, origin: [x, y] }]
  })
  if (maps.length === 0) draft.warn('it matches no file.', `pattern "${regexp}"`)
  return maps
}

/** The maps that a world lists, and then those that its patterns find. */
export function listMaps(reading: Reading, { maps = [], patterns = [] }: TiledWorld): WorldMap[] {
  const listed = checkList('maps', maps).map((entry) =>
    within(
      `map "${entry?.fileName}"`,
      (): WorldMap => {
        checkType('its fileName', entry?.fileName, 'string')
        const { fileName, x = 0, y = 0 } = entry
        return { fileName, origin: [checkNumber('x', x), checkNumber('y', y)] }
      },
      entry,
    ),
  )
  const found = checkList('patterns', patterns).flatMap((pattern) =>
    within(`pattern "${pattern?.regexp}"`, () => matchesOf(reading, pattern), pattern),
  )
  const all = [...listed, ...found.filter(({ fileName }) => !listed.some((other) => other.fileName === fileName))]
  return all.length > 0 ? all : fail('it is a Tiled world without maps.')
}
