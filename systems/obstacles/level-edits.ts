import type { LevelEdit, Obstacle, ObstacleId, Zone } from '../../components/level.js'
import { checkKeys, checkNumber, checkObject, checkType, fail } from '../checks.js'
import { shifted } from './geometry.js'
import { asSaved, checkObstacle, checkZone } from './level-check.js'
import type { Space } from './space.js'

function edit({ terrain, editListeners, saved }: Space, change: LevelEdit): void {
  terrain.apply(change)
  saved.levelEdits[0]++
  for (const listener of editListeners) listener(change)
}

function findObstacle({ terrain }: Space, id: ObstacleId): Obstacle {
  return (
    terrain.obstacleWithId(id) ??
    fail(`There is no obstacle with id ${id}. Give it an id in the level, or use the one that addObstacle returned.`)
  )
}

export function addObstacle(space: Space, obstacle: Obstacle): ObstacleId {
  const { terrain } = space
  const checked = checkObstacle('obstacle', obstacle)
  if (checked.id !== undefined && terrain.obstacleWithId(checked.id))
    fail(`There is already an obstacle with id ${checked.id}. Choose another, or leave it out.`)
  let id = checked.id
  while (id === undefined || terrain.obstacleWithId(id)) id = ++space.saved.lastObstacleId[0]
  edit(space, { type: 'obstacle', after: { ...checked, id } })
  return id
}

export function moveObstacle(space: Space, id: ObstacleId, offset: { dx: number; dy: number }): void {
  const old = findObstacle(space, id)
  checkKeys('The offset', offset, ['dx', 'dy'])
  const dx = checkNumber('dx', offset.dx)
  const dy = checkNumber('dy', offset.dy)
  const moved = checkObstacle('obstacle', shifted(old, dx, dy))
  if (dx !== 0 || dy !== 0) edit(space, { type: 'obstacle', before: old, after: moved })
}

export function removeObstacle(space: Space, id: ObstacleId): void {
  edit(space, { type: 'obstacle', before: findObstacle(space, id) })
}

function findZone({ terrain }: Space, id: string): Zone {
  return terrain.zoneWithId(id) ?? fail(`The level has no zone "${id}". See ai.level.zones.`)
}

export function addZone(space: Space, zone: Zone): void {
  const after = asSaved(checkZone('zone', zone))
  if (space.terrain.zoneWithId(after.id)) fail(`There is already a zone "${after.id}". Use setZone to change it.`)
  edit(space, { type: 'zone', after })
}

export function setZone(space: Space, id: string, changes: Partial<Omit<Zone, 'id'>>): void {
  const before = findZone(space, id)
  checkObject('The changes', changes)
  edit(space, { type: 'zone', before, after: asSaved(checkZone('zone', { ...before, ...changes, id: before.id })) })
}

export function removeZone(space: Space, id: string): void {
  edit(space, { type: 'zone', before: findZone(space, id) })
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
  const number = findDoor(space, id)
  // This one list is changed in place, because a level may have thousands of doors.
  ;(space.saved.openDoors[0] as number[])[number] = +open
  edit(space, { type: 'door', door: space.terrain.doors[number], open })
}
