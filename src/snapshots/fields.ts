import type { HostColumn } from '../../components/body.js'
import type { Store } from '../../systems/core/index.js'
import type { Simulation } from '../simulation/simulation.js'

export const VECTOR_SECTIONS = ['Position.x', 'Position.y', 'Velocity.x', 'Velocity.y']
export const THE_ONLY_ROW = new Int32Array(1)

/** The fields of a store that are saved just as they are. */
export function plainFields({ schema, unsaved, derived }: Store): string[] {
  return unsaved ? [] : Object.keys(schema).filter((field) => !derived.includes(field))
}

/** The columns of `VECTOR_SECTIONS`, which may be the host's. */
export function vectorsOf({ agents: { Position, Velocity } }: Simulation): HostColumn[] {
  return [Position.x, Position.y, Velocity.x, Velocity.y]
}
