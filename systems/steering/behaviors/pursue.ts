import type { Columns, Ref } from '../../../components/columns.js'
import { findEntity, offsetBetween } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { length } from '../../math/index.js'
import { type Desire, Want } from '../blending/desire.js'
import { HEAD_ON } from '../kernel-constants.js'
import type { Behavior, SteeringSystem } from '../steering.js'
import { answer } from '../switches/orders.js'
import { steerByKernel } from './shared/by-kernel.js'
import { closeIn, setOffAgain } from './shared/close-in.js'
import {
  checkDistance,
  checkTarget,
  hasLostTarget,
  headAtFullSpeed,
  isSameTarget,
  priority,
  setTarget,
} from './shared/motion.js'
import { retarget } from './shared/nearest.js'
import type { ArriveOptions } from './shared/options.js'

const schema = { target: 'ref', within: 'f32', arrived: 'bool', lost: 'bool', nearestOf: 'i32' } as const

/** Moves the offset to where the other will be by the time the two could meet. */
export function leadTarget(steering: SteeringSystem, entity: number, other: number, desire: Desire): void {
  const { x, y } = steering.Motion
  const closing = steering.Steering.speedLimit[entity] + length(x[other], y[other])
  const seconds = closing > 0 ? length(desire.x, desire.y) / closing : 0
  desire.x += x[other] * seconds
  desire.y += y[other] * seconds
}

/** With `within` the order has an end, which it can no longer reach. One that keeps to the nearest waits for another. */
function giveUp(steering: SteeringSystem, entity: number, columns: Columns<typeof schema>): Want {
  if (columns.within[entity] > 0 && !(columns.arrived[entity] | columns.lost[entity] | columns.nearestOf[entity])) {
    columns.lost[entity] = 1
    answer(steering.switches, entity, steering.pass.running, 'UNREACHABLE')
  }
  return Want.Nothing
}

/** Heads for where an agent is going to be. It knows that even through walls, so pair it with sight. */
export const pursue: Behavior<typeof schema, Ref, ArriveOptions> = {
  name: 'pursue',
  priority: priority.goal,
  schema,
  blocks: { strength: Block.Pursue, target: Block.Pursued, within: Block.PursueWithin },
  takesArgument: true,
  hasGoal: true,
  order: {
    repeats: (steering, entity, columns, target) =>
      columns.nearestOf[entity] !== 0 || isSameTarget(steering, entity, columns, target),
    hasEnded: (columns, entity) => columns.arrived[entity] === 1 || columns.lost[entity] === 1,
    isResting: hasLostTarget,
    locate(out, { roster, Position }, entity, columns) {
      out.target = findEntity(roster, columns.target[entity])
      out.x = Position.x[out.target]
      out.y = Position.y[out.target]
      out.within = columns.within[entity]
      return out.target !== 0
    },
  },
  prepare: (steering, self) => retarget(steering, self, setOffAgain),
  runKernel: steerByKernel,
  options: ['within'],
  check(steering, target, options) {
    checkTarget(steering, target)
    checkDistance('within', options.within)
  },
  set(steering, entity, columns, target, options, fresh) {
    const isAnother = fresh || target !== columns.target[entity]
    if (isAnother || !options.within) setOffAgain(steering, entity, columns)
    if (isAnother) columns.lost[entity] = 0
    setTarget(steering, entity, columns, target)
    columns.nearestOf[entity] = 0
    columns.within[entity] = options.within ?? 0
  },
  steer(steering, entity, columns, desire) {
    const other = findEntity(steering.roster, columns.target[entity])
    if (other === 0) return giveUp(steering, entity, columns)
    const { x, y } = steering.Heading
    offsetBetween(desire, steering, entity, other)
    if (columns.within[entity] > 0) return closeIn(steering, entity, other, columns, desire)
    const headOn =
      x[entity] * x[other] + y[entity] * y[other] < HEAD_ON && desire.x * x[entity] + desire.y * y[entity] > 0
    if (!headOn) leadTarget(steering, entity, other, desire)
    headAtFullSpeed(steering, entity, desire)
    if (steering.Motion.x[other] === 0 && steering.Motion.y[other] === 0) desire.remaining = desire.distance
    return Want.Velocity
  },
}
