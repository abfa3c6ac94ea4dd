import type { Point } from '../../../components/body.js'
import { length } from '../../math/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { aimAt, checkDistance, checkGoal, priority, runFrom } from './shared/motion.js'
import type { EscapeOptions } from './shared/options.js'

const schema = { x: 'f32', y: 'f32', range: 'f32' } as const

/** Runs straight away from a point. Alone, it runs into corners. */
export const flee: Behavior<typeof schema, Point, EscapeOptions> = {
  name: 'flee',
  priority: priority.escape,
  schema,
  takesArgument: true,
  hasGoal: true,
  options: ['range'],
  check(steering, threat, options) {
    checkGoal(steering, threat)
    checkDistance('range', options.range)
  },
  set(_steering, entity, columns, threat, options) {
    columns.x[entity] = threat.x
    columns.y[entity] = threat.y
    columns.range[entity] = options.range ?? Infinity
  },
  steer(steering, entity, columns, desire) {
    aimAt(steering, entity, columns, desire)
    if (length(desire.x, desire.y) > columns.range[entity]) return Want.Nothing
    runFrom(steering, entity, desire)
    return Want.Velocity
  },
}
