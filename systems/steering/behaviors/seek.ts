import type { Point } from '../../../components/body.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { aimAt, checkGoal, headAtFullSpeed, isSameGoal, locatePoint, priority, setGoal } from './shared/motion.js'

const schema = { x: 'f32', y: 'f32' } as const

/** Heads for a point at full speed. It never brakes, so it passes through the point and comes back. */
export const seek: Behavior<typeof schema, Point> = {
  name: 'seek',
  priority: priority.goal,
  schema,
  takesArgument: true,
  hasGoal: true,
  order: { repeats: isSameGoal, locate: locatePoint },
  check: checkGoal,
  set(steering, entity, columns, goal, _options, fresh) {
    setGoal(steering, entity, columns, goal, fresh)
  },
  steer(steering, entity, columns, desire) {
    aimAt(steering, entity, columns, desire)
    headAtFullSpeed(steering, entity, desire)
    desire.remaining = desire.distance
    return Want.Velocity
  },
}
