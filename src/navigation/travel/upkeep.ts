import type { LevelView } from '../../extend/index.js'
import { type Ref } from '../../index.js'
import { length } from '../mesh/length.js'
import { findBlockers } from './blockers.js'
import { Asked, Gate, placeIn } from './data.js'
import { FIRST_LEG_RADII } from './edits.js'
import { floorAfter } from './legs.js'
import { openDoorsTowards } from './opening.js'
import { PlaceTrade } from './place-trade.js'
import type { Traffic } from './traffic.js'

/** Each agent's path is reviewed this often. Agents take turns, so the work is even from tick to tick. */
const REVIEW_SECONDS = 0.2
/** In between, it is checked this many times for a corner that it has gone past. */
const GLANCES_PER_REVIEW = 3
/** A goal may drift by this share of the way that is left, or by a radius or two, before the way is planned again. */
export const DRIFT_SHARE = 1 / 6
/** In radii: how far off its leg an agent is still surely clear of the walls, and how far counts as somewhere else. */
const ON_THE_LEG = 0.5
const FAR_OFF_THE_LEG = 24
/** An agent that is jostled need not touch a corner, if it is within so many radii and has a clear way to the next. */
const NEAR_CORNER_RADII = 4
const SHORTCUT_RADII = 0.9

/** Two solid agents cannot come nearer than their radii, so one that was asked to has arrived a little before that. */
const TOUCHING = 1.1
const NEAR_PLACE_RADII = 8

/** Keeps each traveller's path right as it walks, and queues it when that takes a new plan. */
export class Upkeep {
  private readonly reviewTicks: number
  private readonly glanceTicks: number
  private readonly places: PlaceTrade

  constructor(
    private readonly traffic: Traffic,
    private readonly level: LevelView,
  ) {
    this.places = new PlaceTrade(traffic)
    this.reviewTicks = Math.ceil(REVIEW_SECONDS * traffic.ai.tickRate)
    this.glanceTicks = Math.ceil(this.reviewTicks / GLANCES_PER_REVIEW)
  }

  tend(entity: number, tick: number): void {
    const { traffic } = this
    const { travellers, routes } = traffic
    if (travellers.ticket[entity] !== routes.columns.ticket[entity]) traffic.adopt(entity)
    if (travellers.target[entity] !== 0 && !this.followTarget(entity)) return
    const stuck = routes.isStuck(entity)
    const phase = (tick + traffic.components.Body.ref[entity]) % this.reviewTicks
    const isDue = phase === 0
    if (isDue && (stuck || routes.isCrowdedOut(entity)) && this.settleForHere(entity)) return
    if (isDue) this.places.review(entity)
    // There is no other way to a goal that is taken, but there may be another link.
    if (isDue && (stuck || (routes.isCrowdedOut(entity) && travellers.gate[entity] > Gate.Wall)))
      findBlockers(traffic, entity)
    if (phase % this.glanceTicks === 0 && routes.columns.points[entity] !== undefined) {
      traffic.moveEnd(entity)
      this.passCorner(entity, isDue)
    }
    if (travellers.queued[entity]) return
    // One that is stuck may be behind a corner that it was pushed past, so a fresh path is worth one try.
    if ((stuck && !travellers.retried[entity]) || (isDue && this.needsNewPath(entity))) traffic.enqueue(entity)
    travellers.retried[entity] = +stuck
  }

  openDoorAhead(entity: number): void {
    const { routes, bodies, goal: corner } = this.traffic
    const path = routes.columns.points[entity]
    if (!path || bodies.isCarried(entity)) return
    corner.x = path[2 * routes.columns.passed[entity]]
    corner.y = path[2 * routes.columns.passed[entity] + 1]
    openDoorsTowards(this.traffic, this.level, entity, corner, 1)
  }

