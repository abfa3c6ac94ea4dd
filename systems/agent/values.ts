import type { ListColumn, NumberColumn, Store } from '../../components/columns.js'
import { checkKeys, checkList, checkNumber, checkRef, checkType } from '../checks.js'

export function readValue(store: Store, field: string, row: number): unknown {
  const value = store.columns[field][row]
  const type = store.schema[field]
  return type === 'bool' ? value === 1 : type === 'list' ? (value ?? []) : value
}

function checkValue(store: Store, field: string, value: unknown): void {
  const type = store.schema[field]
  if (type === 'ref') checkRef(field, value)
  else if (type === 'bool') checkType(field, value, 'boolean')
  else if (type === 'list')
    for (const item of checkList(field, value as unknown[])) checkNumber(field, item, -Infinity, Infinity)
  else checkNumber(field, value, -Infinity, Infinity)
}

function writeValue(store: Store, field: string, row: number, value: unknown): void {
  if (store.schema[field] === 'list') (store.columns[field] as ListColumn)[row] = [...(value as number[])]
  else (store.columns[field] as NumberColumn)[row] = Number(value)
}

export function checkValues(name: string, store: Store, values: object, otherKeys: readonly string[] = []): void {
  checkKeys(name, values, [...Object.keys(store.schema), ...otherKeys])
  for (const [field, value] of Object.entries(values)) if (field in store.schema) checkValue(store, field, value)
}

export function writeValues(store: Store, row: number, values: object): void {
  for (const [field, value] of Object.entries(values)) if (field in store.schema) writeValue(store, field, row, value)
}

/** An object whose properties read and write one row of a store: the row of `owner.entity` at that moment. */
export function viewValues(store: Store, owner: { readonly entity: number }): object {
  const view = {}
  for (const field in store.schema) {
    Object.defineProperty(view, field, {
      enumerable: true,
      get: () => readValue(store, field, owner.entity),
      set(value: unknown) {
        checkValue(store, field, value)
        // Row 0 of an agents' store is what a removed agent's hook sees, and it stays blank.
        if (owner.entity !== 0 || store.single) writeValue(store, field, owner.entity, value)
      },
    })
  }
  return Object.preventExtensions(view)
}
