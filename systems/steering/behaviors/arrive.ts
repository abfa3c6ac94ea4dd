import type { Point } from '../../../components/body.js'
import { Block } from '../../kernels/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { steerByKernel } from './shared/by-kernel.js'
import {
  aimAt,
  arriveAndSignal,
  checkDistance,
  checkGoal,
  isSameGoal,
  locatePoint,
  priority,
  setGoal,
} from './shared/motion.js'
import type { ArriveOptions } from './shared/options.js'

const schema = { x: 'f32', y: 'f32', within: 'f32', arrived: 'bool' } as const

/** Goes to a point and stops on it. It overshoots only if other behaviours take the force it needs to brake. */
export const arrive: Behavior<typeof schema, Point, ArriveOptions> = {
  name: 'arrive',
  priority: priority.goal,
  schema,
  blocks: {
    strength: Block.Arrive,
    x: Block.ArriveX,
    y: Block.ArriveY,
    within: Block.ArriveWithin,
    arrived: Block.HasArrived,
  },
  takesArgument: true,
  hasGoal: true,
  order: {
    isTrip: true,
    repeats: isSameGoal,
    hasEnded: (columns, entity) => columns.arrived[entity] === 1,
    locate: locatePoint,
  },
  runKernel: steerByKernel,
  options: ['within'],
  check(steering, goal, options) {
    checkGoal(steering, goal)
    checkDistance('within', options.within)
  },
  set(steering, entity, columns, goal, options, fresh) {
    if (setGoal(steering, entity, columns, goal, fresh)) columns.arrived[entity] = 0
    columns.within[entity] = options.within ?? 0
  },
  steer(steering, entity, columns, desire) {
    aimAt(steering, entity, columns, desire)
    arriveAndSignal(steering, entity, columns, desire)
    return Want.ExactVelocity
  },
}
