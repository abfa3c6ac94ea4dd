import { Segment } from '../../../components/flags.js'
import type { Rectangle } from '../../../components/level.js'
import { A_FRACTION, length } from '../../math/index.js'
import { gatherSolid, insidePolygon, measureGap, Probe, STRIDE, sweep } from '../../spatial/index.js'
import type { Desire } from '../desire.js'
import { priority } from '../motion.js'
import type { Behavior, SteeringSystem } from '../steering.js'

/** Swerves round circles, polygons, walls and closed doors. A pocket deeper than it looks ahead traps it. */
export const avoidObstacles: Behavior = { name: 'avoidObstacles', priority: priority.avoid, schema: {}, avoids: true }

/** The same for straight edges only. */
export const avoidWalls: Behavior = { ...avoidObstacles, name: 'avoidWalls' }

/** Feelers fan out in steps of 15 degrees. */
const STEP_COSINE = 0.9659258262890683
const STEP_SINE = 0.25881904510252074
const STEPS = 11
const REFINEMENTS = 5
/** The berth it keeps, in radii: tight on the way to a goal, so that it fits through gaps. */
const GOAL_BERTH = 1.1
const ROAMING_BERTH = 1.8

/** Finds a clear direction among what is near one agent, by sweeping its disc along feelers. */
export class Feelers {
  /** How far to look; set before `begin`. */
  reach = A_FRACTION
  count = 0
  private capsules = new Float64Array(STRIDE * 64)
  private order = Int32Array.from({ length: 64 }, (_, index) => index)
  private readonly probe = new Probe()
  /** The feeler being tried, and the last blocked one before it. */
  private x = A_FRACTION
  private y = A_FRACTION
  private blockedX = A_FRACTION
  private blockedY = A_FRACTION

  /** Makes room for one more capsule and returns where it goes. */
  private append(): number {
    if (this.count === this.order.length) {
      const grown = new Float64Array(this.capsules.length * 2)
      grown.set(this.capsules)
      this.capsules = grown
      this.order = Int32Array.from({ length: this.count * 2 }, (_, index) => index)
    }
    return this.count++ * STRIDE
  }

  /** Starts afresh with the level's segments that have all of the `wanted` flags. */
  begin(steering: SteeringSystem, entity: number, wanted: number): void {
    const { probe } = this
    const { geometry } = steering.space.terrain
    probe.x = probe.toX = steering.Position.x[entity]
    probe.y = probe.toY = steering.Position.y[entity]
    probe.size = steering.Body.radius[entity]
    probe.radius = this.reach + probe.size * ROAMING_BERTH
    this.count = 0
    if (wanted === 0 || !geometry.hasObstacles) return
    const { found, capsules } = geometry.segments
    for (let index = 0, count = gatherSolid(geometry, probe, wanted, Segment.Boundary); index < count; index++) {
      const at = this.append()
      for (let value = 0; value < STRIDE; value++) this.capsules[at + value] = capsules[found[index] * STRIDE + value]
    }
  }

  addEdges({ x, y, width, height }: Rectangle): void {
    const { probe } = this
    for (let side = 0; side < 4; side++) {
      const upright = side < 2
      const edge = upright ? x + side * width : y + (side - 2) * height
      const inside = (edge - (upright ? probe.x : probe.y)) * (side & 1 ? 1 : -1)
      if (inside < 0 || inside > probe.radius) continue
      const at = this.append()
      this.capsules[at] = upright ? edge : x
      this.capsules[at + 1] = upright ? y : edge
      this.capsules[at + 2] = upright ? edge : x + width
      this.capsules[at + 3] = upright ? y + height : edge
      this.capsules[at + 4] = 0
    }
  }

  addAgent(steering: SteeringSystem, other: number): void {
    const at = this.append()
    this.capsules[at] = this.capsules[at + 2] = steering.Position.x[other]
    this.capsules[at + 1] = this.capsules[at + 3] = steering.Position.y[other]
    this.capsules[at + 4] = steering.Body.radius[other]
  }

  private isBlocked(): boolean {
    this.probe.toX = this.probe.x + this.x * this.reach
    this.probe.toY = this.probe.y + this.y * this.reach
    return sweep(this.capsules, this.order, this.count, this.probe)
  }

  /** Turns the feeler from the wish to one side until it is clear. False if it never is. */
  private fanOut(wish: Desire, side: number): boolean {
    this.x = wish.x / length(wish.x, wish.y)
    this.y = wish.y / length(wish.x, wish.y)
    for (let step = 0; step < STEPS; step++) {
      this.blockedX = this.x
      this.blockedY = this.y
      this.x = this.blockedX * STEP_COSINE - this.blockedY * STEP_SINE * side
      this.y = this.blockedY * STEP_COSINE + this.blockedX * STEP_SINE * side
      if (!this.isBlocked()) return true
    }
    return false
  }

  /** Halves the angle between the clear feeler and the blocked one, so that the course changes smoothly. */
  private refine(): void {
    for (let round = 0; round < REFINEMENTS; round++) {
      const { x, y } = this
      const scale = 1 / length(x + this.blockedX, y + this.blockedY)
      this.x = (x + this.blockedX) * scale
      this.y = (y + this.blockedY) * scale
      if (!this.isBlocked()) continue
      this.blockedX = this.x
      this.blockedY = this.y
      this.x = x
      this.y = y
    }
  }

  /** Narrows the berth to what a nearby goal leaves. False if the goal is in an obstacle, so no detour can help. */
  private fitGoal(steering: SteeringSystem, wish: Desire): boolean {
    const goal = steering.space.terrain.probe
    goal.x = this.probe.x + this.x * wish.distance
    goal.y = this.probe.y + this.y * wish.distance
    goal.size = goal.radius = this.probe.size
    measureGap(this.capsules, this.order, this.count, goal)
    this.probe.radius = Math.min(this.probe.radius, Math.max(goal.gap * 0.98, goal.size / 2))
    return goal.gap > 0 && !insidePolygon(steering.space.terrain.geometry, goal)
  }

  /** Turns the wish to the nearest clear direction. Returns true if it had to. */
  deflect(steering: SteeringSystem, entity: number, wish: Desire): boolean {
    const { probe } = this
    const speed = length(wish.x, wish.y)
    if (this.count === 0 || !(speed > 0)) return false
    measureGap(this.capsules, this.order, this.count, probe)
    probe.radius = Math.min(probe.size * (wish.distance < Infinity ? GOAL_BERTH : ROAMING_BERTH), probe.gap * 0.998)
    this.x = wish.x / speed
    this.y = wish.y / speed
    if (wish.distance <= this.reach) {
      this.reach = wish.distance
      if (!this.fitGoal(steering, wish)) return false
    }
    if (!this.isBlocked()) return false

    // The way it is already going counts double, so that it does not dither in front of a wall.
    const { Velocity } = steering
    const momentum = 2 / (length(Velocity.x[entity], Velocity.y[entity]) + 0.1 * speed)
    const likedX = wish.x / speed + Velocity.x[entity] * momentum
    const likedY = wish.y / speed + Velocity.y[entity] * momentum
    let best = -Infinity
    let bestX = 0
    let bestY = 0
    for (let side = 1; side >= -1; side -= 2) {
      if (!this.fanOut(wish, side)) continue
      this.refine()
      if (this.x * likedX + this.y * likedY <= best) continue
      best = this.x * likedX + this.y * likedY
      bestX = this.x
      bestY = this.y
    }
    if (best === -Infinity) return false
    wish.x = bestX * speed
    wish.y = bestY * speed
    return true
  }
}
