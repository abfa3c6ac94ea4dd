import { length } from '../mesh/length.js'
import { FLOOR_GAP_RADII } from './locator.js'
import type { Planner } from './planner.js'
import type { Route } from './route.js'

/** Ends a route at a share of the leg that ends at a point. A link is taken whole. */
export function cutRoute({ route, mesh }: Planner, index: number, share: number): void {
  const { points, floors } = route
  route.count = index + 1
  route.gates[index] = undefined
  if (route.isLink(index) || share >= 1) return
  const [x, y] = [points[2 * index - 2], points[2 * index - 1]]
  const toX = (points[2 * index] = x + (points[2 * index] - x) * share)
  const toY = (points[2 * index + 1] = y + (points[2 * index + 1] - y) * share)
  floors[index] = mesh.shapes.storeys.floorAtEnd({ x, y, toX, toY, size: mesh.radius, floor: floors[index - 1] })
  route.costs[index] *= share
}

/** Takes a length off the end of a route. */
export function shorten(planner: Planner, by: number): void {
  const { route } = planner
  let last = route.count - 1
  while (last > 1 && route.walkOf(last) <= by) by -= route.walkOf(last--)
  cutRoute(planner, last, Math.max(1 - by / route.walkOf(last), 0) || 0)
}

/** The share of a leg at which it first comes within a distance of a point, or NaN. */
function entryInto({ points }: Route, index: number, x: number, y: number, distance: number): number {
  const [awayX, awayY] = [x - points[2 * index - 2], y - points[2 * index - 1]]
  const [runX, runY] = [points[2 * index] - points[2 * index - 2], points[2 * index + 1] - points[2 * index - 1]]
  const [closing, squared] = [awayX * runX + awayY * runY, runX * runX + runY * runY]
  const outside = awayX * awayX + awayY * awayY - distance * distance
  const share = outside <= 0 ? 0 : (closing - Math.sqrt(closing * closing - squared * outside)) / squared
  return share >= 0 && share <= 1 ? share : NaN
}

/** Ends a route where it first comes within a straight distance of the goal. False if it never does. */
export function stopWithin(planner: Planner, within: number): boolean {
  const { route, goal, mesh } = planner
  for (let index = 1; index < route.count; index++) {
    const rise = route.floors[index] === goal.floor ? 0 : FLOOR_GAP_RADII * mesh.radius
    const share = entryInto(route, index, goal.x, goal.y, Math.sqrt(within * within - rise * rise) * (1 - 1e-9))
    if (Number.isNaN(share)) continue
    cutRoute(planner, index, share)
    return true
  }
  return false
}

/** A leg is looked along in strides of a radius, or in so many if that is fewer. */
const MOST_LOOKS = 48

/**
 * Ends a route at its first point that is within a straight distance of the goal and passes a test, and a little further if
 * that passes too, since a walker stops roughly. False if there is none.
 */
export function stopWhere(
  planner: Planner,
  within: number,
  test: (x: number, y: number, floor: number) => boolean,
): boolean {
  const { route, goal, mesh } = planner
  const { points, floors } = route
  const passes = (index: number, share: number): boolean => {
    const [x, y] = [points[2 * index - 2], points[2 * index - 1]]
    const [toX, toY] = [x + (points[2 * index] - x) * share, y + (points[2 * index + 1] - y) * share]
    return (
      length(toX - goal.x, toY - goal.y) <= within &&
      test(toX, toY, mesh.shapes.storeys.floorAtEnd({ x, y, toX, toY, size: mesh.radius, floor: floors[index - 1] }))
    )
  }
  for (let index = 1; index < route.count; index++) {
    const entry = route.isLink(index) ? NaN : entryInto(route, index, goal.x, goal.y, within * (1 - 1e-9))
    const radius = mesh.radius / route.legLength(index)
    const stride = Math.max(radius, (1 - entry) / MOST_LOOKS)
    for (let share = entry; share <= 1; share = share < 1 ? Math.min(share + stride, 1) : Infinity) {
      if (!passes(index, share)) continue
      const further = Math.min(share + radius / 2, 1)
      const isThere = index === 1 && share === 0
      if (
        !isThere &&
        further === 1 &&
        index + 1 < route.count &&
        passes(index + 1, Math.min(mesh.radius / 2 / route.legLength(index + 1), 1))
      )
        cutRoute(planner, index + 1, mesh.radius / 2 / route.legLength(index + 1))
      else cutRoute(planner, index, !isThere && passes(index, further) ? further : share)
      return true
    }
  }
  return false
}
