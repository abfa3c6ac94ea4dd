import type { Point } from '../../components/body.js'
import type { Columns } from '../../components/columns.js'
import { BehaviorBit, Flag, Segment } from '../../components/flags.js'
import { length } from '../../systems/math/index.js'
import { raiseSignal } from '../../systems/messaging/index.js'
import { gatherSolid, setDoorOpen, sweep } from '../../systems/spatial/index.js'
import {
  flattenPath,
  type InstalledBehavior,
  ownerOf,
  type pathSchema,
  resetProgress,
  type SteeringSystem,
} from '../../systems/steering/index.js'
import { floorPlanOf, roadmapOf } from './navigator.js'
import { aimProbe, doorsOnWay } from './roadmap.js'
import { type Path, Search } from './search.js'

/** `ticket` matches the mark on the agent's path for as long as the errand lasts. `queued` is its turn for planning, or 0. */
export const errandSchema = {
  x: 'f32',
  y: 'f32',
  ticket: 'i32',
  queued: 'i32',
  openDoors: 'bool',
  fewestDoors: 'bool',
  orNearest: 'bool',
  partial: 'bool',
  retried: 'bool',
  /** Where the latest plan leaves the agent, and the radius that it was made for. */
  endX: 'f32',
  endY: 'f32',
  radius: 'f32',
  /** That plan's length, and for a partial one the region that it was made in. */
  length: 'f32',
  region: 'i32',
} as const

export type Errands = Columns<typeof errandSchema>

export const FOLLOW_PATH = BehaviorBit.FollowPath
/** What any request costs, in corners, for finding those that its two ends can see. */
const BASE_EFFORT = 20
/** An agent opens a door from this many radii away. */
const DOOR_REACH = 1.5

export function pathsOf(steering: SteeringSystem): Columns<typeof pathSchema> {
  return (steering.builtIn.followPath as InstalledBehavior<typeof pathSchema>).store.columns
}

function positionOf(steering: SteeringSystem, entity: number): Point {
  return { x: steering.Position.x[entity], y: steering.Position.y[entity] }
}

/** From where the agent is, through the waypoints that it has yet to pass. */
function remainingPath(steering: SteeringSystem, entity: number): Point[] {
  const { points, passed } = pathsOf(steering)
  const flat = points[entity] ?? []
  const remaining = [positionOf(steering, entity)]
  for (let at = passed[entity] * 2; at < flat.length; at += 2) remaining.push({ x: flat[at], y: flat[at + 1] })
  return remaining
}

function searchFor(steering: SteeringSystem, errands: Errands, entity: number): { path: Path; effort: number } {
  const from = positionOf(steering, entity)
  const to = { x: errands.x[entity], y: errands.y[entity] }
  const roadmap = roadmapOf(steering.space, steering.Body.radius[entity])
  const canPass = (door: number): boolean =>
    errands.openDoors[entity] === 1 || steering.space.saved.openDoors[0]?.[door] === 1
  const [first, last] = errands.fewestDoors[entity]
    ? [from, to].map((point) => floorPlanOf(steering.space).roomAt(point))
    : []
  const route =
    first !== undefined && last !== undefined ? floorPlanOf(steering.space).route(first, last, canPass) : undefined
  let effort = BASE_EFFORT
  if (route) {
    const search = new Search(roadmap, (door) => route.doors.includes(steering.space.terrain.level.doors[door].id))
    const path = search.find(from, to)
    effort += search.effort
    // Something else may block that route, and then any other is better than none.
    if (path.reached) return { path, effort }
  }
  const search = new Search(roadmap, canPass)
  return { path: search.find(from, to), effort: effort + search.effort }
}

