import type { Link } from '../../index.js'
import type { Hop } from '../mesh/cells.js'
import { type Polygon, Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import { costOfLink } from '../mesh/shapes.js'
import { DoorRule } from './doors.js'
import { longer, USUAL_ROOM } from './heap.js'
import type { Route } from './route.js'
import type { Search } from './search.js'
import { BY_HOP, Way } from './ways.js'

/** Where the ground's cost changes, the crossing is moved to a better place this many times, each by halving. */
const REFRACTIONS = 4
const HALVINGS = 12

/** Pulls the way that a search has found tight (the funnel algorithm). */
export class Funnel {
  /** The polygons from the start to the goal. */
  count = 0
  private readonly polygons: Polygon[] = []
  /** The portal out of each, as the traveller meets it: x and y on the right, and then on the left. */
  private portals = new Float64Array(4 * USUAL_ROOM)
  /** For a portal between two costs: where the path crosses it, and which point of the route that is. */
  private crossings = new Float64Array(2 * USUAL_ROOM)
  private crossingPoints = new Int32Array(USUAL_ROOM)
  private readonly spot = new Spot()
  /** For a polygon that is left by a link, the hop at its other end. */
  private readonly hops: (Hop | undefined)[] = []

  constructor(private readonly rule: DoorRule) {}

  /** Fills a route with the way that the search has just found, from its start back to the search's origin. */
  pull(search: Search, start: Spot, route: Route): void {
    const changesCost = this.readCorridor(search, start)
    this.pullAll(start, route)
    for (let round = 0; changesCost && round < REFRACTIONS; round++) {
      for (let index = 0; index < this.count - 1; index++)
        if (this.isCrossing(index) && !this.hops[index]) this.refract(index, route)
      this.pullAll(start, route)
    }
  }

  private isCrossing(index: number): boolean {
    const { polygons } = this
    if (index === this.count - 1 || this.hops[index]) return true
    return polygons[index].cost !== polygons[index + 1].cost || polygons[index].toll !== polygons[index + 1].toll
  }

  /** The goal counts as one last crossing. Returns true if there are others. */
  private readCorridor(search: Search, start: Spot): boolean {
    const { polygons, parents, portals, values } = search.ways
    let changesCost = false
    this.count = 0
    for (
      let polygon = start.polygon as Polygon;
      polygon !== polygons[search.best];
      polygon = polygon.neighbors[polygon.mouth]
    ) {
      const at = this.add(polygon)
      for (let value = 0; value < 4; value++) this.portals[4 * at + value] = polygon.portals[4 * polygon.mouth + value]
    }
    for (let way = search.best; ; way = parents[way]) {
      const at = this.add(polygons[way])
      this.crossings[2 * at] = values[way * Way.Size + Way.RootX]
      this.crossings[2 * at + 1] = values[way * Way.Size + Way.RootY]
      if (way === 0) return changesCost
      if (portals[way] === BY_HOP) {
        this.hops[at] = search.ways.hops.get(way)
        continue
      }
      // The search came through this portal the other way, so right and left change places.
      const parent = polygons[parents[way]]
      for (let value = 0; value < 4; value++)
        this.portals[4 * at + value] = parent.portals[4 * portals[way] + (value ^ 2)]
      changesCost ||= parent.cost !== polygons[way].cost || parent.toll !== polygons[way].toll
    }
  }

  private add(polygon: Polygon): number {
    const at = this.count++
    if (at === this.crossingPoints.length) this.grow()
    this.polygons[at] = polygon
    this.hops[at] = undefined
    return at
  }

  private grow(): void {
    this.crossingPoints = longer(this.crossingPoints, this.count)
    this.crossings = longer(this.crossings, 2 * this.crossingPoints.length)
    this.portals = longer(this.portals, 4 * this.crossingPoints.length)
  }

  private pullAll(start: Spot, route: Route): void {
    route.count = 0
    route.add(start)
    for (let first = 0, last = 0; last < this.count; last++) {
      if (!this.isCrossing(last)) continue
      this.pullStretch(first, last, route)
      this.crossingPoints[last] = route.count - 1
      if (last < this.count - 1) this.markGate(last, route)
      first = last + 1
    }
  }

  /** Notes what has to be done at the route's end, on leaving a polygon: take a link, or break a wall. */
  private markGate(index: number, route: Route): void {
    const hop = this.hops[index]
    const next = this.polygons[index + 1]
    const toll = next.toll - this.polygons[index].toll
    if (hop) {
      // The search came along the link the other way, so the traveller comes out at the hop's own end.
      route.gates[route.count - 1] = hop.own
      route.add(hop.here)
      route.costs[route.count - 1] = costOfLink(hop.own.source as Link, this.rule.speed)
    } else if (toll > 0) {
      route.gates[route.count - 1] = next.barriers.find((barrier) => !this.polygons[index].barriers.includes(barrier))
    }
  }

  /** Adds the corners from the route's end, through some polygons of one cost, to the crossing out of the last. */
  private pullStretch(first: number, last: number, route: Route): void {
    const { portals, crossings, spot } = this
    const rate = this.polygons[first].cost
    let apexX = route.points[2 * route.count - 2]
    let apexY = route.points[2 * route.count - 1]
    // The two sides of the funnel, from the apex, and the portals that they end on.
    let rightX = 0
    let rightY = 0
    let leftX = 0
    let leftY = 0
    let rightAt = first
    let leftAt = first
    for (let index = first; index <= last; index++) {
      const nextRightX = (index < last ? portals[4 * index] : crossings[2 * index]) - apexX
      const nextRightY = (index < last ? portals[4 * index + 1] : crossings[2 * index + 1]) - apexY
      const nextLeftX = (index < last ? portals[4 * index + 2] : crossings[2 * index]) - apexX
      const nextLeftY = (index < last ? portals[4 * index + 3] : crossings[2 * index + 1]) - apexY
      const turnsLeft = leftX * nextRightY > leftY * nextRightX && rightX * nextRightY >= rightY * nextRightX
      if (turnsLeft || (rightX * nextLeftY < rightY * nextLeftX && leftX * nextLeftY <= leftY * nextLeftX)) {
        index = turnsLeft ? leftAt : rightAt
        spot.x = apexX = portals[4 * index + (turnsLeft ? 2 : 0)]
        spot.y = apexY = portals[4 * index + (turnsLeft ? 3 : 1)]
        spot.polygon = this.polygons[index + 1]
        route.add(spot)
        route.costs[route.count - 1] *= rate
        rightX = rightY = leftX = leftY = 0
        continue
      }
      // A portal that the apex lies on narrows nothing, and its two sides could point either way.
      if (
        nextRightX * nextLeftY - nextRightY * nextLeftX <= 0 &&
        nextRightX * nextLeftX + nextRightY * nextLeftY <= 0
      ) {
        rightX = rightY = leftX = leftY = 0
        continue
      }
      if (rightX * nextRightY >= rightY * nextRightX) {
        rightX = nextRightX
        rightY = nextRightY
        rightAt = index
      }
      if (leftX * nextLeftY <= leftY * nextLeftX) {
        leftX = nextLeftX
        leftY = nextLeftY
        leftAt = index
      }
    }
    spot.x = crossings[2 * last]
    spot.y = crossings[2 * last + 1]
    spot.polygon = this.polygons[last]
    route.add(spot)
    route.costs[route.count - 1] *= rate
  }

  /** Slides a crossing along its portal to where its two legs cost least, as light bends between two media. */
  private refract(index: number, { points }: Route): void {
    const { portals, crossings } = this
    const at = 2 * this.crossingPoints[index]
    const runX = portals[4 * index + 2] - portals[4 * index]
    const runY = portals[4 * index + 3] - portals[4 * index + 1]
    let along = 0.5
    for (let round = 0, step = 0.25; round < HALVINGS; round++, step /= 2) {
      let slope = 0
      for (let side = 0; side < 2; side++) {
        const awayX = portals[4 * index] + runX * along - points[at + 4 * side - 2]
        const awayY = portals[4 * index + 1] + runY * along - points[at + 4 * side - 1]
        slope += (this.polygons[index + side].cost * (awayX * runX + awayY * runY)) / (length(awayX, awayY) || 1)
      }
      along += slope > 0 ? -step : step
    }
    crossings[2 * index] = points[at] = portals[4 * index] + runX * along
    crossings[2 * index + 1] = points[at + 1] = portals[4 * index + 1] + runY * along
  }
}
