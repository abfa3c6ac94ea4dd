import { length, type Polygon, type Spot } from '../mesh/cells.js'
import { longer } from './heap.js'

/** A path that is being worked on. It is reused, so that planning allocates nothing. */
export class Route {
  count = 0
  /** x, y for each point. */
  points = new Float64Array(64)
  /** The cost of the leg that ends at each point. */
  costs = new Float64Array(32)
  /** A polygon that holds each point, if it is on the mesh. */
  readonly polygons: (Polygon | undefined)[] = []

  /** Whether each point has been put where it is to stay. */
  readonly pinned: boolean[] = []

  /** The leg's cost is left at its length. */
  add({ x, y, polygon }: Spot): void {
    const at = this.count++
    if (at === this.costs.length) {
      this.costs = longer(this.costs, at + 1)
      this.points = longer(this.points, 2 * this.costs.length)
    }
    const { points } = this
    points[2 * at] = x
    points[2 * at + 1] = y
    this.polygons[at] = polygon
    this.pinned[at] = false
    const runX = at === 0 ? 0 : x - points[2 * at - 2]
    const runY = at === 0 ? 0 : y - points[2 * at - 1]
    this.costs[at] = Math.sqrt(runX * runX + runY * runY)
  }

  addFirst(spot: Spot): void {
    this.add(spot)
    for (let index = this.count - 1; index > 0; index--) {
      this.points.copyWithin(2 * index, 2 * index - 2, 2 * index)
      this.costs[index] = this.costs[index - 1]
      this.polygons[index] = this.polygons[index - 1]
    }
    this.write(0, spot)
    this.costs[1] = this.legLength(1)
  }

  /** The first leg gets longer or shorter over plain ground. */
  replaceFirst(spot: Spot): void {
    this.costs[1] -= this.legLength(1)
    this.write(0, spot)
    this.costs[1] += this.legLength(1)
  }

  read(index: number, spot: Spot): Spot {
    spot.x = this.points[2 * index]
    spot.y = this.points[2 * index + 1]
    spot.polygon = this.polygons[index]
    return spot
  }

  write(index: number, { x, y, polygon }: Spot): void {
    this.points[2 * index] = x
    this.points[2 * index + 1] = y
    this.polygons[index] = polygon
  }

  pin(index: number, spot: Spot): void {
    this.write(index, spot)
    this.pinned[index] = true
  }

  /** Of the leg that ends at a point. */
  legLength(index: number): number {
    const { points } = this
    return length(points[2 * index] - points[2 * index - 2], points[2 * index + 1] - points[2 * index - 1])
  }
}
