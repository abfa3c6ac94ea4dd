import { livingEntities, savedNameOf, type Store } from '../../systems/core/index.js'
import type { Simulation } from '../simulation/simulation.js'
import { isPresent, type Saver } from './saver.js'
import { allocate, copyRows, findRuns, packLists, type Section, sectionOf, wordsOf } from './sections.js'

export const VECTOR_SECTIONS = ['Position.x', 'Position.y', 'Velocity.x', 'Velocity.y']
export const THE_ONLY_ROW = new Int32Array(1)

/** The fields of a store that are saved just as they are. */
export function plainFields({ schema, unsaved, derived }: Store): string[] {
  return unsaved ? [] : Object.keys(schema).filter((field) => !derived.includes(field))
}

function packStore(store: Store, entities: Int32Array, runs: readonly number[]): Section[] {
  return plainFields(store).map((field) => {
    const name = savedNameOf(store, field)
    const type = store.schema[field]
    const column = store.columns[field]
    if (Array.isArray(column)) return sectionOf(name, 'list', packLists(column, entities))
    const values = allocate(type, entities.length * store.width)
    const { rowMap } = store
    if (rowMap)
      for (let index = 0; index < entities.length; index++) values[index] = column[rowMap.rowOf(entities[index])]
    else copyRows(column, values, runs, store.width, true)
    return { name, type, values }
  })
}

function isBlank(words: Int32Array): boolean {
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return false
  return true
}

/** Everything that the future depends on. A section that is all zeros is left out. */
export function collectSections(simulation: Simulation, savers: readonly Saver[]): Section[] {
  const { agents, stores } = simulation
  const { roster, Position, Velocity } = agents
  const entities = livingEntities(roster)
  const runs = findRuns(entities)
  const sections = stores.all.flatMap((store) => {
    if (store.rows === 0) return []
    return store.single ? packStore(store, THE_ONLY_ROW, findRuns(THE_ONLY_ROW)) : packStore(store, entities, runs)
  })
  ;[Position.x, Position.y, Velocity.x, Velocity.y].forEach((column, index) => {
    const type = column instanceof Float32Array ? 'f32' : 'f64'
    const values = allocate(type, entities.length)
    copyRows(column, values, runs, 1, true)
    sections.push({ name: VECTOR_SECTIONS[index], type, values })
  })
  for (const saver of savers)
    if (saver.pack && isPresent(simulation, saver)) sections.push(...saver.pack(simulation, entities))
  return sections.filter((section) => !isBlank(wordsOf(section.values)))
}
