import { Flag } from '../../components/flags.js'
import type { ListColumn, NumberColumn, Store } from '../../components/columns.js'
import type { Level } from '../../components/level.js'
import { splitRecords } from '../../systems/agent/records.js'
import { checkInteger, checkPositive, fail } from '../../systems/checks.js'
import { hashName } from '../../systems/math/random.js'
import type { Runtime } from '../../systems/runtime.js'
import { checkLevel } from '../../systems/spatial/level-check.js'
import { Terrain } from '../../systems/spatial/terrain.js'
import { type Contents, type Header, unlessDamaged } from './format.js'
import { LETTER_VALUES, type Section, STATE_SECTION } from './sections.js'
import { namesOf } from './snapshot.js'
import { decodeJson } from './text.js'

/** A snapshot that has been checked against one world and translated into its terms. Applying it cannot fail. */
export interface Plan {
  readonly refs: NumberColumn
  readonly flags: NumberColumn
  readonly columns: readonly { store: Store; field: string; values: NumberColumn | ListColumn }[]
  /** Position.x, Position.y, Velocity.x, Velocity.y. */
  readonly vectors: readonly NumberColumn[]
  /** With types as indices. */
  readonly letters: Float64Array
  readonly terrain: Terrain
}

const VECTORS = ['Position.x', 'Position.y', 'Velocity.x', 'Velocity.y']
const NOUNS = {
  states: 'state',
  messages: 'message',
  fields: 'data field',
  behaviors: 'behaviour',
  flowFields: 'flow field',
}

function checkFit(runtime: Runtime, header: Header): void {
  const { origin } = runtime
  if (origin && header.origin && origin.scenario !== header.origin.scenario)
    fail(`The snapshot is of scenario "${header.origin.scenario}", not "${origin.scenario}".`)
  for (const [name, ours] of [
    ['tickRate', runtime.tickRate],
    ['memorySlots', runtime.memory.width],
  ] as const) {
    if (header[name] !== ours)
      fail(`The snapshot has ${name} ${header[name]}, but this world has ${ours}. Create it with the same.`)
  }
  const names = namesOf(runtime)
  for (const key of Object.keys(NOUNS) as (keyof typeof NOUNS)[]) {
    const missing = header[key].filter((name) => !names[key].includes(name))
    if (missing.length > 0)
      fail(
        `The snapshot has the ${NOUNS[key]} "${missing.slice(0, 9).join('", "')}", which this world lacks. Define it again under that name.`,
      )
  }
}

function rowsOf(section: Section | undefined, rows: number): NumberColumn {
  if (section && (section.type === 'list' || section.values.length !== rows))
    fail(`${section.name} has the wrong size.`)
  return section?.values ?? new Int32Array(rows)
}

function unpackLists({ name, type, values }: Section, rows: number): ListColumn {
  const lists: ListColumn = []
  for (let at = 0; at < values.length; at += 1 + values[at]) {
    checkInteger(`a length in ${name}`, values[at], 0, values.length - at - 1)
    lists.push(values[at] === 0 ? undefined : Array.from(values.subarray(at + 1, at + 1 + values[at])))
  }
  if (type !== 'list' || lists.length !== rows) fail(`${name} has the wrong size.`)
  return lists
}

/** Moves behaviour bits to where this world has them. */
function translateBits(runtime: Runtime, header: Header, masks: NumberColumn): NumberColumn {
  const bits = header.behaviors.map((name) => runtime.behaviorByKey.get(name)?.bit ?? 0)
  if (bits.every((bit, index) => bit === 1 << index)) return masks
  return Int32Array.from(masks, (mask) =>
    bits.reduce((moved, bit, index) => (mask & (1 << index) ? moved | bit : moved), 0),
  )
}

