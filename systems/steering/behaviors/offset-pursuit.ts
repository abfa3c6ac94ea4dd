import type { Point } from '../../../components/body.js'
import type { Columns, Ref } from '../../../components/columns.js'
import { checkPoint } from '../../checks.js'
import { findEntity } from '../../core/index.js'
import { type Desire, Want } from '../blending/desire.js'
import type { Behavior, SteeringSystem } from '../steering.js'
import { checkTarget, keepStation, priority } from './shared/motion.js'

export const offsetSchema = { leader: 'ref', x: 'f32', y: 'f32' } as const

export function keepOffset(
  steering: SteeringSystem,
  entity: number,
  columns: Columns<typeof offsetSchema>,
  desire: Desire,
): Want {
  const leader = findEntity(steering.roster, columns.leader[entity])
  const { Position, Heading } = steering
  desire.x = desire.y = desire.distance = 0
  if (leader === 0) return Want.ExactVelocity
  desire.x =
    Position.x[leader] +
    Heading.x[leader] * columns.x[entity] -
    Heading.y[leader] * columns.y[entity] -
    Position.x[entity]
  desire.y =
    Position.y[leader] +
    Heading.y[leader] * columns.x[entity] +
    Heading.x[leader] * columns.y[entity] -
    Position.y[entity]
  keepStation(steering, entity, leader, leader, desire)
  return Want.ExactVelocity
}

/** Holds a place in a leader's frame, and stops if the leader goes. It must be the faster of the two. */
export const offsetPursuit: Behavior<typeof offsetSchema, readonly [Ref, Point]> = {
  name: 'offsetPursuit',
  priority: priority.goal,
  schema: offsetSchema,
  takesArgument: true,
  hasGoal: true,
  order: { repeats: (_steering, entity, columns, [leader]) => columns.leader[entity] === leader },
  check(steering, [leader, offset]) {
    checkTarget(steering, leader)
    checkPoint('The offset', offset)
  },
  set(_steering, entity, columns, [leader, offset]) {
    columns.leader[entity] = leader
    columns.x[entity] = offset.x
    columns.y[entity] = offset.y
  },
  steer: keepOffset,
}
