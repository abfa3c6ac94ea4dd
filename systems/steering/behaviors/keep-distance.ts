import type { Ref } from '../../../components/columns.js'
import { Aim } from '../../../components/flags.js'
import { checkNumber, fail } from '../../checks.js'
import { findEntity, offsetBetween } from '../../core/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import {
  approachAndStop,
  checkDistance,
  checkTarget,
  hasLostTarget,
  isSameTarget,
  priority,
  setTarget,
} from './shared/motion.js'
import type { DistanceOptions } from './shared/options.js'
import { skirtDearGround } from './shared/skirting.js'

const schema = { target: 'ref', min: 'f32', max: 'f32' } as const
/** It aims this share of the band's width inside it, so that a small move of the target does not take it out. */
const INSET = 0.2
/** It takes on this share of the speed at which the band moves off. With all of it, it would stop and start at the band's edge. */
const PACE = 0.8

/** Stays within a band of distances from an agent, and stands while it is there. A wall at its back stops it, and it keeps out of dear ground. */
export const keepDistance: Behavior<typeof schema, Ref, DistanceOptions> = {
  name: 'keepDistance',
  priority: priority.goal,
  schema,
  takesArgument: true,
  hasGoal: true,
  order: { repeats: isSameTarget, isResting: hasLostTarget },
  options: ['min', 'max'],
  check(steering, target, { min = 0, max = Infinity }) {
    checkTarget(steering, target)
    checkNumber('min', min, 0)
    checkDistance('max', max)
    if (min > max) fail(`keepDistance's min of ${min} is above its max of ${max}. Swap them.`)
  },
  set(steering, entity, columns, target, { min = 0, max = Infinity }) {
    setTarget(steering, entity, columns, target)
    columns.min[entity] = min
    columns.max[entity] = max
  },
  steer(steering, entity, columns, desire) {
    const other = findEntity(steering.roster, columns.target[entity])
    if (other === 0) return Want.Nothing
    offsetBetween(desire, steering, entity, other)
    const distance = Math.sqrt(desire.x * desire.x + desire.y * desire.y)
    const min = columns.min[entity]
    const max = columns.max[entity]
    const inset = INSET * Math.min(max - min, min || max)
    const surplus =
      distance - Math.min(Math.max(distance, min > 0 ? min + inset : 0), max < Infinity ? max - inset : max)
    // On the very spot any way out will do, so it backs away.
    const towardsX = distance > 0 ? desire.x / distance : steering.Heading.x[entity]
    const towardsY = distance > 0 ? desire.y / distance : steering.Heading.y[entity]
    desire.x = surplus * towardsX
    desire.y = surplus * towardsY
    approachAndStop(steering, entity, desire, false)
    desire.aim = Aim.Stop
    if (steering.Motion.x[other] === 0 && steering.Motion.y[other] === 0) desire.remaining = desire.distance
    const leaving = steering.Motion.x[other] * towardsX + steering.Motion.y[other] * towardsY
    if (leaving * surplus > 0) {
      const speed = Math.abs(desire.x * towardsX + desire.y * towardsY + PACE * leaving)
      const onward = Math.sign(surplus) * Math.min(speed, steering.Steering.speedLimit[entity])
      desire.x = onward * towardsX
      desire.y = onward * towardsY
    }
    skirtDearGround(steering, entity, desire)
    return Want.ExactVelocity
  },
}
