import { BehaviorBit } from '../../../components/flags.js'
import { Block } from '../../kernels/index.js'
import { Swerver, swerving } from '../avoidance/swerver.js'
import type { Behavior } from '../steering.js'
import { priority } from './shared/motion.js'

/** Swerves round circles, polygons, walls and closed doors. A pocket deeper than it looks ahead traps it. */
export const avoidObstacles: Behavior<Record<never, never>, never, never, Swerver> = {
  name: 'avoidObstacles',
  priority: priority.avoid,
  schema: {},
  blocks: { strength: Block.AvoidObstacles },
  createScratch: () => new Swerver(BehaviorBit.AvoidObstacles),
  correction: swerving,
}
