import type { Ref } from '../../../components/columns.js'
import { type Behavior, Want } from '../../agent/behavior.js'
import { findEntity } from '../../agent/roster.js'
import type { EscapeOptions } from '../../agent/steer-options.js'
import { length } from '../../math/geometry.js'
import { checkDistance, checkTarget, priority, runFrom, setTarget } from '../motion.js'
import { aimAtAgent, leadTarget } from './pursue.js'

const schema = { target: 'ref', range: 'f32' } as const

/** Runs from where an agent is going to be. It minds one threat only. */
export const evade: Behavior<typeof schema, Ref, EscapeOptions> = {
  name: 'evade',
  priority: priority.escape,
  schema,
  options: ['range'],
  check(runtime, threat, options) {
    checkTarget(runtime, threat)
    checkDistance('range', options.range)
  },
  set(runtime, entity, columns, threat, options) {
    setTarget(runtime, entity, columns, threat)
    columns.range[entity] = options.range ?? Infinity
  },
  steer(runtime, entity, columns, desire) {
    const other = findEntity(runtime, columns.target[entity])
    if (other === 0) return Want.Nothing
    aimAtAgent(runtime, entity, other, desire)
    leadTarget(runtime, entity, other, desire)
    if (length(desire.x, desire.y) > columns.range[entity]) return Want.Nothing
    runFrom(runtime, entity, desire)
    return Want.Velocity
  },
}
