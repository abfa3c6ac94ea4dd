import { checks } from '../extend/index.js'
import type { ObstacleId, Place } from '../index.js'
import { type Agent, NONE, type Ref } from '../index.js'
import { atlasOf } from './atlas.js'
import { length } from './mesh/length.js'
import { Asked, Manner, MANNER_BITS } from './travel/data.js'
import { aimOnward, beginLegs, measureAlongGround } from './travel/legs.js'
import { distanceLeftOnLink } from './travel/rides.js'
import { type Traffic, trafficOf } from './travel/traffic.js'

/** Which ways `goTo` may take, and where it stops. */
export interface GoToOptions {
  /** Plan through closed doors, and open them on the way. One with a `key` takes that. Default false. */
  openDoors?: boolean
  /** Take the route with the fewest doors, not the shortest. Default false. */
  fewestDoors?: boolean
  /** If the goal cannot be reached, go as near as possible and signal ARRIVED there. Default: stand, and signal UNREACHABLE. */
  orNearest?: boolean
  /**
   * Stop this many world units short: on foot if the goal can be reached, and in a straight line if it cannot. Default
   * 0.
   */
  within?: number
  /** Plan through obstacles that have a `breakCost`. It walks up to each, is signalled BLOCKED, and goes on when that has gone. Default false. */
  breaks?: boolean
  /** Stop at the first place with a line of sight to the goal. `within` is then a straight distance, and by default any. Default false. */
  inSight?: boolean
}

const OPTION_KEYS = ['openDoors', 'fewestDoors', 'orNearest', 'within', 'breaks', 'inSight']

function checkRequest({ bodies }: Traffic, goal: Place | Ref, options: GoToOptions): void {
  if (typeof goal === 'number') checks.checkRef('The goal', goal)
  else checks.checkPlace('The goal', goal, bodies.is3d)
  checks.checkKeys('The options of goTo', options, OPTION_KEYS)
  checks.checkOptional('openDoors', options.openDoors, 'boolean')
  checks.checkOptional('fewestDoors', options.fewestDoors, 'boolean')
  checks.checkOptional('orNearest', options.orNearest, 'boolean')
  checks.checkOptional('breaks', options.breaks, 'boolean')
  checks.checkOptional('inSight', options.inSight, 'boolean')
  if (options.within !== undefined && options.within !== Infinity) checks.checkNumber('within', options.within, 0)
}

/** A goal without a floor is on the agent's, unless it only repeats one that the agent has left that floor for. */
function floorOfGoal(traffic: Traffic, entity: number, goal: Place): number {
  if (goal.floor !== undefined || !traffic.bodies.hasFloors) return goal.floor ?? 0
  const asked = traffic.isTravelling(entity) ? traffic.routes.columns.request[entity] : undefined
  const repeats =
    asked !== undefined &&
    (asked[Asked.Target] ?? NONE) === NONE &&
    length(asked[Asked.X] - goal.x, asked[Asked.Y] - goal.y) <= traffic.components.Body.radius[entity]
  return repeats && !traffic.routes.columns.arrived[entity] && !traffic.routes.columns.failed[entity]
    ? asked[Asked.Manner] >> MANNER_BITS
    : traffic.bodies.floorOf(entity)
}

/** Writes a request into the traffic's scratch list, so that repeating one makes no garbage. */
function describeRequest(traffic: Traffic, entity: number, goal: Place | Ref, options: GoToOptions): number[] {
  const { request } = traffic
  const isAgent = typeof goal === 'number'
  request[Asked.X] = isAgent ? 0 : goal.x
  request[Asked.Y] = isAgent ? 0 : goal.y
  request[Asked.OpenDoors] = +(options.openDoors ?? 0)
  request[Asked.Manner] =
    (options.fewestDoors ? Manner.FewestDoors : 0) |
    (options.breaks ? Manner.Breaks : 0) |
    (options.inSight ? Manner.InSight : 0) |
    (isAgent ? 0 : floorOfGoal(traffic, entity, goal) << MANNER_BITS)
  request[Asked.OrNearest] = +(options.orNearest ?? 0)
  request[Asked.Within] = options.within ?? (options.inSight ? Infinity : 0)
  // Nobody is as unreachable as an agent that is gone, and no agent ever has the highest Ref.
  request[Asked.Target] = isAgent ? goal || 0x7fffffff : NONE
  return request
}

/** Whether an agent that had come to rest has been moved from there since. */
function hasBeenMoved({ routes, travellers, components }: Traffic, entity: number): boolean {
  const { points, arrived, within } = routes.columns
  if (travellers.queued[entity] || (points[entity] && !arrived[entity])) return false
  const moved = length(
    components.Position.x[entity] - travellers.endX[entity],
    components.Position.y[entity] - travellers.endY[entity],
  )
  return moved > within[entity] + components.Body.radius[entity]
}

