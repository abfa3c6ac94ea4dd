import type { World } from 'bitecs'
import type { Ai } from '../../components/ai.js'
import { checkKeys } from '../../systems/checks.js'
import { freeStores, livingEntities } from '../../systems/core/index.js'
import { allParts } from '../parts/all.js'
import { type AiOptions, OPTION_KEYS, setUp } from '../parts/compose-ai.js'
import { findSimulation, setSimulation } from '../simulation/face.js'
import { checkWorld } from '../simulation/host.js'
import { disconnect, removeComponents, removeQueries } from '../simulation/leaving.js'
import { eraseAgent } from '../simulation/removal.js'

/** Sets Prowl up in a bitECS world, with all of its parts. */
export function createAi<Custom extends string = never>(
  world: World,
  options: AiOptions<Custom> = {},
): Ai<NoInfer<Custom>> {
  checkWorld(world)
  checkKeys('The options of createAi', options, OPTION_KEYS)
  return setUp(world, allParts(), options)
}

/**
 * Detaches every agent without a hook or an event, and lets go of the world and of all memory. The entities stay.
 * Any later use of the `ai` or its handles throws, but destroying it again does nothing.
 */
export function destroyAi(ai: Ai): void {
  const simulation = findSimulation(ai)
  if (!simulation) return
  const { activity, events, host, agents, stores, present } = simulation
  activity.checkIdle('destroyAi')
  events.close()
  disconnect(host)
  const entities = livingEntities(agents.roster)
  for (const entity of entities) eraseAgent(simulation, entity, true)
  // The host's observers run here, and may still ask for the Ref of the agent that is going.
  if (host.isIntact()) for (const entity of entities) removeComponents(host, entity)
  if (host.isIntact()) removeQueries(host)
  setSimulation(ai, undefined)
  freeStores(stores)
  present.kernels?.workspace.free()
}
