import type { LevelView, Sightlines } from '../../extend/index.js'
import {
  type Bodies,
  bodiesOf,
  checks,
  extensionColumns,
  levelCache,
  type Routes,
  routesOf,
  sightOf,
} from '../../extend/index.js'
import type { Ai, Ref } from '../../index.js'
import { Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import {
  Asked,
  type Board,
  boardSchema,
  floorIn,
  Manner,
  NAVIGATION,
  placeIn,
  type Travellers,
  travellerSchema,
} from './data.js'

/** A goal that has crept this many radii out of range has to be arrived at again. */
export const SLACK_RADII = 0.25
/** The same for an agent, which is kept up with less exactly. */
const MOVING_SLACK_RADII = 1

/** The agents that are on a `goTo`, and what all parts of navigation do to their data. */
export class Traffic {
  readonly bodies: Bodies
  readonly routes: Routes
  readonly travellers: Travellers
  readonly board: Board
  readonly sight: Sightlines
  readonly components: Ai['components']
  /** The answer of `measureWay`, and the point that `moveGoal` reads. Fractions that cross a call would be boxed. */
  distance = NaN
  readonly goal = new Spot()
  /** Scratch for the request that `goTo` is making. */
  readonly request = new Array<number>(Asked.Group).fill(NaN)

  constructor(readonly ai: Ai) {
    const columns =
      extensionColumns(ai, NAVIGATION, travellerSchema, boardSchema) ??
      checks.fail('goTo needs navigation. List navigation() under extensions in createAi.')
    this.travellers = columns.agents
    this.board = columns.world
    this.bodies = bodiesOf(ai)
    this.routes = routesOf(ai)
    this.components = ai.components
    this.sight = sightOf(ai)
  }

  isTravelling(entity: number): boolean {
    return this.routes.isOn(entity) && this.routes.columns.ticket[entity] > 0
  }

  /** Has the way of a level's view meet the level as an agent does. */
  takeWay(way: LevelView['way'], entity: number): LevelView['way'] {
    way.size = this.components.Body.radius[entity]
    way.moves = this.bodies.movesOf(entity)
    way.keys = this.bodies.keysOf(entity)
    way.floor = this.bodies.floorOf(entity)
    return way
  }

  /** Whether an agent has a `goTo` in force that has been taken up. */
  isUpToDate(entity: number): boolean {
    return this.isTravelling(entity) && this.travellers.ticket[entity] === this.routes.columns.ticket[entity]
  }

  /** Whether a traveller is in a group whose places have yet to be chosen. */
  isUnplaced(entity: number): boolean {
    if (this.travellers.ticket[entity] === this.routes.columns.ticket[entity] && !this.travellers.queued[entity])
      return false
    const asked = this.routes.columns.request[entity] as readonly number[]
    return asked.length > Asked.IsUnplaced && asked[Asked.IsUnplaced] === 1
  }

  /** The entities of a group, those that are asleep too, in order of creation. */
  membersOf(group: number): number[] {
    const members: number[] = []
    for (let place = 0; place < this.bodies.count; place++) {
      const entity = this.bodies.entityAt(place)
      if (this.isTravelling(entity) && this.routes.columns.request[entity]?.[Asked.Group] === group)
        members.push(entity)
    }
    return members
  }

  /** Whether an agent would have a line of sight to its goal from a place. */
  seesGoalFrom(entity: number, x: number, y: number, floor: number): boolean {
    const { travellers } = this
    const goal = {
      x: travellers.x[entity],
      y: travellers.y[entity],
      floor: travellers.floor[entity],
      self: travellers.target[entity] as Ref,
    }
    return this.sight.areClear({ x, y, floor, self: this.components.Body.ref[entity] as Ref }, goal)
  }

  /** Puts an agent in the queue for a path, unless it has a turn already. */
  enqueue(entity: number): void {
    this.travellers.queued[entity] ||= ++this.board.lastTicket[0]
  }

  /** Signals UNREACHABLE, unless the order has had that answer since it last had a way. */
  fail(entity: number): void {
    const { failed } = this.routes.columns
    if (!failed[entity]) this.routes.signal(entity, 'UNREACHABLE')
    failed[entity] = 1
  }

  /** Takes up the request on an agent's path: a new one, or one that has come back with its state. */
  adopt(entity: number): void {
    const { travellers } = this
    const { request, ticket, points } = this.routes.columns
    const asked = request[entity] as readonly number[]
    travellers.ticket[entity] = ticket[entity]
    travellers.x[entity] = asked[placeIn(asked)]
    travellers.y[entity] = asked[placeIn(asked) + 1]
    travellers.floor[entity] = floorIn(asked)
    const searches = (travellers.searches[entity] = +((asked[Asked.Manner] & Manner.Searches) !== 0))
    travellers.inSight[entity] = +((asked[Asked.Manner] & Manner.InSight) !== 0)
    travellers.target[entity] = this.routes.columns.target[entity] =
      asked.length > Asked.Target && !searches ? asked[Asked.Target] : 0
    travellers.within[entity] = searches ? 0 : asked[Asked.Within]
    travellers.openDoors[entity] = asked[Asked.OpenDoors]
    travellers.fewestDoors[entity] = asked[Asked.Manner] & Manner.FewestDoors
    travellers.breaks[entity] = +((asked[Asked.Manner] & Manner.Breaks) !== 0)
    travellers.gate[entity] = travellers.blockedBy[entity] = 0
    travellers.orNearest[entity] = asked[Asked.OrNearest]
    travellers.partial[entity] = travellers.direct[entity] = travellers.retried[entity] = travellers.beyond[entity] = 0
    travellers.driftX[entity] = travellers.driftY[entity] = 0
    const path = points[entity]
    if (path) {
      travellers.endX[entity] = path[path.length - 2]
      travellers.endY[entity] = path[path.length - 1]
    }
    this.enqueue(entity)
  }

  /** Moves an agent's goal to `goal` without a new plan. A path that ends at the goal has its end moved along. */
  moveGoal(entity: number): void {
    const { travellers, goal } = this
    const x = Math.fround(goal.x)
    const y = Math.fround(goal.y)

    if (x === travellers.x[entity] && y === travellers.y[entity]) return
    travellers.driftX[entity] += x - travellers.x[entity]
    travellers.driftY[entity] += y - travellers.y[entity]
    travellers.x[entity] = x
    travellers.y[entity] = y
    const { points, passed, arrived, within } = this.routes.columns
    if (!travellers.direct[entity] || points[entity] === undefined) return
    travellers.endX[entity] = x
    travellers.endY[entity] = y
    if (passed[entity] >= travellers.lastPoint[entity]) this.moveEnd(entity)
    if (!arrived[entity]) return
    const { Position, Body } = this.components
    const slack = (travellers.target[entity] !== 0 ? MOVING_SLACK_RADII : SLACK_RADII) * Body.radius[entity]
    if (length(x - Position.x[entity], y - Position.y[entity]) <= within[entity] + slack) return
    arrived[entity] = 0
    this.routes.resetProgress(entity)
  }

  /** Brings the end of a path up to date. Until an agent is on its last leg, that need not be done in every tick. */
  moveEnd(entity: number): void {
    const path = this.routes.columns.points[entity] as number[] | undefined
    if (!this.travellers.direct[entity] || !path) return
    path[path.length - 2] = this.travellers.endX[entity]
    path[path.length - 1] = this.travellers.endY[entity]
  }

  /** Sets `distance` to the length of the rest of an agent's path. */
  measureWay(entity: number): void {
    const { points, passed } = this.routes.columns
    const { direct, endX, endY } = this.travellers
    const path = points[entity]
    let x = this.components.Position.x[entity]
    let y = this.components.Position.y[entity]
    this.distance = path?.length ? 0 : Infinity
    for (let at = 2 * passed[entity]; path && at < path.length; at += 2) {
      const isGoal = at + 2 === path.length && direct[entity] === 1
      this.distance += length((isGoal ? endX[entity] : path[at]) - x, (isGoal ? endY[entity] : path[at + 1]) - y)
      x = path[at]
      y = path[at + 1]
    }
  }
}

function createTraffic(ai: Ai): Traffic {
  return new Traffic(ai)
}

export function trafficOf(ai: Ai): Traffic {
  return levelCache(ai, createTraffic)
}
