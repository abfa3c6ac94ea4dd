import type { Ref } from '../../../components/columns.js'
import { findEntity, offsetBetween } from '../../core/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { checkTarget, keepStation, priority } from './shared/motion.js'

const schema = { first: 'ref', second: 'ref' } as const

/** Keeps midway between two agents. It lags if that point moves faster than it can. */
export const interpose: Behavior<typeof schema, readonly [Ref, Ref]> = {
  name: 'interpose',
  priority: priority.goal,
  schema,
  takesArgument: true,
  hasGoal: true,
  order: {
    repeats: (_steering, entity, { first, second }, pair) => first[entity] === pair[0] && second[entity] === pair[1],
    isResting: ({ roster }, entity, { first, second }) =>
      findEntity(roster, first[entity]) === 0 || findEntity(roster, second[entity]) === 0,
  },
  check(steering, pair) {
    checkTarget(steering, pair[0])
    checkTarget(steering, pair[1])
  },
  set(_steering, entity, columns, pair) {
    columns.first[entity] = pair[0]
    columns.second[entity] = pair[1]
  },
  steer(steering, entity, columns, desire) {
    const first = findEntity(steering.roster, columns.first[entity])
    const second = findEntity(steering.roster, columns.second[entity])
    if (first === 0 || second === 0) return Want.Nothing
    const { x, y } = offsetBetween(desire, steering, first, second)
    offsetBetween(desire, steering, entity, first)
    desire.x += x / 2
    desire.y += y / 2
    steering.seam.shorten(desire)
    keepStation(steering, entity, first, second, desire)
    return Want.ExactVelocity
  },
}
