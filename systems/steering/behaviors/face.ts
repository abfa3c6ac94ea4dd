import type { Point } from '../../../components/body.js'
import { NONE, type Ref } from '../../../components/columns.js'
import { checkPositive } from '../../checks.js'
import { findEntity, offsetBetween, turnHeading } from '../../core/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { aimAt, checkGoal, checkTarget, priority } from './shared/motion.js'
import type { FaceOptions } from './shared/options.js'

const schema = { target: 'ref', x: 'f32', y: 'f32', turnRate: 'f32' } as const
const DEFAULT_TURN_RATE = 2 * Math.PI

/** Turns the heading, and so the cone of sight, to a point or an agent. It adds no force. */
export const face: Behavior<typeof schema, Point | Ref, FaceOptions> = {
  name: 'face',
  priority: priority.face,
  schema,
  takesArgument: true,
  options: ['turnRate'],
  check(steering, target, options) {
    if (typeof target === 'number') checkTarget(steering, target)
    else checkGoal(steering, target)
    if (options.turnRate !== undefined) checkPositive('turnRate', options.turnRate)
  },
  set(_steering, entity, columns, target, options) {
    const isAgent = typeof target === 'number'
    columns.target[entity] = isAgent ? target : NONE
    columns.x[entity] = isAgent ? 0 : target.x
    columns.y[entity] = isAgent ? 0 : target.y
    columns.turnRate[entity] = target === NONE ? 0 : (options.turnRate ?? DEFAULT_TURN_RATE)
  },
  steer(steering, entity, columns, desire) {
    const other = findEntity(steering.roster, columns.target[entity])
    if (other !== 0) offsetBetween(desire, steering, entity, other)
    else if (columns.target[entity] === NONE && columns.turnRate[entity] > 0) aimAt(steering, entity, columns, desire)
    else return Want.Nothing
    const { turn } = steering.pass
    turn.x = desire.x
    turn.y = desire.y
    turn.rate = Math.min(columns.turnRate[entity], steering.Steering.maxTurnRate[entity] || Infinity)
    turnHeading(steering, entity, turn)
    return Want.Nothing
  },
}
