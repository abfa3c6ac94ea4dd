import type { Point } from '../../components/body.js'
import type { Area } from '../../components/level.js'
import { Probe } from '../math/index.js'
import { indexPolygons } from './geometry.js'
import type { SegmentIndex } from './segment-index.js'

/** Finds which of some rooms, trigger areas or zones are at a place. It allocates nothing. */
export class AreaIndex<Item extends Area = Area> {
  private readonly index: SegmentIndex
  private readonly probe = new Probe()
  /** Each area's x, y, x, y..., which is quicker to read than its pairs. */
  private readonly outlines: readonly Float64Array[]
  /** The places in `areas` that the latest question found, in no particular order. */
  readonly found: Int32Array

  constructor(readonly areas: readonly Item[]) {
    this.index = indexPolygons(areas)
    this.found = this.index.found
    this.outlines = areas.map(({ points }) => Float64Array.from(points.flat()))
  }

  /** Finds the areas that hold a point, and returns how many they are. */
  holding(point: Point): number {
    const { found } = this
    let count = 0
    for (let index = 0, near = this.gather(point, point); index < near; index++)
      if (this.holds(found[index], point)) found[count++] = found[index]
    return count
  }

  /** Finds the areas whose outline a straight line crosses, and returns how many they are. */
  crossedBy(from: Point, to: Point): number {
    const { found } = this
    let count = 0
    for (let index = 0, near = this.gather(from, to); index < near; index++)
      if (this.isCrossed(found[index], from, to)) found[count++] = found[index]
    return count
  }

  private gather(from: Point, to: Point): number {
    const { probe } = this
    probe.x = from.x
    probe.y = from.y
    probe.toX = to.x
    probe.toY = to.y
    probe.radius = 0
    return this.index.gather(probe)
  }

  /** By the even-odd rule. */
  private holds(area: number, { x, y }: Point): boolean {
    const points = this.outlines[area]
    let inside = false
    for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
      if (points[from + 1] > y === points[to + 1] > y) continue
      const along = (y - points[from + 1]) / (points[to + 1] - points[from + 1])
      if (x < points[from] + along * (points[to] - points[from])) inside = !inside
    }
    return inside
  }

  private isCrossed(area: number, start: Point, end: Point): boolean {
    const points = this.outlines[area]
    const runX = end.x - start.x
    const runY = end.y - start.y
    for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
      const fromX = points[from] - start.x
      const fromY = points[from + 1] - start.y
      const toX = points[to] - start.x
      const toY = points[to + 1] - start.y
      const straddles = runX * fromY - runY * fromX > 0 !== runX * toY - runY * toX > 0
      if (
        straddles &&
        (fromX * toY - fromY * toX) * ((fromX - runX) * (toY - runY) - (fromY - runY) * (toX - runX)) < 0
      )
        return true
    }
    return false
  }
}
