import {
  joinRecords,
  NO_SCOPE,
  readRow,
  type Scope,
  type ScopeListener,
  splitRecords,
  useStore,
  writeRow,
} from '../../core/index.js'
import type { InstalledBehavior, Switchboard } from '../steering.js'
import { hasSwitched } from './bits.js'
import { LayerMark, readLayers } from './layers.js'

/*
 * A suspended scope's behaviours go off. Those that say `resumes` leave a record: the suspension's ticket, the
 * scope's key, the behaviour's key, and its row. When the scope resumes, the ticket becomes 0, and the record
 * waits for the scope to switch that behaviour on again.
 */

type Change = (record: number[]) => number[] | undefined

/** Replaces each of an agent's records by what `change` returns for it, and drops those for which that is nothing. */
function changeRecords({ suspended: { columns } }: Switchboard, entity: number, change: Change): void {
  const records = splitRecords(columns.suspended[entity]).map(change)
  columns.suspended[entity] = joinRecords(records.filter((record) => record !== undefined))
}

function hasRecords({ suspended: { columns } }: Switchboard, entity: number): boolean {
  return entity < columns.suspended.length && Boolean(columns.suspended[entity]?.length)
}

function takeRecord(
  switches: Switchboard,
  entity: number,
  scopeKey: number,
  { key, store }: InstalledBehavior,
): boolean {
  let found = false
  changeRecords(switches, entity, (record) => {
    if (record[0] !== 0 || record[1] !== scopeKey || record[2] !== key) return record
    writeRow(store, entity, record.slice(3))
    found = true
    return undefined
  })
  return found
}

/** Puts back what a behaviour had when its scope was suspended, and returns true if there was anything. */
function takeUpAgain(switches: Switchboard, entity: number, scope: Scope, behavior: InstalledBehavior): boolean {
  if (scope === NO_SCOPE || !hasRecords(switches, entity)) return false
  return takeRecord(switches, entity, switches.scopes.declared[scope].key, behavior)
}

/** A scope's settings of a behaviour, covered or not, if they are worth going on from. */
function settingsToResume(
  switches: Switchboard,
  entity: number,
  scope: Scope,
  behavior: InstalledBehavior,
): readonly number[] | undefined {
  const { store, definition } = behavior
  const layer = readLayers(switches, entity).find((each) => each.scope === scope && each.behavior === behavior)
  if (!layer || layer.marks & LayerMark.Off) return undefined
  const showing = readRow(store, entity)
  const settings = layer.settings ?? showing
  writeRow(store, entity, settings)
  const resumes = definition.resumes?.(store.columns, entity)
  writeRow(store, entity, showing)
  return resumes ? settings : undefined
}

/** It has to be told before the switches are undone. */
function followSuspensions(switches: Switchboard): ScopeListener {
  const { declared } = switches.scopes
  const resuming = Object.values(switches.builtIn).filter(({ definition }) => definition.resumes)
  const dropWaiting = (entity: number, scope: Scope): void =>
    changeRecords(switches, entity, (record) =>
      record[0] === 0 && record[1] === declared[scope].key ? undefined : record,
    )
  return {
    closed(entity, scope) {
      if (hasRecords(switches, entity)) dropWaiting(entity, scope)
    },
    suspended(entity, scope, ticket) {
      if (hasRecords(switches, entity)) dropWaiting(entity, scope)
      for (const behavior of resuming) {
        const settings = hasSwitched(behavior, entity, scope) && settingsToResume(switches, entity, scope, behavior)
        if (!settings) continue
        const { suspended } = useStore(switches.suspended)
        const record = [ticket, declared[scope].key, behavior.key, ...settings]
        suspended[entity] = [...(suspended[entity] ?? []), ...joinRecords([record])]
      }
    },
    resumed(entity, scope, ticket) {
      const isThis = (record: number[]): boolean => record[0] === ticket && record[1] === declared[scope].key
      if (hasRecords(switches, entity))
        changeRecords(switches, entity, (record) => (isThis(record) ? [0, ...record.slice(1)] : record))
    },
    remapped(entity, map, ticket) {
      const move = (record: number[]): number[] => [
        record[0],
        switches.scopes.mapKey(record[1], map),
        ...record.slice(2),
      ]
      if (hasRecords(switches, entity))
        changeRecords(switches, entity, (record) => (record[0] === ticket ? move(record) : record))
    },
    abandoned(entity, lastKeptTicket) {
      if (hasRecords(switches, entity))
        changeRecords(switches, entity, (record) => (record[0] > lastKeptTicket ? undefined : record))
    },
  }
}

export const SUSPENSION = { follow: followSuspensions, takeUp: takeUpAgain }
