import type { Components } from '../../components/ai.js'
import { carriedSchema, vectorSchema } from '../../components/body.js'
import type { mannersSchema } from '../../components/steering.js'
import {
  type Activity,
  type Agents,
  type Core,
  type KnockBack,
  MeasuredMotion,
  type Store,
  Turn,
} from '../core/index.js'
import { Block, type Kernels } from '../kernels/index.js'
import type { Space, SpeedLimits } from '../spatial/index.js'

/** Turning gradually means this many radians a second, and at most so many in a tick, which is less than a right angle. */
const STEADY_RATE = 12
const STEADY_STEP = 1.2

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
  turnHeadings(groups: number, tick: number, steadyingEnd: number, halfStep: number): number
}

/** The integration system's state, and what it depends on. */
export interface Mover extends Agents {
  readonly carried: Store<typeof carriedSchema>
  /** Where each agent was last found to be outside every polygon. */
  readonly settled: Store<typeof vectorSchema>
  /** The tick until which an agent that has turned sharply turns gradually. */
  readonly steadying: Store<{ until: 'i32' }>
  readonly turn: Turn
  /** The tangent of half of one tick's gradual turn, near enough. A turn can be made from that with no trigonometry. */
  readonly halfStep: number

  /** It reads the forces, masses and limits. */
  readonly Steering: Components['Steering']
  readonly speedLimits: SpeedLimits
  readonly knockBack: KnockBack
  readonly measured: MeasuredMotion
  readonly manners: Store<typeof mannersSchema>
  /** Whether an agent has anything on that does more than avoid, and what tells it that it cannot move at all. */
  readonly hasDrive: (entity: number) => boolean
  readonly onWedged: (entity: number) => void
  readonly activity: Activity
  readonly space: Space
  readonly kernels: Kernels<MovementKernels>
}

export function createMover(
  { stores, agents, activity, measured }: Core,
  dependencies: Pick<
    Mover,
    'Steering' | 'speedLimits' | 'knockBack' | 'manners' | 'hasDrive' | 'onWedged' | 'space' | 'kernels'
  >,
): Mover {
  const blocks = { x: Block.SettledX, y: Block.SettledY }
  return {
    ...agents,
    ...dependencies,
    activity,
    measured,
    turn: new Turn(),
    halfStep: Math.fround(Math.min(STEADY_RATE / agents.clock.tickRate, STEADY_STEP) / 2),
    steadying: stores.add('steadying', { until: 'i32' }, { blocks: { until: Block.Steadying } }),
    carried: stores.add('carried', carriedSchema, { lazy: true }),
    settled: stores.add('settled', vectorSchema, { lazy: true, unsaved: true, blocks }),
  }
}
