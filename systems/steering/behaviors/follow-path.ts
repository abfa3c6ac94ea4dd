import type { Point } from '../../../components/body.js'
import type { Columns } from '../../../components/columns.js'
import { Aim, Flag } from '../../../components/flags.js'
import type { Vertex } from '../../../components/level.js'
import { checkList, checkOneOf, checkPlace, checkPositive } from '../../checks.js'
import { findEntity } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { length, listOfFractions } from '../../math/index.js'
import { type Desire, Want } from '../blending/desire.js'
import { type Behavior, Destination, type Steerers, type SteeringSystem } from '../steering.js'
import { resetProgress } from '../switches/bits.js'
import { SUSPENSION } from '../switches/suspension.js'
import { closeIn } from './shared/close-in.js'
import { cutsAcrossDearGround, isInSight, isOffClearLeg, MODES, offsetOf, ONCE, swingWide } from './shared/legs.js'
import { approachAndStop, arriveAndSignal, checkDistance, deceleration, leewayOf, priority } from './shared/motion.js'
import type { FollowPathOptions } from './shared/options.js'

export const pathSchema = {
  /** x, y, x, y... With none, the agent stands and waits for its planner to supply some. */
  points: 'list',
  /** Waypoints passed so far. */
  passed: 'i32',
  mode: 'u8',
  waypointRadius: 'f32',
  within: 'f32',
  arrived: 'bool',
  /** A planner's mark on a path that it looks after; 0 on any other. */
  ticket: 'i32',
  /** The agent that a planned path leads to, if it leads to one. */
  target: 'ref',
  /** The planner has signalled UNREACHABLE, and has found no way since. */
  failed: 'bool',
  /** What that planner was asked for. It is kept here so that it comes back with the path when a state's override ends. */
  request: 'list',
  /** A planner's path goes on beyond its last point, as by a link, so the agent stops there without having arrived. */
  leadsOn: 'bool',
} as const

type PathColumns = Columns<typeof pathSchema>

/** Given in place of a path, this leaves the columns to a planner. `values` begin with the goal's x and y. */
export class Planned {
  values: readonly number[] = []
}

/** An agent that is jostled onto the next leg, within this many radii of its line, need not go back. */
const PASSING_RADII = 4
const LOOK_AHEAD_WAYPOINTS = 32
const LOOK_BACK_WAYPOINTS = 3

/** Waypoints, as points or as the pairs that a level has. */
export type Waypoints = readonly (Point | Vertex)[]

function pointOf(waypoint: Point | Vertex): Point {
  return Array.isArray(waypoint) ? { x: (waypoint as Vertex)[0], y: (waypoint as Vertex)[1] } : (waypoint as Point)
}

export function flattenPath(points: Waypoints): number[] {
  return listOfFractions(points.map(pointOf).flatMap(({ x, y }) => [x, y]))
}

export function checkPath({ floors }: Steerers, points: Waypoints, atLeast: number): void {
  checkList('The path', points, atLeast).forEach((point, index) =>
    checkPlace(`path[${index}]`, pointOf(point), floors.is3d),
  )
}

/** Writes the offset between two waypoints to `out`, or from the agent if `from` is -1. A planned path never crosses a seam. */
function measureLeg(
  out: Point,
  steering: SteeringSystem,
  entity: number,
  columns: PathColumns,
  from: number,
  to: number,
): Point {
  const points = columns.points[entity] as readonly number[]
  out.x = points[to] - (from < 0 ? steering.Position.x[entity] : points[from])
  out.y = points[to + 1] - (from < 0 ? steering.Position.y[entity] : points[from + 1])
  if (columns.ticket[entity] === 0) steering.seam.shorten(out)
  return out
}

