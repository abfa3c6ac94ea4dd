import type { Point } from '../../components/body.js'
import type { Runtime } from '../runtime.js'

/**
 * Where an agent was a fraction of the way through the last tick. Going back along the velocity needs no
 * copy of the old positions, holds under a host's physics, and never slides across a wrap or a teleport.
 */
export function interpolate(runtime: Runtime, entity: number, fraction: number, place: Point): void {
  const back = (1 - fraction) / runtime.tickRate
  place.x = runtime.Position.x[entity] - runtime.Velocity.x[entity] * back
  place.y = runtime.Position.y[entity] - runtime.Velocity.y[entity] * back
}

export function rotationOf(runtime: Runtime, entity: number): number {
  return Math.atan2(runtime.Heading.y[entity], runtime.Heading.x[entity])
}
