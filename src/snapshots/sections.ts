import { ARRAY_OF_TYPE, type ListColumn, type NumberColumn } from '../../components/columns.js'
import { checkInteger, fail } from '../../systems/checks.js'
import { listOfFractions, scramble } from '../../systems/math/index.js'
import type { Origin } from '../simulation/simulation.js'
import type { SavedTable } from './saved-names.js'

/** A `list` section holds, as float64, each row's length and then its values. */
export type SectionType = keyof typeof ARRAY_OF_TYPE | 'list'

/** One column in Ref order. The hash and the snapshot are both made from these, so they cannot disagree. */
export interface Section {
  readonly name: string
  readonly type: SectionType
  /** Starts on a multiple of 8 bytes, and is followed by zeros up to the next. */
  readonly values: NumberColumn
}

export interface Header {
  simulation: number
  tickRate: number
  /** A world without perception has none. */
  memorySlots?: number
  agents: number
  /** `madeAfter` has the keys of the scenario's own renames and drops, which this save has no need of. */
  origin?: Omit<Origin, 'changes' | 'level'> & { madeAfter?: string[] }
  /** The names that its definitions had. Of behaviours, it lists the custom ones. */
  states: string[]
  messages: string[]
  fields: string[]
  behaviors: string[]
  flowFields: string[]
  /** For each of `fields`, and for each of `states`. Version 1 has neither. */
  types?: string[]
  tables?: SavedTable[]
  /** The shapes of trees, each after its name. */
  outlines?: [string, object][]
  /** Times entered, for each of `states`. */
  entries: number[]
}

export interface Contents {
  readonly header: Header
  readonly sections: ReadonlyMap<string, Section>
}

export function arrayOf(type: SectionType): (typeof ARRAY_OF_TYPE)[keyof typeof ARRAY_OF_TYPE] {
  return ARRAY_OF_TYPE[type === 'list' ? 'f64' : type]
}

export function paddedSize(bytes: number): number {
  return Math.ceil(bytes / 8) * 8
}

export function allocate(type: SectionType, length: number): NumberColumn {
  const Values = arrayOf(type)
  return new Values(new ArrayBuffer(paddedSize(length * Values.BYTES_PER_ELEMENT)), 0, length)
}

export function wordsOf(values: NumberColumn): Int32Array {
  return new Int32Array(values.buffer, values.byteOffset, paddedSize(values.byteLength) / 4)
}

export function sectionOf(name: string, type: SectionType, source: ArrayLike<number>): Section {
  const values = allocate(type, source.length)
  values.set(source)
  return { name, type, values }
}

/** How many values `packLists` would write. */
export function measureLists(column: ListColumn, entities: Int32Array): number {
  let length = column.length > 0 ? entities.length : 0
  for (let index = 0; index < entities.length && length > 0; index++)
    if (entities[index] < column.length) length += column[entities[index]]?.length ?? 0
  return length
}

export function packLists(column: ListColumn, entities: Int32Array, packed: Float64Array): void {
  for (let index = 0, end = 0; index < entities.length && column.length > 0; index++) {
    const list = entities[index] < column.length ? column[entities[index]] : undefined
    const length = (packed[end++] = list ? list.length : 0)
    for (let at = 0; list && at < length; at++) packed[end++] = list[at]
  }
}

export function rowsOf(section: Section | undefined, rows: number): NumberColumn {
  if (section && (section.type === 'list' || section.values.length !== rows))
    fail(`${section.name} has the wrong size.`)
  return section?.values ?? new Int32Array(rows)
}

export function unpackLists({ name, type, values }: Section, rows: number): ListColumn {
  const lists: ListColumn = []
  for (let at = 0; at < values.length; at += 1 + values[at]) {
    if (values[at] >>> 0 !== values[at] || values[at] >= values.length - at)
      checkInteger(`a length in ${name}`, values[at], 0, values.length - at - 1)
    lists.push(values[at] === 0 ? undefined : listOfFractions(values, at + 1, at + 1 + values[at]))
  }
  if (type !== 'list' || lists.length !== rows) fail(`${name} has the wrong size.`)
  return lists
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
