import type { LevelView } from '../../extend/index.js'
import type { Traffic } from './traffic.js'

/* A path is saved in plan. The floor of each leg follows from the agent's own, and from the joins that the legs cross. */

/** Has the way end where an agent stands, ready for `aimOnward`. */
export function beginLegs(traffic: Traffic, { way }: LevelView, entity: number): void {
  traffic.takeWay(way, entity)
  way.x = way.toX = traffic.components.Position.x[entity]
  way.y = way.toY = traffic.components.Position.y[entity]
}

/** Aims the way from its end to the point at `at` in a path. */
export function aimOnward(level: LevelView, path: readonly number[], at: number): void {
  const { way } = level
  way.floor = level.floorAtEnd()
  way.x = way.toX
  way.y = way.toY
  way.toX = path[at]
  way.toY = path[at + 1]
}

/** The floor on which an agent would end who went by the points of its path from one number up to another. */
export function floorAfter(traffic: Traffic, level: LevelView, entity: number, first: number, last: number): number {
  const path = traffic.routes.columns.points[entity] as readonly number[]
  beginLegs(traffic, level, entity)
  for (let at = 2 * first; at <= 2 * last && at < path.length; at += 2) aimOnward(level, path, at)
  return level.floorAtEnd()
}

/** The length of the rest of an agent's path, up and down the slopes. */
export function measureAlongGround(traffic: Traffic, level: LevelView, entity: number): number {
  const { points, passed } = traffic.routes.columns
  const { direct, endX, endY } = traffic.travellers
  const path = points[entity] as readonly number[]
  let sum = 0
  beginLegs(traffic, level, entity)
  for (let at = 2 * passed[entity]; at < path.length; at += 2) {
    aimOnward(level, path, at)
    if (direct[entity] && at + 2 === path.length) Object.assign(level.way, { toX: endX[entity], toY: endY[entity] })
    sum += level.lengthOfWay()
  }
  return sum
}
