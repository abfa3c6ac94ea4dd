import type { Point } from '../../index.js'
import { Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import { Planner } from './planner.js'

/* A mesh comes a hair nearer to walls than its radius, so as to keep exact gaps open. Answers give that hair back. */

const HAIR_RADII = 0.002
/** A turn that is sharper than this cosine of its half is moved only as far as one of this would be. */
const SHARPEST = 0.3

/** Moves each corner of a route to the outside of its bend. */
export function clearCorners({ route, ray, mesh }: Planner): void {
  const [corner, moved] = [new Spot(), new Spot()]
  const { points, costs } = route
  let inX = NaN
  let inY = NaN
  for (let index = 1; index < route.count; index++) {
    const leg = route.legLength(index)
    const outX = (points[2 * index] - points[2 * index - 2]) / leg
    const outY = (points[2 * index + 1] - points[2 * index - 1]) / leg
    const bend = length(inX - outX, inY - outY)
    const scale = (HAIR_RADII * mesh.radius) / (bend * Math.max(length(inX + outX, inY + outY) / 2, SHARPEST))
    route.read(index - 1, corner)
    moved.x = corner.x + (inX - outX) * scale
    moved.y = corner.y + (inY - outY) * scale
    const bends = bend > 1e-6 && !corner.gate && !route.isLink(index - 1)
    // A bend round a zone may have a wall on its outside.
    if (bends && (!corner.polygon?.tile.isCut || ray.cast(mesh, corner, moved))) {
      const before = route.legLength(index - 1)
      points[2 * index - 2] = moved.x
      points[2 * index - 1] = moved.y
      costs[index - 1] *= route.legLength(index - 1) / before
      costs[index] *= route.legLength(index) / leg
    }
    inX = outX
    inY = outY
  }
}

/** The point of a mesh that is nearest to a goal, moved away from it. */
export function clearOf(goal: Point, { x, y }: Point, radius: number): Point {
  const scale = (HAIR_RADII * radius) / length(x - goal.x, y - goal.y)
  return scale < Infinity ? { x: x + (x - goal.x) * scale, y: y + (y - goal.y) * scale } : { x, y }
}
