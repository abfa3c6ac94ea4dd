import type { Point } from '../../../components/body.js'
import { type Behavior, Want } from '../../agent/behavior.js'
import { aimAt, checkGoal, headAtFullSpeed, priority, setGoal } from '../motion.js'

const schema = { x: 'f32', y: 'f32' } as const

/** Heads for a point at full speed. It never brakes, so it passes through the point and comes back. */
export const seek: Behavior<typeof schema, Point> = {
  name: 'seek',
  priority: priority.goal,
  schema,
  check: checkGoal,
  set(runtime, entity, columns, goal, _options, fresh) {
    setGoal(runtime, entity, columns, goal, fresh)
  },
  steer(runtime, entity, columns, desire) {
    aimAt(runtime, entity, columns, desire)
    headAtFullSpeed(runtime, entity, desire)
    desire.remaining = desire.distance
    return Want.Velocity
  },
}
