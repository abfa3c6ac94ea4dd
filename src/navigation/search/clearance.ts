import type { Point } from '../../index.js'
import { Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import { Planner } from './planner.js'

/* A mesh comes a hair nearer to walls than its radius, so as to keep exact gaps open. Answers give that hair back. */

const HAIR_RADII = 0.002
/** A turn that is sharper than this cosine of its half is moved only as far as one of this would be. */
const SHARPEST = 0.3
/** A leg may cost this factor more once its end has moved. */
const LITTLE_DEARER = 1.002

/** Puts `moved` at an offset from a corner, and returns whether that is on the mesh. */
function canMove({ ray, mesh }: Planner, corner: Spot, moved: Spot, x: number, y: number): boolean {
  moved.x = corner.x + x
  moved.y = corner.y + y
  return !corner.polygon || ray.cast(mesh, corner, moved)
}

/** Whether both legs at a point cost what they did, with that at `moved`. One along a road's edge could leave the road. */
function keepsCost({ ray, mesh, route }: Planner, index: number, moved: Spot): boolean {
  if (!mesh.shapes.hasGround || !route.polygons[index]) return true
  return [index - 1, index + 1].every((other) => {
    ray.cast(mesh, moved, route.read(other, new Spot()))
    return ray.cost <= route.costs[Math.max(index, other)] * LITTLE_DEARER + 2 * HAIR_RADII * mesh.radius
  })
}

/** Moves each corner of a route to the outside of its bend, or else away from a wall that is there. */
export function clearCorners(planner: Planner): void {
  const { route, mesh } = planner
  const [corner, moved] = [new Spot(), new Spot()]
  const { points, costs } = route
  let inX = NaN
  let inY = NaN
  for (let index = 1; index < route.count; index++) {
    const leg = route.legLength(index)
    const outX = (points[2 * index] - points[2 * index - 2]) / leg
    const outY = (points[2 * index + 1] - points[2 * index - 1]) / leg
    const bend = length(inX - outX, inY - outY)
    const bends = bend > 1e-6
    const hair = (HAIR_RADII * mesh.radius) / Math.max(length(inX + outX, inY + outY) / 2, SHARPEST)
    const x = hair * (bends ? (inX - outX) / bend : -outY)
    const y = hair * (bends ? (inY - outY) / bend : outX)
    inX = outX
    inY = outY
    route.read(index - 1, corner)
    if (Number.isNaN(bend) || corner.gate || route.isLink(index - 1)) continue
    // A point on a straight stretch is moved only if there is a wall on just one side.
    if (!bends && canMove(planner, corner, moved, x, y) && canMove(planner, corner, moved, -x, -y)) continue
    if (!canMove(planner, corner, moved, x, y) && !canMove(planner, corner, moved, -x, -y)) continue
    if (!keepsCost(planner, index - 1, moved)) continue
    const before = route.legLength(index - 1)
    points[2 * index - 2] = moved.x
    points[2 * index - 1] = moved.y
    costs[index - 1] *= route.legLength(index - 1) / before
    costs[index] *= route.legLength(index) / leg
  }
}

/** The point of a mesh that is nearest to a goal, moved away from it. */
export function clearOf(goal: Point, { x, y }: Point, radius: number): Point {
  const scale = (HAIR_RADII * radius) / length(x - goal.x, y - goal.y)
  return scale < Infinity ? { x: x + (x - goal.x) * scale, y: y + (y - goal.y) * scale } : { x, y }
}
