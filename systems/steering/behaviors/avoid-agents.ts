import { BehaviorBit, Flag } from '../../../components/flags.js'
import { A_FRACTION } from '../../math/index.js'
import { Crowd } from '../avoidance/crowd.js'
import { Area, listInRange, sidestepListed } from '../avoidance/sidestepping.js'
import type { Desire } from '../blending/desire.js'
import { BERTH, CrowdField, MAX_LIMITS, Scratch, Sidestep } from '../kernel-constants.js'
import type { Behavior, SteeringSystem } from '../steering.js'
import { findAgentAtGoal } from '../switches/orders.js'
import type { Feelers } from './avoid-obstacles.js'
import { priority } from './shared/motion.js'

/** Sidesteps other agents before they meet. In a crush no velocity is safe; only `solid` prevents overlap there. */
export const avoidAgents: Behavior = { name: 'avoidAgents', priority: priority.avoid, schema: {}, avoids: true }

/** A limit that is broken by less than this share of the top speed counts as met. */
const TOLERANCE = 1e-4

/** Decides whom one agent after another minds, and has its wish corrected for them. */
export class Sidestepper {
  readonly crowd = new Crowd()
  /** Seconds to look ahead; set before `begin`. */
  horizon = A_FRACTION
  /** How many agents have been dealt with, and how many of them by the twin although there is a kernel. */
  sidestepped = 0
  crushed = 0
  private range = A_FRACTION

  /** The entity of the agent that this one is going to, or 0. */
  private spared = 0

  begin(steering: SteeringSystem, entity: number): void {
    const { Body, Steering, pass } = steering
    pass.destination.within = this.range = Body.radius[entity] * 2 + Steering.speedLimit[entity] * this.horizon
    this.spared = findAgentAtGoal(pass.destination, steering, entity)
  }

  private cover({ grid, kernels, Position }: SteeringSystem, entity: number): void {
    kernels.workspace.floats[Area.Start + Scratch.Range] = this.range
    grid.queryX = Position.x[entity]
    grid.queryY = Position.y[entity]
    grid.queryRadius = this.range + this.crowd.largestRadius
    grid.cover()
  }

  /** In a crush there are too many, so it looks less and less far. False if it can look no less far. */
  private narrow({ Body }: SteeringSystem, entity: number): boolean {
    if (!(this.range > Body.radius[entity] * 2)) return false
    this.range /= 2
    return true
  }

  /** Lists the neighbours that could be met within the horizon, and returns how many they are. */
  listNeighbors(steering: SteeringSystem, entity: number): number {
    do {
      this.cover(steering, entity)
      const count = listInRange(steering, this.crowd, entity)
      if (count <= MAX_LIMITS) return count
    } while (this.narrow(steering, entity))
    return MAX_LIMITS
  }

  private neighbor({ kernels }: SteeringSystem, index: number): number {
    const { integers } = kernels.workspace
    const { start, stride } = this.crowd
    return integers[start + CrowdField.Entity * stride + integers[Area.Start + Scratch.Places + index]]
  }

  /** Hands over the neighbours that stand still, for the feelers to find a way round beside the walls. */
  lendBystanders(steering: SteeringSystem, entity: number, feelers: Feelers): void {
    if (!this.crowd.hasBystanders) return
    for (let index = 0, count = this.listNeighbors(steering, entity); index < count; index++) {
      const other = this.neighbor(steering, index)
      const still = steering.Motion.x[other] === 0 && steering.Motion.y[other] === 0
      if (still && other !== this.spared && !(steering.Steering.active[other] & BehaviorBit.AvoidAgents))
        feelers.addAgent(steering, other)
    }
  }

  /** Whether a neighbour has come to stand where an idle agent would return to. */
  isReturnPointTaken(steering: SteeringSystem, entity: number): boolean {
    const { returnPoints, Position, Body } = steering
    if (returnPoints.rows === 0 || returnPoints.columns.until[entity] === 0) return false
    for (let index = 0, count = this.listNeighbors(steering, entity); index < count; index++) {
      const other = this.neighbor(steering, index)
      const offsetX = Position.x[other] - returnPoints.columns.x[entity]
      const offsetY = Position.y[other] - returnPoints.columns.y[entity]
      const reach = BERTH * (Body.radius[entity] + Body.radius[other])
      if (Body.flags[other] & (Flag.Arrived | Flag.CrowdedOut) && offsetX * offsetX + offsetY * offsetY < reach * reach)
        return true
    }
    return false
  }

  /** The flags of those that it leaves to their contacts: others at rest when it is, and those that give way to it. */
  private ignoredFlags({ Body, jams }: SteeringSystem, entity: number): number {
    const isAtRest = (Body.flags[entity] & (Flag.Arrived | Flag.Solid)) === (Flag.Arrived | Flag.Solid)
    const hasClaim = jams.rows > 0 && jams.columns.since[entity] !== 0
    return (isAtRest ? Flag.Arrived | Flag.CrowdedOut : 0) | (hasClaim ? Flag.Yielding : 0)
  }

  private solve(steering: SteeringSystem, entity: number): boolean {
    const { crowd } = this
    const { grid } = steering
    const ignored = this.ignoredFlags(steering, entity)
    steering.kernels.workspace.integers[Area.Start + Scratch.Spared] = this.spared
    while (crowd.simd) {
      this.cover(steering, entity)
      const outcome = crowd.simd.sidestep(
        crowd.places[entity],
        grid.firstRow * grid.columns + grid.firstColumn,
        grid.lastColumn - grid.firstColumn + 1,
        grid.lastRow - grid.firstRow + 1,
        steering.Steering.neighborKinds[entity],
        ignored,
      )
      if (outcome !== Sidestep.TooMany) return outcome === Sidestep.Needed
      if (!this.narrow(steering, entity)) break
    }
    this.crushed++
    return sidestepListed(steering, crowd, entity, this.listNeighbors(steering, entity), ignored)
  }

  /** Changes the wish as little as it can to keep clear. Returns true if it had to. */
  sidestep(steering: SteeringSystem, entity: number, wish: Desire): boolean {
    const { floats } = steering.kernels.workspace
    const speedLimit = steering.Steering.speedLimit[entity]
    floats[Area.Start + Scratch.WishX] = wish.x
    floats[Area.Start + Scratch.WishY] = wish.y
    floats[Area.Start + Scratch.VelocityX] = steering.Motion.x[entity]
    floats[Area.Start + Scratch.VelocityY] = steering.Motion.y[entity]
    floats[Area.Start + Scratch.Radius] = steering.Body.radius[entity]
    floats[Area.Start + Scratch.Horizon] = this.horizon
    floats[Area.Start + Scratch.Rate] = 1 / this.horizon
    floats[Area.Start + Scratch.Tolerance] = TOLERANCE * speedLimit
    this.sidestepped++
    if (!this.solve(steering, entity)) return false
    const x = floats[Area.Start + Scratch.WishX]
    const y = floats[Area.Start + Scratch.WishY]
    const excess = Math.max(1, Math.sqrt(x * x + y * y) / speedLimit)
    wish.x = x / excess
    wish.y = y / excess
    return true
  }
}
