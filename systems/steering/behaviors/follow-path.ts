import type { Point } from '../../../components/body.js'
import type { Columns } from '../../../components/columns.js'
import { Flag, Piece } from '../../../components/flags.js'
import { bitOf } from '../../../components/steering.js'
import { type Behavior, type Desire, Want } from '../../agent/behavior.js'
import type { PathOptions } from '../../agent/steer-options.js'
import { resetProgress } from '../../agent/switches.js'
import { checkList, checkOneOf, checkPoint, checkPositive } from '../../checks.js'
import { length } from '../../math/geometry.js'
import type { Runtime } from '../../runtime.js'
import { gatherSolid, sweep } from '../../spatial/sweep.js'
import { arriveAndSignal, checkDistance, deceleration, priority } from '../motion.js'

export const pathSchema = {
  /** x, y, x, y... With none, the agent stands and waits for navigation to supply some. */
  points: 'list',
  /** Waypoints passed so far. */
  passed: 'i32',
  mode: 'u8',
  waypointRadius: 'f32',
  within: 'f32',
  arrived: 'bool',
  /** Navigation's mark on a path that it looks after; 0 on any other. */
  errand: 'i32',
  /** What that errand asked for. It is kept here so that it comes back with the path when a state's override ends. */
  request: 'list',
} as const

type PathColumns = Columns<typeof pathSchema>

const MODES = ['once', 'loop', 'backAndForth']
const ONCE = 0
const LOOP = 1
const BIT = bitOf('followPath')
/** An agent that is jostled onto the next leg, within this many radii of its line, need not go back. */
const PASSING_RADII = 4
const LOOK_AHEAD_WAYPOINTS = 32

export function flattenPath(points: readonly Point[]): number[] {
  return points.flatMap((point) => [point.x, point.y])
}

export function checkPath(points: readonly Point[], atLeast: number): void {
  checkList('The path', points, atLeast).forEach((point, index) => checkPoint(`path[${index}]`, point))
}

/** Where in `points` the waypoint with a running number is. */
function offsetOf(number: number, count: number, mode: number): number {
  if (mode === ONCE) return 2 * Math.min(number, count - 1)
  if (mode === LOOP) return 2 * (number % count)
  const phase = number % (2 * count - 2)
  return 2 * (phase < count ? phase : 2 * count - 2 - phase)
}

/** Whether the agent's centre could go straight to a waypoint. */
function isInSight(runtime: Runtime, entity: number, points: readonly number[], at: number): boolean {
  const { probe, geometry } = runtime.terrain
  probe.x = runtime.Position.x[entity]
  probe.y = runtime.Position.y[entity]
  probe.toX = points[at]
  probe.toY = points[at + 1]
  probe.size = runtime.Body.radius[entity]
  probe.radius = probe.size / 8
  return !sweep(geometry.pieces.capsules, geometry.pieces.found, gatherSolid(geometry, probe, Piece.Solid), probe)
}

function hasPassed(runtime: Runtime, entity: number, columns: PathColumns, points: readonly number[]): boolean {
  const count = points.length / 2
  const number = columns.passed[entity]
  const at = offsetOf(number, count, columns.mode[entity])
  const beyondX = runtime.Position.x[entity] - points[at]
  const beyondY = runtime.Position.y[entity] - points[at + 1]
  const radius = columns.waypointRadius[entity]
  const distance = length(beyondX, beyondY)
  const stride = length(runtime.Velocity.x[entity], runtime.Velocity.y[entity]) / runtime.tickRate
  if (distance <= Math.max(radius, stride * 0.6)) return true
  if (!(runtime.Body.flags[entity] & Flag.Hindered)) return false
  const after = offsetOf(number + 1, count, columns.mode[entity])
  const outX = points[after] - points[at]
  const outY = points[after + 1] - points[at + 1]
  const before = offsetOf(Math.max(0, number - 1), count, columns.mode[entity])
  const inX = points[at] - points[before]
  const inY = points[at + 1] - points[before + 1]
  // Where the path doubles back, being on the next leg looks the same as not having got there.
  if (inX * outX + inY * outY < -0.5 * length(inX, inY) * length(outX, outY)) return distance < 2 * radius
  const onward = (beyondX * outX + beyondY * outY) / length(outX, outY)
  const aside = Math.abs(beyondX * outY - beyondY * outX) / length(outX, outY)
  const reach = PASSING_RADII * Math.max(radius, runtime.Body.radius[entity])
  return onward > 0 && aside < reach && onward < 4 * reach && isInSight(runtime, entity, points, after)
}

