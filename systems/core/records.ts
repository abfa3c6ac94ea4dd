import type { ListColumn, NumberColumn } from '../../components/columns.js'
import { hashName } from '../math/index.js'
import type { Store } from './stores.js'

/** Packs records of any length into one list, each behind its length. */
export function joinRecords(records: readonly (readonly number[])[]): number[] {
  return records.flatMap((record) => [record.length, ...record])
}

export function splitRecords(list: readonly number[] = []): number[][] {
  const records: number[][] = []
  for (let start = 0; start < list.length; start += 1 + records[records.length - 1].length) {
    records.push(list.slice(start + 1, start + 1 + Math.max(0, list[start])))
  }
  return records
}

/** One field of a row as a record: the hash of its name, and then its value or the values of its list. */
export function readField(store: Store, row: number, field: string): number[] {
  return [hashName(field), ...[store.columns[field][row] ?? []].flat()]
}

/** Writes back what `readField` gave. A field that the store no longer has is passed over. */
export function writeField(store: Store, row: number, [key, ...values]: readonly number[]): void {
  const field = Object.keys(store.schema).find((name) => hashName(name) === key)
  if (field === undefined) return
  if (store.schema[field] === 'list') (store.columns[field] as ListColumn)[row] = values.length > 0 ? values : undefined
  else (store.columns[field] as NumberColumn)[row] = values[0]
}

/** A whole row, as one record for each field in order of name. */
export function readRow(store: Store, row: number): number[] {
  const fields = Object.keys(store.schema).sort()
  return joinRecords(fields.map((field) => readField(store, row, field)))
}

export function writeRow(store: Store, row: number, records: readonly number[]): void {
  for (const field of splitRecords(records)) writeField(store, row, field)
}
