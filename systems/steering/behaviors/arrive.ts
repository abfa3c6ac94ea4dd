import type { Point } from '../../../components/body.js'
import { bitOf } from '../../../components/steering.js'
import { type Behavior, Want } from '../../agent/behavior.js'
import type { ArriveOptions } from '../../agent/steer-options.js'
import { aimAt, arriveAndSignal, checkDistance, checkGoal, priority, setGoal } from '../motion.js'

const schema = { x: 'f32', y: 'f32', within: 'f32', arrived: 'bool' } as const
const BIT = bitOf('arrive')

/** Goes to a point and stops on it. It overshoots only if other behaviours take the force it needs to brake. */
export const arrive: Behavior<typeof schema, Point, ArriveOptions> = {
  name: 'arrive',
  priority: priority.goal,
  schema,
  options: ['within'],
  check(runtime, goal, options) {
    checkGoal(runtime, goal)
    checkDistance('within', options.within)
  },
  set(runtime, entity, columns, goal, options, fresh) {
    if (setGoal(runtime, entity, columns, goal, fresh)) columns.arrived[entity] = 0
    columns.within[entity] = options.within ?? 0
  },
  steer(runtime, entity, columns, desire) {
    aimAt(runtime, entity, columns, desire)
    arriveAndSignal(runtime, entity, columns, BIT, desire)
    return Want.ExactVelocity
  },
}
