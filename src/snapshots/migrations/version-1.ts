import { FIXED_BEHAVIORS } from '../../../components/steering.js'
import { joinRecords, splitRecords } from '../../../systems/core/index.js'
import { nameOfStateScope } from '../../../systems/fsm/index.js'
import { hashName } from '../../../systems/math/index.js'
import { FIXED_BITS, MESSAGE_SECTION, MessageValue, nameOfOwnedMask, nameOfSwitch } from '../saved-names.js'
import { type Contents, type Section, sectionOf } from '../sections.js'

/*
 * Version 1 differs from version 2 in these ways.
 * - Its header lists every behaviour in the order of their bits, and masks hold the bits of custom ones too.
 * - A custom behaviour's data is under `behavior:`, and records name any behaviour by its bare name.
 * - A scope is the depth of a state, and no scope is -1.
 * - followPath calls its `ticket` an errand, and navigation has fields for its old planner, which are dropped.
 */

const DROPPED_FIELDS = [
  'agents:navigation.length',
  'agents:navigation.region',
  'world:navigation.obstacleEdits',
  'world:navigation.obstacleCount',
  'world:navigation.openDoors',
]

function keyOfDepth(depth: number): number {
  return depth < 0 ? 0 : hashName(nameOfStateScope(depth))
}

function splitMask(name: string, { values }: Section, customs: readonly string[]): Section[] {
  const masks = Array.from(values)
  return [
    sectionOf(
      name,
      'i32',
      masks.map((mask) => mask & FIXED_BITS),
    ),
    ...customs.map((custom, index) =>
      sectionOf(
        nameOfSwitch(name, `custom:${custom}`),
        'u8',
        masks.map((mask) => (mask >>> (FIXED_BEHAVIORS.length + index)) & 1),
      ),
    ),
  ]
}

function renameErrand(fields: readonly number[]): number[] {
  return joinRecords(
    splitRecords(fields).map(([key, ...values]) => [key === hashName('errand') ? hashName('ticket') : key, ...values]),
  )
}

/** A list section has the same form as records do, so each agent's list is one record here. */
function migrateOverrides({ values }: Section, customs: readonly string[]): Section {
  const keys = new Map([
    ...FIXED_BEHAVIORS.map((name) => [hashName(name), hashName(`behavior:${name}`)] as const),
    ...customs.map((name) => [hashName(name), hashName(`custom:${name}`)] as const),
  ])
  const lists = splitRecords(Array.from(values)).map((list) =>
    joinRecords(
      splitRecords(list).map(([depth, key, raw, ...fields]) => [
        keyOfDepth(depth),
        keys.get(key) ?? 0,
        raw,
        ...(key === hashName('followPath') ? renameErrand(fields) : fields),
      ]),
    ),
  )
  return sectionOf('switches.overridden', 'list', joinRecords(lists))
}

function migrateSection(section: Section, customs: readonly string[]): Section | Section[] {
  const { name, type, values } = section
  const owned = /^depth:(\d+)\.owned$/.exec(name)
  if (owned) return splitMask(nameOfOwnedMask(nameOfStateScope(Number(owned[1]))), section, customs)
  if (name === 'Steering.active' || name === 'Steering.raw') return splitMask(name, section, customs)
  if (name === 'behavior:followPath.errand') return { ...section, name: 'behavior:followPath.ticket' }
  if (name === 'fsm.overridden') return migrateOverrides(section, customs)
  if (name === MESSAGE_SECTION) {
    const isScope = (at: number): boolean => at % MessageValue.Count === MessageValue.Scope
    return sectionOf(
      name,
      type,
      Array.from(values, (value, at) => (isScope(at) ? keyOfDepth(value) : value)),
    )
  }
  if (customs.some((custom) => name.startsWith(`behavior:${custom}.`)))
    return { ...section, name: name.replace('behavior:', 'custom:') }
  return section
}

export function migrateFromVersion1({ header, sections }: Contents): Contents {
  const customs = header.behaviors.slice(FIXED_BEHAVIORS.length)
  // A user's own extension may be called navigation too.
  const isOurs = DROPPED_FIELDS.every((field) => header.fields.includes(field))
  const isKept = (field: string): boolean => !(isOurs && DROPPED_FIELDS.includes(field))
  const fields = header.fields.filter(isKept)
  const migrated = [...sections.values()]
    .filter(({ name }) => isKept(name))
    .flatMap((section) => migrateSection(section, customs))
  return {
    header: { ...header, behaviors: customs, fields },
    sections: new Map(migrated.map((section) => [section.name, section])),
  }
}
