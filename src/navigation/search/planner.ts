import { type Polygon, Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import { DoorRule, type DoorStates } from './doors.js'
import { Funnel } from './funnel.js'
import { Locator } from './locator.js'
import { Ray } from './ray.js'
import { Reach } from './reach.js'
import { Route } from './route.js'
import { Search } from './search.js'
import { Shortcuts } from './shortcuts.js'
import { Smoother } from './smoother.js'

/** A goal that is this many radii off the mesh may still have room, because the mesh's corners stick out. */
const SLIVER_RADII = 0.15
/** One that is this many off a surface is on its edge. */
const RIM_RADII = 0.03

export const enum Ends {
  /** There is nowhere to stand near the start. */
  Lost,
  /** The goal cannot be reached. `to` is the nearest point to it that can, if that was asked for. */
  Apart,
  Joined,
}

/** The steps of finding a path. Searches run from the goal backwards, so that one can serve many starts. */
export class Planner {
  /** The question. Set these and `doors`, and then call `findEnds`. */
  readonly start = new Spot()
  readonly goal = new Spot()
  readonly doors: DoorRule
  /** The same two ends on the mesh. */
  readonly from = new Spot()
  readonly to = new Spot()
  readonly route = new Route()
  /** What `findRoute` has taken since `findEnds`. */
  steps = 0
  private readonly search: Search
  readonly ray: Ray
  readonly smoother: Smoother
  readonly locator: Locator
  /** Of the latest question. Each mesh has its own, so that agents of several sizes who ask in turn do not flood anew. */
  reach!: Reach
  mesh!: Mesh
  private readonly reaches = new WeakMap<Mesh, Reach>()
  /** The latest goal that could not be reached, which a whole crowd may ask about in turn. */
  private readonly apart = { goal: new Spot(), nearest: new Spot(), epoch: -1 }
  readonly funnel: Funnel
  private readonly shortcuts: Shortcuts
  private readonly box: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }

  constructor(states: DoorStates) {
    const doors = (this.doors = new DoorRule(states))
    this.ray = new Ray(doors)
    this.funnel = new Funnel(doors)
    this.shortcuts = new Shortcuts(doors, false)
    this.smoother = new Smoother(this.ray)
    this.locator = new Locator(doors)
    this.search = new Search(doors)
  }

  /** Whether a place is beyond the tiles of an endless level, where there is nothing in the way. */
  isOutside({ x, y }: Spot): boolean {
    const extent = this.mesh.extent
    return !this.mesh.bounds && (x < extent.left || x > extent.right || y < extent.top || y > extent.bottom)
  }

  /** Puts the start and the goal on a mesh, as `from` and `to`. */
  findEnds(mesh: Mesh, orNearest: boolean): Ends {
    if (mesh !== this.mesh) this.turnTo(mesh)
    const { from, to, goal, locator, reach } = this
    this.steps = 0
    from.copy(this.start)
    to.copy(goal)
    if (this.isOutside(goal) || this.isOutside(from)) this.moveEndsInside()
    if (!locator.snap(mesh, from)) return Ends.Lost
    reach.startFrom(mesh, (from.polygon as Polygon).region)
    if (orNearest && this.isKnownApart()) {
      to.copy(this.apart.nearest)
      return Ends.Apart
    }
    const onMesh = locator.locate(mesh, to)
    const hasRoom = onMesh || (locator.snap(mesh, to) && this.hasRoom(goal, to))
    if (hasRoom && reach.has((to.polygon as Polygon).region)) return Ends.Joined
    to.copy(orNearest && locator.findNearest(mesh, goal, reach) ? locator.nearest : from)
    if (orNearest) {
      this.apart.goal.copy(goal)
      this.apart.nearest.copy(to)
      this.apart.epoch = reach.epoch
    }
    return Ends.Apart
  }

  /** Makes the route a straight line, and returns true, if no way could be better. */
  goStraight(): boolean {
    const { from, to, ray, route, mesh } = this
    const runX = to.x - from.x
    const runY = to.y - from.y
    const { shortcuts, box } = this
    shortcuts.least = Math.sqrt(runX * runX + runY * runY) * mesh.shapes.lowestCost
    box.left = box.right = from.x
    box.top = box.bottom = from.y
    shortcuts.begin(mesh, box)
    shortcuts.estimate(to)
    const { polygon } = to
    const isBest = ray.cast(mesh, from, to) && ray.cost <= shortcuts.least * (1 + 1e-9)
    to.polygon = polygon
    route.count = 0
    route.add(from)
    route.add(to)
    route.costs[1] = ray.cost
    return isBest
  }

  /** Fills the route with the way that a search has just found for `from`. */
  trace(search: Search): void {
    this.funnel.pull(search, this.from, this.route)
    this.smoother.straighten(this.mesh, this.route)
  }

  /** All the steps at once, for ends that have been found. False if the search would take more than so many. */
  findRoute(stepLimit = Infinity): boolean {
    if (this.goStraight()) return true
    this.search.beginForOne(this.mesh, this.to, this.from)
    const isFound = this.search.findWay(this.from, stepLimit)
    this.steps = this.search.stepsToBegin + this.search.steps
    if (isFound) this.trace(this.search)
    return isFound
  }

  /** Whether an agent has room at the start itself, and not only at `from`. */
  isStartFit(): boolean {
    return this.hasRoom(this.start, this.from)
  }

  /** Adds the legs between the mesh and a start or a goal that is just off it, or beyond it. */
  addTrueEnds(ends: Ends, withStart: boolean): void {
    const { route, start, goal, from, to } = this
    const withGoal = ends === Ends.Joined && (goal.x !== to.x || goal.y !== to.y)
    // Beyond the tiles, the ends on the mesh lie on the line between the true ones, and are no corners of a straight way.
    const isStraight = route.count === 2 && (ends === Ends.Joined || route.legLength(1) === 0)
    if (withGoal && isStraight && this.isOutside(goal)) route.count--
    if (withGoal) route.add(goal)
    if (!withStart || (start.x === from.x && start.y === from.y)) return
    if (isStraight && this.isOutside(start) && (!withGoal || this.isOutside(goal))) route.replaceFirst(start)
    else route.addFirst(start)
  }

  private turnTo(mesh: Mesh): void {
    this.mesh = mesh
    this.reach = this.reaches.get(mesh) ?? new Reach(this.doors)
    this.reaches.set(mesh, this.reach)
    this.apart.epoch = -1
  }

  private isKnownApart(): boolean {
    const { apart, goal, reach } = this
    const isSame =
      apart.epoch === reach.epoch &&
      apart.goal.x === goal.x &&
      apart.goal.y === goal.y &&
      apart.goal.floor === goal.floor &&
      !this.isOutside(goal)
    return isSame && reach.has((apart.nearest.polygon as Polygon).region)
  }

  /** Whether there is room at a place, given the point of the mesh that stands for it. */
  private hasRoom(place: Spot, onMesh: Spot): boolean {
    const offset = length(onMesh.x - place.x, onMesh.y - place.y)
    const { mesh } = this
    const { storeys } = mesh.shapes
    return (
      offset === 0 ||
      this.isOutside(place) ||
      (offset <= SLIVER_RADII * mesh.radius &&
        (offset <= RIM_RADII * mesh.radius || !storeys.relief || storeys.covers(place, place.floor)) &&
        this.locator.hasRoom(mesh, place))
    )
  }

  /** Brings both ends along their line to where it is over the tiles. If it never is, both go to one corner of them. */
  private moveEndsInside(): void {
    const { from, to } = this
    const extent = this.mesh.extent
    const runX = to.x - from.x
    const runY = to.y - from.y
    const [left, right] = [(extent.left - from.x) / runX, (extent.right - from.x) / runX]
    const [top, bottom] = [(extent.top - from.y) / runY, (extent.bottom - from.y) / runY]
    const enters = Math.max(Math.min(left, right), Math.min(top, bottom), 0)
    const leaves = Math.min(Math.max(left, right), Math.max(top, bottom), 1)
    const crosses = enters <= leaves
    if (this.isOutside(to)) {
      to.x = crosses ? from.x + runX * leaves : extent.left
      to.y = crosses ? from.y + runY * leaves : extent.top
    }
    if (this.isOutside(from)) {
      from.x = crosses ? from.x + runX * enters : to.x
      from.y = crosses ? from.y + runY * enters : to.y
    }
  }
}
