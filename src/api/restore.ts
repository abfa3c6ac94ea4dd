import { addEntity, removeEntity } from 'bitecs'
import type { Ai } from '../../components/ai.js'
import type { ListColumn, NumberColumn, Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { checkKeys, checkOptional, fail } from '../../systems/checks.js'
import {
  addToRoster,
  clearStores,
  closeOrphans,
  findEntity,
  livingEntities,
  type RowMap,
  type Store,
  useStore,
} from '../../systems/core/index.js'
import { SAVERS } from '../parts/savers.js'
import { simulationOf } from '../simulation/face.js'
import { removeComponents } from '../simulation/leaving.js'
import { eraseAgent } from '../simulation/removal.js'
import type { Simulation } from '../simulation/simulation.js'
import { type Changes, checkChanges } from '../snapshots/changes/renames.js'
import { THE_ONLY_ROW, vectorsOf } from '../snapshots/fields.js'
import { decodeSnapshot } from '../snapshots/format.js'
import { type Plan, planRestore } from '../snapshots/plan.js'
import { RowCopier } from '../snapshots/rows.js'

export interface RestoreOptions extends Changes {
  /** With false, no living agent is taken for a saved one with the same Ref: use it for another run's save. Default true. */
  keep?: boolean
  /** Returns the entity for a saved agent that does not live in this world. Default: a new one. */
  entityFor?: (ref: Ref) => number
  /** Called last, for each agent that the snapshot lacks. It has been detached. Default: remove its entity. */
  onRemoved?: (ref: Ref, entity: number) => void
}

const MEMBERSHIPS = Flag.Steers | Flag.Thinks | Flag.Senses

/** An entity for every saved agent. If one is unfit, those that Prowl created are removed again. */
function chooseEntities(
  { agents, host }: Simulation,
  refs: NumberColumn,
  { entityFor, keep = true }: RestoreOptions,
): Int32Array {
  const entities = new Int32Array(refs.length)
  const missing: number[] = []
  for (let index = 0; index < refs.length; index++)
    if ((entities[index] = keep ? findEntity(agents.roster, refs[index]) : 0) === 0) missing.push(index)
  if (missing.length === 0) return entities
  const chosen = missing.map((index) => (entityFor ? entityFor(refs[index] as Ref) : addEntity(host.world)))
  try {
    const taken = new Set(entities)
    chosen.forEach((entity, order) => {
      host.checkEntity(entity)
      if (taken.size === taken.add(entity).size)
        fail(`entityFor gave entity ${entity} to two agents. Each needs its own.`)
      entities[missing[order]] = entity
    })
    if (entityFor) for (const entity of entities) host.checkEntity(entity)
  } catch (error) {
    if (!entityFor) for (const entity of chosen) removeEntity(host.world, entity)
    throw error
  }
  return entities
}

/** Ends the agents that the snapshot lacks, or has on another entity. Returns the Ref and entity of each. */
function eraseOthers(
  simulation: Simulation,
  plan: Plan,
  entities: Int32Array,
  { keep = true, onRemoved }: RestoreOptions,
): [Ref, number][] {
  const { roster, Body } = simulation.agents
  const refAfter = new Int32Array(simulation.stores.capacity)
  entities.forEach((entity, index) => (refAfter[entity] = plan.refs[index]))
  const removed: [Ref, number][] = []
  for (const entity of livingEntities(roster)) {
    const ref = Body.ref[entity] as Ref
    if ((keep && refAfter[entity] === ref) || ref === 0) continue
    if (refAfter[entity] === 0) removed.push([ref, entity])
    eraseAgent(simulation, entity, onRemoved !== undefined)
    removeComponents(simulation.host, entity)
  }
  return removed
}

function writeSparse(store: Store, field: string, values: NumberColumn, rows: Int32Array, entities: Int32Array): void {
  for (let index = 0; index < entities.length; index++) {
    if (values[rows[index]] === 0) continue
    // Taking a row may replace the column.
    const row = (store.rowMap as RowMap).take(entities[index])
    store.columns[field][row] = values[rows[index]]
  }
}

/** It goes through the plan's rows in their own order, in which most of them lie in long stretches. */
function copierOf({ rows }: Plan, entities: Int32Array): RowCopier {
  const from = rows.slice().sort()
  const entityOfRow = new Int32Array((from[from.length - 1] ?? 0) + 1)
  for (let index = 0; index < rows.length; index++) entityOfRow[rows[index]] = entities[index]
  return new RowCopier(
    from,
    from.map((row) => entityOfRow[row]),
  )
}

function writeColumns(simulation: Simulation, plan: Plan, entities: Int32Array, copier: RowCopier): void {
  const { roster } = simulation.agents
  clearStores(simulation.stores)
  roster.length = roster.living = 0
  roster.active = roster
  roster.table.fill(0)
  for (let index = 0; index < entities.length; index++) addToRoster(roster, entities[index], plan.refs[index])

  for (const { store, field, values } of plan.columns) {
    const column = useStore(store)[field]
    const rows = store.single ? THE_ONLY_ROW : entities
    if (Array.isArray(values)) values.forEach((list, index) => list && ((column as ListColumn)[rows[index]] = list))
    else if (store.rowMap) writeSparse(store, field, values, plan.rows, entities)
    else if (store.single) (column as NumberColumn).set(values)
    else copier.copy(values, column as NumberColumn, store.width)
  }
  vectorsOf(simulation).forEach((column, index) => copier.copy(plan.vectors[index], column))
}

/** Writes a plan over the agents that it has, which are on these entities. Nobody else may be left. */
export function applyPlan(simulation: Simulation, plan: Plan, entities: Int32Array): void {
  const { agents, host, features } = simulation
  const changed = entities.filter(
    (entity, index) => !agents.Body.ref[entity] || (agents.Body.flags[entity] ^ plan.flags[index]) & MEMBERSHIPS,
  )
  const copier = copierOf(plan, entities)
  const loadings = plan.load((kept, column) => copier.copy(kept, column))
  for (const loading of loadings) loading.clear?.()
  simulation.activity.beginEpoch()
  writeColumns(simulation, plan, entities, copier)
  agents.clock.tick = agents.clock.saved.tick[0]
  for (const loading of loadings) loading.write?.(entities)
  for (const feature of features) feature.onRestore?.()
  closeOrphans(simulation.pool, entities)
  for (const loading of loadings) loading.settle?.(entities)
  // The host's code runs last, through bitECS observers, so that it finds a whole world.
  for (const entity of changed) host.addComponents(entity)
}

/** Makes a world what a plan says, with agents coming and going. */
export function carryOut(simulation: Simulation, plan: Plan, options: RestoreOptions): void {
  const {
    activity,
    host,
    stores,
    agents: { roster, clock },
  } = simulation
  const { onRemoved, keep = true } = options
  const { fault } = activity
  const entities = chooseEntities(simulation, plan.refs, options)
  for (const loading of plan.load(() => {})) loading.clear?.()
  stores.reserve(
    entities.reduce((highest, entity) => Math.max(highest, entity), 0),
    entities.length,
  )
  const removed = eraseOthers(simulation, plan, entities, options)
  roster.timeline.lastSurvivingRef = keep ? plan.lastRef : 0
  roster.timeline = roster.timeline.next = { lastSurvivingRef: 0 }
  simulation.schedule.restart()
  applyPlan(simulation, plan, entities)
  if (!keep || clock.tick < clock.runFrom || clock.tick > clock.runUntil) clock.runFrom = clock.runUntil = clock.tick
  simulation.events.tell('restored')
  for (const [ref, entity] of removed) {
    if (onRemoved) onRemoved(ref, entity)
    else removeEntity(host.world, entity)
  }
  activity.throwFault(fault)
}

/**
 * Puts a world back as a snapshot has it: the same world or a new one, whose definitions may have changed since.
 * It checks everything first, and changes nothing if it refuses. No hook runs.
 */
export function restore(ai: Ai, bytes: Uint8Array | ArrayBuffer, options: RestoreOptions = {}): void {
  const simulation = simulationOf(ai)
  simulation.activity.checkIdle('restore')
  simulation.host.checkIntact()
  checkKeys('The options of restore', options, ['entityFor', 'onRemoved', 'keep', 'rename', 'drop'])
  checkChanges(options)
  checkOptional('keep', options.keep, 'boolean')
  checkOptional('entityFor', options.entityFor, 'function')
  checkOptional('onRemoved', options.onRemoved, 'function')
  carryOut(simulation, planRestore(simulation, decodeSnapshot(bytes), options, SAVERS), options)
}
