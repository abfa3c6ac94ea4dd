import { BehaviorBit } from '../../../components/flags.js'
import { checkNumber } from '../../checks.js'
import { Block, Hindrance, Pass } from '../../kernels/index.js'
import { nextRandom } from '../../math/index.js'
import { applyGain, spend } from '../blending/budget.js'
import { WANDER_RESPONSE_SECONDS } from '../kernel-constants.js'
import { listMembers } from '../members.js'
import type { Behavior, InstalledBehavior, SteeringSystem } from '../steering.js'
import { priority } from './shared/motion.js'
import type { WanderOptions } from './shared/options.js'

const { fround } = Math
const schema = { turnRate: 'f32', turning: 'f32' } as const
const DEFAULT_TURN_RATE = 0.9
/** How long a turn tends to last. */
const MOOD_SECONDS = 0.8

function wanderAll(steering: SteeringSystem, self: InstalledBehavior<typeof schema>): void {
  const { kernels, pass } = steering
  const kept = fround(1 / (1 + 1 / (MOOD_SECONDS * steering.clock.tickRate)))
  const joltScale = fround(Math.sqrt(12 * (1 - kept * kept)))
  const ready = kernels.begin()
  const simd = steering.Steering.active[pass.inspected] & BehaviorBit.Wander ? undefined : ready
  kernels.note(Pass.Wander, simd, steering.roster.active.living, 0, Hindrance.Inspected)
  if (simd) return simd.spendWander(kernels.groups, kept, joltScale)
  const { members, memberCount, desire } = listMembers(steering)
  const { active, speedLimit, mass } = steering.Steering
  const { x: headingX, y: headingY } = steering.Heading
  const { x: velocityX, y: velocityY } = steering.Motion
  const { turnRate, turning } = self.store.columns
  const { random } = steering.Body
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    if (!(active[entity] & BehaviorBit.Wander)) continue
    turning[entity] = fround(turning[entity] * kept) + fround((nextRandom(random, entity) - 0.5) * joltScale)
    const sideways = fround(fround(turning[entity] * turnRate[entity]) * WANDER_RESPONSE_SECONDS)
    desire.x = fround(
      fround(fround(headingX[entity] - fround(headingY[entity] * sideways)) * speedLimit[entity]) -
        fround(velocityX[entity]),
    )
    desire.y = fround(
      fround(fround(headingY[entity] + fround(headingX[entity] * sideways)) * speedLimit[entity]) -
        fround(velocityY[entity]),
    )
    desire.gain = mass[entity] / WANDER_RESPONSE_SECONDS
    applyGain(self, entity, desire)
    spend(steering, entity, desire, self.definition.name)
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
  blocks: { strength: Block.Wander, turnRate: Block.TurnRate, turning: Block.Turning },
  options: ['turnRate'],
  roams: true,
  check(_steering, _argument, options) {
    if (options.turnRate !== undefined) checkNumber('turnRate', options.turnRate, 0)
  },
  set(_steering, entity, columns, _argument, options) {
    columns.turnRate[entity] = options.turnRate ?? DEFAULT_TURN_RATE
  },
  runAll: wanderAll,
}
