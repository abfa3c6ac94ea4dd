import type { ListColumn, NumberColumn, Schema } from '../../components/columns.js'
import { checkKeys, checkList, checkNumber, checkRef, checkType } from '../checks.js'
import type { Store } from './stores.js'

/** What is needed of a store to read and write its values. */
type Fields = Pick<Store, 'schema' | 'columns' | 'single'>

function readValue(store: Fields, field: string, row: number): unknown {
  const value = store.columns[field][row]
  const type = store.schema[field]
  return type === 'bool' ? value === 1 : type === 'list' ? (value ?? []) : value
}

/** A copy of one row, as plain data. */
export function readValues(store: Fields, row: number): Record<string, unknown> {
  return Object.fromEntries(Object.keys(store.schema).map((field) => [field, readValue(store, field, row)]))
}

function checkValue(schema: Schema, field: string, value: unknown): void {
  const type = schema[field]
  if (type === 'ref') checkRef(field, value)
  else if (type === 'bool') checkType(field, value, 'boolean')
  else if (type === 'list')
    for (const item of checkList(field, value as unknown[])) checkNumber(field, item, -Infinity, Infinity)
  else checkNumber(field, value, -Infinity, Infinity)
}

function writeValue(store: Fields, field: string, row: number, value: unknown): void {
  if (store.schema[field] === 'list') (store.columns[field] as ListColumn)[row] = [...(value as number[])]
  else (store.columns[field] as NumberColumn)[row] = Number(value)
}

export function checkValues(name: string, schema: Schema, values: object, otherKeys: readonly string[] = []): void {
  checkKeys(name, values, [...Object.keys(schema), ...otherKeys])
  for (const [field, value] of Object.entries(values)) if (field in schema) checkValue(schema, field, value)
}

export function writeValues(store: Fields, row: number, values: object): void {
  for (const [field, value] of Object.entries(values)) if (field in store.schema) writeValue(store, field, row, value)
}

/** Reads one field of the owner's row. Each kind of column has a function of its own, so that V8 keeps every one of them fast. */
function readerOf(store: Store, field: string, place: number, owner: { readonly entity: number }): () => unknown {
  const type = store.schema[field]
  if (type === 'list') return () => readValue(store, field, owner.entity)
  if (type === 'bool') return () => store.numbers[place][owner.entity] === 1
  if (type === 'f32' || type === 'f64') return () => store.numbers[place][owner.entity]
  return () => store.numbers[place][owner.entity]
}

function writerOf(
  store: Store,
  field: string,
  place: number,
  owner: { readonly entity: number },
): (value: unknown) => void {
  const isNumber = !['list', 'bool', 'ref'].includes(store.schema[field])
  return (value) => {
    const isPlain = isNumber && typeof value === 'number' && !Number.isNaN(value)
    if (!isPlain) checkValue(store.schema, field, value)
    const { entity } = owner
    // Row 0 of an agents' store is what a removed agent's hook sees, and it stays blank.
    if (entity === 0 && !store.single) return
    if (isPlain) store.numbers[place][entity] = value
    else writeValue(store, field, entity, value)
  }
}

/** An object whose properties read and write one row of a store: the row of `owner.entity` at that moment. */
export function viewValues(
  store: Store,
  owner: { readonly entity: number },
  fields = Object.keys(store.schema),
): object {
  const view = {}
  // In the order of `Store.numbers`.
  const numberFields = Object.keys(store.schema).filter((field) => store.schema[field] !== 'list')
  for (const field of fields)
    Object.defineProperty(view, field, {
      enumerable: true,
      get: readerOf(store, field, numberFields.indexOf(field), owner),
      set: writerOf(store, field, numberFields.indexOf(field), owner),
    })
  return Object.preventExtensions(view)
}
