import type { ListColumn, NumberColumn } from '../../components/columns.js'
import { checkInteger, checkPositive, fail, failWithout } from '../../systems/checks.js'
import { savedNameOf, type Store, type Stores } from '../../systems/core/index.js'
import type { Simulation } from '../simulation/simulation.js'
import { fitToWorld } from './changes/fit.js'
import type { Changes } from './changes/renames.js'
import { plainFields, VECTOR_SECTIONS } from './fields.js'
import { unlessDamaged } from './format.js'
import type { Moment } from './moment.js'
import { firstRows } from './rows.js'
import { checkSameSetting, isPresent, type Loading, type Saver } from './saver.js'
import { type Contents, rowsOf, unpackLists } from './sections.js'

/** A snapshot that has been checked against one world and translated into its terms. Applying it cannot fail. */
export interface Plan {
  readonly refs: NumberColumn
  readonly lastRef: number
  readonly flags: NumberColumn
  /** Each agent's row in the number columns below. Lists are in Ref order. */
  readonly rows: Int32Array
  readonly columns: readonly { store: Store; field: string; values: NumberColumn | ListColumn }[]
  /** Position.x, Position.y, Velocity.x, Velocity.y. */
  readonly vectors: readonly NumberColumn[]
  /** `put` copies a column with those rows into a live one. */
  load(put: (kept: NumberColumn, column: NumberColumn) => void): readonly Loading[]
}

function checkFit(simulation: Simulation, contents: Contents, savers: readonly Saver[]): void {
  const { origin, agents } = simulation
  const { header, sections } = contents
  if (origin && header.origin && origin.scenario !== header.origin.scenario)
    fail(`The snapshot is of scenario "${header.origin.scenario}", not "${origin.scenario}".`)
  checkSameSetting('tickRate', header.tickRate, agents.clock.tickRate)
  const missing = savers.filter((saver) => !isPresent(simulation, saver))
  if (missing.length === 0) return
  const flags = ((sections.get('Body.flags')?.values ?? []) as number[]).reduce((all, own) => all | own, 0)
  for (const saver of missing) if (saver.isNeededBy(contents, flags)) failWithout(saver.part, 'The snapshot')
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

export function planRestore(simulation: Simulation, saved: Contents, changes: Changes, savers: readonly Saver[]): Plan {
  checkFit(simulation, saved, savers)
  const contents = fitToWorld(
    simulation,
    saved,
    changes,
    savers.filter((saver) => isPresent(simulation, saver)),
  )
  const { header, sections, planners } = contents
  return unlessDamaged(() => {
    const refs = rowsOf(sections.get('Body.ref'), header.agents)
    const lastRef = rowsOf(sections.get('world.lastRef'), 1)[0]
    const radii = rowsOf(sections.get('Body.radius'), header.agents)
    for (let index = 0; index < refs.length; index++) {
      checkInteger('a Ref', refs[index], index > 0 ? refs[index - 1] + 1 : 1, lastRef)
      checkPositive('a radius', radii[index])
    }
    const flags = rowsOf(sections.get('Body.flags'), header.agents)
    const loadings = planners.map((plan) => plan(contents))
    return {
      refs,
      lastRef,
      flags,
      rows: firstRows(header.agents),
      columns: planColumns(simulation.stores, contents),
      vectors: VECTOR_SECTIONS.map((name) => rowsOf(sections.get(name), header.agents)),
      load: () => loadings,
    }
  })
}

/** For going back to a moment of the same world, under the same definitions. There is nothing to check or to translate. */
export function planReturn({ rows, columns, vectors, held, lastRef }: Moment): Plan {
  const inRefOrder = (name: string): Int32Array => {
    const column = columns.find(({ store, field }) => store.name === 'Body' && field === name)?.values as NumberColumn
    return rows.map((row) => column[row])
  }
  return {
    refs: inRefOrder('ref'),
    lastRef,
    flags: inRefOrder('flags'),
    rows,
    columns: columns.map(({ store, field, values }) => ({
      store,
      field,
      values:
        store.schema[field] === 'list'
          ? unpackLists({ name: field, type: 'list', values }, store.single ? 1 : rows.length)
          : values,
    })),
    vectors,
    load: (put) => held.map((each) => each.load(put)),
  }
}
