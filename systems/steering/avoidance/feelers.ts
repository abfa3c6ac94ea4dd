import type { Point } from '../../../components/body.js'
import { Segment } from '../../../components/flags.js'
import type { Rectangle } from '../../../components/level.js'
import { shortWay } from '../../core/index.js'
import { A_FRACTION, length, Probe } from '../../math/index.js'
import { gatherSolid, insidePolygon, measureGap, probeAs, STRIDE } from '../../obstacles/index.js'
import { Desire } from '../blending/desire.js'
import { ROAMING_BERTH } from '../kernel-constants.js'
import type { SteeringAmongObstacles, SteeringSystem } from '../steering.js'
import { BlockedArcs } from './blocked-arcs.js'

/** The berth that it keeps on the way to a goal, in radii. It is tight, so that it fits through gaps. */
const GOAL_BERTH = 1.1

/** Finds a clear direction among what is near one agent. */
export class Feelers {
  /** How far to look; set before `begin`. */
  reach = A_FRACTION
  count = 0
  private capsules = new Float64Array(STRIDE * 64)
  private order = Int32Array.from({ length: 64 }, (_, index) => index)
  private readonly probe = new Probe()
  private readonly goal = new Probe()
  private readonly arcs = new BlockedArcs()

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
  begin(steering: SteeringAmongObstacles, entity: number, wanted: number): void {
    const { probe } = this
    const { geometry } = steering.space.terrain
    probe.x = probe.toX = steering.Position.x[entity]
    probe.y = probe.toY = steering.Position.y[entity]
    probeAs(probe, steering.space, entity)
    probe.radius = this.reach + probe.size * ROAMING_BERTH

    this.count = 0
    if (wanted === 0 || !geometry.hasObstacles) return
    const { found, capsules } = geometry.segments
    for (let index = 0, count = gatherSolid(geometry, probe, wanted, Segment.Boundary); index < count; index++) {
      const at = this.append()
      for (let value = 0; value < STRIDE; value++) this.capsules[at + value] = capsules[found[index] * STRIDE + value]
      // It keeps its distance from the edge of a mesh as from a wall.
      this.capsules[at + 5] = 0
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
    this.capsules[at] = this.capsules[at + 2] =
      this.probe.x + shortWay(steering.Position.x[other] - this.probe.x, steering.seam.halfWidth)
    this.capsules[at + 1] = this.capsules[at + 3] =
      this.probe.y + shortWay(steering.Position.y[other] - this.probe.y, steering.seam.halfHeight)
    this.capsules[at + 4] = steering.Body.radius[other]
  }

  /** Narrows the berth to what a nearby goal leaves. False if the goal is in an obstacle, so no detour can help. */
  private fitGoal(steering: SteeringAmongObstacles, wish: Desire): boolean {
    const { goal } = this
    goal.x = this.probe.x + this.arcs.aheadX * wish.distance
    goal.y = this.probe.y + this.arcs.aheadY * wish.distance
    goal.size = goal.radius = this.probe.size
    goal.moves = this.probe.moves
    goal.floor = steering.floors.areInUse ? this.floorAt(steering, goal) : 0
    measureGap(this.capsules, this.order, this.count, goal)
    this.probe.radius = Math.min(this.probe.radius, Math.max(goal.gap * 0.98, goal.size / 2))
    return goal.gap > 0 && !insidePolygon(steering.space.terrain.geometry, goal)
  }

  private floorAt({ space }: SteeringAmongObstacles, { x, y }: Point): number {
    this.probe.toX = x
    this.probe.toY = y
    return space.terrain.storeys.floorAtEnd(this.probe)
  }

  /** Turns the wish to the nearest clear direction. Returns true if it had to. */
  deflect(steering: SteeringAmongObstacles, entity: number, wish: Desire): boolean {
    const { probe, arcs } = this
    const speed = length(wish.x, wish.y)
    if (this.count === 0 || !(speed > 0)) return false
    measureGap(this.capsules, this.order, this.count, probe)
    probe.radius = Math.min(probe.size * (wish.distance < Infinity ? GOAL_BERTH : ROAMING_BERTH), probe.gap * 0.998)
    const aheadX = (arcs.aheadX = wish.x / speed)
    const aheadY = (arcs.aheadY = wish.y / speed)
    if (wish.distance <= this.reach) {
      this.reach = wish.distance
      if (!this.fitGoal(steering, wish)) return false
    }
    arcs.x = probe.x
    arcs.y = probe.y
    arcs.berth = probe.radius
    arcs.reach = this.reach
    arcs.list(this.capsules, this.count)
    const blocker = arcs.findBlocker()
    if (blocker < 0) return false

    // The way it is already going counts double, so that it does not dither in front of a wall.
    const { Motion } = steering
    const momentum = 2 / (length(Motion.x[entity], Motion.y[entity]) + 0.1 * speed)
    const likedX = aheadX + Motion.x[entity] * momentum
    const likedY = aheadY + Motion.y[entity] * momentum
    let best = -Infinity
    let bestX = 0
    let bestY = 0
    for (let side = 1; side >= -1; side -= 2) {
      arcs.aheadX = aheadX
      arcs.aheadY = aheadY
      if (!arcs.turnClear(blocker, side) || arcs.aheadX * likedX + arcs.aheadY * likedY <= best) continue
      best = arcs.aheadX * likedX + arcs.aheadY * likedY
      bestX = arcs.aheadX
      bestY = arcs.aheadY
    }
    if (best === -Infinity) return false
    wish.x = bestX * speed
    wish.y = bestY * speed
    return true
  }
}
