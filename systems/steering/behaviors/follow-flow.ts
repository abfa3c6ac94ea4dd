import { type Behavior, Want } from '../../agent/behavior.js'
import type { FlowField } from '../../agent/steer-options.js'
import { fail } from '../../checks.js'
import { length } from '../../math/geometry.js'
import { hashName } from '../../math/random.js'
import { priority } from '../motion.js'

const schema = { field: 'i32' } as const

/** Moves as a field of vectors says. It stalls where the field is zero, and circles where the field does. */
export const followFlow: Behavior<typeof schema, FlowField> = {
  name: 'followFlow',
  priority: priority.drift,
  schema,
  check(runtime, field) {
    if (typeof field?.name !== 'string' || runtime.flowFields.get(hashName(field.name)) !== field) {
      fail('followFlow needs a field from defineFlowField that is listed under extensions in createAi.')
    }
  },
  set(_runtime, entity, columns, field) {
    columns.field[entity] = hashName(field.name)
  },
  steer(runtime, entity, columns, desire) {
    desire.x = desire.y = 0
    runtime.flowFields
      .get(columns.field[entity])
      ?.sample(runtime.Position.x[entity], runtime.Position.y[entity], desire, runtime)
    const scale = runtime.Steering.maxSpeed[entity] / Math.max(1, length(desire.x, desire.y))
    desire.x *= scale
    desire.y *= scale
    return Want.Velocity
  },
}