function hasPassed(steering: SteeringSystem, entity: number, columns: PathColumns, points: readonly number[]): boolean {
  const count = points.length / 2
  const number = columns.passed[entity]
  const at = offsetOf(number, count, columns.mode[entity])
  const { offset } = steering.pass
  const { x: aheadX, y: aheadY } = measureLeg(offset, steering, entity, columns, -1, at)
  const radius = columns.waypointRadius[entity]
  const distance = length(aheadX, aheadY)
  const stride = length(steering.Motion.x[entity], steering.Motion.y[entity]) / steering.clock.tickRate
  if (distance <= stride * 0.6) return true
  const after = offsetOf(number + 1, count, columns.mode[entity])
  // A path keeps a radius from walls, but none from the edge of a mesh, so no corner of that can be cut.
  if (distance <= radius && steering.floors.is3d)
    return distance < radius / 16 || isInSight(steering, entity, points, after)
  if (distance <= radius) return columns.ticket[entity] !== 0 || !isOffClearLeg(steering, entity, points, at, after)
  if (!(steering.Body.flags[entity] & Flag.Hindered)) return false
  const { x: outX, y: outY } = measureLeg(offset, steering, entity, columns, at, after)
  const before = offsetOf(Math.max(0, number - 1), count, columns.mode[entity])
  const { x: inX, y: inY } = measureLeg(offset, steering, entity, columns, before, at)
  const leg = Math.sqrt(outX * outX + outY * outY)
  // Where the path doubles back, being on the next leg looks the same as not having got there.
  if (inX * outX + inY * outY < -0.5 * Math.sqrt(inX * inX + inY * inY) * leg) return distance < 2 * radius
  const onward = -(aheadX * outX + aheadY * outY) / leg
  const aside = Math.abs(aheadX * outY - aheadY * outX) / leg
  const reach = PASSING_RADII * Math.max(radius, steering.Body.radius[entity])
  return (
    onward > 0 &&
    aside < reach &&
    onward < 4 * reach &&
    isInSight(steering, entity, points, after) &&
    !cutsAcrossDearGround(steering, entity, points, after)
  )
}

/**
 * A crowd can sweep an agent back through a doorway, and a fast one can overshoot it. Once it is stuck behind the wall,
 * or is being turned along it just past the doorway's waypoint, it goes by that waypoint again.
 */
function retraceIfCutOff(
  steering: SteeringSystem,
  entity: number,
  columns: PathColumns,
  points: readonly number[],
): void {
  const number = columns.passed[entity]
  const flags = steering.Body.flags[entity]
  // A planner keeps its own paths clear.
  const isTurnedAside = (flags & Flag.Hindered) !== 0 && columns.ticket[entity] === 0
  if (number === 0 || !(flags & Flag.Stuck || isTurnedAside)) return
  const count = points.length / 2
  const before = offsetOf(number - 1, count, columns.mode[entity])
  const at = offsetOf(number, count, columns.mode[entity])
  const distance = length(
    points[before] - steering.Position.x[entity],
    points[before + 1] - steering.Position.y[entity],
  )
  const radius = columns.waypointRadius[entity]
  if (distance <= radius) return
  const isNear = distance < PASSING_RADII * Math.max(radius, steering.Body.radius[entity])
  const isCutOff =
    flags & Flag.Stuck
      ? !isInSight(steering, entity, points, at)
      : isNear && isOffClearLeg(steering, entity, points, before, at)
  if (!isCutOff) return
  for (let earlier = number - 1; earlier >= Math.max(0, number - LOOK_BACK_WAYPOINTS); earlier--) {
    if (!isInSight(steering, entity, points, offsetOf(earlier, count, columns.mode[entity]))) continue
    columns.passed[entity] = earlier
    return resetProgress(steering, entity)
  }
}

