import { BehaviorBit } from '../../../components/flags.js'
import { Block } from '../../kernels/index.js'
import { checkRectangle } from '../../obstacles/index.js'
import { avoid } from '../avoidance/avoidance.js'
import { areaSchema, confineWish } from '../avoidance/confine.js'
import { Swerver } from '../avoidance/swerver.js'
import { type Behavior, Stage, type SteeringAmongObstacles } from '../steering.js'
import { priority } from './shared/motion.js'
import type { BoundsOptions } from './shared/options.js'

/** Turns before the edge of the level, or of an area of its own. Unlike solid bounds, it can be overrun. */
export const keepInBounds: Behavior<typeof areaSchema, unknown, BoundsOptions, Swerver> = {
  name: 'keepInBounds',
  priority: priority.avoid,
  schema: areaSchema,
  blocks: { strength: Block.KeepInBounds, width: Block.AreaWidth },

  options: ['area'],
  check(_steering, _argument, options) {
    if (options.area !== undefined) checkRectangle('area', options.area)
  },
  set(_steering, entity, columns, _argument, { area }) {
    columns.x[entity] = area?.x ?? 0
    columns.y[entity] = area?.y ?? 0
    columns.width[entity] = area?.width ?? 0
    columns.height[entity] = area?.height ?? 0
  },
  createScratch: () => new Swerver(BehaviorBit.KeepInBounds),
  correction: {
    stage: Stage.Bounds,
    pass: avoid,
    correct(steering: SteeringAmongObstacles, entity, columns, wish, swerver) {
      const area = swerver.areaOf(steering, entity) ?? steering.space.terrain.bounds
      const isConfined = area !== undefined && confineWish(steering, entity, area, wish)
      return swerver.correct(steering, entity, columns, wish) || isConfined
    },
  },
}
