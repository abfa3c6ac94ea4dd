import type { LevelEdit, Link, Obstacle, ObstacleId, Zone } from '../../components/level.js'
import { checkKeys, checkNumber, checkObject, fail } from '../checks.js'
import { isOnFloors } from './floors/floor-check.js'
import { shifted } from './geometry.js'
import { asSaved, checkLink, checkObstacle, checkZone } from './level-check.js'
import { checkLinkEnds } from './link-ends.js'
import type { Space } from './space.js'
import { useFloors } from './space.js'

export function applyEdit(space: Space, change: LevelEdit): void {
  const { terrain, editListeners, saved } = space
  terrain.apply(change)
  if (change.type !== 'door' && change.after && isOnFloors(change.after)) useFloors(space)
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
  applyEdit(space, { type: 'obstacle', after: { ...checked, id } })
  return id
}

export function moveObstacle(space: Space, id: ObstacleId, offset: { dx: number; dy: number }): void {
  const old = findObstacle(space, id)
  checkKeys('The offset', offset, ['dx', 'dy'])
  const dx = checkNumber('dx', offset.dx)
  const dy = checkNumber('dy', offset.dy)
  const moved = checkObstacle('obstacle', shifted(old, dx, dy))
  if (dx !== 0 || dy !== 0) applyEdit(space, { type: 'obstacle', before: old, after: moved })
}

export function removeObstacle(space: Space, id: ObstacleId): void {
  applyEdit(space, { type: 'obstacle', before: findObstacle(space, id) })
}

function findZone({ terrain }: Space, id: string): Zone {
  return terrain.zoneWithId(id) ?? fail(`The level has no zone "${id}". See ai.level.zones.`)
}

export function addZone(space: Space, zone: Zone): void {
  const after = asSaved(checkZone('zone', zone))
  if (space.terrain.zoneWithId(after.id)) fail(`There is already a zone "${after.id}". Use setZone to change it.`)
  applyEdit(space, { type: 'zone', after })
}

export function setZone(space: Space, id: string, changes: Partial<Omit<Zone, 'id'>>): void {
  const before = findZone(space, id)
  checkObject('The changes', changes)
  applyEdit(space, {
    type: 'zone',
    before,
    after: asSaved(checkZone('zone', { ...before, ...changes, id: before.id })),
  })
}

export function removeZone(space: Space, id: string): void {
  applyEdit(space, { type: 'zone', before: findZone(space, id) })
}

export function addLink(space: Space, link: Link): void {
  const after = asSaved(checkLink('link', link))
  if (space.terrain.linkWithId(after.id))
    fail(`There is already a link "${after.id}". Remove it first, or choose another id.`)
  checkLinkEnds('link', after, space.terrain.level, space.terrain.storeys)
  applyEdit(space, { type: 'link', after })
}

export function removeLink(space: Space, id: string): void {
  const before = space.terrain.linkWithId(id) ?? fail(`The level has no link "${id}". See ai.level.links.`)
  applyEdit(space, { type: 'link', before })
}
