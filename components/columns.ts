declare const refBrand: unique symbol

/** An agent's serial number. Unlike an entity id it is never reused within a timeline. */
export type Ref = number & {
  /** It exists in the types alone, so that an entity id cannot be passed for a Ref. */
  readonly [refBrand]: true
}

/** The Ref of nobody. */
export const NONE = 0 as Ref

/** A `list` holds any number of numbers. Replace it to change it; never edit it in place. */
export type FieldType = 'f32' | 'f64' | 'i32' | 'u32' | 'u16' | 'u8' | 'bool' | 'ref' | 'list'

/** The fields of some saved data, each with its type, as in `{ energy: 'f32', prey: 'ref' }`. */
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
