import { contains, type Polygon, type Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Mesh } from '../mesh/mesh.js'
import type { DoorRule } from './doors.js'

/** Rounding could send a ray round and round one corner. No true one crosses this many polygons without gaining. */
const MOST_STEPS_IN_PLACE = 64

/** Walks a straight line over the mesh. */
export class Ray {
  /** Of the latest cast: the share of the line that is clear, and what that part costs. */
  clear = NaN
  cost = NaN
  /** The floor on which that part ends. */
  floor = 0
  /** Polygons crossed by all casts. Whoever budgets sets it back to 0. */
  steps = 0

  constructor(private readonly doors: DoorRule) {}

  /** `from` has its polygon. Returns true if the whole line is clear and leads to the floor of `to`, and then gives `to` its polygon. */
  cast(mesh: Mesh, from: Spot, to: Spot): boolean {
    const { x, y } = from
    const runX = to.x - x
    const runY = to.y - y
    const slack = mesh.tileSize * 1e-10 * (Math.abs(runX) + Math.abs(runY))
    let polygon = from.polygon as Polygon
    let travelled = 0
    let cost = 0
    for (let inPlace = 0; inPlace < MOST_STEPS_IN_PLACE; inPlace++) {
      mesh.open(polygon.tile)
      if (!polygon.linked) mesh.linkPolygon(polygon)
      const { neighbors, portals } = polygon
      let next: Polygon | undefined
      this.steps++
      for (let index = 0; index < neighbors.length && !next; index++) {
        const rightX = portals[4 * index] - x
        const rightY = portals[4 * index + 1] - y
        const leftX = portals[4 * index + 2] - x
        const leftY = portals[4 * index + 3] - y
        const rightSide = runX * rightY - runY * rightX
        const leftSide = runX * leftY - runY * leftX
        if (rightSide > slack || leftSide < -slack || leftSide - rightSide <= slack) continue
        const exit = (rightX * leftY - rightY * leftX) / (leftSide - rightSide)
        if (exit >= 1 || !this.doors.isClear(neighbors[index])) continue
        next = neighbors[index]
        if (exit <= travelled) continue
        cost += (exit - travelled) * polygon.cost
        travelled = exit
        inPlace = 0
      }
      if (!next) break
      polygon = next
    }
    const reached = contains(polygon, to) && !(Math.abs(to.floor - polygon.tile.floor) > 0)
    this.floor = polygon.tile.floor
    if (reached) to.polygon = polygon
    this.clear = travelled
    if (reached) this.clear = 1
    else this.findWall(polygon, from, to)
    this.cost = (cost + (this.clear - travelled) * polygon.cost) * length(runX, runY)
    return reached
  }

  /** Moves `clear` on to where the line leaves the polygon that stopped it. */
  private findWall({ points }: Polygon, from: Spot, to: Spot): void {
    let exit = 1
    for (let end = 0, start = points.length - 2; end < points.length; start = end, end += 2) {
      const edgeX = points[end] - points[start]
      const edgeY = points[end + 1] - points[start + 1]
      const outwards = edgeY * (to.x - from.x) - edgeX * (to.y - from.y)
      if (outwards > 0)
        exit = Math.min(exit, (edgeX * (from.y - points[start + 1]) - edgeY * (from.x - points[start])) / outwards)
    }
    this.clear = Math.max(this.clear, exit)
  }
}
