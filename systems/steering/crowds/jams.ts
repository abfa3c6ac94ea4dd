import { Aim, Flag } from '../../../components/flags.js'
import { areApart, entityAt, findEntity, isPushable, offsetBetween, useStore } from '../../core/index.js'
import { selectAgents, sortAgents } from '../../grid/index.js'
import { ScratchPoint } from '../../math/index.js'
import { follows } from '../behaviors/offset-pursuit.js'
import { overrideForce } from '../blending/blend.js'
import { isIdle } from '../blending/idling.js'
import type { SteeringInCrowds } from '../steering.js'
import { aimOf, BLOCKED_SECONDS, isBeyondGoal, isCrowdedOut, isTravelling, sharesGoal } from './goals.js'
import { isInPassage } from './passages.js'
import { keepReturnPoint } from './return-points.js'
import { Surround } from './surround.js'

/** It has no room to get by if it is in a passage, or has been held up for this long anywhere. */

const LONG_BLOCKED_SECONDS = 1
/** It keeps its seniority until it has met nobody for this long, and gives it up if it has got nowhere for this long. */
const CLAIM_SECONDS = 1
const HOPELESS_SECONDS = 3
/** Agents that go one way, and were held up within this long of each other, take their turn together. */
const PLATOON_SECONDS = 3
/** One that has been asked to give way moves for this long, and stands for this long, unless it is asked again. */
const MOVE_SECONDS = 0.1
const WAIT_SECONDS = 0.35
/** In multiples of two agents' radii: how far ahead one asks for room, and the room that it needs. */
const AHEAD = 2
const ROOM = 1.15
/** Two agents go the same way if the cosine between their directions is above this, and are opposed if it is below its negative. */
const SAME_WAY = 0.3
/** One that gives way goes this much sideways for each step back. */
const SIDEWAYS = 1.2
/** One that was at rest does so at this share of its top speed. */
const RESTING_PACE = 0.4

/**
 * Clears jams of solid agents. Those who go the same way, or cross, or have room, are left to slide past each other, and
 * one that is held up shoulders through those at rest. Only where streams are opposed and there is no room does anybody
 * give way. Then rank decides: the higher makes those in its way step aside or back out, and they ask for room in its
 * name in turn, so the highest in a jam always gets through.
 */
export class Jams {
  /** The direction of the agent that is asking, and of the one that it is looking at. */
  private readonly way = new ScratchPoint()
  private readonly otherWay = new ScratchPoint()
  private neighbors = new Int32Array(0)
  private count = 0
  private lacksRoom = false
  private isHopeless = false

  private askers = new Int32Array(0)

  constructor(
    private readonly steering: SteeringInCrowds,
    private readonly surround: Surround,
  ) {}

  /** `allFlags` are those of the agents that steer, combined. */
  resolve(allFlags: number): void {
    const { steering } = this
    if (!(allFlags & Flag.Solid) && steering.crowds.jams.rows === 0) return
    const count = this.listAskers()
    this.surround.begin()
    if (count === 0) return
    useStore(steering.crowds.jams)
    this.indexSolids()

    for (let index = 0; index < count; index++) this.ask(this.askers[index])
    const { roster, Body } = steering
    for (let index = 0; index < roster.active.length; index++) {
      const entity = entityAt(roster.active, index)
      if (Body.flags[entity] & (Flag.Yielding | Flag.CrowdedOut)) this.steer(entity)
    }
  }

  private ticks(seconds: number): number {
    return Math.ceil(seconds * this.steering.clock.tickRate)
  }

  /** Lists those that are held up, have a claim or are giving way, and ends what has run out. */
  private listAskers(): number {
    const {
      roster,
      Body,
      progress,
      leading,
      crowds: { jams },
      clock,
    } = this.steering
    const { flags } = Body
    const blockedTicks = Math.ceil(BLOCKED_SECONDS * clock.tickRate)
    if (this.askers.length < roster.active.length) this.askers = new Int32Array(roster.active.entities.length)
    let count = 0
    for (let index = 0; index < roster.active.length; index++) {
      const entity = entityAt(roster.active, index)
      const takesPart = (flags[entity] & (Flag.Solid | Flag.Steers | Flag.Sidelined)) === (Flag.Solid | Flag.Steers)
      const isBlocked = takesPart && leading.led[entity] !== 0 && progress.columns.idleTicks[entity] >= blockedTicks
      flags[entity] &= ~(isBlocked ? Flag.Pressing : Flag.Pressing | Flag.CrowdedOut)
      let hasClaim = false
      if (jams.rows > 0) {
        const { since, ownSince, claimUntil, waitUntil, yieldsTo } = jams.columns
        if (!takesPart || clock.tick >= claimUntil[entity]) since[entity] = ownSince[entity] = claimUntil[entity] = 0
        if (!takesPart || clock.tick >= waitUntil[entity]) {
          yieldsTo[entity] = waitUntil[entity] = 0
          flags[entity] &= ~Flag.Yielding
        }
        hasClaim = since[entity] !== 0 || yieldsTo[entity] !== 0
      }
      if (isBlocked || hasClaim) this.askers[count++] = entity
    }
    return count
  }

