import { growStore, type Ref } from '../../components/columns.js'
import { fail, checkRef } from '../checks.js'
import type { Runtime } from '../runtime.js'

/** Fibonacci hashing: it spreads consecutive serial numbers evenly. */
function homeOf(ref: number, shift: number): number {
  return Math.imul(ref, 0x9e3779b9 | 0) >>> shift
}

/** The agent's entity id, or 0 if it is gone. bitECS never issues id 0. */
export function findEntity(runtime: Runtime, ref: number): number {
  const { table, tableShift } = runtime.roster
  const refs = runtime.Body.ref
  for (let place = homeOf(ref, tableShift); ; place = (place + 1) & (table.length - 1)) {
    const entity = table[place]
    if (entity === 0 || refs[entity] === ref) return entity
  }
}

export function requireEntity(runtime: Runtime, ref: Ref): number {
  return (
    findEntity(runtime, checkRef('The agent', ref)) ||
    fail(`There is no agent ${ref}: it was removed, or never attached. Check with isAlive first.`)
  )
}

function insert(runtime: Runtime, entity: number, ref: number): void {
  const { table, tableShift } = runtime.roster
  let place = homeOf(ref, tableShift)
  while (table[place] !== 0) place = (place + 1) & (table.length - 1)
  table[place] = entity
}

export function grownTo(values: Int32Array, length: number): Int32Array {
  const grown = new Int32Array(length)
  grown.set(values)
  return grown
}

/** Adds an agent whose Ref is above all others. */
export function enrol(runtime: Runtime, entity: number, ref: number): void {
  const { roster } = runtime
  if (roster.length === roster.entities.length && roster.living < roster.length * 0.75) compactRoster(runtime)
  if (roster.length === roster.entities.length) {
    const length = Math.max(runtime.capacity, Math.ceil(roster.length * 1.5))
    roster.entities = grownTo(roster.entities, length)
    roster.refs = grownTo(roster.refs, length)
  }
  if (++roster.living * 2 > roster.table.length) {
    const old = roster.table
    roster.table = new Int32Array(old.length * 2)
    roster.tableShift--
    for (const other of old) if (other !== 0) insert(runtime, other, runtime.Body.ref[other])
  }
  runtime.Body.ref[entity] = ref
  roster.highestEntity = Math.max(roster.highestEntity, entity)
  roster.entities[roster.length] = entity
  roster.refs[roster.length++] = ref
  insert(runtime, entity, ref)
}

export function strikeOff(runtime: Runtime, entity: number): void {
  const { table, tableShift } = runtime.roster
  const refs = runtime.Body.ref
  const mask = table.length - 1
  let hole = homeOf(refs[entity], tableShift)
  while (table[hole] !== entity) hole = (hole + 1) & mask
  // Entries that probed past the hole move back into it, or lookups would stop short of them.
  for (let place = (hole + 1) & mask; table[place] !== 0; place = (place + 1) & mask) {
    if (((place - homeOf(refs[table[place]], tableShift)) & mask) >= ((place - hole) & mask)) {
      table[hole] = table[place]
      hole = place
    }
  }
  table[hole] = 0
  refs[entity] = 0
  runtime.roster.living--
}

/** Drops stale entries. Waits while a system runs, because that may be part-way through the roster. */
export function compactRoster(runtime: Runtime): void {
  const { roster } = runtime
  if (runtime.busy || roster.living === roster.length) return
  let kept = 0
  for (let index = 0; index < roster.length; index++) {
    if (entityAt(runtime, index) === 0) continue
    roster.entities[kept] = roster.entities[index]
    roster.refs[kept++] = roster.refs[index]
  }
  roster.length = kept
}

/** The entity at a place in the roster, or 0 if that agent has gone since. */
export function entityAt(runtime: Runtime, index: number): number {
  const entity = runtime.roster.entities[index]
  return runtime.Body.ref[entity] === runtime.roster.refs[index] ? entity : 0
}

/** A copy of the living agents' entity ids, in Ref order. */
export function livingEntities(runtime: Runtime): Int32Array {
  const { roster } = runtime
  const entities = roster.entities.slice(0, roster.length)
  return roster.living === roster.length ? entities : entities.filter((_, index) => entityAt(runtime, index) !== 0)
}

/** Replaces every allocated column by a longer one. */
export function growColumns(runtime: Runtime, capacity: number): void {
  runtime.workspace.renew(runtime.stores, capacity, runtime.terrain.geometry.pieces.count)
  runtime.capacity = capacity
  runtime.lanes.current = false
  for (const store of runtime.stores) if (!store.single && (store.rows > 0 || !store.lazy)) growStore(store, capacity)
}

/** Makes every allocated column long enough for an entity id. */
export function reserveEntity(runtime: Runtime, entity: number): void {
  if (entity >= runtime.capacity) growColumns(runtime, Math.max(entity + 1, Math.ceil(runtime.capacity * 1.5)))
}
