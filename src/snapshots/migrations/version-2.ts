import { Flag } from '../../../components/flags.js'
import { FIXED_BEHAVIORS } from '../../../components/steering.js'
import { joinRecords } from '../../../systems/core/index.js'
import { hashName } from '../../../systems/math/index.js'
import { LayerMark } from '../../../systems/steering/index.js'
import { Draft } from '../changes/draft.js'
import { nameOfOwnedMask, nameOfSwitch, STATE_SECTION } from '../saved-names.js'
import { type Contents, type Header, sectionOf, unpackLists } from '../sections.js'

/*
 * Version 2 differs from version 3 in these ways.
 * - `Steering.maxForce` is the agent's own, and nothing says whether it was a default or whether a state has set the speed.
 * - `switches.overridden` holds, for each scope that switched a behaviour which was on, the settings to put back. Scopes
 *   always lie in the order of their numbers.
 * - A tree has one `@@signal`, which all of its running actions get.
 * - Navigation's kept searches have fewer values. They are dropped, and one that was under way is begun again.
 * - Navigation's blockers have no floor.
 * - An order that has been answered UNREACHABLE is marked only in navigation's own data.
 */

/** A default force reached full speed in this long, and a default speed was this many radii a second. */
const SECONDS_TO_FULL_SPEED = 0.35
const SPEED_IN_RADII = 17.5
const EVERY_ACTION = -1

function migrateLimits(draft: Draft, { states, tables = [] }: Header): void {
  const [force, speed, mass, radius] = [
    'Steering.maxForce',
    'Steering.ownMaxSpeed',
    'Steering.mass',
    'Body.radius',
  ].map((name) => draft.read(name))
  const rated = Array.from(force, (own, agent) => {
    const usual = speed[agent] || SPEED_IN_RADII * radius[agent]
    return own > 0 && Math.abs((mass[agent] * usual) / SECONDS_TO_FULL_SPEED - own) < 1e-6 * own ? usual : 0
  })
  draft.put(sectionOf('Steering.ownMaxForce', 'f32', force))
  draft.put(sectionOf('Steering.ratedSpeed', 'f32', rated))
  const withSpeed = new Set(states.filter((_, index) => tables[index]?.maxSpeed !== undefined).map(hashName))
  const [keys, flags, inForce] = [draft.read(STATE_SECTION), draft.edit('Body.flags'), draft.read('Steering.maxSpeed')]
  for (let agent = 0; agent < draft.agents; agent++)
    if (flags[agent] & Flag.Started && (withSpeed.has(keys[agent]) || inForce[agent] !== speed[agent]))
      flags[agent] |= Flag.StateSpeed
}

/** The scopes that have switched anything, outermost first. */
function listScopes({ sections }: Draft): string[] {
  const names = new Set([...sections.keys()].flatMap((section) => /^scope:(\w+)\.behaviors/.exec(section)?.[1] ?? []))
  const rankOf = (name: string): number => Number(/\d+/.exec(name)) + (name.startsWith('pooled') ? 0x10000 : 0)
  return [...names].sort((first, second) => rankOf(first) - rankOf(second))
}

function migrateOverrides(draft: Draft, { behaviors }: Header): void {
  const scopes = listScopes(draft)
  const stores = [
    ...FIXED_BEHAVIORS.map((name) => `behavior:${name}`),
    'behavior:keepDistance',
    ...behaviors.map((name) => `custom:${name}`),
  ]
  const isSet = (mask: string, store: string, agent: number): boolean => {
    const place = stores.indexOf(store)
    const value =
      draft.sections.get(place < FIXED_BEHAVIORS.length ? mask : nameOfSwitch(mask, store))?.values[agent] ?? 0
    return (place < FIXED_BEHAVIORS.length ? value & (1 << place) : value) !== 0
  }
  const layersOf = (store: string, records: readonly number[][], agent: number): number[][] => {
    const key = hashName(store)
    const owners = [0, ...scopes.filter((scope) => isSet(nameOfOwnedMask(scope), store, agent)).map(hashName)]
    return owners.flatMap((owner, place) => {
      // What the next scope would have put back is this one's layer.
      const beneath = records.find((record) => record[0] === owners[place + 1] && record[1] === key)
      if (beneath) return [[owner, ...beneath.slice(1)]]
      const shows = place === owners.length - 1 && isSet('Steering.active', store, agent)
      return shows || place > 0 ? [[owner, key, shows ? 0 : LayerMark.Off]] : []
    })
  }
  draft.changeRecords('switches.overridden', (records, agent) =>
    stores
      .filter((store) => records.some(([, key]) => key === hashName(store)))
      .flatMap((store) => layersOf(store, records, agent)),
  )
  const section = draft.sections.get('switches.overridden')
  if (section) draft.put({ ...section, name: 'switches.layers' })
  draft.sections.delete('switches.overridden')
}

function migrateSignals(draft: Draft, header: Header): Header {
  const isSignal = (field: string): boolean => field.endsWith('.@@signal')
  for (const field of header.fields.filter(isSignal)) {
    const lists = Array.from(draft.read(field), (signal) => (signal === 0 ? [] : [EVERY_ACTION, signal]))
    if (draft.sections.delete(field)) draft.put(sectionOf(`${field}s`, 'list', joinRecords(lists)))
  }
  return {
    ...header,
    fields: header.fields.map((field) => (isSignal(field) ? `${field}s` : field)),
    types: header.types?.map((type, place) => (isSignal(header.fields[place]) ? 'list' : type)),
  }
}

function migrateRoutes(draft: Draft): void {
  const [tickets, partial, targets] = [
    'behavior:followPath.ticket',
    'agents:navigation.partial',
    'agents:navigation.target',
  ].map((name) => draft.read(name))
  const paths = draft.readLists('behavior:followPath.points')
  draft.put(
    sectionOf(
      'behavior:followPath.failed',
      'bool',
      Array.from(tickets, (ticket, agent) => (ticket && !paths[agent] ? partial[agent] : 0)),
    ),
  )
  draft.put(
    sectionOf(
      'behavior:followPath.target',
      'ref',
      Array.from(tickets, (ticket, agent) => ticket && targets[agent]),
    ),
  )
}

function migrateBlockers(draft: Draft): void {
  const section = draft.sections.get('world:navigation.plugs')
  const blockers = section && unpackLists(section, 1)[0]
  if (blockers)
    draft.put(
      sectionOf(
        section.name,
        'list',
        joinRecords([blockers.flatMap((value, at) => (at % 4 === 3 ? [value, 0] : value))]),
      ),
    )
}

export function migrateFromVersion2(contents: Contents): Contents {
  const draft = new Draft(contents)
  migrateLimits(draft, contents.header)
  migrateOverrides(draft, contents.header)
  migrateRoutes(draft)
  migrateBlockers(draft)
  for (const field of ['searches', 'unfinishedFor']) draft.sections.delete(`world:navigation.${field}`)
  return { header: migrateSignals(draft, contents.header), sections: draft.sections }
}
