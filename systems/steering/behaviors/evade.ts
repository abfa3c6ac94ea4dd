import type { Ref } from '../../../components/columns.js'
import { findEntity } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { length } from '../../math/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { aimAtAgent, chaseByKernel, leadTarget } from './pursue.js'
import { checkDistance, checkTarget, priority, runFrom, setTarget } from './shared/motion.js'
import { retarget } from './shared/nearest.js'
import type { EscapeOptions } from './shared/options.js'

const schema = { target: 'ref', range: 'f32', nearestOf: 'i32' } as const

/** Runs from where an agent is going to be. It minds one threat only. */
export const evade: Behavior<typeof schema, Ref, EscapeOptions> = {
  name: 'evade',
  priority: priority.escape,
  schema,
  blocks: { strength: Block.Evade, target: Block.Evaded, range: Block.EvadeRange },
  takesArgument: true,
  hasGoal: true,
  prepare: retarget,
  runKernel: chaseByKernel,
  options: ['range'],
  check(steering, threat, options) {
    checkTarget(steering, threat)
    checkDistance('range', options.range)
  },
  set(steering, entity, columns, threat, options) {
    setTarget(steering, entity, columns, threat)
    columns.nearestOf[entity] = 0
    columns.range[entity] = options.range ?? Infinity
  },
  steer(steering, entity, columns, desire) {
    const other = findEntity(steering.roster, columns.target[entity])
    if (other === 0) return Want.Nothing
    aimAtAgent(steering, entity, other, desire)
    leadTarget(steering, entity, other, desire)
    if (length(desire.x, desire.y) > columns.range[entity]) return Want.Nothing
    runFrom(steering, entity, desire)
    return Want.Velocity
  },
}
