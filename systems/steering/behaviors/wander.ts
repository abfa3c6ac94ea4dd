import type { Behavior, InstalledBehavior } from '../../agent/behavior.js'
import type { WanderOptions } from '../../agent/steer-options.js'
import { checkNumber } from '../../checks.js'
import { Bit, WANDER_RESPONSE_SECONDS } from '../../kernels/layout.js'
import { nextRandom } from '../../math/random.js'
import type { Runtime } from '../../runtime.js'
import { listMembers } from '../members.js'
import { priority } from '../motion.js'
import { spendRounded } from '../rounded.js'

const { fround } = Math
const schema = { turnRate: 'f32', turning: 'f32' } as const
const DEFAULT_TURN_RATE = 0.9
/** How long a turn tends to last. */
const MOOD_SECONDS = 0.8

function wanderAll(runtime: Runtime, self: InstalledBehavior<typeof schema>): void {
  const { lanes, scratch } = runtime
  const kept = fround(1 / (1 + 1 / (MOOD_SECONDS * runtime.tickRate)))
  const joltScale = fround(Math.sqrt(12 * (1 - kept * kept)))
  const simd = runtime.Steering.active[scratch.inspected] & Bit.Wander ? undefined : lanes.begin(runtime)
  if (simd) return simd.spendWander(lanes.extent, kept, joltScale)
  const { members, memberCount, desire } = listMembers(runtime)
  const { active, maxSpeed, mass } = runtime.Steering
  const { x: headingX, y: headingY } = runtime.Heading
  const { x: velocityX, y: velocityY } = runtime.Velocity
  const { turnRate, turning } = self.store.columns
  const { random } = runtime.Body
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    if (!(active[entity] & Bit.Wander)) continue
    turning[entity] = fround(turning[entity] * kept) + fround((nextRandom(random, entity) - 0.5) * joltScale)
    const sideways = fround(fround(turning[entity] * turnRate[entity]) * WANDER_RESPONSE_SECONDS)
    desire.x = fround(
      fround(fround(headingX[entity] - fround(headingY[entity] * sideways)) * maxSpeed[entity]) -
        fround(velocityX[entity]),
    )
    desire.y = fround(
      fround(fround(headingY[entity] + fround(headingX[entity] * sideways)) * maxSpeed[entity]) -
        fround(velocityY[entity]),
    )
    desire.gain = mass[entity] / WANDER_RESPONSE_SECONDS
    spendRounded(runtime, entity, self, desire)
  }
}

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
  runAll: wanderAll,
}