  /** In a tight spot, members of a group can end up in each other's places. One that is held up near its own takes where it stands. */
  private settleForHere(entity: number): boolean {
    const { traffic } = this
    const { Position, Body } = traffic.components
    const { request } = traffic.routes.columns
    const asked = request[entity] as number[]
    if (asked.length <= Asked.Group || !asked[Asked.Group] || traffic.travellers.gate[entity]) return false
    traffic.measureWay(entity)
    if (!(traffic.distance < NEAR_PLACE_RADII * Body.radius[entity])) return false
    asked[placeIn(asked)] = Position.x[entity]
    asked[placeIn(asked) + 1] = Position.y[entity]
    if (asked.length > Asked.PlaceFloor) asked[Asked.PlaceFloor] = traffic.bodies.floorOf(entity)
    traffic.adopt(entity)
    return true
  }

  /** Moves the goal to the target. If that is gone, the agent stands, and this returns false. */
  private followTarget(entity: number): boolean {
    const { traffic } = this
    const { travellers, routes, bodies, goal } = traffic
    const { Position, Body } = traffic.components
    const other = bodies.entityOf(travellers.target[entity] as Ref)
    if (other === 0) {
      traffic.fail(entity)
      if (routes.columns.points[entity]) routes.resetProgress(entity)
      routes.columns.points[entity] = undefined
      travellers.partial[entity] = 1
      travellers.queued[entity] = routes.columns.arrived[entity] = routes.columns.passed[entity] = 0
      return false
    }
    goal.x = Position.x[other]
    goal.y = Position.y[other]
    if (Math.abs(goal.x + goal.y) < Infinity) traffic.moveGoal(entity)
    if (travellers.floor[entity] !== bodies.floorOf(other)) traffic.enqueue(entity)
    travellers.floor[entity] = bodies.floorOf(other)
    const contact = Body.radius[entity] + Body.radius[other]
    if (
      travellers.within[entity] < contact &&
      travellers.queued[entity] &&
      bodies.isSolid(entity) &&
      bodies.isSolid(other)
    )
      travellers.within[entity] = TOUCHING * contact
    return true
  }

  /** Aims the way from the agent to one of its waypoints, at its full width. */
  private aimAt(entity: number, waypoint: number): LevelView['way'] {
    const { routes, components } = this.traffic
    const { way } = this.level
    const path = routes.columns.points[entity] as readonly number[]
    way.x = components.Position.x[entity]
    way.y = components.Position.y[entity]
    way.toX = path[2 * waypoint]
    way.toY = path[2 * waypoint + 1]
    way.radius = this.traffic.takeWay(way, entity).size
    return way
  }

  /** Lets an agent that a crowd has swept past a corner, or keeps from it, go on to the next. */
  private passCorner(entity: number, isDue: boolean): void {
    const { routes, travellers, components } = this.traffic
    const { passed, points } = routes.columns
    const path = points[entity] as readonly number[]
    const at = 2 * passed[entity]
    if (at === 0 || at + 2 >= path.length) return
    const beyondX = components.Position.x[entity] - path[at]
    const beyondY = components.Position.y[entity] - path[at + 1]
    const near = NEAR_CORNER_RADII * components.Body.radius[entity]
    const isNear = beyondX * beyondX + beyondY * beyondY < near * near
    const isPast = beyondX * (path[at] - path[at - 2]) + beyondY * (path[at + 1] - path[at - 1]) > 0
    if (isDue ? !isNear && !isPast : !isNear || !isPast) return
    this.aimAt(entity, passed[entity] + 1).radius *= SHORTCUT_RADII
    if (this.level.isWayBlocked(travellers.openDoors[entity] === 1) || this.cutsAcrossZone(path, at)) return
    const next = passed[entity] + 1
    if (
      this.traffic.bodies.hasFloors &&
      floorAfter(this.traffic, this.level, entity, next, next) !==
        floorAfter(this.traffic, this.level, entity, next - 1, next)
    )
      return
    passed[entity]++
    routes.resetProgress(entity)
  }

