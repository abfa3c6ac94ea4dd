import type { Point } from '../../../components/body.js'
import { type Behavior, Want } from '../../agent/behavior.js'
import type { EscapeOptions } from '../../agent/steer-options.js'
import { length } from '../../math/geometry.js'
import { aimAt, checkDistance, checkGoal, priority, runFrom } from '../motion.js'

const schema = { x: 'f32', y: 'f32', range: 'f32' } as const

/** Runs straight away from a point. Alone, it runs into corners. */
export const flee: Behavior<typeof schema, Point, EscapeOptions> = {
  name: 'flee',
  priority: priority.escape,
  schema,
  options: ['range'],
  check(runtime, threat, options) {
    checkGoal(runtime, threat)
    checkDistance('range', options.range)
  },
  set(_runtime, entity, columns, threat, options) {
    columns.x[entity] = threat.x
    columns.y[entity] = threat.y
    columns.range[entity] = options.range ?? Infinity
  },
  steer(runtime, entity, columns, desire) {
    aimAt(runtime, entity, columns, desire)
    if (length(desire.x, desire.y) > columns.range[entity]) return Want.Nothing
    runFrom(runtime, entity, desire)
    return Want.Velocity
  },
}
