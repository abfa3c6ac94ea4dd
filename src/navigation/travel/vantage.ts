import type { Place } from '../../index.js'
import { directionOf } from '../../index.js'
import { Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import { Ends, Planner } from '../search/planner.js'

/** Places are tried on so many rings round the goal, and in so many directions. */
const RINGS = 6
const DIRECTIONS = 32

/**
 * For a goal that can be neither reached nor seen from the planner's `to`: moves that to the nearest place which can be
 * reached, is within a distance of the goal, and passes a test. It is left as it is if there is none.
 */
export function moveToVantage(
  planner: Planner,
  within: number,
  test: (x: number, y: number, floor: number) => boolean,
): void {
  const { goal, to, mesh } = planner
  const [target, nearest] = [new Spot(), new Spot()]
  target.copy(goal)
  nearest.copy(to)
  const gap = length(to.x - goal.x, to.y - goal.y)
  const farthest = Math.min(within * (1 - 1e-6), Math.max(4 * gap, RINGS * DIRECTIONS * mesh.radius))
  const places = Array.from({ length: gap < farthest ? RINGS * DIRECTIONS : 0 }, (_, index) => {
    const direction = directionOf((2 * Math.PI * index) / DIRECTIONS)
    const distance = gap + ((farthest - gap) * (1 + Math.floor(index / DIRECTIONS))) / RINGS
    const [x, y] = [target.x + direction.x * distance, target.y + direction.y * distance]
    return { x, y, floor: nearest.floor, detour: length(x - nearest.x, y - nearest.y) }
  })
  const canReach = ({ x, y, floor }: Required<Place>): boolean => {
    Object.assign(goal, { x, y, floor })
    return planner.findEnds(mesh, false) === Ends.Joined
  }
  places.sort((first, second) => first.detour - second.detour)
  if (!places.some((place) => test(place.x, place.y, place.floor) && canReach(place))) to.copy(nearest)
  goal.copy(target)
}
