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
import { THE_ONLY_ROW } from '../snapshots/collect.js'
import { decodeSnapshot } from '../snapshots/format.js'
import { type Plan, planRestore } from '../snapshots/plan.js'
import { copyRows, findRuns } from '../snapshots/sections.js'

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

function writeSparse(store: Store, rowMap: RowMap, field: string, values: NumberColumn, entities: Int32Array): void {
  for (let index = 0; index < entities.length; index++) {
    const row = values[index] === 0 ? 0 : rowMap.take(entities[index])
    store.columns[field][row] = values[index]
  }
}

function writeColumns({ stores, agents }: Simulation, plan: Plan, entities: Int32Array): void {
  const { roster, Position, Velocity } = agents
  clearStores(stores)
  roster.length = roster.living = 0
  roster.active = roster
  roster.table.fill(0)
  for (let index = 0; index < entities.length; index++) addToRoster(roster, entities[index], plan.refs[index])
  const runs = findRuns(entities)
  for (const { store, field, values } of plan.columns) {
    const column = useStore(store)[field]
    const rows = store.single ? THE_ONLY_ROW : entities
    if (Array.isArray(values)) values.forEach((list, index) => list && ((column as ListColumn)[rows[index]] = list))
    else if (store.rowMap) writeSparse(store, store.rowMap, field, values, entities)
    else copyRows(column as NumberColumn, values, store.single ? findRuns(rows) : runs, store.width, false)
  }
  ;[Position.x, Position.y, Velocity.x, Velocity.y].forEach((column, index) =>
    copyRows(column, plan.vectors[index], runs, 1, false),
  )
}

/** Writes a plan over the agents that it has, which are on these entities. Nobody else may be left. */
export function applyPlan(simulation: Simulation, plan: Plan, entities: Int32Array): void {
  const { agents, host, features } = simulation
  const changed = entities.filter(
    (entity, index) => !agents.Body.ref[entity] || (agents.Body.flags[entity] ^ plan.flags[index]) & MEMBERSHIPS,
  )
  for (const loading of plan.loadings) loading.clear?.()
  simulation.activity.beginEpoch()
  writeColumns(simulation, plan, entities)
  agents.clock.tick = agents.clock.saved.tick[0]
  for (const loading of plan.loadings) loading.write?.(entities)
  for (const feature of features) feature.onRestore?.()
  closeOrphans(simulation.pool, entities)
  for (const loading of plan.loadings) loading.settle?.(entities)
  // The host's code runs last, through bitECS observers, so that it finds a whole world.
  for (const entity of changed) host.addComponents(entity)
}

/**
 * Puts a world back as a snapshot has it: the same world or a new one, whose definitions may have changed since.
 * It checks everything first, and changes nothing if it refuses. No hook runs.
 */
export function restore(ai: Ai, bytes: Uint8Array | ArrayBuffer, options: RestoreOptions = {}): void {
  const simulation = simulationOf(ai)
  const { activity, host, stores, agents } = simulation

  const { fault } = activity
  activity.checkIdle('restore')
  host.checkIntact()
  checkKeys('The options of restore', options, ['entityFor', 'onRemoved', 'keep', 'rename', 'drop'])
  const { entityFor, onRemoved, keep = true } = options
  checkChanges(options)
  checkOptional('keep', keep, 'boolean')
  checkOptional('entityFor', entityFor, 'function')
  checkOptional('onRemoved', onRemoved, 'function')
  const plan = planRestore(simulation, decodeSnapshot(bytes), options, SAVERS)
  const entities = chooseEntities(simulation, plan.refs, options)

  for (const loading of plan.loadings) loading.clear?.()
  stores.reserve(entities.reduce((highest, entity) => Math.max(highest, entity), 0))
  const removed = eraseOthers(simulation, plan, entities, options)
  const { roster } = agents
  roster.timeline.lastSurvivingRef = keep ? plan.lastRef : 0
  roster.timeline = roster.timeline.next = { lastSurvivingRef: 0 }
  simulation.schedule.restart()
  applyPlan(simulation, plan, entities)
  simulation.events.tell('restored')
  for (const [ref, entity] of removed) {
    if (onRemoved) onRemoved(ref, entity)
    else removeEntity(host.world, entity)
  }
  activity.throwFault(fault)
}
