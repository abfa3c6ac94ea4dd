import type { Place } from '../../index.js'
import { NO_MOUTH, Spot, type Polygon } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Mesh } from '../mesh/mesh.js'
import type { DoorStates } from './doors.js'
import { FLOOR_GAP_RADII } from './locator.js'
import { Ends, Planner } from './planner.js'
import { Search } from './search.js'

/** The costs of walking from one place to any number of others. It is one search, which goes only as far as it is asked to. */
export interface Walks {
  /** What a walk to a place, or to `within` a distance of it, costs. Infinity if there is none for `limit` or less. */
  costTo(place: Readonly<Place>, limit?: number, within?: number): number
  /** What no such walk can cost less than. It takes next to no time. */
  leastTo(place: Readonly<Place>, within?: number): number
  /** What a unit of walking costs at a place, or Infinity if there is no room to stand there. */
  groundAt(place: Readonly<Place>): number
}

export class Flood implements Walks {
  readonly planner: Planner
  readonly search: Search
  private mesh!: Mesh
  private revision = 0
  private isLost = false
  private readonly end = new Spot()
  private readonly origin = new Spot()

  constructor(states: DoorStates) {
    this.planner = new Planner(states)
    this.search = new Search(this.planner.doors)
  }

  /** It begins at the planner's `start`, by the planner's rule. */
  begin(mesh: Mesh): void {
    this.mesh = mesh
    this.revision = mesh.revision
    this.end.polygon = undefined
    this.origin.copy(this.planner.start)
    this.isLost = !this.planner.locator.snap(mesh, this.origin)
    if (!this.isLost) this.search.beginFlood(mesh, this.origin)
  }

  get isExhausted(): boolean {
    return this.isLost || this.search.isExhausted
  }

  leastTo({ x, y }: Readonly<Place>, within = 0): number {
    const { links, lowestCost } = this.mesh.shapes
    return links.size > 0 ? 0 : lowestCost * Math.max(length(x - this.origin.x, y - this.origin.y) - within, 0)
  }

  groundAt(place: Readonly<Place>): number {
    return this.locate(place) ? (this.end.polygon as Polygon).cost : Infinity
  }

  costTo(place: Readonly<Place>, limit = Infinity, within = 0): number {
    const { planner, end, mesh } = this
    // A user's function may have edited the level in between.
    if (mesh.revision !== this.revision) this.begin(mesh)
    if (this.isLost || this.leastTo(place, within) > limit) return Infinity
    if (this.locate(place) && within === 0) return this.price(end, limit, 0)
    planner.goal.copy(end)
    if (planner.findEnds(mesh, within > 0) === Ends.Joined) return this.price(planner.to, limit, within)
    const { to } = planner
    const short = length(length(to.x - end.x, to.y - end.y), to.floor === end.floor ? 0 : FLOOR_GAP_RADII * mesh.radius)
    return short <= within ? this.price(to, limit, within - short) : Infinity
  }

  /** The polygons that can be entered for a cost, with the dead ends that open on them. */
  polygonsWithin(limit: number, mostSteps: number): Set<Polygon> {
    const { search } = this
    if (this.isLost) return new Set()
    search.costLimit = limit
    search.spread(mostSteps)
    const polygons = new Set(search.ways.polygons.slice(0, search.ways.count))
    // The loop also visits what it adds.
    for (const polygon of polygons)
      for (const next of polygon.neighbors) if (next.neighbors[next.mouth] === polygon) polygons.add(next)
    return polygons
  }

  private locate({ x, y, floor = this.planner.start.floor }: Readonly<Place>): boolean {
    const { end } = this
    if (end.polygon && end.x === x && end.y === y && end.floor === floor) return true
    end.x = x
    end.y = y
    end.floor = floor
    return this.planner.locator.locate(this.mesh, end)
  }

  /** A search only estimates the way into a dead end, so that is pulled tight. */
  private tighten(end: Spot): number {
    const {
      search,
      planner: { funnel, route },
    } = this
    if (search.bestCost === Infinity || (end.polygon as Polygon).mouth === NO_MOUTH) return search.bestCost
    funnel.pull(search, end, route)
    let cost = 0
    for (let index = 1; index < route.count; index++) cost += route.costOf(index)
    return Math.min(cost, search.bestCost)
  }

  /** `spared` is how much of the end of the way need not be walked. */
  private price(end: Spot, limit: number, spared: number): number {
    const { search } = this
    search.costLimit = (limit + spared) * (1 + 1e-9) + Number.MIN_VALUE
    search.findWay(end, Infinity)
    const cost = Math.max(this.tighten(end) - spared, 0)
    return cost <= limit ? cost : Infinity
  }
}
