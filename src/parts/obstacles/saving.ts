import type { CheckedLevel, Level } from '../../../components/level.js'
import { fail } from '../../../systems/checks.js'
import { checkLevel, isEmptyLevel, Terrain } from '../../../systems/obstacles/index.js'
import { unlessDamaged } from '../../snapshots/format.js'
import type { Saver } from '../../snapshots/saver.js'
import { type Section, sectionOf, unpackLists } from '../../snapshots/sections.js'
import { decodeJson, encodeJson } from '../../snapshots/text.js'

const LEVEL_SECTION = 'level'

/** An endless plane with nothing on it has no bytes. */
function encodedLevel(terrain: Terrain): Uint8Array {
  return (terrain.encoded ??= isEmptyLevel(terrain.level) ? new Uint8Array(0) : encodeJson(terrain.level))
}

function planTerrain(current: Terrain, section: Section | undefined): Terrain {
  const bytes = (section?.values ?? new Uint8Array(0)) as Uint8Array
  const known = encodedLevel(current)
  if (known.length === bytes.length && known.every((byte, index) => byte === bytes[index])) return current
  return new Terrain(checkLevel(section ? (decodeJson(bytes) as Level) : {}), [])
}

export const obstaclesSaver: Saver = {
  part: 'obstacles',
  isNeededBy({ sections }) {
    const section = sections.get(LEVEL_SECTION)
    return (
      section !== undefined &&
      !unlessDamaged(() => isEmptyLevel(decodeJson(section.values as Uint8Array) as CheckedLevel))
    )
  },
  pack: ({ space }) => [sectionOf(LEVEL_SECTION, 'u8', encodedLevel(space.terrain))],
  fit:
    ({ space }) =>
    ({ sections }) => {
      const terrain = planTerrain(space.terrain, sections.get(LEVEL_SECTION))
      const doors = sections.get('world.openDoors')
      if (((doors && unpackLists(doors, 1)[0]?.length) ?? 0) !== terrain.doors.length)
        fail('it has the wrong number of doors.')
      return { write: () => void (space.terrain = terrain) }
    },
}
