import type { Point } from '../../../components/body.js'
import { NONE, type Ref } from '../../../components/columns.js'
import { findEntity } from '../../core/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { checkGoal, checkTarget, priority } from './shared/motion.js'

const schema = { target: 'ref', x: 'f32', y: 'f32' } as const

/** Takes on a velocity, or another agent's. With a zero vector it brakes to a stop. */
export const matchVelocity: Behavior<typeof schema, Point | Ref> = {
  name: 'matchVelocity',
  priority: priority.drift,
  schema,
  takesArgument: true,
  hasGoal: true,
  check(steering, target) {
    if (typeof target === 'number') checkTarget(steering, target)
    else checkGoal(steering, target)
  },
  set(_steering, entity, columns, target) {
    const isAgent = typeof target === 'number'
    columns.target[entity] = isAgent ? target : NONE
    columns.x[entity] = isAgent ? 0 : target.x
    columns.y[entity] = isAgent ? 0 : target.y
  },
  steer(steering, entity, columns, desire) {
    const other = findEntity(steering.roster, columns.target[entity])
    desire.x = other === 0 ? columns.x[entity] : steering.Motion.x[other]
    desire.y = other === 0 ? columns.y[entity] : steering.Motion.y[other]
    return Want.ExactVelocity
  },
}
