import {
  ARRAY_OF_TYPE,
  type Columns,
  type ListColumn,
  type NumberColumn,
  type Schema,
} from '../../components/columns.js'

/** One that has no value is left out, and not given as undefined. */
export interface StoreOptions {
  /** Values per row. Default 1. */
  width?: number
  /** Has no rows until something uses it. Zero in every row means the same as unallocated. */
  lazy?: boolean
  /** One row for the whole world. */
  single?: boolean
  /** Left out of generic saving and hashing: it follows from other state, or snapshots write it in another form. */
  unsaved?: boolean
  /** Single fields that are left out in the same way, because each tick writes them before it reads them, or because their part saves them by name. */
  derived?: readonly string[]
  /** What a snapshot calls some fields, where that is not their name. Saved names are a format, and outlast a rewording. */
  savedAs?: Readonly<Record<string, string>>
  /** The host may keep entities of its own in it, so a row is the host's unless an agent has it. */
  shared?: boolean
  /** It has the usual capacity even in a small world, because users' code may hold its columns while it attaches agents. */
  roomy?: boolean
  /** Never cleared, by a removal or by a restore. */
  lasting?: boolean
  /** The fields that kernels work on in place, each with its block of their memory. */
  blocks?: Readonly<Record<string, number>>
}

/** Says which row each agent has, in a store whose rows do not go by entity id. */
export interface RowMap {
  rowOf(entity: number): number
  take(entity: number): number
  release(entity: number): void
  clear(): void
}

/** A named set of columns. Growing, clearing, hashing and saving all work from its schema. */
export interface Store<Fields extends Schema = Schema> extends Readonly<Required<StoreOptions>> {
  /** A snapshot calls each column `name.field`. Stores may share a name if their fields differ. */
  readonly name: string
  readonly schema: Fields
  readonly columns: Columns<Fields>
  readonly owner: { readonly capacity: number }
  rows: number
  rowMap: RowMap | undefined
  /** Blank memory for some columns to take when the store next grows. */
  readonly nextColumns: Record<string, NumberColumn | undefined>
  /** Its number columns, for clearing a row without looking each up by name, and its lists. */
  numbers: NumberColumn[]
  readonly lists: ListColumn[]
}

const GROWTH = 1.5
/** Below this many agents, calling kernels costs more than they save. */
export const FEW_AGENTS = 32

/** Most columns of a world are never allocated, and even an empty array takes some memory. */
const EMPTY_COLUMNS: Partial<Record<string, NumberColumn>> = {}

function createColumns<Fields extends Schema>(schema: Fields): Columns<Fields> {
  const columns = {} as Columns<Fields>
  for (const [field, type] of Object.entries(schema)) {
    // Assigning by a computed key would drop a wide object into V8's slow dictionary mode.
    const value = type === 'list' ? [] : (EMPTY_COLUMNS[type] ??= new ARRAY_OF_TYPE[type](0))
    Object.defineProperty(columns, field, { value, writable: true, enumerable: true })
  }
  return columns
}

export function resize(store: Store, rows: number): void {
  store.numbers = []
  for (const field in store.schema) {
    const type = store.schema[field]
    if (type === 'list') continue
    const resized = store.nextColumns[field] ?? new ARRAY_OF_TYPE[type](rows * store.width)
    store.nextColumns[field] = undefined
    if (rows > 0) resized.set(store.columns[field] as NumberColumn)
    store.columns[field] = resized
    store.numbers.push(resized)
  }
  store.rows = rows
}

/** All of one world's columns. Each system adds its own, and they grow together. */
export class Stores {
  readonly all: Store[] = []
  /** Rows in every allocated column: one more than the highest entity id that fits. */
  capacity = 0
  /** Called with the coming capacity, so that kernels can supply `nextColumns`. */
  beforeGrowing: ((capacity: number) => void) | undefined
  /** The capacity of a world that is not small. Roomy stores have it from the start. */
  usualCapacity = 0
  /** It is true while there have only ever been a few agents. Such a world has short columns, and no kernels. */
  isSmall = false

  /** While `replaceStores` runs, the ones that it has taken out. */
  spare: Store[] = []

  /** Declares a store. One with `blocks` has to come before the first `growTo`. */
  add<Fields extends Schema>(name: string, schema: Fields, options: StoreOptions = {}): Store<Fields> {
    const place = this.spare.findIndex(
      (old) => old.name === name && JSON.stringify(old.schema) === JSON.stringify(schema),
    )
    if (place >= 0) return this.all[this.all.push(...this.spare.splice(place, 1)) - 1] as Store<Fields>
    const columns = createColumns(schema)
    const lists = Object.values<unknown>(columns).filter((column) => Array.isArray(column))
    const store = {
      name,
      schema,
      columns,
      owner: this,
      rows: 0,
      rowMap: undefined,
      nextColumns: {},
      numbers: [],
      lists,
      width: 1,
      lazy: false,
      single: false,
      unsaved: false,
      derived: [],
      savedAs: {},
      shared: false,
      roomy: options.shared === true,
      lasting: false,
      blocks: {},
      ...options,
    }
    if (store.single || !store.lazy) resize(store, store.single ? 1 : this.rowsFor(store))
    this.all.push(store)
    return store
  }

