import type { Components } from '../../components/ai.js'
import { vectorSchema } from '../../components/body.js'
import type { modifiersSchema } from '../../components/steering.js'
import type { Activity, Agents, Core, Store } from '../core/index.js'
import { Grid } from '../grid/index.js'
import { Block, type Kernels } from '../kernels/index.js'
import { Probe } from '../math/index.js'
import type { Space } from '../obstacles/index.js'
import { KnockBack, SpeedLimits } from '../steering/index.js'

/** See `assembly/` for what each does. `groups` is `Kernels.groups`. */
export interface MovementKernels {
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

/** The integration system's state, and what it depends on. */
export interface Mover extends Agents {
  /** Where each agent was last found to be outside every polygon. */
  readonly lastClear: Store<typeof vectorSchema>

  /** It reads the forces, masses and limits. */
  readonly Steering: Components['Steering']
  readonly speedLimits: SpeedLimits
  readonly knockBack: KnockBack

  readonly modifiers: Store<typeof modifiersSchema>
  /** Whether an agent has anything on that does more than avoid, and what tells it that it cannot move at all. */
  readonly hasDrive: (entity: number) => boolean
  readonly onWedged: (entity: number) => void
  readonly activity: Activity
  readonly space: Space
  /** Scratch: the move under way, and where a search for a free spot began. */
  readonly probe: Probe
  readonly searchStart: Probe
  readonly grid: Grid
  readonly kernels: Kernels<MovementKernels>
}

export function createMover(
  { stores, agents, activity }: Core,
  dependencies: Pick<
    Mover,
    'Steering' | 'speedLimits' | 'knockBack' | 'modifiers' | 'hasDrive' | 'onWedged' | 'space' | 'grid' | 'kernels'
  >,
): Mover {
  const blocks = { x: Block.ClearX, y: Block.ClearY }
  return {
    ...agents,
    ...dependencies,
    activity,
    probe: new Probe(),
    searchStart: new Probe(),
    lastClear: stores.add('lastClear', vectorSchema, { lazy: true, unsaved: true, blocks }),
  }
}