  /** Whether the way that has been aimed crosses the edges of more zones with a cost than the leg from the waypoint at `at` does. */
  private cutsAcrossZone(path: readonly number[], at: number): boolean {
    const { way } = this.level
    const crossed = this.level.countZonesOnWay()
    if (crossed === 0) return false
    const { x, y } = way
    way.x = path[at]
    way.y = path[at + 1]
    const planned = this.level.countZonesOnWay()
    way.x = x
    way.y = y
    return crossed > planned
  }

  /** Whether an agent has missed a join, or been put on another floor.  */
  private hasStrayed(entity: number): boolean {
    const { travellers, routes, bodies } = this.traffic
    const hasChanged = travellers.lastFloor[entity] !== bodies.floorOf(entity)
    travellers.lastFloor[entity] = bodies.floorOf(entity)
    if (!routes.columns.points[entity]) return hasChanged
    return (
      floorAfter(this.traffic, this.level, entity, routes.columns.passed[entity], travellers.lastPoint[entity]) !==
      travellers.endFloor[entity]
    )
  }

  /** Whether the end of a path that was cut for a line of sight no longer has one, or the agent has come into sight sooner. */
  private hasLostSight(entity: number, drift: number): boolean {
    const { traffic } = this
    const {
      travellers,
      routes,
      components: { Position },
    } = traffic
    const [x, y] = [Position.x[entity], Position.y[entity]]
    const isThere =
      length(travellers.x[entity] - x, travellers.y[entity] - y) <= travellers.within[entity] &&
      traffic.seesGoalFrom(entity, x, y, traffic.bodies.floorOf(entity))
    if (routes.columns.arrived[entity]) return !isThere && !(travellers.partial[entity] && travellers.orNearest[entity])
    return isThere && drift > 0
  }

  private needsNewPath(entity: number): boolean {
    const { traffic } = this
    const { travellers, routes, components } = traffic
    const radius = components.Body.radius[entity]
    if (travellers.outdated[entity] || travellers.radius[entity] !== radius) return true
    if (
      travellers.moves[entity] !== traffic.bodies.movesOf(entity) ||
      travellers.keys[entity] !== traffic.bodies.keysOf(entity)
    )
      return true
    if (traffic.bodies.hasFloors && this.hasStrayed(entity)) return true
    const drift = length(travellers.driftX[entity], travellers.driftY[entity])
    const path = routes.columns.points[entity]
    if (!path) {
      const movedX = components.Position.x[entity] - travellers.endX[entity]
      return drift + length(movedX, components.Position.y[entity] - travellers.endY[entity]) > radius
    }
    if (travellers.inSight[entity] && this.hasLostSight(entity, drift)) return true
    if (drift > (travellers.direct[entity] ? 2 : 0.5) * radius) {
      traffic.measureWay(entity)
      if (
        drift >
        DRIFT_SHARE *
          (traffic.distance + (travellers.gate[entity] ? travellers.beyond[entity] : -routes.columns.within[entity]))
      )
        return true
    }
    const at = 2 * routes.columns.passed[entity]
    const way = this.aimAt(entity, routes.columns.passed[entity])
    const before = Math.max(at - 2, 0)
    const legX = path[at] - path[before]
    const legY = path[at + 1] - path[before + 1]
    const along = Math.min(
      Math.max(((way.x - path[before]) * legX + (way.y - path[before + 1]) * legY) / (legX * legX + legY * legY), 0),
      1,
    )
    // A path from a save may lack the point that its first leg starts from, and then this is NaN.
    const aside = length(path[before] + legX * along - way.x, path[before + 1] + legY * along - way.y)
    if (aside > FAR_OFF_THE_LEG * radius || this.cutsAcrossZone(path, before)) return true
    if (aside < ON_THE_LEG * radius && (drift === 0 || at + 2 < path.length)) return false
    way.radius *= FIRST_LEG_RADII
    return this.level.isWayBlocked(travellers.openDoors[entity] === 1)
  }
}
