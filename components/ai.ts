import type { World } from 'bitecs'
import type { bodySchema, VectorColumns, vectorSchema } from './body.js'
import type { Columns } from './columns.js'
import type { fsmStateSchema } from './fsm-state.js'
import type { CheckedLevel } from './level.js'
import type { perceptionSchema } from './perception.js'
import type { steeringSchema } from './steering.js'

/** bitECS components, indexed by entity id. A column is replaced when it grows: reread it each tick. */
export interface Components {
  readonly Position: VectorColumns
  readonly Velocity: VectorColumns
  readonly Heading: Columns<typeof vectorSchema>
  readonly Body: Columns<typeof bodySchema>
  readonly Steering: Columns<typeof steeringSchema>
  readonly FSMState: Columns<typeof fsmStateSchema>
  readonly Perception: Columns<typeof perceptionSchema>
}

declare const behaviorNames: unique symbol
declare const chosenParts: unique symbol

/**
 * One simulation, in one bitECS world. `createAi` infers the names of its custom behaviours, for `always`, and
 * `composeAi` also those of its parts and built-in behaviours, for the handle.
 */
export interface Ai<Custom extends string = string, Chosen extends string = string> {
  /** These exist in the types alone. They are methods so that any `Ai` can stand for any other. */
  [behaviorNames]?(name: Custom): void
  [chosenParts]?(name: Chosen): void
  readonly world: World
  /** Ticks completed. */
  readonly tick: number
  /** Ticks a second. */
  readonly tickRate: number
  readonly seed: number
  /** The kernels in use. */
  readonly kernels: 'simd' | 'js'
  readonly components: Components
  /** The level as it is now, with any obstacles added, moved or removed. */
  readonly level: CheckedLevel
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

export type SystemName = (typeof SYSTEM_NAMES)[number]
