import type { Point } from '../../components/body.js'
import type { Area } from '../../components/level.js'
import { boxRound, Probe } from '../math/index.js'
import { SegmentIndex } from './segment-index.js'
import { STRIDE } from './tiling.js'

/** Finds which of some rooms, trigger areas or zones are at a place. A steady run of questions allocates nothing. */
export class AreaIndex<Item extends Pick<Area, 'points'> = Area> {
  private readonly index = new SegmentIndex()
  private readonly probe = new Probe()
  /** Each area's x, y, x, y..., which is quicker to read than its pairs. */
  private readonly outlines: (Float64Array | undefined)[] = []
  /** Each area's slot in the index, whose capsule has the area's place for its value. */
  private readonly slots: number[] = []
  /** These two are made by the first edit. */
  private edited: Item[] | undefined = undefined
  private places: Map<Item, number> | undefined = undefined

  constructor(private readonly given: readonly Item[]) {
    for (const area of given) this.list(area)
    this.index.settle()
  }

  /** As they were given, until it is edited. After that their order means nothing. */
  get areas(): readonly Item[] {
    return this.edited ?? this.given
  }

  /** The places in `areas` that the latest question found, in no particular order. */
  get found(): Int32Array {
    return this.index.found
  }

  /** @internal Takes one area out and puts another in. Either may be missing, and the first may never have been in. */
  replace(before: Item | undefined, after: Item | undefined): void {
    const { index, slots, outlines } = this
    const areas = (this.edited ??= [...this.given])
    const places = (this.places ??= new Map(areas.map((area, place) => [area, place])))
    const place = before && places.get(before)
    if (place !== undefined) {
      index.remove(slots[place])
      const last = areas.length - 1
      areas[place] = areas[last]
      outlines[place] = outlines[last]
      slots[place] = slots[last]
      index.capsules[slots[place] * STRIDE + 5] = place
      places.set(areas[place], place).delete(before as Item)
      areas.length = outlines.length = slots.length = last
    }
    if (after) places.set(after, areas.push(after) - 1)
    if (after) this.list(after)
    index.settle()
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

  /** Finds the areas whose boxes may come within a distance of a line, and returns how many they are. */
  along(from: Point, to: Point, reach = 0): number {
    return this.gather(from, to, reach)
  }

  /** Puts one capsule round an area's box into the index. */
  private list({ points }: Item): void {
    const { probe } = this
    const { left, top, right, bottom } = boxRound(points)
    const isWide = right - left > bottom - top
    probe.radius = Math.min(right - left, bottom - top) / 2
    probe.x = isWide ? left : left + probe.radius
    probe.y = isWide ? top + probe.radius : top
    probe.toX = isWide ? right : probe.x
    probe.toY = isWide ? probe.y : bottom
    this.outlines.push(undefined)
    this.slots.push(this.index.add(probe, this.slots.length))
  }

  private outlineOf(area: number): Float64Array {
    return (this.outlines[area] ??= Float64Array.from(this.areas[area].points.flat()))
  }

  private gather(from: Point, to: Point, reach = 0): number {
    const { probe } = this
    probe.x = from.x
    probe.y = from.y
    probe.toX = to.x
    probe.toY = to.y
    probe.radius = reach
    const count = this.index.gather(probe, false)
    const { found, capsules } = this.index
    for (let index = 0; index < count; index++) found[index] = capsules[found[index] * STRIDE + 5]
    return count
  }

  /** By the even-odd rule. */
  private holds(area: number, { x, y }: Point): boolean {
    const points = this.outlineOf(area)
    let inside = false
    for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
      if (points[from + 1] > y === points[to + 1] > y) continue
      const along = (y - points[from + 1]) / (points[to + 1] - points[from + 1])
      if (x < points[from] + along * (points[to] - points[from])) inside = !inside
    }
    return inside
  }

  private isCrossed(area: number, start: Point, end: Point): boolean {
    const points = this.outlineOf(area)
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
