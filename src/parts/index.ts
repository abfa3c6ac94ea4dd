/**
 * Puts a simulation together from only the systems and behaviours that a game uses, so that its bundle is smaller.
 *
 * @module
 */

export type { AgentWith } from './agent.js'
export { composeAi, type ComposeOptions } from './compose-ai.js'
export type { Part } from './part.js'

export { claims } from './claims/part.js'
export { crowds } from './crowds/part.js'
export { fsm } from './fsm/part.js'
export { integration } from './integration/part.js'
export { obstacles } from './obstacles/part.js'
export { perception } from './perception/part.js'
export { simd } from './simd/part.js'
export { sleep } from './sleep/part.js'
export * from './steering/behaviors.js'
export { steering, type SteeringBehavior } from './steering/part.js'
