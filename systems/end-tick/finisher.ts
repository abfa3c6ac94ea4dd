import type { Components } from '../../components/ai.js'
import { carriedSchema } from '../../components/body.js'
import { Activity, type Agents, type Core, MeasuredMotion, type Store, Turn } from '../core/index.js'
import { Block, Kernels } from '../kernels/index.js'

/** Turning gradually means this many radians a second, and at most so many in a tick, which is less than a right angle. */
const STEADY_RATE = 12
const STEADY_STEP = 1.2

/** See `assembly/`. `groups` is `Kernels.groups`. */
export interface HeadingKernels {
  turnHeadings(groups: number, tick: number, steadyingEnd: number, halfStep: number): number
}

/** What the end of a tick works with. Every world has it, whoever moves the agents. */
export interface Finisher extends Agents {
  readonly carried: Store<typeof carriedSchema>
  /** The tick until which an agent that has turned sharply turns gradually. */
  readonly steadying: Store<{ until: 'i32' }>
  readonly turn: Turn
  /** The tangent of half of one tick's gradual turn, near enough. A turn can be made from that with no trigonometry. */
  readonly halfStep: number
  /** It is read for agents that steer, and for no others. */
  readonly limits: Pick<Components['Steering'], 'maxSpeed' | 'maxTurnRate'>
  readonly measured: MeasuredMotion
  readonly activity: Activity
  readonly kernels: Kernels<HeadingKernels> | undefined
}

export function createFinisher(
  { stores, agents, activity, measured }: Core,
  kernels: Finisher['kernels'],
  limits: Finisher['limits'] = { maxSpeed: new Float32Array(0), maxTurnRate: new Float32Array(0) },
): Finisher {
  return {
    ...agents,
    kernels,
    limits,
    activity,
    measured,
    turn: new Turn(),
    halfStep: Math.fround(Math.min(STEADY_RATE / agents.clock.tickRate, STEADY_STEP) / 2),
    steadying: stores.add('steadying', { until: 'i32' }, { blocks: { until: Block.Steadying } }),
    carried: stores.add('carried', carriedSchema, { lazy: true }),
  }
}
