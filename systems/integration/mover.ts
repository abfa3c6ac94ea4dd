import type { Components } from '../../components/ai.js'
import { carriedSchema, vectorSchema } from '../../components/body.js'
import type { Activity, Agents, Core, Store } from '../core/index.js'
import { Block, type Kernels } from '../kernels/index.js'
import type { Space, ZoneSpeeds } from '../spatial/index.js'

/** See `assembly/` for what each does. An extent is of entity ids. */
export interface MovementKernels {
  accelerate(extent: number, seconds: number, moves: number): number
  moveInTheOpen(
    rosterLength: number,
    seconds: number,
    hasPolygons: number,
    left: number,
    top: number,
    width: number,
    height: number,
  ): number
  listOutside(extent: number, left: number, top: number, right: number, bottom: number): number
  turnHeadings(extent: number): number
}

/** The integration system's state, and what it depends on. */
export interface Mover extends Agents {
  readonly carried: Store<typeof carriedSchema>
  /** Where each agent was last found to be outside every polygon. */
  readonly settled: Store<typeof vectorSchema>

  /** It reads the forces, masses and limits. */
  readonly Steering: Components['Steering']
  readonly zoneSpeeds: ZoneSpeeds
  readonly activity: Activity
  readonly space: Space
  readonly kernels: Kernels<MovementKernels>
}

export function createMover(
  { stores, agents, activity }: Core,
  dependencies: Pick<Mover, 'Steering' | 'zoneSpeeds' | 'space' | 'kernels'>,
): Mover {
  const blocks = { x: Block.SettledX, y: Block.SettledY }
  return {
    ...agents,
    ...dependencies,
    activity,
    carried: stores.add('carried', carriedSchema, { lazy: true }),
    settled: stores.add('settled', vectorSchema, { lazy: true, unsaved: true, blocks }),
  }
}
