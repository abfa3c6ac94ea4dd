import type { Ref } from '../../../components/columns.js'
import { type Behavior, Want } from '../../agent/behavior.js'
import { findEntity } from '../../agent/roster.js'
import { checkTarget, keepStation, priority } from '../motion.js'

const schema = { first: 'ref', second: 'ref' } as const

/** Keeps midway between two agents. It lags if that point moves faster than it can. */
export const interpose: Behavior<typeof schema, readonly [Ref, Ref]> = {
  name: 'interpose',
  priority: priority.goal,
  schema,
  check(runtime, pair) {
    checkTarget(runtime, pair[0])
    checkTarget(runtime, pair[1])
  },
  set(_runtime, entity, columns, pair) {
    columns.first[entity] = pair[0]
    columns.second[entity] = pair[1]
  },
  steer(runtime, entity, columns, desire) {
    const first = findEntity(runtime, columns.first[entity])
    const second = findEntity(runtime, columns.second[entity])
    if (first === 0 || second === 0) return Want.Nothing
    const { x, y } = runtime.Position
    desire.x = (x[first] + x[second]) / 2 - x[entity]
    desire.y = (y[first] + y[second]) / 2 - y[entity]
    keepStation(runtime, entity, first, second, desire)
    return Want.ExactVelocity
  },
}