  private indexSolids(): void {
    const { grid, kernels } = this.steering
    selectAgents(grid, kernels, -1, Flag.Solid)
    grid.cellSize = 2 * AHEAD * grid.meanRadius || 1
    sortAgents(grid, kernels)
    if (this.neighbors.length < grid.count) this.neighbors = new Int32Array(grid.members.length)
  }

  private findNeighbors(entity: number): void {
    const { Position, Body, grid, pass } = this.steering
    grid.queryX = Position.x[entity]
    grid.queryY = Position.y[entity]
    grid.queryRadius = AHEAD * (Body.radius[entity] + grid.largestRadius)
    this.count = 0
    for (let index = 0, count = grid.gather(); index < count; index++) {
      const other = grid.found[index]
      const { x, y } = offsetBetween(pass.offset, this.steering, entity, other)
      const reach = AHEAD * (Body.radius[entity] + Body.radius[other])
      if (
        other !== entity &&
        x * x + y * y < reach * reach &&
        !(Body.flags[other] & Flag.Carried) &&
        !areApart(this.steering, entity, other)
      )
        this.neighbors[this.count++] = other
    }
  }

  /** Sets a point to the direction that an agent is going in, or to zero. */
  private readWay(entity: number, way: ScratchPoint): void {
    const {
      crowds: { jams, aims },
      clock,
      Body,
    } = this.steering
    if (Body.flags[entity] & Flag.Yielding) {
      const isMoving = clock.tick < jams.columns.moveUntil[entity]
      way.x = isMoving ? jams.columns.awayX[entity] : 0
      way.y = isMoving ? jams.columns.awayY[entity] : 0
    } else {
      const hasAim = aimOf(this.steering, entity) !== Aim.Nowhere
      way.x = hasAim ? aims.columns.x[entity] : 0
      way.y = hasAim ? aims.columns.y[entity] : 0
    }
  }

  /** The agent whose rank another has: the one that it is giving way to, or itself. */
  private leaderOf(entity: number): number {
    return findEntity(this.steering.roster, this.steering.crowds.jams.columns.yieldsTo[entity]) || entity
  }

  /** By `rightOfWay`, then mass, then having somewhere to go, then having been held up first, then age. */
  private outranks(first: number, second: number): boolean {
    const {
      modifiers,
      Steering,
      crowds: { jams },
      Body,
    } = this.steering
    if (modifiers.rows > 0 && modifiers.columns.rightOfWay[first] !== modifiers.columns.rightOfWay[second])
      return modifiers.columns.rightOfWay[first] > modifiers.columns.rightOfWay[second]
    if (Steering.mass[first] !== Steering.mass[second]) return Steering.mass[first] > Steering.mass[second]
    if (isTravelling(this.steering, first) !== isTravelling(this.steering, second))
      return isTravelling(this.steering, first)
    const { since } = jams.columns
    if (since[first] !== since[second])
      return since[second] === 0 || (since[first] !== 0 && since[first] < since[second])
    return Body.ref[first] < Body.ref[second]
  }

  private claim(entity: number): void {
    const { since, ownSince, claimUntil } = this.steering.crowds.jams.columns
    const { tick } = this.steering.clock
    if (since[entity] === 0) since[entity] = ownSince[entity] = tick + 1
    claimUntil[entity] = tick + this.ticks(CLAIM_SECONDS)
  }

  private ask(entity: number): void {
    const {
      Body,
      crowds: { jams },
      progress,
      clock,
    } = this.steering
    const { since, ownSince } = jams.columns
    const { way } = this
    this.findNeighbors(entity)
    const isYielding = (Body.flags[entity] & Flag.Yielding) !== 0
    const isBlocked = progress.rows > 0 && progress.columns.idleTicks[entity] >= BLOCKED_SECONDS * clock.tickRate
    Body.flags[entity] &= ~Flag.CrowdedOut
    if (!isYielding && isBlocked && isCrowdedOut(this.steering, entity, this.neighbors, this.count))
      return this.waitAtGoal(entity)
    if (!isYielding && isBlocked && this.surround.goRound(entity)) return
    const patience = this.ticks(HOPELESS_SECONDS)
    if (
      isBlocked &&
      since[entity] !== 0 &&
      Math.min(progress.columns.idleTicks[entity], clock.tick - ownSince[entity]) > patience
    )
      since[entity] = ownSince[entity] = clock.tick + 1
    if (!isYielding && (isBlocked || since[entity] !== 0)) Body.flags[entity] |= Flag.Pressing
    this.readWay(entity, way)
    if ((way.x === 0 && way.y === 0) || (!isYielding && !isTravelling(this.steering, entity))) return
    this.isHopeless = progress.columns.idleTicks[entity] >= patience
    this.lacksRoom =
      isYielding ||
      progress.columns.idleTicks[entity] >= LONG_BLOCKED_SECONDS * clock.tickRate ||
      isInPassage(this.steering, entity, way)

    for (let index = 0; index < this.count; index++) {
      const other = this.neighbors[index]
      const canMove = isPushable(Body.flags[other]) && this.steering.Steering.speedLimit[other] > 0
      if (
        canMove &&
        !follows(this.steering.switches, entity, other) &&
        (isYielding || !sharesGoal(this.steering, entity, other))
      )
        this.meet(entity, other)
    }
  }

