declare const refBrand: unique symbol

/** An agent's serial number. Unlike an entity id it is never reused within a timeline. */
export type Ref = number & { readonly [refBrand]: true }

/** The Ref of nobody. */
export const NONE = 0 as Ref

/** A `list` holds any number of numbers. Replace it to change it; never edit it in place. */
export type FieldType = 'f32' | 'f64' | 'i32' | 'u32' | 'u16' | 'u8' | 'bool' | 'ref' | 'list'

export type Schema = Readonly<Record<string, FieldType>>

export type ListColumn = (readonly number[] | undefined)[]

interface ColumnOfType {
  f32: Float32Array
  f64: Float64Array
  i32: Int32Array
  u32: Uint32Array
  u16: Uint16Array
  u8: Uint8Array
  bool: Uint8Array
  ref: Int32Array
  list: ListColumn
}

export type NumberColumn = ColumnOfType[Exclude<FieldType, 'list'>]

/** One packed array per field, indexed by entity id. */
export type Columns<Fields extends Schema> = { -readonly [Name in keyof Fields]: ColumnOfType[Fields[Name]] }

type ValueOfType<Type> = Type extends 'ref'
  ? Ref
  : Type extends 'bool'
    ? boolean
    : Type extends 'list'
      ? readonly number[]
      : number

/** One row of a schema, read and written as plain properties. */
export type Values<Fields extends Schema> = { -readonly [Name in keyof Fields]: ValueOfType<Fields[Name]> }

export const ARRAY_OF_TYPE = {
  f32: Float32Array,
  f64: Float64Array,
  i32: Int32Array,
  u32: Uint32Array,
  u16: Uint16Array,
  u8: Uint8Array,
  bool: Uint8Array,
  ref: Int32Array,
} as const

export interface StoreOptions {
  /** Values per row. Default 1. */
  width?: number
  /** Has no rows until something uses it. Zero in every row means the same as unallocated. */
  lazy?: boolean
  /** One row for the whole world. */
  single?: boolean
  /** Derived from other state, so neither saved nor hashed. */
  derived?: boolean
}

/** A named set of columns. Growing, clearing, hashing and saving all work from its schema. */
export interface Store<Fields extends Schema = Schema> extends StoreOptions {
  readonly name: string
  readonly schema: Fields
  readonly columns: Columns<Fields>
  readonly width: number
  rows: number
  /** Blank memory for some columns to take when the store next grows. */
  readonly homes: Record<string, NumberColumn | undefined>
  /** Its number columns, for clearing a row without looking each up by name, and its lists. */
  numbers: NumberColumn[]
  readonly lists: ListColumn[]
}

export function createStore<Fields extends Schema>(
  name: string,
  schema: Fields,
  options: StoreOptions = {},
): Store<Fields> {
  const columns = {} as Columns<Fields>
  for (const [field, type] of Object.entries(schema)) {
    // Assigning by a computed key would drop a wide object into V8's slow dictionary mode.
    const value = type === 'list' ? [] : new ARRAY_OF_TYPE[type](0)
    Object.defineProperty(columns, field, { value, writable: true, enumerable: true })
  }
  const { width = 1, lazy = false, single = false, derived = false } = options
  const lists = Object.values<unknown>(columns).filter((column) => Array.isArray(column))
  return { name, schema, columns, width, lazy, single, derived, rows: 0, homes: {}, numbers: [], lists }
}

export function growStore(store: Store, rows: number): void {
  store.numbers = []
  for (const field in store.schema) {
    const type = store.schema[field]
    if (type === 'list') continue
    const grown = store.homes[field] ?? new ARRAY_OF_TYPE[type](rows * store.width)
    grown.set(store.columns[field] as NumberColumn)
    store.columns[field] = grown
    store.numbers.push(grown)
  }
  store.rows = rows
}

export function clearRow(store: Store, row: number): void {
  const { numbers, lists, width } = store
  for (let index = 0; index < numbers.length; index++)
    for (let at = row * width; at < (row + 1) * width; at++) numbers[index][at] = 0
  for (let index = 0; index < lists.length; index++) if (row < lists[index].length) lists[index][row] = undefined
}
