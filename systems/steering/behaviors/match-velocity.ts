import type { Point } from '../../../components/body.js'
import { NONE, type Ref } from '../../../components/columns.js'
import { type Behavior, Want } from '../../agent/behavior.js'
import { findEntity } from '../../agent/roster.js'
import { checkGoal, checkTarget, priority } from '../motion.js'

const schema = { target: 'ref', x: 'f32', y: 'f32' } as const

/** Takes on a velocity, or another agent's. With a zero vector it brakes to a stop. */
export const matchVelocity: Behavior<typeof schema, Point | Ref> = {
  name: 'matchVelocity',
  priority: priority.drift,
  schema,
  check(runtime, target) {
    if (typeof target === 'number') checkTarget(runtime, target)
    else checkGoal(runtime, target)
  },
  set(_runtime, entity, columns, target) {
    const isAgent = typeof target === 'number'
    columns.target[entity] = isAgent ? target : NONE
    columns.x[entity] = isAgent ? 0 : target.x
    columns.y[entity] = isAgent ? 0 : target.y
  },
  steer(runtime, entity, columns, desire) {
    const other = findEntity(runtime, columns.target[entity])
    desire.x = other === 0 ? columns.x[entity] : runtime.Velocity.x[other]
    desire.y = other === 0 ? columns.y[entity] : runtime.Velocity.y[other]
    return Want.ExactVelocity
  },
}
