import { Segment } from '../../../components/flags.js'
import type { Rectangle } from '../../../components/level.js'
import { Block } from '../../kernels/index.js'
import { A_FRACTION, length } from '../../math/index.js'
import { gatherSolid, insidePolygon, measureGap, Probe, STRIDE, sweep } from '../../spatial/index.js'
import type { Desire } from '../desire.js'
import { ROAMING_BERTH } from '../kernel-constants.js'
import { priority } from '../motion.js'
import type { Behavior, SteeringSystem } from '../steering.js'

/** Swerves round circles, polygons, walls and closed doors. A pocket deeper than it looks ahead traps it. */
export const avoidObstacles: Behavior = { name: 'avoidObstacles', priority: priority.avoid, schema: {}, blocks: { strength: Block.AvoidObstacles }, avoids: true }

/** The same for straight edges only. */
export const avoidWalls: Behavior = { ...avoidObstacles, name: 'avoidWalls', blocks: { strength: Block.AvoidWalls } }

/** Feelers fan out in steps of 15 degrees. */
const STEP_COSINE = 0.9659258262890683
const STEP_SINE = 0.25881904510252074
const STEPS = 11
/** The cosine and sine of half a step, of a quarter, and so on. */
const REFINEMENTS = [
  0.9914448613738104, 0.13052619222005157, 0.9978589232386035, 0.06540312923014306, 0.9994645874763657, 0.03271908282177614,
  0.9998661379095618, 0.01636173162648678, 0.9999665339174011, 0.008181139603937128,
]
/** The berth that it keeps on the way to a goal, in radii. It is tight, so that it fits through gaps. */
const GOAL_BERTH = 1.1

/** Finds a clear direction among what is near one agent, by sweeping its disc along feelers. */
export class Feelers {
  /** How far to look; set before `begin`. */
  reach = A_FRACTION
  count = 0
  private capsules = new Float64Array(STRIDE * 64)
  private order = Int32Array.from({ length: 64 }, (_, index) => index)
  private readonly probe = new Probe()
  /** The feeler being tried. */
  private x = A_FRACTION
  private y = A_FRACTION
  /** For each circle, the offset to it and the least that a feeler must measure along that to meet it. */
  private circles = new Float64Array(3 * 64)
  private circlesEnd = 0
  /** The other capsules. */
  private straights = new Int32Array(64)
  private straightCount = 0

  /** Makes room for one more capsule and returns where it goes. */
  private append(): number {
    if (this.count === this.order.length) {
      const grown = new Float64Array(this.capsules.length * 2)
      grown.set(this.capsules)
      this.capsules = grown
      this.circles = new Float64Array(6 * this.count)
      this.straights = new Int32Array(2 * this.count)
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
    probe.owner = steering.Body.ref[entity]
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

  /** Gets ready for `isBlocked`, once the reach and the berth are settled. */
  private sortCapsules(): void {
    const { capsules, circles, probe, reach } = this
    this.circlesEnd = this.straightCount = 0
    for (let index = 0, at = 0; index < this.count; index++, at += STRIDE) {
      if (capsules[at] !== capsules[at + 2] || capsules[at + 1] !== capsules[at + 3]) {
        this.straights[this.straightCount++] = index
        continue
      }
      const offsetX = capsules[at] - probe.x
      const offsetY = capsules[at + 1] - probe.y
      const radius = capsules[at + 4] + probe.radius
      const tangentSquared = Math.max(0, offsetX * offsetX + offsetY * offsetY - radius * radius)
      circles[this.circlesEnd++] = offsetX
      circles[this.circlesEnd++] = offsetY
      circles[this.circlesEnd++] = tangentSquared <= reach * reach ? Math.sqrt(tangentSquared) : (tangentSquared + reach * reach) / (2 * reach)
    }
  }

  private isBlocked(): boolean {
    const { circles, x, y } = this
    let hits = 0
    for (let at = 0; at < this.circlesEnd; at += 3) hits |= +(circles[at] * x + circles[at + 1] * y > circles[at + 2])
    if (hits !== 0 || this.straightCount === 0) return hits !== 0
    this.probe.toX = this.probe.x + x * this.reach
    this.probe.toY = this.probe.y + y * this.reach
    return sweep(this.capsules, this.straights, this.straightCount, this.probe)
  }

  /** Turns the feeler from the wish to one side until it is clear. False if it never is. */
  private fanOut(wish: Desire, side: number): boolean {
    const scale = 1 / length(wish.x, wish.y)
    this.x = wish.x * scale
    this.y = wish.y * scale
    for (let step = 0; step < STEPS; step++) {
      const { x, y } = this
      this.x = x * STEP_COSINE - y * STEP_SINE * side
      this.y = y * STEP_COSINE + x * STEP_SINE * side
      if (!this.isBlocked()) return true
    }
    return false
  }

  /** Turns the clear feeler back by ever smaller angles for as long as it stays clear, so that the course changes smoothly. */
  private refine(side: number): void {
    for (let at = 0; at < REFINEMENTS.length; at += 2) {
      const { x, y } = this
      this.x = x * REFINEMENTS[at] + y * REFINEMENTS[at + 1] * side
      this.y = y * REFINEMENTS[at] - x * REFINEMENTS[at + 1] * side
      if (!this.isBlocked()) continue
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
    this.sortCapsules()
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
      this.refine(side)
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
