import type { Columns } from '../../../components/columns.js'
import type { Rectangle } from '../../../components/level.js'
import { clamp, length } from '../../math/index.js'
import { approach } from '../behaviors/shared/motion.js'
import { Desire } from '../blending/desire.js'
import type { SteeringSystem } from '../steering.js'

export const areaSchema = { x: 'f32', y: 'f32', width: 'f32', height: 'f32' } as const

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
