/**
 * The agents in order of creation, which is Ref order, and a table from Ref to entity id.
 * A removal only leaves its entry stale, so that a loop over the roster survives it.
 */
export interface Roster {
  entities: Int32Array
  refs: Int32Array
  /** Entries in use, stale ones included. */
  length: number
  living: number
  /** No agent has a higher entity id. */
  highestEntity: number
  /** Open addressing; holds entity ids, whose Refs are in `Body.ref`. */
  table: Int32Array
  tableShift: number
}
