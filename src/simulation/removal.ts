import type { Ref } from '../../components/columns.js'
import { removeFromRoster } from '../../systems/core/index.js'
import type { Simulation } from './simulation.js'

/** Ends an agent without a word to any feature, for when all of them are about to be overwritten or freed. */
export function eraseAgent({ agents, events, scopes, stores }: Simulation, entity: number, keepBody: boolean): void {
  const ref = agents.Body.ref[entity] as Ref
  if (events.watched) events.emit({ type: 'removed', tick: agents.clock.tick, agent: ref, entity })
  removeFromRoster(agents.roster, entity)
  if (scopes.actor === entity) scopes.actor = 0
  stores.clearRows(entity, keepBody)
}

/**
 * Ends an agent at once, so that its entity id can be reused in the same tick. It runs inside
 * bitECS's removal observer, which may fire twice, and so it throws nothing and runs no `exit` hook.
 */
export function removeAgent(simulation: Simulation, entity: number, keepBody: boolean): void {
  const { features } = simulation
  const { Body } = simulation.agents
  const ref = Body.ref[entity]
  // Extensions go first, so that any message that they send the agent is dropped with the rest.
  for (let index = features.length - 1; index >= 0 && ref && Body.ref[entity] === ref; index--)
    features[index].onRemove?.(entity)
  if (ref && Body.ref[entity] === ref) eraseAgent(simulation, entity, keepBody)
}
