import { BehaviorBit, Flag } from '../../../components/flags.js'
import { shortWay } from '../../core/index.js'
import { Hindrance, Pass } from '../../kernels/index.js'
import { A_FRACTION } from '../../math/index.js'
import { findAgentAtGoal } from '../behaviors/shared/agent-at-goal.js'
import { Desire } from '../blending/desire.js'
import { idleSeconds } from '../blending/progress.js'
import { dropReturnPoint, keepReturnPoint } from '../crowds/return-points.js'
import {
  BERTH,
  CrowdField,
  LIMIT_TOLERANCE,
  LONGEST_HORIZON_SECONDS,
  MAX_LIMITS,
  MOST_PUSHY,
  PATIENCE_SECONDS,
  Scratch,
  Sidestep,
  SPARE_SECONDS,
} from '../kernel-constants.js'
import type { SteeringInCrowds } from '../steering.js'
import { hasDrive } from '../switches/bits.js'
import { Crowd } from './crowd.js'
import { Feelers } from './feelers.js'
import { Area, listInRange, sidestepListed } from './sidestepping.js'

/** Decides whom one agent after another minds, and has its wish corrected for them. */
export class Sidestepper {
  private readonly crowd = new Crowd()
  /** The agent that it has been set up for, and the seconds that this one looks ahead. */
  private entity = 0
  private horizon = A_FRACTION
  /** How many agents have been dealt with, and how many of them by the twin although there is a kernel. */
  private sidestepped = 0
  private crushed = 0
  private range = A_FRACTION

  /** The entity of the agent that this one is going to, or 0. */
  private spared = 0

  begin(steering: SteeringInCrowds): void {
    this.crowd.index(steering)
    this.entity = this.sidestepped = this.crushed = 0
  }

  end({ kernels, floors }: SteeringInCrowds): void {
    kernels.note(
      Pass.Sidesteps,
      this.crowd.simd,
      this.sidestepped,
      this.crushed,
      floors.areInUse ? Hindrance.Floors : Hindrance.Crush,
    )
  }

  /** Changes the wish as little as it can to keep clear of others. Returns true if it had to. */
  correct(steering: SteeringInCrowds, entity: number, wish: Desire): boolean {
    this.turnTo(steering, entity)
    const { horizon } = this
    if (!(horizon > 0)) return false
    const { x, y } = wish
    // Nobody need be avoided beyond the place where the agent will stop.
    const speed = Math.sqrt(x * x + y * y)
    if (speed > 0) this.horizon = Math.min(Math.max(wish.distance / speed, horizon / 4), horizon)
    const isDriven = hasDrive(steering.switches, entity)
    if (!isDriven && this.isReturnPointTaken(steering, entity)) dropReturnPoint(steering, entity)
    if (!this.sidestep(steering, entity, wish)) return false
    if (!isDriven) keepReturnPoint(steering, entity)
    steering.Body.flags[entity] |= Flag.Hindered
    const pushiness = Math.min(Math.max(idleSeconds(steering, entity) / PATIENCE_SECONDS - 1, 0), MOST_PUSHY)
    wish.x += (x - wish.x) * pushiness
    wish.y += (y - wish.y) * pushiness
    return true
  }

  /** Works out how far an agent looks and whom it spares, once in a tick. */
  private turnTo(steering: SteeringInCrowds, entity: number): void {
    if (this.entity === entity) return
    this.entity = entity
    const { Body, Steering, pass, switches, clock } = steering
    const stopSeconds = (Steering.speedLimit[entity] * Steering.mass[entity]) / (Steering.maxForce[entity] + 1e-30)
    const usual = Math.min(Math.max(SPARE_SECONDS + stopSeconds, 2 / clock.tickRate), LONGEST_HORIZON_SECONDS)
    this.horizon = switches.builtIn.avoidAgents.store.columns.strength[entity] * usual
    pass.destination.within = this.range = Body.radius[entity] * 2 + Steering.speedLimit[entity] * this.horizon
    this.spared = findAgentAtGoal(pass.destination, steering, entity)
  }

  private cover({ grid, kernels, Position }: SteeringInCrowds, entity: number): void {
    kernels.workspace.floats[Area.Start + Scratch.Range] = this.range
    grid.queryX = Position.x[entity]
    grid.queryY = Position.y[entity]
    grid.queryRadius = this.range + this.crowd.largestRadius
    grid.cover()
  }

  /** In a crush there are too many, so it looks less and less far. False if it can look no less far. */
  private narrow({ Body }: SteeringInCrowds, entity: number): boolean {
    if (!(this.range > Body.radius[entity] * 2)) return false
    this.range /= 2
    return true
  }