function planColumns(runtime: Runtime, { header, sections }: Contents, flags: NumberColumn): Plan['columns'] {
  const stateIndex = new Map(runtime.states.map((state, index) => [state?.key ?? 0, index]))
  const findState = (key: number): number => stateIndex.get(key) ?? fail('it refers to an unknown state.')
  const states = new Int32Array(header.agents)
  rowsOf(sections.get(STATE_SECTION), header.agents).forEach((key, index) => {
    states[index] = findState(key)
    if (!key !== !(flags[index] & Flag.Thinks) || (!key && flags[index] & (Flag.Started | Flag.Paused)))
      fail('an agent has a machine but no state.')
  })
  return runtime.stores.flatMap((store) =>
    Object.keys(store.schema).flatMap((field) => {
      const section = sections.get(`${store.name}.${field}`)
      if (!section || store.derived) return []
      const rows = store.single ? 1 : header.agents
      let values = store.schema[field] === 'list' ? unpackLists(section, rows) : rowsOf(section, rows * store.width)
      if (section.name === STATE_SECTION) values = states
      else if (/^(Steering\.(active|raw)|depth:\d+\.owned)$/.test(section.name))
        values = translateBits(runtime, header, values as NumberColumn)
      else if (section.name === 'fsm.stack') {
        ;(values as ListColumn).forEach((stack, index) => {
          for (const [key] of splitRecords(stack))
            if (runtime.states[findState(key)].machine !== runtime.states[states[index]].machine)
              fail('a stack holds a foreign state.')
        })
      }
      return { store, field, values }
    }),
  )
}

function planLetters(runtime: Runtime, section: Section | undefined, refs: NumberColumn): Float64Array {
  const letters = Float64Array.from(section?.values ?? [])
  const living = new Set(letters.length > 0 ? refs : [])
  const keys = runtime.mailbox.types.map(hashName)
  for (let at = 0; at < letters.length; at += LETTER_VALUES) {
    const [id, due, key, from, to, , , scope, suspendedBy, held] = letters.subarray(at, at + LETTER_VALUES)
    letters[at + 2] = keys.indexOf(key)
    const sound =
      id > 0 &&
      due >= 0 &&
      suspendedBy >= 0 &&
      held >= 0 &&
      letters[at + 2] >= 0 &&
      living.has(to) &&
      (scope === -1 || living.has(from))
    if (!sound) fail('a message is malformed.')
  }
  return letters
}

function planTerrain(runtime: Runtime, section: Section | undefined): Terrain {
  const bytes = section?.values as Uint8Array
  const known = runtime.terrain.encoded
  if (known?.length === bytes.length && known.every((byte, index) => byte === bytes[index])) return runtime.terrain
  const terrain = new Terrain(checkLevel(decodeJson(bytes) as Level), [])
  terrain.encoded = new Uint8Array(bytes)
  return terrain
}

export function planRestore(runtime: Runtime, contents: Contents): Plan {
  const { header, sections } = contents
  checkFit(runtime, header)
  for (const store of runtime.stores) {
    for (const [field, type] of Object.entries(store.schema)) {
      const saved = sections.get(`${store.name}.${field}`)
      if (saved && (saved.type === 'list') !== (type === 'list'))
        fail(
          `The data field "${saved.name}" was saved as ${saved.type}, but is now ${type}. Change it back, or rename it.`,
        )
    }
  }
  for (const name of sections.keys()) {
    const known =
      !name.startsWith('behavior:') ||
      runtime.stores.some(
        (store) => name.startsWith(`${store.name}.`) && name.slice(store.name.length + 1) in store.schema,
      )
    if (!known)
      fail(`The snapshot has the data field "${name}", which this world lacks. Define it again under that name.`)
  }
  return unlessDamaged(() => {
    const refs = rowsOf(sections.get('Body.ref'), header.agents)
    const lastRef = rowsOf(sections.get('world.lastRef'), 1)[0]
    const radii = rowsOf(sections.get('Body.radius'), header.agents)
    for (let index = 0; index < refs.length; index++) {
      checkInteger('a Ref', refs[index], index > 0 ? refs[index - 1] + 1 : 1, lastRef)
      checkPositive('a radius', radii[index])
    }
    const flags = rowsOf(sections.get('Body.flags'), header.agents)
    return {
      refs,
      flags,
      columns: planColumns(runtime, contents, flags),
      vectors: VECTORS.map((name) => rowsOf(sections.get(name), header.agents)),
      letters: planLetters(runtime, sections.get('messages'), refs),
      terrain: planTerrain(runtime, sections.get('level')),
    }
  })
}
