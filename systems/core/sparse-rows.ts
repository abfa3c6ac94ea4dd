import type { Columns, Schema } from '../../components/columns.js'
import { clearRow, resize, type RowMap, type Store, Stores } from './stores.js'

/** The rows of a store that only some agents need. It grows with their number, and not with the highest entity id. */
export class SparseRows implements RowMap {
  readonly store: Store
  /** `row` is each agent's, by entity id. Row 0 is that of all who have none, and stays blank. */
  readonly index: Columns<{ row: 'i32' }>
  private readonly free: number[] = []
  private used = 0

  constructor(stores: Stores, name: string, schema: Schema) {
    // The store comes first, so that it is told of a removal while the index still has the row.
    this.store = stores.add(name, schema, { lazy: true })
    this.store.rowMap = this
    this.index = stores.add(`rows:${name}`, { row: 'i32' }, { unsaved: true }).columns
    resize(this.store, Math.max(this.store.rows, 1))
  }

  rowOf(entity: number): number {
    return this.index.row[entity]
  }

  /** Gives an agent a row, unless it has one, and returns it. That may replace the store's columns. */
  take(entity: number): number {
    const row = (this.index.row[entity] ||= this.free.pop() ?? ++this.used)
    if (row >= this.store.rows) resize(this.store, 2 * row)
    return row
  }

  release(entity: number): void {
    if (this.rowOf(entity) === 0) return
    clearRow(this.store, this.rowOf(entity))
    this.free.push(this.rowOf(entity))
  }

  clear(): void {
    this.free.length = this.used = 0
  }
}
