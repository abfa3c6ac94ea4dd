import type { LevelView } from '../../extend/index.js'
import { setDoorOpen, type Point } from '../../index.js'
import { length } from '../mesh/length.js'
import type { Traffic } from './traffic.js'

/** An agent opens a door from this many radii away. */
const DOOR_REACH = 1.5

/** Opens the doors that an agent would come to on its way to a point, before it looks again in so many ticks. */
export function openDoorsTowards(traffic: Traffic, level: LevelView, entity: number, to: Point, ticks: number): void {
  const {
    ai,
    components: { Position, Steering },
  } = traffic
  const way = traffic.takeWay(level.way, entity)
  const reach = DOOR_REACH * way.size + (Steering.maxSpeed[entity] * ticks) / ai.tickRate
  way.x = Position.x[entity]
  way.y = Position.y[entity]
  way.radius = way.size
  const share = Math.min(1, reach / length(to.x - way.x, to.y - way.y))
  way.toX = way.x + (to.x - way.x) * share
  way.toY = way.y + (to.y - way.y) * share
  for (let door = level.closedDoorOnWay(); door >= 0; door = level.closedDoorOnWay())
    setDoorOpen(ai, ai.level.doors[door].id, true)
}
