import { type Behavior, Want } from '../../agent/behavior.js'
import type { WanderOptions } from '../../agent/steer-options.js'
import { checkNumber } from '../../checks.js'
import { nextRandom } from '../../math/random.js'
import { priority } from '../motion.js'

const schema = { turnRate: 'f32', turning: 'f32' } as const
const DEFAULT_TURN_RATE = 0.9
/** How long a turn tends to last, and how long the agent takes to regain its speed. */
const MOOD_SECONDS = 0.8
const RESPONSE_SECONDS = 0.5

/**
 * Cruises along smooth, aimless curves. The rate of turn is a random walk that is pulled back to zero,
 * with steps scaled so that it has the same spread at any tick rate.
 */
export const wander: Behavior<typeof schema, unknown, WanderOptions> = {
  name: 'wander',
  priority: priority.wander,
  schema,
  options: ['turnRate'],
  check(_runtime, _argument, options) {
    if (options.turnRate !== undefined) checkNumber('turnRate', options.turnRate, 0)
  },
  set(_runtime, entity, columns, _argument, options) {
    columns.turnRate[entity] = options.turnRate ?? DEFAULT_TURN_RATE
  },
  steer(runtime, entity, columns, desire) {
    const { Heading, Velocity, Steering } = runtime
    const kept = 1 / (1 + 1 / (MOOD_SECONDS * runtime.tickRate))
    const jolt = (nextRandom(runtime.Body.random, entity) - 0.5) * Math.sqrt(12 * (1 - kept * kept))
    const turning = (columns.turning[entity] = Math.fround(columns.turning[entity] * kept + jolt))
    const sideways = turning * columns.turnRate[entity] * RESPONSE_SECONDS
    desire.x = (Heading.x[entity] - Heading.y[entity] * sideways) * Steering.maxSpeed[entity] - Velocity.x[entity]
    desire.y = (Heading.y[entity] + Heading.x[entity] * sideways) * Steering.maxSpeed[entity] - Velocity.y[entity]
    desire.gain = Steering.mass[entity] / RESPONSE_SECONDS
    return Want.Force
  },
}
