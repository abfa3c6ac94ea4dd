import { readdirSync } from 'node:fs'
import { dirname, join, parse, relative, resolve } from 'node:path'
import type { CheckedLevel } from '../../components/level.js'
import { fail } from '../../systems/checks.js'
import { type LevelChoice, readLevel } from '../levels/index.js'
import { LIMITS } from '../levels/limits.js'
import { readWithin } from './files.js'

export interface LevelFlags {
  level?: string
  levelName?: string
  solid?: string[]
  project?: string
}

function warn(message: string): void {
  console.error(`prowl: warning: ${message}`)
}

function projectsIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => name.endsWith('.tiled-project'))
  } catch {
    // A folder that may not be listed holds no project that we could use.
    return []
  }
}

/** The Tiled project in a map's folder, or else in the nearest one above it. Of several, the one with the map's name. */
function findProject(map: string): string | undefined {
  for (let folder = resolve(dirname(map)), below = ''; folder !== below; below = folder, folder = dirname(folder)) {
    const all = projectsIn(folder)
    const found = all.length === 1 ? all[0] : all.find((name) => parse(name).name === parse(map).name)
    if (found) return join(dirname(map), relative(dirname(map), folder), found)
    if (all.length > 1)
      return void warn(
        `${map}: there are several projects (${all.join(', ')}), so none was used. Choose with --project.`,
      )
  }
  return undefined
}

interface LevelListener {
  onRead?(file: string): void
  onWarning?(message: string, choice?: LevelChoice): void
}

export function readLevelFile(
  path: string,
  { solid, levelName, project }: LevelFlags,
  { onRead, onWarning = warn }: LevelListener = {},
): CheckedLevel {
  return readLevel(path, {
    read(file) {
      onRead?.(file)
      return readWithin(file, LIMITS.fileBytes)
    },
    list: (folder) => readdirSync(folder),
    solid,
    level: levelName,
    project: project ?? (/\.ldtk$/i.test(path) ? undefined : findProject(path)),
    onWarning,
  })
}

/** The level that a command's flags give, if they give one. */
export function levelOf(flags: LevelFlags, listener?: LevelListener): CheckedLevel | undefined {
  if (flags.level !== undefined) return readLevelFile(flags.level, flags, listener)
  const given = { '--solid': flags.solid, '--level-name': flags.levelName, '--project': flags.project }
  for (const [flag, value] of Object.entries(given)) if (value !== undefined) fail(`${flag} needs --level.`)
  return undefined
}
