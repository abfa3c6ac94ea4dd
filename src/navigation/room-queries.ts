import type { Point } from '../../components/body.js'
import { checkPoint } from '../../systems/checks.js'
import { type Navigator, passableDoors, type PathOptions, workingsOf } from './navigator.js'
import type { RoomRoute } from './rooms.js'

/** The id of the room that holds a point, if one does. */
export function roomAt(navigator: Navigator, point: Point): string | undefined {
  return workingsOf(navigator).floorPlan.roomAt(checkPoint('The point', point))
}

/** The route between two rooms with the fewest doors, or undefined if there is none. */
export function findRoomRoute(
  navigator: Navigator,
  from: string,
  to: string,
  options: PathOptions = {},
): RoomRoute | undefined {
  return workingsOf(navigator).floorPlan.route(from, to, passableDoors(navigator, options))
}
