import {
  type Bodies,
  bodiesOf,
  checks,
  extensionColumns,
  levelCache,
  type Routes,
  routesOf,
} from '../../extend/index.js'
import type { Ai } from '../../index.js'
import { length, Spot } from '../mesh/cells.js'
import { Asked, type Board, boardSchema, NAVIGATION, type Travellers, travellerSchema } from './data.js'

/** A goal that has crept this many radii out of range has to be arrived at again. */
export const SLACK_RADII = 0.25

/** The agents that are on a `goTo`, and what all parts of navigation do to their data. */
export class Traffic {
  readonly bodies: Bodies
  readonly routes: Routes
  readonly travellers: Travellers
  readonly board: Board
  readonly components: Ai['components']
  /** The answer of `measureWay`, and the point that `moveGoal` reads. Fractions that cross a call would be boxed. */
  distance = NaN
  readonly goal = new Spot()

  constructor(readonly ai: Ai) {
    const columns =
      extensionColumns(ai, NAVIGATION, travellerSchema, boardSchema) ??
      checks.fail('goTo needs navigation. List navigation() under extensions in createAi.')
    this.travellers = columns.agents
    this.board = columns.world
    this.bodies = bodiesOf(ai)
    this.routes = routesOf(ai)
    this.components = ai.components
  }

  isTravelling(entity: number): boolean {
    return this.routes.isOn(entity) && this.routes.columns.ticket[entity] !== 0
  }

  /** Puts an agent in the queue for a path, unless it has a turn already. */
  enqueue(entity: number): void {
    this.travellers.queued[entity] ||= ++this.board.lastTicket[0]
  }

  /** Takes up the request on an agent's path: a new one, or one that has come back with its state. */
  adopt(entity: number): void {
    const { travellers } = this
    const { request, ticket } = this.routes.columns
    const asked = request[entity] as readonly number[]
    travellers.ticket[entity] = ticket[entity]
    travellers.x[entity] = asked[Asked.X]
    travellers.y[entity] = asked[Asked.Y]
    travellers.target[entity] = asked.length > Asked.Target ? asked[Asked.Target] : 0
    travellers.within[entity] = asked[Asked.Within]
    travellers.openDoors[entity] = asked[Asked.OpenDoors]
    travellers.fewestDoors[entity] = asked[Asked.FewestDoors]
    travellers.orNearest[entity] = asked[Asked.OrNearest]
    travellers.partial[entity] = travellers.direct[entity] = travellers.retried[entity] = travellers.beyond[entity] = 0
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
    const { points, arrived, within } = this.routes.columns
    const path = points[entity] as number[] | undefined
    if (!travellers.direct[entity] || !path) return
    travellers.endX[entity] = path[path.length - 2] = x
    travellers.endY[entity] = path[path.length - 1] = y
    if (!arrived[entity]) return
    const { Position, Body } = this.components
    if (length(x - Position.x[entity], y - Position.y[entity]) <= within[entity] + SLACK_RADII * Body.radius[entity])
      return
    arrived[entity] = 0
    this.routes.resetProgress(entity)
  }

  /** Sets `distance` to the length of the rest of an agent's path. */
  measureWay(entity: number): void {
    const { points, passed } = this.routes.columns
    const path = points[entity]
    let x = this.components.Position.x[entity]
    let y = this.components.Position.y[entity]
    this.distance = path?.length ? 0 : Infinity
    for (let at = 2 * passed[entity]; path && at < path.length; at += 2) {
      this.distance += length(path[at] - x, path[at + 1] - y)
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
