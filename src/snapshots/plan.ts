import type { ListColumn, NumberColumn } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import type { Level } from '../../components/level.js'
import { checkInteger, checkPositive, fail } from '../../systems/checks.js'
import { savedNameOf, splitRecords, type Store, type Stores } from '../../systems/core/index.js'
import type { Fsm } from '../../systems/fsm/index.js'
import { checkLevel, Terrain } from '../../systems/obstacles/index.js'
import type { Simulation } from '../simulation/simulation.js'
import { type Fitted, fitToWorld } from './changes/fit.js'
import type { Changes } from './changes/renames.js'
import { encodedLevel, plainFields, STATE_SECTION, VECTOR_SECTIONS } from './collect.js'
import { unlessDamaged } from './format.js'
import { planMessages } from './message-section.js'
import { type Contents, type Header, rowsOf, type Section, unpackLists } from './sections.js'
import { planSwitches } from './switch-sections.js'
import { decodeJson } from './text.js'

/** A snapshot that has been checked against one world and translated into its terms. Applying it cannot fail. */
export interface Plan extends Pick<Fitted, 'adjustments' | 'entries'> {
  readonly refs: NumberColumn
  readonly lastRef: number
  readonly flags: NumberColumn
  readonly columns: readonly { store: Store; field: string; values: NumberColumn | ListColumn }[]
  /** Position.x, Position.y, Velocity.x, Velocity.y. */
  readonly vectors: readonly NumberColumn[]
  /** Each agent's place in `Fsm.states`. */
  readonly states: Int32Array
  readonly terrain: Terrain
  writeSwitches(entities: Int32Array): void
  writeMessages(): void
}

function checkFit(simulation: Simulation, header: Header): void {
  const { origin, agents, senses } = simulation
  if (origin && header.origin && origin.scenario !== header.origin.scenario)
    fail(`The snapshot is of scenario "${header.origin.scenario}", not "${origin.scenario}".`)
  for (const [name, ours] of [
    ['tickRate', agents.clock.tickRate],
    ['memorySlots', senses.memory.width],
  ] as const) {
    if (header[name] !== ours)
      fail(`The snapshot has ${name} ${header[name]}, but this world has ${ours}. Create it with the same.`)
  }
}

function planStates(fsm: Fsm, { header, sections }: Contents, flags: NumberColumn): Int32Array {
  const stateIndex = new Map(fsm.states.map((state, index) => [state?.key ?? 0, index]))
  const findState = (key: number): number => stateIndex.get(key) ?? fail('it refers to an unknown state.')
  const states = new Int32Array(header.agents)
  rowsOf(sections.get(STATE_SECTION), header.agents).forEach((key, index) => {
    states[index] = findState(key)
    if (!key !== !(flags[index] & Flag.Thinks) || (!key && flags[index] & (Flag.Started | Flag.Paused)))
      fail('an agent has a machine but no state.')
  })
  const stacks = sections.get('fsm.stack')
  for (const [index, stack] of (stacks ? unpackLists(stacks, header.agents) : []).entries()) {
    for (const [key] of splitRecords(stack))
      if (fsm.states[findState(key)].machine !== fsm.states[states[index]].machine)
        fail('a stack holds a foreign state.')
  }
  return states
}

function planColumns(stores: Stores, { header, sections }: Contents): Plan['columns'] {
  return stores.all.flatMap((store) =>
    plainFields(store).flatMap((field) => {
      const section = sections.get(savedNameOf(store, field))
      if (!section) return []
      const rows = store.single ? 1 : header.agents
      const values = store.schema[field] === 'list' ? unpackLists(section, rows) : rowsOf(section, rows * store.width)
      return { store, field, values }
    }),
  )
}

function planTerrain(current: Terrain, section: Section | undefined): Terrain {
  const bytes = (section?.values ?? new Uint8Array(0)) as Uint8Array
  const known = encodedLevel(current)
  if (known.length === bytes.length && known.every((byte, index) => byte === bytes[index])) return current
  return new Terrain(checkLevel(section ? (decodeJson(bytes) as Level) : {}), [])
}

export function planRestore(simulation: Simulation, saved: Contents, changes: Changes): Plan {
  const { stores, fsm, steering, messaging, space } = simulation
  checkFit(simulation, saved.header)
  const contents = fitToWorld(simulation, saved, changes)
  const { header, sections, adjustments, entries } = contents
  return unlessDamaged(() => {
    const refs = rowsOf(sections.get('Body.ref'), header.agents)
    const lastRef = rowsOf(sections.get('world.lastRef'), 1)[0]
    const radii = rowsOf(sections.get('Body.radius'), header.agents)
    for (let index = 0; index < refs.length; index++) {
      checkInteger('a Ref', refs[index], index > 0 ? refs[index - 1] + 1 : 1, lastRef)
      checkPositive('a radius', radii[index])
    }
    const flags = rowsOf(sections.get('Body.flags'), header.agents)
    const terrain = planTerrain(space.terrain, sections.get('level'))
    const doors = sections.get('world.openDoors')
    if (((doors && unpackLists(doors, 1)[0]?.length) ?? 0) !== terrain.doors.length)
      fail('it has the wrong number of doors.')
    return {
      adjustments,
      entries,
      refs,
      lastRef,
      flags,
      columns: planColumns(stores, contents),
      vectors: VECTOR_SECTIONS.map((name) => rowsOf(sections.get(name), header.agents)),
      states: planStates(fsm, contents, flags),
      terrain,
      writeSwitches: planSwitches(steering.switches, sections, header.agents),
      writeMessages: planMessages(messaging, sections, refs),
    }
  })
}
