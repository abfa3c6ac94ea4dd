import type { VectorColumns } from '../../components/body.js'
import type { Agents } from '../core/index.js'
import type { SortKernels } from '../grid/index.js'
import type { Kernels } from '../kernels/index.js'
import { Probe } from '../math/index.js'
import type { SteeringSystem } from '../steering/index.js'

/** See `assembly/` for what each does. `groups` is `Kernels.groups`. */
export interface MovementKernels extends SortKernels {
  listFast(members: number, tickRate: number): number
  listPairs(listed: number, room: number): number
  listUnswept(members: number, cellSize: number): number
  accelerate(groups: number, seconds: number, moves: number): number
  moveInTheOpen(
    rosterLength: number,
    seconds: number,
    hasPolygons: number,
    left: number,
    top: number,
    width: number,
    height: number,
  ): number
  listOutside(groups: number, left: number, top: number, right: number, bottom: number): number
}

/** What the part `obstacles` adds to integration. See collisions/. */
export interface Collisions {
  /** Returns whether the level has anything solid. If not, agents are moved as they are accelerated. */
  begin(): boolean
  /** `allFlags` are those of all agents, combined. */
  move(allFlags: number, hasSolids: boolean): void
  /** Moves one agent by the probe's `toX, toY`, sliding along whatever is solid. */
  push(entity: number, probe: Probe): void
  /** `aims` are the directions in which solid agents want to go. */
  keepOffDearGround(aims: VectorColumns): void
  wrap(): void
  resized(entity: number): void
}

type FromSteering = 'Steering' | 'speedLimits' | 'knockBack' | 'modifiers' | 'switches' | 'leading' | 'grid'

/** The integration system's state. It reads steering's forces, masses and limits, and writes Position and Velocity. */
export interface Mover extends Agents, Pick<SteeringSystem, FromSteering> {
  readonly kernels: Kernels<MovementKernels>
  /** Scratch: the move under way. */
  readonly probe: Probe
  /** Each is undefined in a world without its part: `obstacles`, and `crowds`. */
  collisions: Collisions | undefined
  contacts: { begin(mover: Mover): void; run(mover: Mover): void } | undefined
}

export function createMover(agents: Agents, steering: SteeringSystem, kernels: Mover['kernels']): Mover {
  const { Steering, speedLimits, knockBack, modifiers, switches, leading, grid } = steering
  return {
    ...agents,
    Steering,
    speedLimits,
    knockBack,
    modifiers,
    switches,
    leading,
    grid,
    kernels,
    probe: new Probe(),
    collisions: undefined,
    contacts: undefined,
  }
}

/** Moves one agent by the probe's `toX, toY`, as far as the level allows. */
export function push({ collisions, Position }: Mover, entity: number, probe: Probe): void {
  if (collisions) return collisions.push(entity, probe)
  Position.x[entity] += probe.toX
  Position.y[entity] += probe.toY
}