/** Returns true if the request under way will do, with its goal moved by up to a radius if need be. */
function carryOn(traffic: Traffic, entity: number, request: readonly number[]): boolean {
  const { routes, travellers } = traffic
  const asked = routes.columns.request[entity] as number[]
  for (let at = Asked.OpenDoors; at <= Asked.Target; at++) if ((asked[at] ?? NONE) !== request[at]) return false
  // The order has only just been uncovered, and has yet to be planned for again.
  if (routes.columns.ticket[entity] !== travellers.ticket[entity]) traffic.adopt(entity)
  if (request[Asked.Target] !== NONE) return true
  const moved = length(request[Asked.X] - asked[Asked.X], request[Asked.Y] - asked[Asked.Y])
  if (moved > traffic.components.Body.radius[entity] || hasBeenMoved(traffic, entity)) return false
  if (moved === 0 || asked.length > Asked.PlaceX) return true
  traffic.goal.x = asked[Asked.X] = request[Asked.X]
  traffic.goal.y = asked[Asked.Y] = request[Asked.Y]
  traffic.moveGoal(entity)
  return true
}

export function startRequest(traffic: Traffic, entity: number, asked: readonly number[]): void {
  const { routes, board } = traffic
  const { points, passed, mode, arrived, failed, ticket, request } = routes.columns
  // One whose goal keeps changing keeps its turn, and walks on until then unless its old path is nearly over.
  const walksOn = ticket[entity] > 0 && 2 * passed[entity] + 2 < (points[entity]?.length ?? 0)
  if (!walksOn) points[entity] = undefined
  if (!walksOn) passed[entity] = 0
  mode[entity] = arrived[entity] = failed[entity] = 0
  ticket[entity] = ++board.lastTicket[0]
  request[entity] = [...asked]
  routes.resetProgress(entity)
  traffic.adopt(entity)
}

/**
 * Sends an agent to a point, or after another agent, by a path that is kept up to date. It hears back ARRIVED,
 * UNREACHABLE or STUCK. It is a `followPath`, and ends as one does: when the state that called it exits, or by `steer.off`.
 */
export function goTo(traveller: Traveller, goal: Place | Ref, options: GoToOptions = checks.NO_OPTIONS): void {
  const traffic = trafficOf(traveller?.ai)
  checkRequest(traffic, goal, options)
  leaveGroup(traffic, traveller.entity, order(traffic, traveller.entity, goal, options))
}

/** A member of a group that is sent to the group's goal by itself goes there, and no longer to its place. */
function leaveGroup(traffic: Traffic, entity: number, isInForce: boolean): void {
  const asked = traffic.routes.columns.request[entity] as number[]
  if (isInForce && asked.length > Asked.PlaceX) startRequest(traffic, entity, asked.slice(0, Asked.Group))
}

/** `goTo` without its checks. Returns false if that only repeats an order which another covers. */
export function order(traffic: Traffic, entity: number, goal: Place | Ref, options: GoToOptions): boolean {
  const request = describeRequest(traffic, entity, goal, options)
  if (!traffic.routes.switchOn(entity, request)) return false
  if (!traffic.isTravelling(entity) || !carryOn(traffic, entity, request)) startRequest(traffic, entity, request)
  return true
}

/**
 * How far an agent has to walk to the goal of its `goTo`, or to the nearest point if that is where it is going.
 * Infinity if it has no `goTo`, no way, or no path yet.
 */
export function distanceLeft(traveller: Traveller): number {
  const traffic = trafficOf(traveller?.ai)
  const { entity } = traveller
  if (!traffic.isTravelling(entity)) return Infinity
  if (traffic.travellers.isRiding[entity]) return distanceLeftOnLink(traffic, entity)
  traffic.measureWay(entity)
  if (traffic.bodies.is3d && traffic.distance < Infinity)
    traffic.distance = measureAlongGround(traffic, atlasOf(traveller.ai).doors, entity)
  return traffic.distance + traffic.travellers.beyond[entity]
}

/** What is left of an agent's `goTo`, from where it is to its goal, or to the next link or wall to break. It is empty without a path. */
export function pathOf(traveller: Traveller): Place[] {
  const traffic = trafficOf(traveller?.ai)
  const { entity } = traveller
  if (!traffic.isTravelling(entity) || traffic.travellers.isRiding[entity]) return []
  const { points, passed } = traffic.routes.columns
  const { direct, endX, endY } = traffic.travellers
  const path = [traveller.x, traveller.y, ...(points[entity]?.slice(2 * passed[entity]) ?? [])]
  if (path.length === 2) return []
  if (direct[entity]) path.splice(-2, 2, endX[entity], endY[entity])
  const level = atlasOf(traveller.ai).doors
  beginLegs(traffic, level, entity)
  return Array.from({ length: path.length / 2 }, (_, index) => {
    aimOnward(level, path, 2 * index)
    return { x: level.way.toX, y: level.way.toY, ...(traffic.bodies.hasFloors && { floor: level.floorAtEnd() }) }
  })
}

/** The id of the obstacle that an agent was last signalled BLOCKED by, until that has gone or the agent goes another way. */
export function blockedBy(traveller: Traveller): ObstacleId | undefined {
  const { travellers } = trafficOf(traveller?.ai)
  return atlasOf(traveller.ai).shapes.withKey(travellers.blockedBy[traveller.entity])?.source?.id
}

/** What is needed of a handle. One from a composed world has it too. */
export type Traveller = Pick<Agent, 'ai' | 'entity' | 'self' | 'alive' | 'x' | 'y' | 'radius'>
