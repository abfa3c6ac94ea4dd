import type { Ai } from '../../components/ai.js'
import type { Columns, Schema } from '../../components/columns.js'
import { simulationOf } from '../simulation/face.js'

/**
 * The columns of the extension that has a name and at least these fields, if the world has one.
 * Each of the world's columns has one row. Unlike `extension.world`, they are read and written without garbage.
 */
export function extensionColumns<AgentData extends Schema, WorldData extends Schema>(
  ai: Ai,
  name: string,
  agentData: AgentData,
  worldData: WorldData,
):
  | {
      /** Its `agentData`, as columns indexed by entity id. */
      agents: Columns<AgentData>
      /** Its `worldData`, as columns of one row. */
      world: Columns<WorldData>
    }
  | undefined {
  const includes = (schema: Schema, wanted: Schema): boolean =>
    Object.keys(wanted).every((field) => schema[field] === wanted[field])
  for (const { name: own, agents, worldStore } of simulationOf(ai).extensions.values()) {
    if (own === name && includes(agents.schema, agentData) && includes(worldStore.schema, worldData))
      return { agents: agents.columns as Columns<AgentData>, world: worldStore.columns as Columns<WorldData> }
  }
  return undefined
}

/** What the extension of a name `offers`, if the world has one. */
export function offerOf(ai: Ai, name: string): object | undefined {
  for (const installed of simulationOf(ai).extensions.values()) if (installed.name === name) return installed.offers
  return undefined
}
