import { checks } from '../extend/index.js'
import { type Agent, NONE, type Point, type Ref } from '../index.js'
import { length } from './mesh/cells.js'
import { Asked } from './travel/data.js'
import { type Traffic, trafficOf } from './travel/traffic.js'

export interface GoToOptions {
  /** Plan through closed doors, and open them on the way. Default false. */
  openDoors?: boolean
  /** Take the route with the fewest doors, not the shortest. Default false. */
  fewestDoors?: boolean
  /** If the goal cannot be reached, go as near as possible and signal ARRIVED there. Default: stand, and signal UNREACHABLE. */
  orNearest?: boolean
  /** Stop this far short: on foot if the goal can be reached, and in a straight line if it cannot. Default 0. */
  within?: number
}

const OPTION_KEYS = ['openDoors', 'fewestDoors', 'orNearest', 'within']

function checkRequest(goal: Point | Ref, options: GoToOptions): void {
  if (typeof goal === 'number') checks.checkRef('The goal', goal)
  else checks.checkPoint('The goal', goal)
  checks.checkKeys('The options of goTo', options, OPTION_KEYS)
  checks.checkOptional('openDoors', options.openDoors, 'boolean')
  checks.checkOptional('fewestDoors', options.fewestDoors, 'boolean')
  checks.checkOptional('orNearest', options.orNearest, 'boolean')
  if (options.within !== undefined && options.within !== Infinity) checks.checkNumber('within', options.within, 0)
}

function hasSameOptions(asked: readonly number[], target: Ref, options: GoToOptions): boolean {
  return (
    (asked.length > Asked.Target ? asked[Asked.Target] : NONE) === target &&
    asked[Asked.OpenDoors] === +(options.openDoors ?? 0) &&
    asked[Asked.FewestDoors] === +(options.fewestDoors ?? 0) &&
    asked[Asked.OrNearest] === +(options.orNearest ?? 0) &&
    asked[Asked.Within] === (options.within ?? 0)
  )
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
function carryOn(traffic: Traffic, entity: number, goal: Point | Ref, options: GoToOptions): boolean {
  const { routes, travellers } = traffic
  const asked = routes.columns.request[entity] as number[]
  if (!hasSameOptions(asked, typeof goal === 'number' ? goal : NONE, options)) return false
  const isPoint = typeof goal !== 'number'
  const moved = isPoint ? length(goal.x - asked[Asked.X], goal.y - asked[Asked.Y]) : 0
  if (isPoint && (moved > traffic.components.Body.radius[entity] || hasBeenMoved(traffic, entity))) return false
  // The request becomes the caller's, and lasts as long as its scope.
  routes.switchOn(entity)
  // That may have ended an inner state's request, and brought back another.
  if (routes.columns.request[entity] !== asked || routes.columns.ticket[entity] !== travellers.ticket[entity])
    return false
  if (!isPoint || moved === 0) return true
  traffic.goal.x = asked[Asked.X] = goal.x
  traffic.goal.y = asked[Asked.Y] = goal.y
  traffic.moveGoal(entity)
  return true
}

function startRequest(traffic: Traffic, entity: number, goal: Point | Ref, options: GoToOptions): void {
  const { routes, board } = traffic
  routes.switchOn(entity)
  const { points, passed, mode, arrived, ticket, request } = routes.columns
  // One whose goal keeps changing keeps its turn, and walks on until then unless its old path is nearly over.
  const walksOn = ticket[entity] !== 0 && 2 * passed[entity] + 2 < (points[entity]?.length ?? 0)
  if (!walksOn) points[entity] = undefined
  if (!walksOn) passed[entity] = 0
  mode[entity] = arrived[entity] = 0
  ticket[entity] = ++board.lastTicket[0]
  const { x, y } = typeof goal === 'number' ? { x: 0, y: 0 } : goal
  const { openDoors = false, fewestDoors = false, orNearest = false, within = 0 } = options
  request[entity] = [x, y, +openDoors, +fewestDoors, +orNearest, within, typeof goal === 'number' ? goal : NONE]
  routes.resetProgress(entity)
  traffic.adopt(entity)
}

/**
 * Sends an agent to a point, or after another agent, by a path that is kept up to date. It hears back ARRIVED,
 * UNREACHABLE or STUCK. It is a `followPath`, and ends as one does: when the state that called it exits, or by `steer.off`.
 */
export function goTo(traveller: Agent, goal: Point | Ref, options: GoToOptions = checks.NO_OPTIONS): void {
  const traffic = trafficOf(traveller?.ai)
  checkRequest(goal, options)
  const { entity } = traveller
  // Nobody is as unreachable as an agent that is gone, and no agent ever has the highest Ref.
  const destination = goal === NONE ? (0x7fffffff as Ref) : goal
  if (entity === 0 || (traffic.isTravelling(entity) && carryOn(traffic, entity, destination, options))) return
  startRequest(traffic, entity, destination, options)
}

/**
 * How far an agent has to walk to the goal of its `goTo`, or to the nearest point if that is where it is going.
 * Infinity if it has no `goTo`, no way, or no path yet.
 */
export function distanceLeft(traveller: Agent): number {
  const traffic = trafficOf(traveller?.ai)
  const { entity } = traveller
  if (!traffic.isTravelling(entity)) return Infinity
  traffic.measureWay(entity)
  return traffic.distance + traffic.travellers.beyond[entity]
}
