import { checks } from '../extend/index.js'
import type { Place } from '../index.js'
import { type Navigator, type PathOptions, plannerFor, workingsOf } from './navigator.js'
import type { RoomRoute } from './rooms.js'

/** The id of the room that holds a point, if one does. */
export function roomAt(navigator: Navigator, point: Place): string | undefined {
  return workingsOf(navigator).atlas.floorPlan.roomAt(
    checks.checkPlace('The point', point, navigator.level.surface !== undefined),
  )
}

/** The route between two rooms with the fewest doors, or undefined if there is none. */
export function findRoomRoute(
  navigator: Navigator,
  from: string,
  to: string,
  options: PathOptions = {},
): RoomRoute | undefined {
  const { atlas, moves } = workingsOf(navigator)
  const { doors } = plannerFor(navigator, options)
  const route = atlas.floorPlan.route(from, to, (door) => !((door.blocks ?? -1) & moves) || doors.passes(door))
  return route && { rooms: route.rooms, doors: route.doors.map(({ id }) => id) }
}