  /** Replaces every allocated column by a longer one. */
  growTo(capacity: number): void {
    this.beforeGrowing?.(capacity)
    this.capacity = capacity
    for (const store of this.all)
      if (!store.single && !store.rowMap && (store.rows > 0 || !store.lazy) && !(store.roomy && store.rows >= capacity))
        resize(store, this.rowsFor(store))
  }

  private rowsFor({ roomy }: Store): number {
    return roomy ? Math.max(this.capacity, this.usualCapacity) : this.capacity
  }

  /** Makes every allocated column long enough for an entity id, in a world that is to have so many agents. */
  reserve(entity: number, agents: number): void {
    const needed = entity < this.capacity ? this.capacity : Math.max(entity + 1, Math.ceil(this.capacity * GROWTH))
    const isOutgrown = this.isSmall && agents >= FEW_AGENTS
    if (isOutgrown) this.isSmall = false
    if (isOutgrown || needed > this.capacity) this.growTo(isOutgrown ? Math.max(needed, this.usualCapacity) : needed)
  }

  /** Zeroes an entity's row everywhere. With `keepShared`, what the host may go on using is spared. */
  clearRows(entity: number, keepShared: boolean): void {
    for (const store of this.all)
      if (store.rowMap) store.rowMap.release(entity)
      else if (store.rows > 0 && !store.single && !store.lasting && !(keepShared && store.shared))
        clearRow(store, entity)
  }
}

/** What a snapshot calls one of a store's columns. */
export function savedNameOf({ name, savedAs }: Store, field: string): string {
  return `${name}.${Object.hasOwn(savedAs, field) ? savedAs[field] : field}`
}

/** The columns of a lazy store, allocated if this is their first use. */
export function useStore<Fields extends Schema>(store: Store<Fields>): Columns<Fields> {
  if (store.rows === 0) resize(store, store.owner.capacity)
  return store.columns
}

export function clearRow(store: Store, row: number): void {
  const { numbers, lists, width } = store
  for (let index = 0; index < numbers.length; index++)
    for (let at = row * width; at < (row + 1) * width; at++) numbers[index][at] = 0
  for (let index = 0; index < lists.length; index++) if (row < lists[index].length) lists[index][row] = undefined
}

export function setIfGiven(column: Record<number, number>, entity: number, value: number | undefined): void {
  if (value !== undefined) column[entity] = value
}

/** Writes each value that is given into the column of the same name. */
export function assignColumns<Name extends string>(
  columns: Record<NoInfer<Name>, Record<number, number>>,
  entity: number,
  values: Partial<Record<Name, number>>,
): void {
  for (const name in values) {
    const value = values[name]
    if (value !== undefined) columns[name][entity] = value
  }
}

export function grownTo<Values extends Int32Array | Float64Array>(values: Values, length: number): Values {
  const grown = new (values.constructor as new (length: number) => Values)(length)
  grown.set(values)
  return grown
}

/** Zeroes all that a snapshot will fill in. */
export function clearStores(stores: Stores): void {
  for (const { shared, lasting, numbers, lists, rowMap } of stores.all) {
    if (shared || lasting) continue
    rowMap?.clear()
    for (const column of numbers) column.fill(0)
    for (const list of lists) list.length = 0
  }
}

/** Lets go of all memory. bitECS keeps a component for as long as its world, so the columns themselves are emptied. */
export function freeStores(stores: Stores): void {
  for (const store of stores.all) {
    for (const field in store.nextColumns) store.nextColumns[field] = undefined
    for (const list of store.lists) list.length = 0
    resize(store, 0)
  }
}

/**
 * Lets a function declare stores in place of all but the first so many. One that is declared again as it was stays the
 * same object. Returns a test of whether that was so for all whose names match a pattern.
 */
export function replaceStores(stores: Stores, lasting: number, declare: () => void): (pattern: RegExp) => boolean {
  const old = stores.all.splice(lasting)
  stores.spare = [...old]
  declare()
  const changed = [...stores.spare.splice(0), ...stores.all.slice(lasting).filter((store) => !old.includes(store))]
  return (pattern) => !changed.some(({ name }) => pattern.test(name))
}