/** Gives an agent its path. Returns the effort that took. */
export function plan(steering: SteeringSystem, errands: Errands, entity: number): number {
  errands.queued[entity] = 0
  if (!(Math.abs(steering.Position.x[entity] + steering.Position.y[entity]) < Infinity)) return 0
  const { path, effort } = searchFor(steering, errands, entity)
  const paths = pathsOf(steering)
  const goes = path.reached || errands.orNearest[entity] === 1
  const points = goes ? flattenPath(path.points.length > 1 ? path.points.slice(1) : path.points) : undefined
  const old = paths.points[entity]
  if (old?.at(-1) !== points?.at(-1) || old?.at(-2) !== points?.at(-2)) paths.arrived[entity] = 0
  paths.points[entity] = points
  paths.passed[entity] = 0
  if (!errands.retried[entity]) resetProgress(steering, entity)
  if (!goes && !errands.partial[entity])
    raiseSignal(steering.messaging, entity, 'UNREACHABLE', ownerOf(steering.builtIn.followPath, entity))
  errands.partial[entity] = +!path.reached
  errands.endX[entity] = points?.at(-2) ?? steering.Position.x[entity]
  errands.endY[entity] = points?.at(-1) ?? steering.Position.y[entity]
  errands.radius[entity] = steering.Body.radius[entity]
  errands.length[entity] = path.length
  errands.region[entity] = path.reached
    ? 0
    : (roadmapOf(steering.space, errands.radius[entity]).nearestEdgePoint(path.points[0])?.region ?? -1)
  return effort
}

/** Whether something solid now lies on the rest of the agent's path. */
export function isCutOff(steering: SteeringSystem, errands: Errands, entity: number): boolean {
  const { geometry, probe } = steering.space.terrain
  const points = remainingPath(steering, entity)
  return points.slice(1).some((point, index) => {
    // The agent cuts corners a little, so its first leg is judged by its centre line.
    aimProbe(probe, points[index], point, steering.Body.radius[entity]).radius *= index === 0 ? 0.5 : 0.999
    const count = gatherSolid(geometry, probe, Segment.Solid, errands.openDoors[entity] ? Segment.Door : 0)
    return sweep(geometry.segments.capsules, geometry.segments.found, count, probe)
  })
}

/** Whether a door is near enough to have any bearing on the agent's path. */
export function isWithinReach(steering: SteeringSystem, errands: Errands, entity: number, door: number): boolean {
  const [from, to] = steering.space.terrain.level.doors[door].points
  const slack = length(to[0] - from[0], to[1] - from[1]) + 2 * steering.Body.radius[entity]
  return length(from[0] - errands.endX[entity], from[1] - errands.endY[entity]) <= errands.length[entity] + slack
}

/** Whether a door that has opened could give the agent a way, or a shorter one. */
export function mightHelp(steering: SteeringSystem, errands: Errands, entity: number, door: number): boolean {
  if (errands.partial[entity])
    return roadmapOf(steering.space, steering.Body.radius[entity]).regionOfDoor(door) === errands.region[entity]
  if (!isWithinReach(steering, errands, entity, door)) return false
  const points = remainingPath(steering, entity)
  const remaining = points
    .slice(1)
    .reduce((sum, point, index) => sum + length(point.x - points[index].x, point.y - points[index].y), 0)
  const [[fromX, fromY], [toX, toY]] = steering.space.terrain.level.doors[door].points
  const via = [points[0], points[points.length - 1]].reduce(
    (sum, { x, y }) => sum + length((fromX + toX) / 2 - x, (fromY + toY) / 2 - y),
    0,
  )
  return via - length(toX - fromX, toY - fromY) < remaining
}

export function openDoorsAhead(steering: SteeringSystem, entity: number): void {
  const { points, passed } = pathsOf(steering)
  const flat = points[entity]
  if (!flat?.length || steering.Body.flags[entity] & Flag.Carried) return
  const from = positionOf(steering, entity)
  const offsetX = flat[passed[entity] * 2] - from.x
  const offsetY = flat[passed[entity] * 2 + 1] - from.y
  const radius = steering.Body.radius[entity]
  const ahead = Math.min(
    1,
    (DOOR_REACH * radius + steering.Steering.maxSpeed[entity] / steering.clock.tickRate) / length(offsetX, offsetY),
  )
  const probe = aimProbe(
    steering.space.terrain.probe,
    from,
    { x: from.x + offsetX * ahead, y: from.y + offsetY * ahead },
    radius,
  )
  for (const door of doorsOnWay(steering.space.terrain.geometry, probe))
    setDoorOpen(steering.space, steering.space.terrain.level.doors[door].id, true)
}
