import type { CheckedLevel, Obstacle, ObstacleId } from '../../../components/level.js'
import { fail } from '../../../systems/checks.js'
import type { EditedLists } from '../../../systems/obstacles/index.js'
import { adoptSavedLevel, checkLevel, EDITED_LISTS, isEmptyLevel, Terrain } from '../../../systems/obstacles/index.js'
import { unlessDamaged } from '../../snapshots/format.js'
import { LEVEL_SECTION } from '../../snapshots/saved-names.js'
import type { Saver } from '../../snapshots/saver.js'
import { type Section, sectionOf, unpackLists } from '../../snapshots/sections.js'
import { decodeJson, encodeJson } from '../../snapshots/text.js'

const KEPT_ENCODINGS = 4

type Listed = { readonly id?: ObstacleId }

/** A level is never changed, but replaced. */
const ENCODED = /* @__PURE__ */ new WeakMap<CheckedLevel, Uint8Array>()

/** An endless plane with nothing on it has no bytes. */
function encodedLevel({ encodings }: Terrain, level: CheckedLevel): Uint8Array {
  const bytes = ENCODED.get(level) ?? (isEmptyLevel(level) ? new Uint8Array(0) : encodeJson(level))
  ENCODED.set(level, bytes)
  if (!encodings.includes(level)) encodings.unshift(level)
  encodings.splice(KEPT_ENCODINGS)
  return bytes
}

function isSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  let at = one.length === other.length ? one.length : -1
  while (at > 0 && one[at - 1] === other[at - 1]) at--
  return at === 0
}

/** Whether two values of JSON are the same. A key whose value is undefined counts as missing. */
function isSame(one: unknown, other: unknown): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other
  if (Array.isArray(one) || Array.isArray(other))
    return (
      Array.isArray(one) &&
      Array.isArray(other) &&
      one.length === other.length &&
      one.every((item, index) => isSame(item, other[index]))
    )
  const [first, second] = [one, other] as Record<string, unknown>[]
  for (const key in first) if (!isSame(first[key], second[key])) return false
  for (const key in second) if (first[key] === undefined) return false
  return true
}

/** A saved list with the world's own items in place of those that are the same, and checked copies of the rest. */
function reuse<Item extends { readonly id?: ObstacleId }>(
  saved: readonly Item[],
  own: readonly Item[],
  check: (items: Item[]) => readonly Item[],
): Item[] {
  const byId = new Map(own.map((item) => [item.id, item]))
  const nameless = own.filter(({ id }) => id === undefined)
  let next = 0
  const kept = saved.map((item) => {
    const candidate = item?.id === undefined ? nameless[next++] : byId.get(item.id)
    return isSame(item, candidate) && (item.id === undefined || byId.delete(item.id)) ? candidate : undefined
  })
  const checked = [...check(saved.filter((_, index) => !kept[index]))].reverse()
  return kept.map((item) => item ?? (checked.pop() as Item))
}

/** Returns what makes a world's terrain the saved one. If only edits lie between the two, it is edited, and keeps all that follows from it. */
function planTerrain(current: Terrain, section: Section | undefined): { doors: number; make(): Terrain } {
  const bytes = (section?.values ?? new Uint8Array(0)) as Uint8Array
  const known = [current.level, ...current.encodings].find(
    (level) => ENCODED.has(level) && isSameBytes(ENCODED.get(level) as Uint8Array, bytes),
  )
  if (known) return { doors: known.doors.length, make: () => current.become(known) }
  const saved = (section ? decodeJson(bytes) : checkLevel({})) as CheckedLevel
  const { level } = current
  const fixedPartOf = (whole: CheckedLevel): object => ({ ...whole, obstacles: 0, zones: 0, doors: 0, links: 0 })
  if (isSame(fixedPartOf(level), fixedPartOf(saved))) {
    const entries = EDITED_LISTS.map(([key]) => {
      const check = (items: Listed[]): readonly Listed[] =>
        items.length > 0 ? adoptSavedLevel({ [key]: items, rooms: key === 'doors' ? [...level.rooms] : [] })[key] : []
      return [key, reuse<Listed>(saved[key], level[key], check)] as const
    })
    const lists = Object.fromEntries(entries) as unknown as EditedLists
    const namelessOf = (list: readonly Obstacle[]): Obstacle[] => list.filter(({ id }) => id === undefined)
    // Two with one id are damage, which the check of the whole level reports.
    const isSound = entries.every(([, list]) => new Set(list.map((item) => item.id ?? item)).size === list.length)
    const [ours, theirs] = [level.obstacles, lists.obstacles].map(namelessOf)
    if (isSound && ours.length === theirs.length && ours.every((obstacle, index) => obstacle === theirs[index])) {
      const isUnchanged = entries.every(
        ([key, list]) => list.length === level[key].length && list.every((item, index) => item === level[key][index]),
      )
      const whole = isUnchanged ? level : { ...level, ...lists }
      ENCODED.set(whole, bytes.slice())
      return { doors: lists.doors.length, make: () => current.become(whole) }
    }
  }
  const terrain = new Terrain(adoptSavedLevel(saved), [])
  return { doors: terrain.doors.length, make: () => terrain }
}

export const obstaclesSaver: Saver = {
  part: 'obstacles',
  isNeededBy({ sections }) {
    const section = sections.get(LEVEL_SECTION)
    return (
      [...sections.keys()].some((name) => name.startsWith('access.')) ||
      (section !== undefined &&
        !unlessDamaged(() => isEmptyLevel(decodeJson(section.values as Uint8Array) as CheckedLevel)))
    )
  },
  hold({ space }) {
    const { terrain } = space
    const { level } = terrain
    return {
      pack: () => [sectionOf(LEVEL_SECTION, 'u8', encodedLevel(terrain, level))],
      load: () => ({ write: () => void (space.terrain = terrain.become(level)) }),
    }
  },
  fit:
    ({ space }) =>
    ({ sections }) => {
      const plan = planTerrain(space.terrain, sections.get(LEVEL_SECTION))
      const doors = sections.get('world.openDoors')
      if (((doors && unpackLists(doors, 1)[0]?.length) ?? 0) !== plan.doors) fail('it has the wrong number of doors.')
      return { write: () => void (space.terrain = plan.make()) }
    },
}
