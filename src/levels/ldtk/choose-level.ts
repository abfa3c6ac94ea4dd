import { checkList, checkObject, checkType, fail } from '../../../systems/checks.js'
import { choiceOf } from '../choice.js'
import { failWithChoice, within } from '../errors.js'
import { resolvePath } from '../paths.js'
import { simplify } from '../properties.js'
import type { Reading } from '../reading.js'
import type { LdtkLevel, LdtkProject } from './model.js'

interface Listed {
  readonly level: LdtkLevel
  /** With its world's in front, if it is in one. */
  readonly fullName: string
}

function listLevels({ levels = [], worlds = [] }: LdtkProject): Listed[] {
  return [{ identifier: '', levels }, ...checkList('worlds', worlds)].flatMap((world) =>
    checkList('levels', world?.levels).map((level) => {
      checkObject('a level', level)
      return { level, fullName: world.identifier ? `${world.identifier}/${level.identifier}` : level.identifier }
    }),
  )
}

function isCalled({ level, fullName }: Listed, name: string): boolean {
  return [fullName, level.identifier, level.iid].map(simplify).includes(simplify(name))
}

/** For each level, what the option would find it by: its name, or its iid if another level answers to that name too. */
function optionValuesOf(all: readonly Listed[]): string[] {
  const counts = new Map<string, number>()
  for (const { level, fullName } of all)
    for (const name of new Set([fullName, level.identifier, level.iid].map(simplify)))
      counts.set(name, (counts.get(name) ?? 0) + 1)
  return all.map(({ level, fullName }) =>
    String([fullName, level.iid].find((name) => name && counts.get(simplify(name)) === 1) ?? ''),
  )
}

function findListed({ options: { level: wanted }, draft }: Reading, all: readonly Listed[]): LdtkLevel {
  const namesOf = (listed: readonly Listed[]): string => listed.map(({ fullName }) => fullName).join(', ')
  if (all.length === 0) fail('it has no levels.')
  const choice = choiceOf('level', optionValuesOf(all))
  if (wanted === undefined) {
    if (all.length > 1)
      draft.warn(
        `it has ${all.length} levels, and the first, "${all[0].fullName}", was read. Choose with the option level, or on the command line with --name or --level-name: ${namesOf(all)}.`,
        undefined,
        choice,
      )
    return all[0].level
  }
  const matches = all.filter((listed) => isCalled(listed, wanted))
  if (matches.length === 0) failWithChoice(`it has no level "${wanted}". Its levels are: ${namesOf(all)}.`, choice)
  if (matches.length > 1)
    failWithChoice(`several of its worlds have a level "${wanted}". Name one of: ${namesOf(matches)}.`, choice)
  return matches[0].level
}

/** The level that the options ask for, from its own file if it has one. */
export function chooseLevel(reading: Reading, project: LdtkProject): LdtkLevel {
  const level = findListed(reading, listLevels(project))
  const { externalRelPath: file } = level
  if (level.layerInstances || !file) return level
  checkType('externalRelPath', file, 'string')
  return within(`level file "${file}"`, () => reading.documents.get(resolvePath(reading.path, file)), level)
}
