import { addEntity, removeEntity } from 'bitecs'
import { Flag } from '../../components/flags.js'
import type { ListColumn, NumberColumn, Ref } from '../../components/columns.js'
import { discardLetter, fileLetter, pendingLetters, takeLetter } from '../../systems/agent/letters.js'
import { release } from '../../systems/agent/release.js'
import { enrol, findEntity, livingEntities, reserveEntity } from '../../systems/agent/roster.js'
import { checkKeys, checkOptional, fail } from '../../systems/checks.js'
import { type Ai, checkIdle, type Runtime, runtimeOf, useStore } from '../../systems/runtime.js'
import { addAgentComponents, checkEntity, checkWorldIntact, removeAgentComponents } from '../core/host.js'
import { decodeSnapshot } from './format.js'
import { type Plan, planRestore } from './plan.js'
import { copyRows, findRuns, LETTER_VALUES, THE_ONLY_ROW } from './sections.js'

export interface RestoreOptions {
  /** Returns the entity for a saved agent that does not live in this world. Default: a new one. */
  entityFor?: (ref: Ref) => number
  /** Called last, for each agent that the snapshot lacks. It has been detached. Default: remove its entity. */
  onRemoved?: (ref: Ref, entity: number) => void
}

const PARTS = Flag.Steers | Flag.Thinks | Flag.Senses

/** An entity for every saved agent. If one is unfit, those that Prowl created are removed again. */
function chooseEntities(runtime: Runtime, refs: NumberColumn, entityFor: RestoreOptions['entityFor']): Int32Array {
  const entities = new Int32Array(refs.length)
  const missing: number[] = []
  for (let index = 0; index < refs.length; index++)
    if ((entities[index] = findEntity(runtime, refs[index])) === 0) missing.push(index)
  if (missing.length === 0) return entities
  const chosen = missing.map((index) => (entityFor ? entityFor(refs[index] as Ref) : addEntity(runtime.world)))
  try {
    const taken = new Set(entities)
    chosen.forEach((entity, order) => {
      checkEntity(runtime, entity)
      if (taken.size === taken.add(entity).size)
        fail(`entityFor gave entity ${entity} to two agents. Each needs its own.`)
      entities[missing[order]] = entity
    })
    if (entityFor) for (const entity of entities) checkEntity(runtime, entity)
  } catch (error) {
    if (!entityFor) for (const entity of chosen) removeEntity(runtime.world, entity)
    throw error
  }
  return entities
}

function writeColumns(runtime: Runtime, plan: Plan, entities: Int32Array): void {
  for (const { name, columns } of runtime.stores) {
    // The host may keep entities of its own in Prowl's Position and Velocity.
    if (name === 'Position' || name === 'Velocity') continue
    for (const column of Object.values(columns)) {
      if (Array.isArray(column)) column.length = 0
      else column.fill(0)
    }
  }
  const { roster, Position, Velocity } = runtime
  roster.length = roster.living = 0
  roster.table.fill(0)
  for (let index = 0; index < entities.length; index++) enrol(runtime, entities[index], plan.refs[index])
  const runs = findRuns(entities)
  for (const { store, field, values } of plan.columns) {
    const column = useStore(runtime, store)[field]
    const rows = store.single ? THE_ONLY_ROW : entities
    if (Array.isArray(values)) values.forEach((list, index) => list && ((column as ListColumn)[rows[index]] = list))
    else copyRows(column as NumberColumn, values, store.single ? [0, 0, 1] : runs, store.width, false)
  }
  ;[Position.x, Position.y, Velocity.x, Velocity.y].forEach((column, index) =>
    copyRows(column, plan.vectors[index], runs, 1, false),
  )

  // A lazy store that is in use may have been all zeros, and so absent.
  let flags = 0
  let active = 0
  for (let index = 0; index < entities.length; index++) {
    flags |= plan.flags[index]
    active |= runtime.Steering.active[entities[index]]
  }
  if (flags & Flag.Senses) useStore(runtime, runtime.memory)
  if (flags & Flag.Paused) useStore(runtime, runtime.fsmExtra)
  for (const { bit, store } of runtime.behaviors) if (active & bit) useStore(runtime, store)
}

function writeLetters(runtime: Runtime, letters: Float64Array): void {
  for (let at = 0; at < letters.length; at += LETTER_VALUES) {
    const [id, due, type, from, to, ref, value, scope, suspendedBy, held] = letters.subarray(at, at + LETTER_VALUES)
    // Whole numbers are made integers again, or V8 would store these fields as fractions from now on.
    const fields = {
      id,
      due: due | 0,
      type: type | 0,
      from: from | 0,
      to: to | 0,
      ref: ref | 0,
      value,
      scope: scope | 0,
      suspendedBy: suspendedBy | 0,
      held: held > 0,
    }
    fileLetter(runtime, Object.assign(takeLetter(runtime.mailbox), fields))
  }
}

/**
 * Puts a world back as a snapshot has it: the same world, or a new one with the same definitions.
 * It checks everything first, and changes nothing if it refuses. No hook runs.
 */
export function restore(ai: Ai, bytes: Uint8Array | ArrayBuffer, options: RestoreOptions = {}): void {
  const runtime = runtimeOf(ai)
  checkIdle(runtime, 'restore')
  checkWorldIntact(runtime)
  checkKeys('The options of restore', options, ['entityFor', 'onRemoved'])
  const { entityFor, onRemoved } = options
  checkOptional('entityFor', entityFor, 'function')
  checkOptional('onRemoved', onRemoved, 'function')
  const contents = decodeSnapshot(bytes)
  const plan = planRestore(runtime, contents)
  const entities = chooseEntities(runtime, plan.refs, entityFor)

  for (const letter of pendingLetters(runtime.mailbox)) discardLetter(runtime, letter)
  reserveEntity(
    runtime,
    entities.reduce((highest, entity) => Math.max(highest, entity), 0),
  )
  const refAfter = new Int32Array(runtime.capacity)
  entities.forEach((entity, index) => (refAfter[entity] = plan.refs[index]))
  const removed: [Ref, number][] = []
  for (const entity of livingEntities(runtime)) {
    const ref = runtime.Body.ref[entity] as Ref
    if (refAfter[entity] === ref) continue
    if (refAfter[entity] === 0) removed.push([ref, entity])
    release(runtime, entity, onRemoved !== undefined)
    removeAgentComponents(runtime, entity)
  }
  const changed = entities.filter(
    (entity, index) => !runtime.Body.ref[entity] || (runtime.Body.flags[entity] ^ plan.flags[index]) & PARTS,
  )

  writeColumns(runtime, plan, entities)
  runtime.tick = runtime.clock.tick[0]
  writeLetters(runtime, plan.letters)
  runtime.terrain = plan.terrain
  runtime.terrain.setOpenDoors(runtime.clock.openDoors[0] ?? [])
  const { header } = contents
  for (const state of runtime.states.slice(1))
    state.entries = Number(header.entries[header.states.indexOf(state.label)] ?? 0)
  runtime.timeline.lastSurvivingRef = runtime.clock.lastRef[0]
  runtime.timeline = runtime.timeline.next = { lastSurvivingRef: 0 }

  // The host's code runs last, through bitECS observers too, so that it finds a whole world.
  for (const entity of changed) addAgentComponents(runtime, entity)
  for (const watcher of runtime.watchers) watcher.restored?.()
  for (const [ref, entity] of removed) {
    if (onRemoved) onRemoved(ref, entity)
    else removeEntity(runtime.world, entity)
  }
}
