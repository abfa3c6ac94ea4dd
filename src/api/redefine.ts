import { createWorld } from 'bitecs'
import type { Ai } from '../../components/ai.js'
import { checkKeys } from '../../systems/checks.js'
import { livingEntities, removeFollowers, replaceStores, resetScopes } from '../../systems/core/index.js'
import { assemble } from '../parts/assemble.js'
import type { AiOptions } from '../parts/compose-ai.js'
import { installDefinitions, settleDefinitions } from '../parts/definitions.js'
import type { Extension } from '../parts/extension.js'
import { SAVERS } from '../parts/savers.js'
import { simulationOf } from '../simulation/face.js'
import type { Definitions, Simulation } from '../simulation/simulation.js'
import { type Changes, checkChanges } from '../snapshots/changes/renames.js'
import { planRestore } from '../snapshots/plan.js'
import { applyPlan } from './restore.js'
import { contentsOf } from './snapshot.js'

/** A list that is left out stays as it is. One that is given replaces the old one whole. */
export interface RedefineOptions extends Changes, Pick<AiOptions, 'machines' | 'extensions'> {}

/** An empty world with other definitions, in which a refusal can do no harm. */
function createTrial({ settings, ai, origin }: Simulation, definitions: Definitions): Simulation {
  const own = { level: ai.level, capacity: 0, kernels: 'js', Position: undefined, Velocity: undefined } as const
  return Object.assign(assemble(createWorld(), { ...settings, ...own }, definitions), { origin })
}

/** The data of the new definitions is left to a restore. */
function replaceDefinitions(simulation: Simulation, definitions: Definitions): void {
  const { stores, scopes, pool, signals, features, schedule, former, lasting, settings } = simulation
  for (const list of Object.values<readonly object[]>({ ...simulation.definitions }))
    for (const old of list) former.add(old)
  features.length = lasting.features
  signals.listeners.length = pool.scopeAt.length = pool.users.length = 0
  resetScopes(scopes, lasting.scopeListeners)
  removeFollowers(schedule)
  simulation.extensions.clear()
  const hasKeptStores = replaceStores(stores, lasting.stores, () => installDefinitions(simulation, definitions))
  for (const part of settings.parts) part.redefined?.(simulation, hasKeptStores)
}

/**
 * Swaps in other machines and extensions while a world runs, by the rules for loading a save. Refs, handles, listeners,
 * renderers and inspectors carry on. No hook runs, and if the change is refused the old definitions stay.
 */
export function redefine(ai: Ai, options: RedefineOptions): void {
  const simulation = simulationOf(ai)
  const { activity, host, events, definitions: old } = simulation
  const { fault } = activity
  activity.checkIdle('redefine')
  host.checkIntact()
  checkKeys('The options of redefine', options, ['machines', 'extensions', 'rename', 'drop'])
  checkChanges(options)
  const {
    machines = old.machines,
    extensions = [...(old.extensions as unknown as Extension[]), ...old.behaviors, ...old.flowFields],
  } = options
  const definitions = settleDefinitions(machines, extensions)
  const contents = contentsOf(simulation)
  planRestore(createTrial(simulation, definitions), contents, options, SAVERS)

  const entities = livingEntities(simulation.agents.roster)
  replaceDefinitions(simulation, definitions)
  applyPlan(simulation, planRestore(simulation, contents, options, SAVERS), entities)
  events.tell('redefined')
  activity.throwFault(fault)
}
