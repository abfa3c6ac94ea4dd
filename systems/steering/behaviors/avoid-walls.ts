import { BehaviorBit } from '../../../components/flags.js'
import { Block } from '../../kernels/index.js'
import { Swerver, swerving } from '../avoidance/swerver.js'
import type { Behavior } from '../steering.js'
import { priority } from './shared/motion.js'

/** Swerves away from straight edges, and pays no heed to circles. */
export const avoidWalls: Behavior<Record<never, never>, never, never, Swerver> = {
  name: 'avoidWalls',
  priority: priority.avoid,
  schema: {},
  blocks: { strength: Block.AvoidWalls },
  createScratch: () => new Swerver(BehaviorBit.AvoidWalls),
  correction: swerving,
}
