import { resolve } from 'node:path'
import type { CheckedLevel } from '../../components/level.js'
import { fail } from '../../systems/checks.js'
import { listFloors } from '../../systems/obstacles/index.js'
import { checkOutputs, writeAtomically } from './files.js'
import { type LevelFlags, readLevelFile } from './level-files.js'
import { drawLevel } from './level-svg.js'
import { formatTable, print, writeAll } from './output.js'

const LISTS = ['obstacles', 'rooms', 'doors', 'triggers', 'zones', 'links', 'markers'] as const
const CHUNK_LENGTH = 2 ** 16

/** Joins lines into a few large pieces. A large level as one text would not fit in the heap beside the level itself. */
function* inChunks(lines: Iterable<string>): Iterable<string> {
  let chunk = ''
  for (const line of lines) {
    chunk += `${line}\n`
    if (chunk.length < CHUNK_LENGTH) continue
    yield chunk
    chunk = ''
  }
  yield chunk
}

/** JSON with one line for each item of a list. */
function* jsonLinesOf(level: CheckedLevel): Iterable<string> {
  const entries = Object.entries(level)
  yield '{'
  for (const [place, [key, value]] of entries.entries()) {
    const items: readonly unknown[] = Array.isArray(value) ? value : []
    const comma = place < entries.length - 1 ? ',' : ''
    yield items.length > 0 ? `  "${key}": [` : `  "${key}": ${JSON.stringify(value)}${comma}`
    for (const [index, item] of items.entries())
      yield `    ${JSON.stringify(item)}${index < items.length - 1 ? ',' : ''}`
    if (items.length > 0) yield `  ]${comma}`
  }
  yield '}'
}

export function levelCommand(
  file: string,
  flags: LevelFlags & { name?: string; svg?: string; floor?: string; json?: boolean },
): void {
  checkOutputs({ '--svg': flags.svg })
  if (flags.svg !== undefined && resolve(flags.svg) === resolve(file))
    fail(`--svg would overwrite ${file}. Give the picture a file of its own.`)
  const level = readLevelFile(file, { ...flags, levelName: flags.name })
  const floors = listFloors(level)
  const floor =
    flags.floor === undefined
      ? undefined
      : (floors.find((each) => String(each) === flags.floor) ??
        fail(`--floor must be one of ${floors.join(', ')}, but is "${flags.floor}".`))
  if (flags.svg !== undefined)
    writeAtomically(
      flags.svg,
      Buffer.concat(Array.from(inChunks(drawLevel(level, file, floor)), (chunk) => Buffer.from(chunk))),
    )
  if (flags.json) {
    for (const chunk of inChunks(jsonLinesOf(level))) writeAll(1, chunk)
    return
  }
  const { bounds } = level
  const size = bounds ? `${bounds.width} x ${bounds.height} at (${bounds.x}, ${bounds.y})` : 'endless'
  print(`${file}: ${size}\n${formatTable(LISTS.map((key) => [key, String(level[key].length)]))}`)
  if (floors.length > 1) print(`On floors ${floors.join(', ')}.`)
}
