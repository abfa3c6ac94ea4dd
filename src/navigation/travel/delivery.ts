import type { Ref } from '../../index.js'
import { Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import { FLOOR_GAP_RADII } from '../search/locator.js'
import { Ends, type Planner } from '../search/planner.js'
import { Route } from '../search/route.js'
import { stopWhere } from '../search/stopping.js'
import { Berth } from './berth.js'
import { Gate } from './data.js'
import { noteGate } from './gates.js'
import { SLACK_RADII, type Traffic } from './traffic.js'

/** An agent stops within a twentieth of its radius of where it should, so it aims this much inside its range. */
const RANGE_MARGIN_RADII = 0.06
/** Paths hug corners, so a waypoint is visited more closely than usual: within this many radii. */
const WAYPOINT_RADII = 0.6
/** A path's list is made with room for so many more points, so that it is seldom made again. */
const SPARE_POINTS = 4
/** A new plan may come up to the same wall this many radii further along. */
const SAME_GATE_RADII = 2

function blankPath(count: number): number[] {
  const path = [NaN, NaN]
  while (path.length < 2 * count) path.push(NaN, NaN)
  return path
}

function lengthOf(route: Route): number {
  let sum = 0
  for (let index = 1; index < route.count; index++) sum += route.walkOf(index)
  return sum
}

/** Turns the planner's route into an agent's path, and applies `within` and `orNearest`. */
export class Delivery {
  /** How far short of the route's last point the agent stops. */
  private within = NaN
  private range = NaN
  private keepsEnd = false
  /** The old path ended at a link or a wall, and the new one ends somewhere else. */
  private leavesGate = false
  private readonly wall = new Spot()
  readonly berth = new Berth()

  constructor(
    private readonly traffic: Traffic,
    private readonly planner: Planner,
  ) {}

  /** Whether an agent has any use for the nearest point to a goal that it cannot reach. */
  wantsNearest(entity: number): boolean {
    const { orNearest, within, target } = this.traffic.travellers
    return orNearest[entity] === 1 || within[entity] > 0 || target[entity] !== 0
  }

  /** Ends the route at its first gate. The rest is planned again from there, and only its length and its cost are kept. */
  cutAtGate(entity: number): void {
    const { travellers } = this.traffic
    const { route } = this.planner
    const gate = route.firstGate()
    if (gate < 0) return
    noteGate(this.traffic, entity, route, gate)
    for (let index = gate + 1; index < route.count; index++) {
      travellers.beyond[entity] += route.walkOf(index)
      travellers.surcharge[entity] += Math.max(0, route.costOf(index) - route.walkOf(index))
    }
    route.gates[gate] = undefined
    route.count = gate + 1
  }

  begin(entity: number): void {
    const { travellers, bodies } = this.traffic
    travellers.beyond[entity] = travellers.surcharge[entity] = travellers.gate[entity] = this.within = 0
    travellers.moves[entity] = bodies.movesOf(entity)
    travellers.keys[entity] = bodies.keysOf(entity)
    travellers.lastFloor[entity] = bodies.floorOf(entity)
  }

  /** The planner's route runs from the agent to the goal, or with `Ends.Apart` to the nearest point. */
  give(entity: number, ends: Ends): void {
    const { travellers, routes, components } = this.traffic
    const { route, goal } = this.planner

    const { count } = route
    for (let index = 1; index < route.count; index++)
      travellers.surcharge[entity] += Math.max(0, route.costs[index] - route.legLength(index))
    if (this.planner.mesh.shapes.hasGround && route.firstGate() < 0)
      this.berth.roundCorners(this.planner, entity, components.Body.radius)

    const inSight = travellers.inSight[entity] === 1
    const isCutShort = inSight && ends !== Ends.Lost && this.stopInSight(entity)
    if (ends === Ends.Joined && !inSight && travellers.gate[entity] === Gate.None) this.stopShort(entity)
    const goes =
      ends === Ends.Joined ||
      (ends === Ends.Apart && ((inSight ? isCutShort : this.stopInRange(entity)) || travellers.orNearest[entity] === 1))
    if (goes) this.cutAtGate(entity)
    const ledOn = routes.columns.leadsOn[entity] === 1
    if (travellers.gate[entity] !== Gate.Wall || travellers.gateKey[entity] !== travellers.blockedBy[entity])
      travellers.blockedBy[entity] = 0
    const leadsOn = (routes.columns.leadsOn[entity] =
      +(travellers.gate[entity] !== Gate.None) | travellers.searches[entity])
    const drift = Math.abs(travellers.driftX[entity]) + Math.abs(travellers.driftY[entity])
    const keepsGoal =
      ends === Ends.Joined && !inSight && !travellers.partial[entity] && travellers.target[entity] === 0 && drift === 0
    travellers.queued[entity] = travellers.outdated[entity] = 0
    travellers.partial[entity] = +(ends !== Ends.Joined)
    travellers.direct[entity] = +(ends === Ends.Joined && route.count === count && !leadsOn && !isCutShort)
    // A goal that moves has gone on since the search began.
    travellers.driftX[entity] = travellers.x[entity] - goal.x
    travellers.driftY[entity] = travellers.y[entity] - goal.y
    if (travellers.direct[entity]) {
      route.points[2 * count - 2] = travellers.x[entity]
      route.points[2 * count - 1] = travellers.y[entity]
    }
    const shiftX = route.points[2 * route.count - 2] - travellers.endX[entity]
    const shiftY = route.points[2 * route.count - 1] - travellers.endY[entity]
    const shift = (Math.abs(shiftX) + Math.abs(shiftY)) / components.Body.radius[entity]
    this.keepsEnd = keepsGoal || shift < SLACK_RADII
    this.leavesGate = ledOn && shift > SAME_GATE_RADII
    travellers.endX[entity] = goes ? route.points[2 * route.count - 2] : components.Position.x[entity]
    travellers.endY[entity] = goes ? route.points[2 * route.count - 1] : components.Position.y[entity]
    if (goes) travellers.endFloor[entity] = route.floors[route.count - 1]
    if (goes) return this.writePath(entity)
    routes.columns.points[entity] = undefined
    routes.columns.passed[entity] = routes.columns.arrived[entity] = 0
    routes.resetProgress(entity)
    this.traffic.fail(entity)
  }

  private stopInSight(entity: number): boolean {
    const { traffic, planner } = this
    const { travellers } = traffic
    const { route } = planner
    const whole = lengthOf(route)
    if (!stopWhere(planner, travellers.within[entity], (x, y, floor) => traffic.seesGoalFrom(entity, x, y, floor)))
      return false
    travellers.beyond[entity] += whole - lengthOf(route)
    travellers.gate[entity] = Gate.None
    return true
  }

  /** For a goal that can be reached, `within` is the distance left to walk. */
  private stopShort(entity: number): void {
    const { travellers } = this.traffic
    const { route } = this.planner
    this.within = travellers.within[entity]
    while (route.count > 2 && route.legLength(route.count - 1) < this.within) {
      const leg = route.legLength(--route.count)
      this.within -= leg
      travellers.beyond[entity] += leg
    }
  }

  /** For a goal that cannot be reached, it is the straight distance. False if no point of the route is that near. */
  private stopInRange(entity: number): boolean {
    const { travellers, components, bodies } = this.traffic
    const { route, goal } = this.planner
    const { radius } = components.Body
    // A smaller agent may stand where this one cannot, and it is enough to touch it.
    const target = bodies.entityOf(travellers.target[entity] as Ref)
    this.range = Math.max(travellers.within[entity], target === 0 ? 0 : radius[entity] + radius[target])
    this.tryStraightIn()
    const { points } = route
    for (let index = 1; index < route.count; index++) {
      const fromX = points[2 * index - 2]
      const fromY = points[2 * index - 1]
      const runX = points[2 * index] - fromX
      const runY = points[2 * index + 1] - fromY
      const along =
        Math.min(Math.max(((goal.x - fromX) * runX + (goal.y - fromY) * runY) / (runX * runX + runY * runY), 0), 1) || 0
      const rise = route.floors[index] === goal.floor ? 0 : FLOOR_GAP_RADII * radius[entity]
      const spare = this.range - length(length(fromX + runX * along - goal.x, fromY + runY * along - goal.y), rise)
      if (spare < 0) continue
      points[2 * index] = fromX + runX * along
      points[2 * index + 1] = fromY + runY * along
      route.count = index + 1
      this.within = Math.max(0, spare - RANGE_MARGIN_RADII * radius[entity])
      return true
    }
    return false
  }

  /** If the straight line to the goal comes into range, that is the route, so that the agent stops on the near side. */
  private tryStraightIn(): void {
    const { ray, route, mesh, from, goal } = this.planner
    const { wall } = this
    wall.copy(goal)
    ray.cast(mesh, from, wall)
    wall.floor = ray.floor
    wall.x = from.x + (goal.x - from.x) * ray.clear
    wall.y = from.y + (goal.y - from.y) * ray.clear
    if (
      wall.floor !== goal.floor ||
      length(goal.x - wall.x, goal.y - wall.y) > this.range ||
      ray.cost > length(wall.x - from.x, wall.y - from.y) * (1 + 1e-9)
    )
      return
    route.count = 0
    route.add(from)
    route.add(wall)
  }

  /** The route goes at the end of the agent's list, which so keeps its length, and its start fills what is before. */
  private writePath(entity: number): void {
    const { travellers, routes, components } = this.traffic
    const { points, passed, within, arrived, waypointRadius } = routes.columns
    const { route } = this.planner
    const radius = components.Body.radius[entity]
    const old = points[entity]
    routes.columns.failed[entity] = 0
    const wasOnLastLeg = old !== undefined && 2 * passed[entity] + 2 === old.length
    const keepsCorner =
      old !== undefined &&
      old[2 * passed[entity]] === route.points[2] &&
      old[2 * passed[entity] + 1] === route.points[3]
    if (!old || old.length < 2 * route.count) points[entity] = blankPath(route.count + SPARE_POINTS)
    const path = points[entity] as number[]
    const first = path.length - 2 * route.count
    for (let at = 0; at < path.length; at++) path[at] = route.points[at < first ? at & 1 : at - first]
    passed[entity] = first / 2 + 1
    travellers.lastPoint[entity] = path.length / 2 - 1
    within[entity] = routes.columns.leadsOn[entity] ? 0 : this.within
    waypointRadius[entity] = WAYPOINT_RADII * radius
    const staysPut = route.count === 2 && route.legLength(1) <= this.within + SLACK_RADII * radius
    // One that was pushed off its goal only walks back, and does not arrive a second time.
    if (arrived[entity] && (staysPut || this.keepsEnd)) return
    // New plans that change nothing must not keep an agent that is held up from ever signalling STUCK.
    const carriesOn = !arrived[entity] && (keepsCorner || (wasOnLastLeg && route.count === 2))
    if (this.leavesGate || (!travellers.retried[entity] && !carriesOn)) routes.resetProgress(entity)
    arrived[entity] = 0
  }
}
