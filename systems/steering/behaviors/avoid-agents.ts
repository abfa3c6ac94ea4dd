import { BehaviorBit, Flag } from '../../../components/flags.js'
import { A_FRACTION, length } from '../../math/index.js'
import type { Desire } from '../desire.js'
import { priority } from '../motion.js'
import type { Behavior, SteeringSystem } from '../steering.js'
import { Feelers } from './avoid-obstacles.js'

/** Sidesteps other agents before they meet. In a crush no velocity is safe; only `solid` prevents overlap there. */
export const avoidAgents: Behavior = { name: 'avoidAgents', priority: priority.avoid, schema: {}, avoids: true }

/** Agents keep this many times their two radii apart. */
const BERTH = 1.1
/** Within this many times their two radii, a neighbour matters whichever way it is going. */
const NEAR = 2
/** An agent whose share of a sidestep would be less than this leaves it all to the other. */
const LEAST_SHARE = 0.1
const MAX_LIMITS = 64
const SOLVER_PASSES = 6
/** In a near tie both go round the same way, so that opposing streams form lanes. */
const SIDE_BIAS = 0.2

/**
 * Reciprocal velocity obstacles (ORCA, van den Berg and others, 2011). Each neighbour rules out a
 * half-plane of velocities, and the wish is projected onto each in turn until it meets them all.
 */
export class Sidestepper {
  /** Seconds to look ahead; set before `gather`. */
  horizon = A_FRACTION
  private range = A_FRACTION
  private readonly neighbors = new Int32Array(MAX_LIMITS)
  count = 0
  /** Per neighbour: a unit normal, and the least that a velocity may measure along it. */
  private readonly limits = new Float64Array(MAX_LIMITS * 3)

  /** Finds the neighbours that could be met within the horizon. `steering.space.grid` must be sorted and listed. */
  gather(steering: SteeringSystem, entity: number): void {
    const radius = steering.Body.radius[entity]
    this.range = radius * 2 + steering.Steering.maxSpeed[entity] * this.horizon
    // In a crush there are too many, so it looks less and less far.
    while (!this.gatherInRange(steering, entity) && this.range > radius * 2) this.range /= 2
  }

