import type { Point } from '../../components/body.js'
import type { Obstacle } from '../../components/level.js'
import { checkKeys, checkNumber, checkPoint, checkPositive, checkType, fail } from '../../systems/checks.js'
import { nextRandom } from '../../systems/math/random.js'
import { type Ai, type Runtime, runtimeOf } from '../../systems/runtime.js'
import { isFreeSpot } from '../../systems/spatial/free-space.js'
import { checkObstacle } from '../../systems/spatial/level-check.js'
import { sightBlocked } from '../../systems/spatial/line-of-sight.js'
import { Terrain } from '../../systems/spatial/terrain.js'

type ObstacleId = NonNullable<Obstacle['id']>

function setObstacles(runtime: Runtime, obstacles: readonly Obstacle[]): void {
  runtime.terrain = new Terrain({ ...runtime.level, obstacles }, runtime.clock.openDoors[0] ?? [])
  runtime.settled.columns.x.fill(0)
  runtime.clock.obstacleEdits[0]++
}

function findObstacle(runtime: Runtime, id: ObstacleId): Obstacle {
  return (
    runtime.level.obstacles.find((obstacle) => id !== undefined && obstacle.id === id) ??
    fail(`There is no obstacle with id ${id}. Give it an id in the level, or use the one that addObstacle returned.`)
  )
}

/** Returns its id: the one it came with, or a new number. Agents in its way are pushed out. */
export function addObstacle(ai: Ai, obstacle: Obstacle): ObstacleId {
  const runtime = runtimeOf(ai)
  const { obstacles } = runtime.level
  const checked = checkObstacle('obstacle', obstacle)
  const taken = new Set(obstacles.map((other) => other.id))
  if (checked.id !== undefined && taken.has(checked.id))
    fail(`There is already an obstacle with id ${checked.id}. Choose another, or leave it out.`)
  let id = checked.id
  while (id === undefined || taken.has(id)) id = ++runtime.clock.lastObstacleId[0]
  setObstacles(runtime, [...obstacles, { ...checked, id }])
  return id
}

/** Shifts an obstacle by an offset. */
export function moveObstacle(ai: Ai, id: ObstacleId, offset: { dx: number; dy: number }): void {
  const runtime = runtimeOf(ai)
  const old = findObstacle(runtime, id)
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
    runtime,
    runtime.level.obstacles.map((obstacle) => (obstacle === old ? moved : obstacle)),
  )
}

export function removeObstacle(ai: Ai, id: ObstacleId): void {
  const runtime = runtimeOf(ai)
  const old = findObstacle(runtime, id)
  setObstacles(
    runtime,
    runtime.level.obstacles.filter((obstacle) => obstacle !== old),
  )
}

function findDoor(runtime: Runtime, id: string): number {
  return runtime.terrain.doorNumbers.get(id) ?? fail(`The level has no door "${id}". See ai.level.doors.`)
}

export function isDoorOpen(ai: Ai, id: string): boolean {
  const runtime = runtimeOf(ai)
  return runtime.clock.openDoors[0]?.[findDoor(runtime, id)] === 1
}

/** A closed door is solid, blocks sight and muffles sound. */
export function setDoorOpen(ai: Ai, id: string, open: boolean): void {
  const runtime = runtimeOf(ai)
  checkType('open', open, 'boolean')
  if (isDoorOpen(ai, id) === open) return
  const openDoors = [...(runtime.clock.openDoors[0] ?? [])]
  openDoors[findDoor(runtime, id)] = +open
  runtime.terrain.setOpenDoors((runtime.clock.openDoors[0] = openDoors), findDoor(runtime, id))
}

/** Whether nothing that blocks sight lies between two points. */
export function hasLineOfSight(ai: Ai, from: Point, to: Point): boolean {
  const { probe, geometry } = runtimeOf(ai).terrain
  ;({ x: probe.x, y: probe.y } = checkPoint('from', from))
  ;({ x: probe.toX, y: probe.toY } = checkPoint('to', to))
  return !sightBlocked(geometry, probe)
}

/** Whether an agent of a radius could stand at a point: in bounds, and clear of obstacles and closed doors. */
export function canStand(ai: Ai, point: Point, radius: number): boolean {
  const { terrain } = runtimeOf(ai)
  ;({ x: terrain.probe.x, y: terrain.probe.y } = checkPoint('The point', point))
  terrain.probe.size = Math.fround(checkPositive('radius', radius))
  return isFreeSpot(terrain, terrain.probe)
}

/** The next number in [0, 1) from the world's own stream, which is saved. Use it for set-up and spawning. */
export function random(ai: Ai): number {
  return nextRandom(runtimeOf(ai).clock.random, 0)
}
