import type { Obstacle, ObstacleId } from '../../components/level.js'
import { checkKeys, checkNumber, checkType, fail } from '../checks.js'
import { checkObstacle } from './level-check.js'
import type { Space } from './space.js'
import { Terrain } from './terrain.js'

function setObstacles(space: Space, obstacles: readonly Obstacle[]): void {
  space.terrain = new Terrain({ ...space.terrain.level, obstacles }, space.saved.openDoors[0] ?? [])
  space.saved.obstacleEdits[0]++
}

function findObstacle({ terrain }: Space, id: ObstacleId): Obstacle {
  return (
    terrain.level.obstacles.find((obstacle) => id !== undefined && obstacle.id === id) ??
    fail(`There is no obstacle with id ${id}. Give it an id in the level, or use the one that addObstacle returned.`)
  )
}

export function addObstacle(space: Space, obstacle: Obstacle): ObstacleId {
  const { obstacles } = space.terrain.level
  const checked = checkObstacle('obstacle', obstacle)
  const taken = new Set(obstacles.map((other) => other.id))
  if (checked.id !== undefined && taken.has(checked.id))
    fail(`There is already an obstacle with id ${checked.id}. Choose another, or leave it out.`)
  let id = checked.id
  while (id === undefined || taken.has(id)) id = ++space.saved.lastObstacleId[0]
  setObstacles(space, [...obstacles, { ...checked, id }])
  return id
}

export function moveObstacle(space: Space, id: ObstacleId, offset: { dx: number; dy: number }): void {
  const old = findObstacle(space, id)
  checkKeys('The offset', offset, ['dx', 'dy'])
  const dx = checkNumber('dx', offset.dx)
  const dy = checkNumber('dy', offset.dy)
  const moved = checkObstacle(
    'obstacle',
    old.shape === 'circle'
      ? { ...old, x: old.x + dx, y: old.y + dy }
      : { ...old, points: old.points.map(([x, y]) => [x + dx, y + dy]) },
  )
  setObstacles(
    space,
    space.terrain.level.obstacles.map((obstacle) => (obstacle === old ? moved : obstacle)),
  )
}

export function removeObstacle(space: Space, id: ObstacleId): void {
  const old = findObstacle(space, id)
  setObstacles(
    space,
    space.terrain.level.obstacles.filter((obstacle) => obstacle !== old),
  )
}

function findDoor({ terrain }: Space, id: string): number {
  return terrain.doorNumbers.get(id) ?? fail(`The level has no door "${id}". See ai.level.doors.`)
}

export function isDoorOpen(space: Space, id: string): boolean {
  return space.saved.openDoors[0]?.[findDoor(space, id)] === 1
}

export function setDoorOpen(space: Space, id: string, open: boolean): void {
  checkType('open', open, 'boolean')
  if (isDoorOpen(space, id) === open) return
  const openDoors = [...(space.saved.openDoors[0] ?? [])]
  openDoors[findDoor(space, id)] = +open
  space.terrain.setOpenDoors((space.saved.openDoors[0] = openDoors), findDoor(space, id))
}