  /** Lists the neighbours that could be met within the horizon, and returns how many they are. */
  listNeighbors(steering: SteeringInCrowds, entity: number): number {
    this.turnTo(steering, entity)
    do {
      this.cover(steering, entity)
      const count = listInRange(steering, this.crowd, entity)
      if (count <= MAX_LIMITS) return count
    } while (this.narrow(steering, entity))
    return MAX_LIMITS
  }

  private neighbor({ kernels }: SteeringInCrowds, index: number): number {
    const { integers } = kernels.workspace
    const { start, stride } = this.crowd
    return integers[start + CrowdField.Entity * stride + integers[Area.Start + Scratch.Places + index]]
  }

  /** Hands over the neighbours that stand still, for the feelers to find a way round beside the walls. */
  lendBystanders(steering: SteeringInCrowds, entity: number, feelers: Feelers): void {
    if (!this.crowd.hasBystanders) return
    for (let index = 0, count = this.listNeighbors(steering, entity); index < count; index++) {
      const other = this.neighbor(steering, index)
      const still = steering.Motion.x[other] === 0 && steering.Motion.y[other] === 0
      if (
        still &&
        other !== this.spared &&
        !(steering.Steering.active[other] & BehaviorBit.AvoidAgents && !(steering.Body.flags[other] & Flag.Sidelined))
      )
        feelers.addAgent(steering, other)
    }
  }

  /** Whether a neighbour has come to stand where an idle agent would return to. */
  private isReturnPointTaken(steering: SteeringInCrowds, entity: number): boolean {
    const { Position, Body, seam } = steering
    const { returnPoints } = steering.crowds
    if (returnPoints.rows === 0 || returnPoints.columns.until[entity] === 0) return false
    for (let index = 0, count = this.listNeighbors(steering, entity); index < count; index++) {
      const other = this.neighbor(steering, index)
      const offsetX = shortWay(Position.x[other] - returnPoints.columns.x[entity], seam.halfWidth)
      const offsetY = shortWay(Position.y[other] - returnPoints.columns.y[entity], seam.halfHeight)
      const reach = BERTH * (Body.radius[entity] + Body.radius[other])
      if (Body.flags[other] & (Flag.Arrived | Flag.CrowdedOut) && offsetX * offsetX + offsetY * offsetY < reach * reach)
        return true
    }
    return false
  }

  /** The flags of those that it leaves to their contacts: others at rest when it is, and those that give way to it. */
  private ignoredFlags({ Body, crowds: { jams } }: SteeringInCrowds, entity: number): number {
    const isAtRest = (Body.flags[entity] & (Flag.Arrived | Flag.Solid)) === (Flag.Arrived | Flag.Solid)
    const hasClaim = jams.rows > 0 && jams.columns.since[entity] !== 0
    return (isAtRest ? Flag.Arrived | Flag.CrowdedOut : 0) | (hasClaim ? Flag.Yielding : 0)
  }

  private solve(steering: SteeringInCrowds, entity: number): boolean {
    const { crowd } = this
    const { grid } = steering
    const ignored = this.ignoredFlags(steering, entity)
    steering.kernels.workspace.integers[Area.Start + Scratch.Spared] = this.spared
    while (crowd.simd) {
      this.cover(steering, entity)
      const outcome = crowd.simd.sidestep(
        steering.kernels.workspace.integers[crowd.places + entity],
        grid.firstColumn,
        grid.topRow,
        grid.lastColumn,
        grid.bottomRow,
        steering.Steering.neighborKinds[entity],
        ignored,
      )
      if (outcome !== Sidestep.TooMany) return outcome === Sidestep.Needed
      if (!this.narrow(steering, entity)) break
    }
    this.crushed++
    return sidestepListed(steering, crowd, entity, this.listNeighbors(steering, entity), ignored)
  }

  private sidestep(steering: SteeringInCrowds, entity: number, wish: Desire): boolean {
    const { floats } = steering.kernels.workspace
    const speedLimit = steering.Steering.speedLimit[entity]
    floats[Area.Start + Scratch.WishX] = wish.x
    floats[Area.Start + Scratch.WishY] = wish.y
    floats[Area.Start + Scratch.VelocityX] = steering.Motion.x[entity]
    floats[Area.Start + Scratch.VelocityY] = steering.Motion.y[entity]
    floats[Area.Start + Scratch.Radius] = steering.Body.radius[entity]
    floats[Area.Start + Scratch.Horizon] = this.horizon
    floats[Area.Start + Scratch.Rate] = 1 / this.horizon
    floats[Area.Start + Scratch.Tolerance] = LIMIT_TOLERANCE * speedLimit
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
