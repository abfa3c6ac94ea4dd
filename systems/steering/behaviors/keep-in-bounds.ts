import type { Columns } from '../../../components/columns.js'
import type { Rectangle } from '../../../components/level.js'
import { Block } from '../../kernels/index.js'
import { clamp, length } from '../../math/index.js'
import { checkRectangle } from '../../obstacles/index.js'
import type { Desire } from '../blending/desire.js'
import type { Behavior, SteeringSystem } from '../steering.js'
import { approach, priority } from './shared/motion.js'
import type { BoundsOptions } from './shared/options.js'

export const areaSchema = { x: 'f32', y: 'f32', width: 'f32', height: 'f32' } as const

/** Turns before the edge of the level, or of an area of its own. Unlike solid bounds, it can be overrun. */
export const keepInBounds: Behavior<typeof areaSchema, unknown, BoundsOptions> = {
  name: 'keepInBounds',
  priority: priority.avoid,
  schema: areaSchema,
  blocks: { strength: Block.KeepInBounds, width: Block.AreaWidth },
  avoids: true,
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
}

export function readArea(
  columns: Columns<typeof areaSchema>,
  entity: number,
  area: { -readonly [Key in keyof Rectangle]: number },
): void {
  area.x = columns.x[entity]
  area.y = columns.y[entity]
  area.width = columns.width[entity]
  area.height = columns.height[entity]
}

/** Brings the wish back into an area, if the agent or its goal is outside. Returns true if it did. */
export function confineWish(steering: SteeringSystem, entity: number, area: Rectangle, wish: Desire): boolean {
  const x = steering.Position.x[entity]
  const y = steering.Position.y[entity]
  const outside = x < area.x || y < area.y || x > area.x + area.width || y > area.y + area.height
  if (!outside && wish.distance === Infinity) return false
  const speed = length(wish.x, wish.y)
  const ahead = wish.distance < Infinity && speed > 0 ? wish.distance / speed : 0
  const goalX = x + wish.x * ahead
  const goalY = y + wish.y * ahead
  const inset = Math.min(steering.Body.radius[entity] * (ahead > 0 ? 0.999 : 6), area.width / 2, area.height / 2)
  const allowedX = clamp(goalX, area.x + inset, area.x + area.width - inset)
  const allowedY = clamp(goalY, area.y + inset, area.y + area.height - inset)
  if (!outside && (ahead === 0 || (allowedX === goalX && allowedY === goalY))) return false
  wish.x = allowedX - x
  wish.y = allowedY - y
  approach(steering, entity, wish)
  return true
}
