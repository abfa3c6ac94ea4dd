import { fail } from '../../checks.js'
import { hashName, length } from '../../math/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { priority } from './shared/motion.js'
import type { FlowField } from './shared/options.js'

const schema = { field: 'i32' } as const

/** Moves as a field of vectors says. It stalls where the field is zero, and circles where the field does. */
export const followFlow: Behavior<typeof schema, FlowField> = {
  name: 'followFlow',
  priority: priority.drift,
  schema,
  takesArgument: true,
  hasGoal: true,
  callsUser: true,
  check({ flowFields, former }, field) {
    const installed = typeof field?.name === 'string' ? flowFields.get(hashName(field.name)) : undefined
    if (!installed || (installed.definition !== field && !former.has(field))) {
      fail('followFlow needs a field from defineFlowField that is listed under extensions in createAi.')
    }
  },
  set(_steering, entity, columns, field) {
    columns.field[entity] = hashName(field.name)
  },
  steer(steering, entity, columns, desire) {
    desire.x = desire.y = 0
    steering.switches.flowFields
      .get(columns.field[entity])
      ?.sample(steering.Position.x[entity], steering.Position.y[entity], desire)
    const scale = steering.Steering.speedLimit[entity] / Math.max(1, length(desire.x, desire.y))
    desire.x *= scale
    desire.y *= scale
    return Want.Velocity
  },
}