/** Heads for the next waypoint no faster than every corner within braking distance allows. */
function headForWaypoint(
  steering: SteeringSystem,
  entity: number,
  columns: PathColumns,
  points: readonly number[],
  desire: Desire,
): void {
  const count = points.length / 2
  const mode = columns.mode[entity]
  const radius = columns.waypointRadius[entity]
  const braking = deceleration(steering, entity, desire)
  const distance = length(desire.x, desire.y)
  let limitSquared = steering.Steering.speedLimit[entity] * steering.Steering.speedLimit[entity]
  let inX = desire.x / distance
  let inY = desire.y / distance
  let ahead = distance - radius - length(steering.Motion.x[entity], steering.Motion.y[entity]) / steering.clock.tickRate
  for (
    let number = columns.passed[entity];
    2 * braking * ahead < limitSquared && number < columns.passed[entity] + LOOK_AHEAD_WAYPOINTS;
    number++
  ) {
    const at = offsetOf(number, count, mode)
    const after = offsetOf(number + 1, count, mode)
    const { x: runX, y: runY } = measureLeg(steering.pass.offset, steering, entity, columns, at, after)
    const leg = Math.sqrt(runX * runX + runY * runY)
    if (mode === ONCE && number >= count - 1) {
      limitSquared = Math.min(limitSquared, Math.max(2 * braking * ahead, braking * Math.min(radius, distance) * 0.25))
      break
    }
    if (leg === 0) continue
    const outX = runX / leg
    const outY = runY / leg
    // A turn that starts one waypoint radius early fits inside the corner at this speed.
    const halfTurnSine = Math.sqrt((outX - inX) * (outX - inX) + (outY - inY) * (outY - inY)) / 2
    limitSquared = Math.min(
      limitSquared,
      (0.55 * braking * radius) / (halfTurnSine + 1e-9) + 2 * braking * Math.max(0, ahead),
    )
    ahead += leg
    inX = outX
    inY = outY
  }
  desire.x *= Math.sqrt(limitSquared) / distance
  desire.y *= Math.sqrt(limitSquared) / distance
  desire.distance = desire.remaining = distance
  desire.aim = mode === ONCE ? Aim.Waypoint : Aim.Onward
  if (!(steering.Body.flags[entity] & Flag.Solid)) return
  if (steering.Body.flags[entity] & Flag.Hindered && columns.ticket[entity] !== 0)
    swingWide(steering, entity, points, 2 * columns.passed[entity], desire)
  desire.endX = points[points.length - 2]
  desire.endY = points[points.length - 1]
}

/** Stops `within` a distance of the offset in `desire`, and signals nothing. */
function waitAtEnd(steering: SteeringSystem, entity: number, columns: PathColumns, desire: Desire): void {
  const share = Math.max(0, 1 - columns.within[entity] / length(desire.x, desire.y)) || 0
  desire.endX = steering.Position.x[entity] + desire.x
  desire.endY = steering.Position.y[entity] + desire.y
  desire.x *= share
  desire.y *= share
  approachAndStop(steering, entity, desire, false)
  desire.remaining = desire.distance
  desire.aim = Aim.Waypoint
}

/** The entity of a moving agent that stands at the offset in `desire`, where a planned path ends, or 0. */
function findQuarry(
  { roster, Position, Motion, Body }: SteeringSystem,
  entity: number,
  columns: PathColumns,
  desire: Desire,
): number {
  const other = desire.isChase ? findEntity(roster, columns.target[entity]) : 0
  if (other === 0 || (Motion.x[other] === 0 && Motion.y[other] === 0)) return 0
  const apart =
    Math.abs(Position.x[other] - Position.x[entity] - desire.x) +
    Math.abs(Position.y[other] - Position.y[entity] - desire.y)
  return apart < Body.radius[entity] ? other : 0
}

function isSamePath(old: readonly number[] | undefined, flat: readonly number[]): boolean {
  return old?.length === flat.length && old.every((value, index) => value === flat[index])
}

/** Requests are nearly the same if only their goals differ, and by little. No planner tends a covered one, so its goal is moved here. */
function followRequest(
  steering: Steerers,
  entity: number,
  old: readonly number[] | undefined,
  { values }: Planned,
): boolean {
  if (!old || length(values[0] - old[0], values[1] - old[1]) > leewayOf(steering, entity)) return false
  for (let at = 2; at < values.length; at++) if (values[at] !== old[at]) return false
  Object.assign(old, values)
  return true
}