  /** Others are at an agent's goal already. It comes to rest against them, unless it is an attacker that can still get in. */
  private waitAtGoal(entity: number): void {
    const { Body, progress, clock } = this.steering
    const hasHope = progress.columns.idleTicks[entity] < HOPELESS_SECONDS * clock.tickRate
    if (hasHope && this.surround.goRound(entity)) return
    Body.flags[entity] |= hasHope && this.surround.hasRoomFor(entity) ? Flag.Pressing : Flag.CrowdedOut
  }

  private meet(entity: number, other: number): void {
    const {
      pass,
      Body,
      crowds: { jams },
      clock,
    } = this.steering
    const { yieldsTo, moveUntil, waitUntil, awayX, awayY } = jams.columns
    const { way, otherWay } = this
    const ours = this.leaderOf(entity)
    const theirs = this.leaderOf(other)
    this.readWay(other, otherWay)
    const { x: offsetX, y: offsetY } = offsetBetween(pass.offset, this.steering, entity, other)
    // Two who go much the same way can still wedge each other for good, if each has to get across the other's path.
    const isLocked = this.isHopeless && otherWay.x * offsetX + otherWay.y * offsetY < 0
    const agreement = isLocked ? -1 : way.x * otherWay.x + way.y * otherWay.y
    if (agreement > SAME_WAY && ours === entity && theirs === other) return this.enlist(entity, other)
    const aside = way.x * offsetY - way.y * offsetX
    const room = ROOM * (Body.radius[entity] + Body.radius[other])
    if (way.x * offsetX + way.y * offsetY <= 0 || other === ours || isBeyondGoal(this.steering, entity, other)) return
    const isInTheWay = Math.abs(aside) < room
    const isTouching = offsetX * offsetX + offsetY * offsetY < room * room
    // Those at rest are asked only at close quarters, or a whole group would scatter.
    if (ours !== entity && !isTravelling(this.steering, other) && !isTouching) return
    if (isInTheWay && ours === entity) this.claim(entity)
    if (isInTheWay && isTravelling(this.steering, other)) this.claim(other)
    const isCrossing = isTravelling(this.steering, other) && agreement > -SAME_WAY
    if (ours !== theirs && (!this.lacksRoom || (ours === entity && isCrossing))) return
    if (ours !== theirs && !this.outranks(ours, theirs)) return
    if (!isInTheWay && theirs === other) return
    if (isIdle(this.steering, other)) keepReturnPoint(this.steering, other)
    yieldsTo[other] = Body.ref[ours]
    Body.flags[other] |= Flag.Yielding
    // A request that is passed on ends with the first, or two could keep each other going.
    waitUntil[other] = Math.max(
      waitUntil[other],
      ours === entity ? clock.tick + this.ticks(WAIT_SECONDS) : waitUntil[entity],
    )
    // A request from the agent that is being let through counts before one that others pass on for it.
    if (!isInTheWay || (ours === theirs && ours !== entity && clock.tick < moveUntil[other])) return
    const side = aside < 0 ? -SIDEWAYS : SIDEWAYS
    const scale = 1 / Math.sqrt(1 + SIDEWAYS * SIDEWAYS)
    awayX[other] = (way.x - way.y * side) * scale
    awayY[other] = (way.y + way.x * side) * scale
    moveUntil[other] = ours === entity ? clock.tick + 1 + this.ticks(MOVE_SECONDS) : moveUntil[entity]
  }

  /** Shares an agent's seniority with a neighbour who is going its way. */
  private enlist(entity: number, other: number): void {
    const { since, ownSince, claimUntil } = this.steering.crowds.jams.columns
    const joinedAt = ownSince[other] || this.steering.clock.tick + 1
    if (since[entity] === 0 || joinedAt - since[entity] >= this.ticks(PLATOON_SECONDS)) return
    ownSince[other] = joinedAt
    since[other] = Math.min(since[other] || joinedAt, since[entity])
    claimUntil[other] = Math.max(claimUntil[other], claimUntil[entity])
  }

  private steer(entity: number): void {
    const { steering, way } = this
    const { desire } = steering.pass
    const isYielding = (steering.Body.flags[entity] & Flag.Yielding) !== 0
    this.readWay(entity, way)
    const speed = isYielding
      ? steering.Steering.speedLimit[entity] * (isTravelling(this.steering, entity) ? 1 : RESTING_PACE)
      : 0
    desire.x = way.x * speed
    desire.y = way.y * speed
    overrideForce(steering, entity, desire, isYielding ? 'givingWay' : 'crowdedOut')
    // Giving way is not being stuck, and the way back is measured afresh.
    if (isYielding && steering.progress.rows > 0)
      steering.progress.columns.closest[entity] = steering.progress.columns.idleTicks[entity] = 0
  }
}