  /** False if there were more than it can hold. */
  private gatherInRange(steering: SteeringSystem, entity: number): boolean {
    const { Body } = steering
    const { grid } = steering.space
    const { x, y } = steering.Position
    const kinds = steering.Steering.neighborKinds[entity]
    grid.queryX = x[entity]
    grid.queryY = y[entity]
    grid.queryRadius = this.range + steering.pass.largestRadius
    grid.cover()
    const { sorted, queryX, queryY } = grid
    const { radius, kind, flags } = Body
    const { range, neighbors } = this
    let count = 0
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let place = grid.rowStart(row), end = grid.rowEnd(row); place < end; place += 16) {
        // Sixteen at a time are marked without a branch, because the processor cannot predict who is in range.
        let marks = 0
        for (let at = place, stop = Math.min(place + 16, end); at < stop; at++) {
          const other = sorted[at]
          const offsetX = x[other] - queryX
          const offsetY = y[other] - queryY
          const reach = range + radius[other]
          marks |= +(offsetX * offsetX + offsetY * offsetY <= reach * reach) << (at - place)
        }
        for (; marks !== 0; marks &= marks - 1) {
          const other = sorted[place + 31 - Math.clz32(marks & (0 - marks))]
          if (other === entity || !(kind[other] & kinds) || flags[other] & (Flag.Carried | Flag.Invalid)) continue
          if (count === MAX_LIMITS) {
            this.count = count
            return false
          }
          neighbors[count++] = other
        }
      }
    }
    this.count = count
    return true
  }

  /** Hands over the neighbours that stand still, for the feelers to find a way round beside the walls. */
  lendStillAgents(steering: SteeringSystem, feelers: Feelers): void {
    for (let index = 0; index < this.count; index++) {
      const other = this.neighbors[index]
      const still = steering.Velocity.x[other] === 0 && steering.Velocity.y[other] === 0
      if (still && !(steering.Steering.active[other] & BehaviorBit.AvoidAgents)) feelers.addAgent(steering, other)
    }
  }

  /** Drops each neighbour that is not near, and that neither the velocity nor the wish brings much nearer within the horizon. */
  private keepThoseThatMatter(steering: SteeringSystem, entity: number, wish: Desire): void {
    const { x, y } = steering.Position
    const { x: velocityX, y: velocityY } = steering.Velocity
    const { radius } = steering.Body
    const { neighbors, horizon, count } = this
    const ownX = x[entity]
    const ownY = y[entity]
    const ownVelocityX = velocityX[entity]
    const ownVelocityY = velocityY[entity]
    const ownRadius = radius[entity]
    let kept = 0
    for (let index = 0; index < count; index++) {
      const other = neighbors[index]
      const offsetX = x[other] - ownX
      const offsetY = y[other] - ownY
      const distanceSquared = offsetX * offsetX + offsetY * offsetY
      const near = NEAR * (ownRadius + radius[other])
      const partX = velocityX[other] * offsetX
      const partY = velocityY[other] * offsetY
      const closing = ownVelocityX * offsetX + ownVelocityY * offsetY - partX - partY
      const wished = wish.x * offsetX + wish.y * offsetY - partX - partY
      neighbors[kept] = other
      kept +=
        +(distanceSquared < near * near) |
        +(closing * horizon > 0.25 * distanceSquared) |
        +(wished * horizon > 0.25 * distanceSquared)
    }
    this.count = kept
  }

  /** Writes the limit that one neighbour sets at `at`. */
  private limitFor(steering: SteeringSystem, entity: number, other: number, wish: Desire, at: number): void {
    const { Position, Velocity, Body } = steering
    const { horizon, limits } = this
    const offsetX = Position.x[other] - Position.x[entity]
    const offsetY = Position.y[other] - Position.y[entity]
    const closingX = Velocity.x[entity] - Velocity.x[other]
    const closingY = Velocity.y[entity] - Velocity.y[other]
    const reach = (Body.radius[entity] + Body.radius[other]) * BERTH
    const distanceSquared = offsetX * offsetX + offsetY * offsetY
    const distance = Math.sqrt(distanceSquared)
    const tangent = Math.sqrt(Math.max(0, distanceSquared - reach * reach))

    const wishedX = wish.x - Velocity.x[other]
    const wishedY = wish.y - Velocity.y[other]
    const wishedTowards = wishedX * offsetX + wishedY * offsetY
    const onCourse =
      wishedTowards * horizon > (distance - reach) * distance && wishedTowards > tangent * length(wishedX, wishedY)
    const cutX = closingX - offsetX / horizon
    const cutY = closingY - offsetY / horizon
    const cut = length(cutX, cutY)
    let normalX: number
    let normalY: number
    let shortfall: number
    if (distance === 0) {
      normalX = Body.ref[entity] < Body.ref[other] ? 1 : -1
      normalY = 0
      shortfall = reach / horizon
    } else if (tangent === 0) {
      normalX = -offsetX / distance
      normalY = -offsetY / distance
      shortfall = (reach - distance) / horizon - (closingX * normalX + closingY * normalY)
    } else if (!onCourse && -(cutX * offsetX + cutY * offsetY) > reach * cut) {
      normalX = cutX / cut
      normalY = cutY / cut
      shortfall = reach / horizon - cut
    } else {
      // Going round, not slowing down, is what keeps two agents from facing each other for ever.
      const leanX = closingX + wishedX * 0.25
      const leanY = closingY + wishedY * 0.25
      const side = offsetX * leanY - offsetY * leanX + SIDE_BIAS * reach * length(leanX, leanY) > 0 ? 1 : -1
      normalX = (-offsetY * tangent * side - offsetX * reach) / distanceSquared
      normalY = (offsetX * tangent * side - offsetY * reach) / distanceSquared
      shortfall = -(closingX * normalX + closingY * normalY)
    }
    const { manners, Steering } = steering
    const precedence = manners.rows > 0 ? manners.columns.rightOfWay[entity] - manners.columns.rightOfWay[other] : 0
    const byMass = Steering.mass[other] / (Steering.mass[entity] + Steering.mass[other])
    const isAvoided = Steering.active[other] & BehaviorBit.AvoidAgents && !(Body.flags[other] & Flag.Settled)
    const areBothAtRest = Body.flags[entity] & Flag.Arrived && Body.flags[other] & (Flag.Arrived | Flag.Settled)
    const isIgnored =
      (areBothAtRest && Body.flags[entity] & Flag.Solid) ||
      (Body.flags[other] & Flag.Yielding && this.hasClaim(steering, entity))
    const share = isIgnored ? 0 : !isAvoided || precedence < 0 ? 1 : precedence > 0 ? 0 : byMass
    limits[at] = normalX
    limits[at + 1] = normalY
    limits[at + 2] =
      share < LEAST_SHARE ? -Infinity : Velocity.x[entity] * normalX + Velocity.y[entity] * normalY + share * shortfall
  }

  private hasClaim({ turns }: SteeringSystem, entity: number): boolean {
    return turns.columns.since[entity] !== 0
  }

  /** Whether a neighbour has come to stand where an idle agent would return to. */
  isPostTaken({ posts, Position, Body }: SteeringSystem, entity: number): boolean {
    if (posts.rows === 0 || posts.columns.until[entity] === 0) return false
    for (let index = 0; index < this.count; index++) {
      const other = this.neighbors[index]
      const offsetX = Position.x[other] - posts.columns.x[entity]
      const offsetY = Position.y[other] - posts.columns.y[entity]
      const reach = BERTH * (Body.radius[entity] + Body.radius[other])
      if (Body.flags[other] & (Flag.Arrived | Flag.Settled) && offsetX * offsetX + offsetY * offsetY < reach * reach)
        return true
    }
    return false
  }

  /** Changes the wish as little as it can to keep clear. Returns true if it had to. */
  sidestep(steering: SteeringSystem, entity: number, wish: Desire): boolean {
    const { limits } = this
    this.keepThoseThatMatter(steering, entity, wish)
    const { count } = this
    for (let index = 0; index < count; index++) this.limitFor(steering, entity, this.neighbors[index], wish, 3 * index)
    let { x, y } = wish
    for (let pass = 0; pass < SOLVER_PASSES; pass++) {
      // The worst first, so that the result does not depend on the neighbours' order.
      let worst = -1
      let missing = steering.Steering.maxSpeed[entity] * 1e-4
      for (let at = 0; at < count * 3; at += 3) {
        const shortfall = limits[at + 2] - x * limits[at] - y * limits[at + 1]
        if (!(shortfall > missing)) continue
        missing = shortfall
        worst = at
      }
      if (worst < 0 && pass === 0) return false
      if (worst < 0) break
      x += limits[worst] * missing
      y += limits[worst + 1] * missing
    }
    const excess = Math.max(1, length(x, y) / steering.Steering.maxSpeed[entity])
    wish.x = x / excess
    wish.y = y / excess
    return true
  }
}
