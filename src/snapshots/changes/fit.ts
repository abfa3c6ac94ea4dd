import { growPool, POOL_SECTION } from '../../../systems/core/index.js'
import type { Simulation } from '../../simulation/simulation.js'
import type { Loading, Saver } from '../saver.js'
import type { Contents } from '../sections.js'
import { Draft } from './draft.js'
import { DataFitter, keyOfField } from './fit-data.js'
import { fillDefaults, fitUndoLogs } from './fit-extensions.js'
import { type Changes, Renames } from './renames.js'

/** A save in the terms of one world's definitions. */
export interface Fitted extends Contents {
  readonly planners: readonly ((contents: Contents) => Loading)[]
}

/**
 * After any edit to the definitions, a save either comes out of this as a user would expect, or is refused by name with
 * the option that would load it. A name that nothing in the save uses is no obstacle.
 */
export function fitToWorld(
  simulation: Simulation,
  contents: Contents,
  changes: Changes,
  savers: readonly Saver[],
): Fitted {
  const { header } = contents
  const renames = new Renames(changes, simulation.origin?.changes, header.origin?.madeAfter)
  renames.check({ state: header.states, field: header.fields.map(keyOfField), message: header.messages })
  const draft = new Draft(contents)
  const fitting = { header, draft, renames, data: new DataFitter(simulation, header, draft, renames) }
  const planners = savers.flatMap((saver) => saver.fit?.(simulation, fitting) ?? [])
  fitUndoLogs(simulation, fitting)
  fitting.data.fitSections()
  fillDefaults(simulation, fitting)
  growPool(
    simulation.pool,
    32 - Math.clz32((draft.read(POOL_SECTION) as Int32Array).reduce((all, open) => all | open, 0)),
  )
  return { header, sections: draft.sections, planners }
}
