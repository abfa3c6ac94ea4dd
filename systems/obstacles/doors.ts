import type { Door } from '../../components/level.js'
import { ALL_BITS } from '../../components/level.js'
import { checkType, fail } from '../checks.js'
import type { Agents } from '../core/index.js'
import { entityAt, shortWay } from '../core/index.js'
import { closestFraction, length } from '../math/index.js'
import { floorOf, movesOf } from './access.js'
import { asSaved, checkDoor } from './level-check.js'
import { applyEdit } from './level-edits.js'
import { timeDoor, type Space } from './space.js'

/** A door that could not close tries again after so many seconds. */
const RETRY_SECONDS = 0.2

function findDoor({ terrain }: Space, id: string): Door {
  return terrain.doorWithId(id) ?? fail(`The level has no door "${id}". See ai.level.doors.`)
}

export function isDoorOpen(space: Space, id: string): boolean {
  return space.terrain.isDoorOpen(space.terrain.numberOf(findDoor(space, id)))
}

/** Opening a door that is open already starts its time again. */
export function setDoorOpen(space: Space, id: string, open: boolean): void {
  checkType('open', open, 'boolean')
  const door = findDoor(space, id)
  const number = space.terrain.numberOf(door)
  timeDoor(space, number, door, open)
  if (space.terrain.isDoorOpen(number) === open) return
  ;(space.saved.openDoors[0] as number[])[number] = +open
  applyEdit(space, { type: 'door', door, open })
}

export function addDoor(space: Space, door: Door): void {
  const { terrain, saved } = space
  const after = asSaved(checkDoor('door', door, new Set(door?.rooms && terrain.level.rooms.map(({ id }) => id))))
  if (terrain.doorWithId(after.id))
    fail(`There is already a door "${after.id}". Remove it first, or choose another id.`)
  saved.openDoors[0] = [...(saved.openDoors[0] ?? []), after.open ? 1 : 0]
  terrain.followDoors(saved.openDoors[0])
  timeDoor(space, terrain.doors.length, after, after.open === true)
  applyEdit(space, { type: 'doorway', after })
}

export function removeDoor(space: Space, id: string): void {
  const { terrain, saved } = space
  const before = findDoor(space, id)
  const number = terrain.numberOf(before)
  timeDoor(space, number, before, false)
  saved.closingDoors[0] = saved.closingDoors[0]?.map((value, at) =>
    at % 2 === 0 && value > number ? value - 1 : value,
  )
  ;(saved.openDoors[0] as number[]).splice(number, 1)
  applyEdit(space, { type: 'doorway', before })
}

function isAnybodyIn(
  space: Space,
  { roster, Position, Body, seam }: Agents,
  { points, blocks = ALL_BITS, floor = 0 }: Door,
): boolean {
  const [[x, y], [toX, toY]] = points
  const [halfX, halfY] = [(toX - x) / 2, (toY - y) / 2]
  for (let index = 0; index < roster.active.length; index++) {
    const entity = entityAt(roster.active, index)
    const awayX = shortWay(Position.x[entity] - x - halfX, seam.halfWidth) + halfX
    const awayY = shortWay(Position.y[entity] - y - halfY, seam.halfHeight) + halfY
    const along = closestFraction(awayX, awayY, 2 * halfX, 2 * halfY)
    const isIn = length(awayX - 2 * halfX * along, awayY - 2 * halfY * along) < Body.radius[entity]
    if (isIn && entity !== 0 && floorOf(space, entity) === floor && blocks & movesOf(space, entity)) return true
  }
  return false
}

/** Closes the doors whose time is up, but never on somebody. */
export function closeDueDoors(space: Space, agents: Agents): void {
  const { tick, tickRate } = space.clock
  // Closing one tells extensions, which may open, close or remove any other.
  for (let at = 0; at < (space.saved.closingDoors[0]?.length ?? 0); at += 2) {
    const closing = space.saved.closingDoors[0] as number[]
    if (closing[at + 1] > tick) continue
    const door = space.terrain.doors[closing[at]]
    closing[at + 1] = tick + Math.ceil(RETRY_SECONDS * tickRate)
    if (isAnybodyIn(space, agents, door)) continue
    setDoorOpen(space, door.id, false)
    at -= 2
  }
}
