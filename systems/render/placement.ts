import type { Point } from '../../components/body.js'
import type { Agents } from '../core/index.js'

/**
 * Where an agent was a fraction of the way through the last tick. Going back along the velocity needs no
 * copy of the old positions, holds under a host's physics, and never slides across a wrap or a teleport.
 */
export function interpolate(agents: Agents, entity: number, fraction: number, place: Point): void {
  const back = (1 - fraction) / agents.clock.tickRate
  place.x = agents.Position.x[entity] - agents.Velocity.x[entity] * back
  place.y = agents.Position.y[entity] - agents.Velocity.y[entity] * back
}

export function rotationOf(agents: Agents, entity: number): number {
  return Math.atan2(agents.Heading.y[entity], agents.Heading.x[entity])
}
