import type { NumberColumn } from '../../components/columns.js'
import type { Store } from '../../systems/core/index.js'
import { livingEntities } from '../../systems/core/index.js'
import type { Simulation } from '../simulation/simulation.js'
import { plainFields, THE_ONLY_ROW, vectorsOf } from './fields.js'
import { firstRows, RowCopier } from './rows.js'
import type { Held, Saver } from './saver.js'
import { isPresent } from './saver.js'
import { measureLists, packLists, paddedSize } from './sections.js'

/** Everything that a world's future depended on at one time. A snapshot, a hash and a rewind are all made from one. */
export interface Moment {
  readonly tick: number
  readonly lastRef: number
  /** For each agent in Ref order, its row in the number columns. */
  readonly rows: Int32Array
  /** A column of lists is packed as its section is. */
  readonly columns: readonly { store: Store; field: string; values: NumberColumn }[]
  readonly vectors: readonly NumberColumn[]
  readonly held: readonly Held[]
}

type ArrayType = { new (buffer: ArrayBuffer, at: number, length: number): NumberColumn; BYTES_PER_ELEMENT: number }

const GROWTH = 1.25
/** With more ids than this to each agent, the agents' rows are picked out one by one. */
const SPARSEST = 4

/** Memory that is handed out in pieces, and then used again for the next moment. */
export class Arena {
  private buffer = new ArrayBuffer(0)
  private used = 0
  /** How much has been handed out since `reset`, from this buffer and from those that ran out. */
  private total = 0

  /** What was handed out before may be overwritten from now on. */
  reset(): void {
    if (this.total > this.buffer.byteLength) this.buffer = new ArrayBuffer(paddedSize(this.total * GROWTH))
    this.used = this.total = 0
  }

  /** The piece is not blank. */
  take(Values: ArrayType, length: number): NumberColumn {
    const bytes = paddedSize(length * Values.BYTES_PER_ELEMENT)
    if (this.used + bytes > this.buffer.byteLength) {
      this.buffer = new ArrayBuffer(Math.max(bytes, this.total))
      this.used = 0
    }
    this.total += bytes
    return new Values(this.buffer, (this.used += bytes) - bytes, length)
  }
}

/** The entity ids whose rows are copied, and the row that each agent then has. Ids that lie close together go as one stretch. */
function chooseRows(entities: Int32Array): { ids: Int32Array; rows: Int32Array } {
  let [lowest, highest] = [entities[0] ?? 0, -1]
  for (let index = 0; index < entities.length; index++) {
    if (entities[index] < lowest) lowest = entities[index]
    if (entities[index] > highest) highest = entities[index]
  }
  if (highest - lowest >= SPARSEST * entities.length) return { ids: entities, rows: firstRows(entities.length) }
  return { ids: shifted(firstRows(highest - lowest + 1), lowest), rows: shifted(entities.slice(), -lowest) }
}

function shifted(rows: Int32Array, by: number): Int32Array {
  for (let index = 0; index < rows.length; index++) rows[index] += by
  return rows
}

/**
 * A world as it is now. With an arena it is copied there, and stays true. Without one it reads the live columns where it
 * can, and so has to be used at once.
 */
export function takeMoment(simulation: Simulation, savers: readonly Saver[], arena?: Arena): Moment {
  const {
    agents: { roster, clock },
    stores,
  } = simulation
  const entities = livingEntities(roster)
  const { ids, rows } = chooseRows(entities)
  const isStretch = ids !== entities
  const copier = new RowCopier(ids, firstRows(ids.length))
  const memory = arena ?? new Arena()
  const keep = <Column extends NumberColumn>(column: Column | number[], width = 1): Column => {
    if (!arena && isStretch && !Array.isArray(column))
      return column.subarray(ids[0] * width, (ids[0] + ids.length) * width) as Column
    const values = memory.take(
      Array.isArray(column) ? Float64Array : (column.constructor as unknown as ArrayType),
      ids.length * width,
    )
    copier.copy(column, values, width)
    return values as Column
  }
  const columns: Moment['columns'][number][] = []
  for (const store of stores.all) {
    const { rowMap, single, width } = store
    // A sparse store's first row is that of all who have none.
    if (store.rows <= (rowMap ? 1 : 0)) continue
    const sparse =
      rowMap &&
      new RowCopier(
        ids.map((entity) => rowMap.rowOf(entity)),
        firstRows(ids.length),
      )
    for (const field of plainFields(store)) {
      const column = store.columns[field]
      let values: NumberColumn
      if (Array.isArray(column)) {
        if (column.length === 0) continue
        values = memory.take(Float64Array, measureLists(column, single ? THE_ONLY_ROW : entities))
        packLists(column, single ? THE_ONLY_ROW : entities, values as Float64Array)
      } else if (single || sparse) {
        values = memory.take(column.constructor as unknown as ArrayType, (single ? 1 : ids.length) * width)
        if (sparse) sparse.copy(column, values, width)
        else values.set(column)
      } else values = keep(column, width)
      columns.push({ store, field, values })
    }
  }
  return {
    tick: clock.tick,
    lastRef: roster.saved.lastRef[0],
    rows,
    columns,
    vectors: vectorsOf(simulation).map((column) => keep(column as NumberColumn)),
    held: savers.flatMap((saver) => (saver.hold && isPresent(simulation, saver) ? saver.hold(simulation, keep) : [])),
  }
}
