import { checkOptional, checkPositive } from '../../checks.js'
import { clamp, closestFraction, length } from '../../math/index.js'
import { Want } from '../blending/desire.js'
import type { Behavior } from '../steering.js'
import { checkPath, flattenPath, type Waypoints } from './follow-path.js'
import { deceleration, headAtFullSpeed, priority } from './shared/motion.js'
import type { CorridorOptions } from './shared/options.js'

const schema = { points: 'list', width: 'f32' } as const

/** Turns back into a corridor when about to leave it. It gives no drive of its own along the corridor. */
export const stayOnPath: Behavior<typeof schema, Waypoints, CorridorOptions> = {
  name: 'stayOnPath',
  priority: priority.stayOnPath,
  schema,
  takesArgument: true,
  options: ['width', 'closed'],
  check(steering, points, options) {
    checkPath(steering, points, 2)
    if (options.width !== undefined) checkPositive('width', options.width)
    checkOptional('closed', options.closed, 'boolean')
  },
  set(steering, entity, columns, points, options) {
    columns.points[entity] = flattenPath(options.closed ? [...points, points[0]] : points)
    columns.width[entity] = options.width ?? 6 * steering.Body.radius[entity]
  },
  steer(steering, entity, columns, desire) {
    const { Position, Motion } = steering
    const points = columns.points[entity] ?? []
    const seconds =
      (0.75 * length(Motion.x[entity], Motion.y[entity])) / deceleration(steering, entity, desire) +
        1 / steering.clock.tickRate || 0
    const soonX = Position.x[entity] + Motion.x[entity] * seconds
    const soonY = Position.y[entity] + Motion.y[entity] * seconds
    let nearest = Infinity
    for (let at = 0; at + 2 < points.length; at += 2) {
      const legX = points[at + 2] - points[at]
      const legY = points[at + 3] - points[at + 1]
      const along = closestFraction(soonX - points[at], soonY - points[at + 1], legX, legY)
      const distance = length(points[at] + legX * along - soonX, points[at + 1] + legY * along - soonY)
      if (distance >= nearest) continue
      nearest = distance
      const onward = (Motion.x[entity] * legX + Motion.y[entity] * legY < 0 ? -0.5 : 0.5) * columns.width[entity]
      const aim = clamp(along + onward / (length(legX, legY) || 1), 0, 1)
      desire.x = points[at] + legX * aim - Position.x[entity]
      desire.y = points[at + 1] + legY * aim - Position.y[entity]
      // Past an end the way back is along the leg, not towards the end itself.
      if (aim === along && (aim === 0 || aim === 1)) {
        desire.x += points[at] + legX * along - soonX
        desire.y += points[at + 1] + legY * along - soonY
      }
    }
    if (!(nearest > columns.width[entity] * 0.35)) return Want.Nothing
    headAtFullSpeed(steering, entity, desire)
    return Want.Velocity
  },
}
