import { ARRAY_OF_TYPE, type ListColumn, type NumberColumn, type Store } from '../../components/columns.js'
import { pendingLetters } from '../../systems/agent/letters.js'
import { livingEntities } from '../../systems/agent/roster.js'
import { hashName, scramble } from '../../systems/math/random.js'
import type { Runtime } from '../../systems/runtime.js'
import { encodeJson } from './text.js'

/** A `list` section holds, as float64, each row's length and then its values. */
export type SectionType = keyof typeof ARRAY_OF_TYPE | 'list'

/** One column in Ref order. The hash and the snapshot are both made from these, so they cannot disagree. */
export interface Section {
  readonly name: string
  readonly type: SectionType
  /** Starts on a multiple of 8 bytes, and is followed by zeros up to the next. */
  readonly values: NumberColumn
}

export const LETTER_VALUES = 10
export const STATE_SECTION = 'FSMState.state'
export const THE_ONLY_ROW = new Int32Array(1)

export function arrayOf(type: SectionType): (typeof ARRAY_OF_TYPE)[keyof typeof ARRAY_OF_TYPE] {
  return ARRAY_OF_TYPE[type === 'list' ? 'f64' : type]
}

export function paddedSize(bytes: number): number {
  return Math.ceil(bytes / 8) * 8
}

function allocate(type: SectionType, length: number): NumberColumn {
  const Values = arrayOf(type)
  return new Values(new ArrayBuffer(paddedSize(length * Values.BYTES_PER_ELEMENT)), 0, length)
}

export function wordsOf(values: NumberColumn): Int32Array {
  return new Int32Array(values.buffer, values.byteOffset, paddedSize(values.byteLength) / 4)
}

function sectionOf(name: string, type: SectionType, source: ArrayLike<number>): Section {
  const values = allocate(type, source.length)
  values.set(source)
  return { name, type, values }
}

/** Stretches of consecutive entity ids, as index, entity and length for each. */
export function findRuns(entities: Int32Array): number[] {
  const runs: number[] = []
  for (let start = 0, end = 1; start < entities.length; start = end++) {
    while (end < entities.length && entities[end] === entities[end - 1] + 1) end++
    runs.push(start, entities[start], end - start)
  }
  return runs
}

/** Copies rows between a column and a section. A long stretch goes in one call, which is many times faster. */
export function copyRows(
  column: NumberColumn | number[],
  packed: NumberColumn,
  runs: readonly number[],
  width: number,
  saving: boolean,
): void {
  const [source, target] = saving ? [column, packed] : [packed, column]
  for (let at = 0; at < runs.length; at += 3) {
    const from = runs[saving ? at + 1 : at] * width
    const to = runs[saving ? at : at + 1] * width
    const length = runs[at + 2] * width
    if (length > 24 && !Array.isArray(source) && !Array.isArray(target))
      target.set(source.subarray(from, from + length), to)
    else for (let offset = 0; offset < length; offset++) target[to + offset] = source[from + offset]
  }
}

function packLists(column: ListColumn, entities: Int32Array): number[] {
  const packed: number[] = []
  for (let index = 0; index < entities.length && column.length > 0; index++) {
    const list = column[entities[index]] ?? []
    packed.push(list.length)
    for (const value of list) packed.push(value)
  }
  return packed
}

function packStore(runtime: Runtime, store: Store, entities: Int32Array, runs: readonly number[]): Section[] {
  return Object.entries(store.schema).map(([field, type]) => {
    const name = `${store.name}.${field}`
    const column = store.columns[field]
    if (Array.isArray(column)) return sectionOf(name, 'list', packLists(column, entities))
    // States go by the hash of their names, so that adding or reordering them is harmless.
    if (name === STATE_SECTION)
      return sectionOf(
        name,
        'i32',
        entities.map((entity) => runtime.states[column[entity]]?.key ?? 0),
      )
    const values = allocate(type, entities.length * store.width)
    copyRows(column, values, runs, store.width, true)
    return { name, type, values }
  })
}

function packLetters(runtime: Runtime): Section {
  const keys = runtime.mailbox.types.map(hashName)
  const values = pendingLetters(runtime.mailbox).flatMap(
    ({ id, due, type, from, to, ref, value, scope, suspendedBy, held }) => [
      id,
      due,
      keys[type],
      from,
      to,
      ref,
      value,
      scope,
      suspendedBy,
      +held,
    ],
  )
  return sectionOf('messages', 'f64', values)
}

function isBlank(words: Int32Array): boolean {
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return false
  return true
}

/** Everything that the future depends on. A section that is all zeros is left out. */
export function collectSections(runtime: Runtime): Section[] {
  const entities = livingEntities(runtime)
  const runs = findRuns(entities)
  const sections = runtime.stores.flatMap((store) => {
    if (store.derived || store.rows === 0) return []
    return store.single ? packStore(runtime, store, THE_ONLY_ROW, [0, 0, 1]) : packStore(runtime, store, entities, runs)
  })
  for (const component of ['Position', 'Velocity'] as const) {
    for (const axis of ['x', 'y'] as const) {
      const column = runtime[component][axis]
      const type = column instanceof Float32Array ? 'f32' : 'f64'
      const values = allocate(type, entities.length)
      copyRows(column, values, runs, 1, true)
      sections.push({ name: `${component}.${axis}`, type, values })
    }
  }
  sections.push(packLetters(runtime), sectionOf('level', 'u8', (runtime.terrain.encoded ??= encodeJson(runtime.level))))
  return sections.filter((section) => !isBlank(wordsOf(section.values)))
}

/** Two 32-bit digests. A change to any one word always changes them. It guards against accidents, not attacks. */
export function digest(words: Int32Array, seed: number): [number, number] {
  let even = seed
  let odd = ~seed ^ words.length
  for (let index = 0; index < words.length; index += 2) {
    even = Math.imul(even ^ words[index], 0x2c1b3c6d)
    odd = Math.imul(odd ^ words[index + 1], 0x297a2d39)
    even ^= even >>> 15
    odd ^= odd >>> 15
  }
  const first = scramble(even + scramble(odd))
  return [first, scramble(odd + first)]
}