/** A crowd can sweep an agent back through a doorway. Once it is stuck behind the wall, it goes by the doorway's waypoint again. */
function retraceIfCutOff(runtime: Runtime, entity: number, columns: PathColumns, points: readonly number[]): void {
  const number = columns.passed[entity]
  if (number === 0 || !(runtime.Body.flags[entity] & Flag.Stuck)) return
  const [before, at] = [number - 1, number].map((waypoint) =>
    offsetOf(waypoint, points.length / 2, columns.mode[entity]),
  )
  const distance = length(points[before] - runtime.Position.x[entity], points[before + 1] - runtime.Position.y[entity])
  if (
    distance <= columns.waypointRadius[entity] ||
    isInSight(runtime, entity, points, at) ||
    !isInSight(runtime, entity, points, before)
  )
    return
  columns.passed[entity]--
  resetProgress(runtime, entity)
}

/** Heads for the next waypoint no faster than every corner within braking distance allows. */
function headForWaypoint(
  runtime: Runtime,
  entity: number,
  columns: PathColumns,
  points: readonly number[],
  desire: Desire,
): void {
  const count = points.length / 2
  const mode = columns.mode[entity]
  const radius = columns.waypointRadius[entity]
  const braking = deceleration(runtime, entity, desire)
  const distance = length(desire.x, desire.y)
  let limitSquared = runtime.Steering.maxSpeed[entity] * runtime.Steering.maxSpeed[entity]
  let inX = desire.x / distance
  let inY = desire.y / distance
  let ahead = distance - radius - length(runtime.Velocity.x[entity], runtime.Velocity.y[entity]) / runtime.tickRate
  for (
    let number = columns.passed[entity];
    2 * braking * ahead < limitSquared && number < columns.passed[entity] + LOOK_AHEAD_WAYPOINTS;
    number++
  ) {
    const at = offsetOf(number, count, mode)
    const after = offsetOf(number + 1, count, mode)
    const leg = length(points[after] - points[at], points[after + 1] - points[at + 1])
    if (mode === ONCE && number >= count - 1) {
      limitSquared = Math.min(limitSquared, Math.max(2 * braking * ahead, braking * Math.min(radius, distance) * 0.25))
      break
    }
    if (leg === 0) continue
    const outX = (points[after] - points[at]) / leg
    const outY = (points[after + 1] - points[at + 1]) / leg
    // A turn that starts one waypoint radius early fits inside the corner at this speed.
    const halfTurnSine = length(outX - inX, outY - inY) / 2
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
}

/** Visits waypoints in order, slowing for corners. It finds no way round what blocks a leg. */
export const followPath: Behavior<typeof pathSchema, readonly Point[], PathOptions> = {
  name: 'followPath',
  priority: priority.goal,
  schema: pathSchema,
  options: ['mode', 'waypointRadius', 'within'],
  check(_runtime, points, options) {
    checkPath(points, 1)
    checkOneOf('mode', options.mode ?? 'once', MODES)
    if (options.waypointRadius !== undefined) checkPositive('waypointRadius', options.waypointRadius)
    checkDistance('within', options.within)
  },
  set(runtime, entity, columns, points, options, fresh) {
    const flat = flattenPath(points)
    const old = columns.points[entity]
    columns.mode[entity] = points.length > 1 ? MODES.indexOf(options.mode ?? 'once') : ONCE
    columns.waypointRadius[entity] = options.waypointRadius ?? runtime.Body.radius[entity]
    columns.within[entity] = options.within ?? 0
    columns.errand[entity] = 0
    columns.request[entity] = undefined
    // The same path again, as from an update hook, carries on.
    if (!fresh && old?.length === flat.length && old.every((value, index) => value === flat[index])) return
    columns.points[entity] = flat
    columns.passed[entity] = columns.arrived[entity] = 0
    resetProgress(runtime, entity)
  },
  steer(runtime, entity, columns, desire) {
    const points = columns.points[entity]
    desire.x = desire.y = desire.distance = 0
    if (!points?.length) return Want.ExactVelocity
    const count = points.length / 2
    retraceIfCutOff(runtime, entity, columns, points)
    const last = columns.mode[entity] === ONCE ? count - 1 : Infinity
    for (let skipped = 0; columns.passed[entity] < last && hasPassed(runtime, entity, columns, points); skipped++) {
      if (skipped === count) return Want.ExactVelocity
      columns.passed[entity]++
      resetProgress(runtime, entity)
    }
    const at = offsetOf(columns.passed[entity], count, columns.mode[entity])
    desire.x = points[at] - runtime.Position.x[entity]
    desire.y = points[at + 1] - runtime.Position.y[entity]
    if (columns.passed[entity] >= last) arriveAndSignal(runtime, entity, columns, BIT, desire)
    else headForWaypoint(runtime, entity, columns, points, desire)
    return Want.ExactVelocity
  },
}