/** A planner's path may be waiting for its turn, or may have come back with a state, and then has no points. */
function locateEnd(out: Destination, { roster }: Steerers, entity: number, columns: PathColumns): boolean {
  const points = columns.points[entity]
  if (!points?.length || columns.mode[entity] !== ONCE) return false
  out.x = points[points.length - 2]
  out.y = points[points.length - 1]
  out.within = columns.within[entity]
  out.target = columns.leadsOn[entity] ? 0 : findEntity(roster, columns.target[entity])
  return true
}

/** Visits waypoints in order, slowing for corners. It finds no way round what blocks a leg. */
export const followPath: Behavior<typeof pathSchema, Waypoints | Planned, FollowPathOptions> = {
  name: 'followPath',
  priority: priority.goal,
  schema: pathSchema,
  blocks: { target: Block.PathTarget },
  takesArgument: true,
  hasGoal: true,
  order: {
    isTrip: true,
    repeats: (steering, entity, columns, points) =>
      points instanceof Planned
        ? followRequest(steering, entity, columns.request[entity], points)
        : isSamePath(columns.points[entity], flattenPath(points)),
    hasEnded: (columns, entity) => columns.arrived[entity] === 1 || columns.failed[entity] === 1,
    locate: locateEnd,
  },
  // A planner finds a new way from wherever the agent is by then.
  suspension: SUSPENSION,
  resumes: (columns, entity) => columns.ticket[entity] === 0 && columns.arrived[entity] === 0,
  options: ['mode', 'waypointRadius', 'within'],
  check(steering, points, options) {
    if (points instanceof Planned) return
    checkPath(steering, points, 1)
    checkOneOf('mode', options.mode ?? 'once', MODES)
    if (options.waypointRadius !== undefined) checkPositive('waypointRadius', options.waypointRadius)
    checkDistance('within', options.within)
  },
  set(steering, entity, columns, points, options, fresh) {
    if (points instanceof Planned) {
      if (fresh) {
        columns.ticket[entity] = 0
        columns.request[entity] = undefined
      }
      return
    }
    const flat = flattenPath(points)
    const old = columns.points[entity]
    columns.mode[entity] = points.length > 1 ? MODES.indexOf(options.mode ?? 'once') : ONCE
    columns.waypointRadius[entity] = options.waypointRadius ?? steering.Body.radius[entity]
    columns.within[entity] = options.within ?? 0
    columns.ticket[entity] = columns.target[entity] = columns.failed[entity] = columns.leadsOn[entity] = 0
    columns.request[entity] = undefined
    // The same path again, as from an update hook, carries on.
    if (!fresh && isSamePath(old, flat)) return
    columns.points[entity] = flat
    columns.passed[entity] = columns.arrived[entity] = 0
    resetProgress(steering, entity)
  },
  steer(steering, entity, columns, desire) {
    const points = columns.points[entity]
    desire.x = desire.y = desire.distance = 0
    if (!points?.length) return Want.ExactVelocity
    desire.isChase = columns.target[entity] !== 0 && !columns.leadsOn[entity]
    const count = points.length / 2
    retraceIfCutOff(steering, entity, columns, points)
    const last = columns.mode[entity] === ONCE ? count - 1 : Number.POSITIVE_INFINITY
    for (let skipped = 0; columns.passed[entity] < last && hasPassed(steering, entity, columns, points); skipped++) {
      if (skipped === count) return Want.ExactVelocity
      columns.passed[entity]++
      resetProgress(steering, entity)
    }
    const at = offsetOf(columns.passed[entity], count, columns.mode[entity])
    measureLeg(desire, steering, entity, columns, -1, at)
    const quarry = columns.passed[entity] >= last ? findQuarry(steering, entity, columns, desire) : 0
    if (quarry !== 0) return closeIn(steering, entity, quarry, columns, desire)
    if (columns.passed[entity] >= last && columns.leadsOn[entity]) waitAtEnd(steering, entity, columns, desire)
    else if (columns.passed[entity] >= last) arriveAndSignal(steering, entity, columns, desire)
    else headForWaypoint(steering, entity, columns, points, desire)
    // One that has been pushed round a corner from its goal has arrived all the same.
    if (columns.arrived[entity]) steering.Body.flags[entity] |= Flag.Arrived
    return Want.ExactVelocity
  },
}
