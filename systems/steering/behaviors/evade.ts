import type { Columns, Ref } from '../../../components/columns.js'
import { MOST_MEMORY_SLOTS } from '../../../components/perception.js'
import { findEntity, offsetBetween } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { length } from '../../math/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior, SteeringSystem } from '../steering.js'
import { leadTarget } from './pursue.js'
import { steerByKernel } from './shared/by-kernel.js'
import { turnToWidestGap } from './shared/escape.js'
import { checkDistance, checkTarget, priority, runFrom, setTarget } from './shared/motion.js'
import { retarget } from './shared/nearest.js'
import type { EscapeOptions } from './shared/options.js'

const schema = { target: 'ref', range: 'f32', nearestOf: 'i32', isTorn: 'bool' } as const

/** Running from one threat has brought another nearer. To mind both, an agent needs a memory, or eyes for two. */
function noteChange({ sight }: SteeringSystem, entity: number, { isTorn, target }: Columns<typeof schema>): void {
  if (
    sight &&
    target[entity] !== 0 &&
    (sight.Perception.memoryTicks[entity] > 0 || sight.Perception.notices[entity] > 1)
  )
    isTorn[entity] = 1
}

/** Runs from where an agent is going to be. One that keeps to the nearest makes for the widest gap when it is between several. */
export const evade: Behavior<typeof schema, Ref, EscapeOptions, Float64Array> = {
  name: 'evade',
  priority: priority.escape,
  schema,
  blocks: { strength: Block.Evade, target: Block.Evaded, range: Block.EvadeRange, isTorn: Block.IsTorn },
  takesArgument: true,
  hasGoal: true,
  prepare: (steering, self) => retarget(steering, self, noteChange),
  runKernel: steerByKernel,
  createScratch: () => new Float64Array(2 * MOST_MEMORY_SLOTS),
  options: ['range'],
  check(steering, threat, options) {
    checkTarget(steering, threat)
    checkDistance('range', options.range)
  },
  set(steering, entity, columns, threat, options) {
    // A state may call `evadeNearest` again in every tick, and then this is where the threat changes.
    columns.isTorn[entity] =
      columns.nearestOf[entity] === 0 ? 0 : columns.isTorn[entity] | +(threat !== columns.target[entity])
    setTarget(steering, entity, columns, threat)
    columns.nearestOf[entity] = 0

    columns.range[entity] = options.range ?? Infinity
  },
  steer(steering, entity, columns, desire, ways) {
    const other = findEntity(steering.roster, columns.target[entity])
    if (other === 0) return Want.Nothing
    offsetBetween(desire, steering, entity, other)
    leadTarget(steering, entity, other, desire)
    if (length(desire.x, desire.y) > columns.range[entity]) return Want.Nothing
    if (columns.isTorn[entity])
      columns.isTorn[entity] = +turnToWidestGap(steering, entity, columns.nearestOf[entity], desire, ways)
    runFrom(steering, entity, desire)
    return Want.Velocity
  },
}
