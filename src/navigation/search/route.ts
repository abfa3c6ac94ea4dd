import type { Point } from '../../index.js'
import { type Polygon, type Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { LevelShape } from '../mesh/shapes.js'
import { longer } from './heap.js'

function floorOf({ floor, polygon }: Spot): number {
  return Number.isNaN(floor) ? (polygon as Polygon).tile.floor : floor
}

/** A path that is being worked on. It is reused, so that planning allocates nothing. */
export class Route {
  count = 0
  /** x, y for each point. */
  points = new Float64Array(64)
  /** The cost of the leg that ends at each point. */
  costs = new Float64Array(32)
  /** A polygon that holds each point, if it is on the mesh. */
  readonly polygons: (Polygon | undefined)[] = []

  readonly floors: number[] = []
  /** Each point's `gate`. The leg after a link's is the link, and has its cost. */
  readonly gates: (LevelShape | undefined)[] = []
  /** Whether each point has been put where it is to stay. */
  readonly pinned: boolean[] = []

  /** The leg's cost is left at its length. */
  add(spot: Spot): void {
    const { x, y, polygon } = spot
    const at = this.count++
    if (at === this.costs.length) {
      this.costs = longer(this.costs, at + 1)
      this.points = longer(this.points, 2 * this.costs.length)
    }
    const { points } = this
    points[2 * at] = x
    points[2 * at + 1] = y
    this.polygons[at] = polygon
    this.floors[at] = floorOf(spot)
    this.pinned[at] = false
    this.gates[at] = undefined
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
      this.gates[index] = this.gates[index - 1]
      this.floors[index] = this.floors[index - 1]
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

  /** By so little that the last leg stays on the same ground. */
  moveLast({ x, y }: Point): void {
    const last = this.count - 1
    const before = this.legLength(last)
    this.points[2 * last] = x
    this.points[2 * last + 1] = y
    if (!this.isLink(last)) this.costs[last] *= this.legLength(last) / before
  }

  read(index: number, spot: Spot): Spot {
    spot.x = this.points[2 * index]
    spot.y = this.points[2 * index + 1]
    spot.polygon = this.polygons[index]
    spot.gate = this.gates[index]
    spot.floor = this.floors[index]
    return spot
  }

  write(index: number, spot: Spot): void {
    const { x, y, polygon, gate } = spot
    this.floors[index] = floorOf(spot)
    this.gates[index] = gate
    this.points[2 * index] = x
    this.points[2 * index + 1] = y
    this.polygons[index] = polygon
  }

  pin(index: number, spot: Spot): void {
    this.write(index, spot)
    this.pinned[index] = true
  }

  /** The first point that has a gate, or -1. */
  firstGate(): number {
    for (let index = 0; index < this.count - 1; index++) if (this.gates[index]) return index
    return -1
  }

  /** Whether the leg that ends at a point is a link. */
  isLink(index: number): boolean {
    return index > 0 && this.gates[index - 1]?.role === 'link'
  }

  /** A leg's length, where a link counts for its cost. */
  walkOf(index: number): number {
    return this.isLink(index) ? this.costs[index] : this.legLength(index)
  }

  /** A leg's cost, with that of breaking what is at its start. */
  costOf(index: number): number {
    return this.costs[index] + (this.gates[index - 1]?.toll ?? 0)
  }

  /** Of the leg that ends at a point. */
  legLength(index: number): number {
    const { points } = this
    return length(points[2 * index] - points[2 * index - 2], points[2 * index + 1] - points[2 * index - 1])
  }
}
