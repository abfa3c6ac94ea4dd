import type { Point } from '../../components/body.js'
import type { CheckedLevel, Link, Obstacle } from '../../components/level.js'
import { ALL_BITS } from '../../components/level.js'
import { fail } from '../checks.js'
import { length, polygonContains, Probe } from '../math/index.js'
import { Storeys } from './floors/storeys.js'

function holds(obstacle: Obstacle, { x, y }: Point): boolean {
  if (obstacle.shape === 'circle') return length(x - obstacle.x, y - obstacle.y) < obstacle.radius
  return obstacle.shape === 'polygon' && polygonContains(obstacle.points, x, y)
}

/** Refuses a link that nobody could use, because an end is off the map or in a wall that stops all whom it allows. */
export function checkLinkEnds(name: string, link: Link, { bounds, obstacles }: CheckedLevel, storeys: Storeys): void {
  const stopsAll = ({ blocks = ALL_BITS, clearance, breakCost }: Obstacle): boolean =>
    !((link.allows ?? ALL_BITS) & ~blocks) && !clearance && breakCost === undefined
  for (const end of ['from', 'to'] as const) {
    const { x, y, floor = 0 } = link[end]
    const where = `Link "${link.id}" (${name}.${end}) ends at (${x}, ${y}), which is`
    if (bounds && !(x >= bounds.x && y >= bounds.y && x <= bounds.x + bounds.width && y <= bounds.y + bounds.height))
      fail(`${where} off the map. Move that end inside the bounds.`)
    if (!storeys.hasGround(Object.assign(new Probe(), { x, y, floor, size: 0 })))
      fail(`${where} off the ground of floor ${floor}. Move that end onto it.`)
    const wall = obstacles.find(
      (obstacle) => (obstacle.floor ?? 0) === floor && holds(obstacle, link[end]) && stopsAll(obstacle),
    )
    if (wall)
      fail(`${where} in ${wall.id === undefined ? 'a wall' : `obstacle ${wall.id}`}. Move that end to open ground.`)
  }
}
