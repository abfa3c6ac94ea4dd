import type { World } from 'bitecs'
import type { bodySchema, VectorColumns, vectorSchema } from './body.js'
import type { Columns } from './columns.js'
import type { fsmStateSchema } from './fsm-state.js'
import type { CheckedLevel } from './level.js'
import type { perceptionSchema } from './perception.js'
import type { steeringSchema } from './steering.js'

/** bitECS components, indexed by entity id. A column is replaced when it grows: reread it each tick. */
export interface Components {
  /** Each agent's centre, in world units. These are the host's own columns if it gave any. */
  readonly Position: VectorColumns
  /** Each agent's velocity, in world units a second. These are the host's own columns if it gave any. */
  readonly Velocity: VectorColumns
  /** The way that each agent faces, as a unit vector. */
  readonly Heading: Columns<typeof vectorSchema>
  /** What every agent has: its Ref, kind bits, radius in world units, flags and stream of random numbers. */
  readonly Body: Columns<typeof bodySchema>
  /** Each agent's limits of speed and force, and the force that steering has worked out for it. */
  readonly Steering: Columns<typeof steeringSchema>
  /** Each agent's innermost state, as an index among all machines' states, and how often it decides. */
  readonly FSMState: Columns<typeof fsmStateSchema>
  /** The settings of each agent's senses, and the kinds that its latest look found. */
  readonly Perception: Columns<typeof perceptionSchema>
}

declare const behaviorNames: unique symbol
declare const chosenParts: unique symbol

/**
 * One simulation, in one bitECS world. `createAi` infers the names of its custom behaviours, for `always`, and
 * `composeAi` also those of its parts and built-in behaviours, for the handle.
 */
export interface Ai<Custom extends string = string, Chosen extends string = string> {
  /** It exists in the types alone, as `chosenParts` does. Both are methods so that any `Ai` can stand for any other. */
  [behaviorNames]?(name: Custom): void
  /** It exists in the types alone, to carry the names of the world's parts and built-in behaviours. */
  [chosenParts]?(name: Chosen): void
  /** The bitECS world that holds the agents' entities. */
  readonly world: World
  /** Ticks completed. */
  readonly tick: number
  /** Ticks a second. */
  readonly tickRate: number
  /** The whole number from which all of the run's random numbers follow. */
  readonly seed: number
  /** The kernels in use. */
  readonly kernels: 'simd' | 'js'
  /** The columns of agents' data, for the host's own systems and queries. */
  readonly components: Components
  /** The level as it is now, with any obstacles added, moved or removed. */
  readonly level: CheckedLevel
  /** How many agents there are, asleep or awake. */
  readonly agentCount: number
  /** How many of them are asleep. */
  readonly asleepCount: number
  /** Messages on their way. */
  readonly pendingMessages: number
  /** Messages that were not delivered because their recipient was removed. */
  readonly droppedMessages: number
}

/** The built-in systems, in the order of a tick. */
export const SYSTEM_NAMES = ['perception', 'fsm', 'messaging', 'steering', 'integration', 'endTick'] as const

/** The name of one of the systems of a tick, as an extension's `after` takes it. */
export type SystemName = (typeof SYSTEM_NAMES)[number]
