import { hashName } from '../math/index.js'
import { joinRecords, readField, splitRecords, writeField } from './records.js'
import { NO_SCOPE, type Scope, type Scopes } from './scopes.js'
import { type Store, type Stores, useStore } from './stores.js'
import { writeValues } from './values.js'

/** One record for each field that a scope has changed: the scope's key, then the field as it was. */
const undoSchema = { undo: 'list' } as const

/** Writes to a store on behalf of the acting scope, and puts the old values back when that scope ends. */
export class ScopedValues {
  /** Called when the end of a scope has put something back. */
  onUndone: ((entity: number) => void) | undefined = undefined
  private readonly log: Store<typeof undoSchema>

  constructor(
    stores: Stores,
    private readonly scopes: Scopes,
    private readonly store: Store,
  ) {
    this.log = stores.add(`undo:${store.name}`, undoSchema, { lazy: true })
    const undo = (entity: number, scope: Scope): void => {
      if (this.undo(entity, scope)) this.onUndone?.(entity)
    }
    scopes.listen({
      closed: undo,
      suspended: undo,
      remapped: (entity, map, ticket) => ticket === 0 && this.remap(entity, map),
    })
  }

  /** `values` have been checked. Inner scopes' changes to those fields are undone first, so that closing them cannot revert this one. */
  write(entity: number, values: object): void {
    const { declared } = this.scopes
    const scope = this.scopes.actingOn(entity)
    for (const field of Object.keys(values).sort()) {
      const fieldKey = hashName(field)
      for (let inner = declared.length - 1; inner > scope; inner--) this.undo(entity, inner, fieldKey)
      if (scope === NO_SCOPE) continue
      const { undo } = useStore(this.log)
      const records = splitRecords(undo[entity])
      const { key } = declared[scope]
      if (!records.some((record) => record[0] === key && record[1] === fieldKey))
        undo[entity] = joinRecords([...records, [key, ...readField(this.store, entity, field)]])
    }
    writeValues(this.store, entity, values)
  }

  /** The innermost scope that has written a field. */
  setterOf(entity: number, field: string): Scope {
    const records = splitRecords(this.log.columns.undo[entity]).filter((record) => record[1] === hashName(field))
    return records.length === 0 ? NO_SCOPE : this.scopes.declared.findIndex(({ key }) => key === records.at(-1)?.[0])
  }

  /** Records are in the order of their scopes, outermost first, so the first for a field has the oldest value. */
  private remap(entity: number, map: readonly Scope[]): void {
    const { undo } = this.log.columns
    if (!undo[entity]?.length) return
    const moved = splitRecords(undo[entity]).map(([key, ...field]) => [this.scopes.mapKey(key, map), ...field])
    undo[entity] = joinRecords(
      moved.filter((record) => record === moved.find(([key, field]) => key === record[0] && field === record[1])),
    )
  }

  /** Returns true if the scope had changed anything. Where one inside it has changed the same field since, that takes over the old value. */
  private undo(entity: number, scope: Scope, onlyField?: number): boolean {
    const { undo } = this.log.columns
    if (entity >= undo.length || !undo[entity]?.length) return false
    const records = splitRecords(undo[entity])
    const kept = records.filter(([key, ...field], place) => {
      if (key !== this.scopes.declared[scope].key || field[0] !== (onlyField ?? field[0])) return true
      const heir = records.slice(place + 1).find((later) => later[1] === field[0])
      if (heir) heir.splice(1, Infinity, ...field)
      else writeField(this.store, entity, field)
      return false
    })
    undo[entity] = joinRecords(kept)
    return kept.length < records.length
  }
}
