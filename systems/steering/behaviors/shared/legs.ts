import type { Columns } from '../../../../components/columns.js'
import { shortWay } from '../../../core/index.js'
import { countCrossed, meetsSolid, probeAs, SQUEEZED_WIDTH } from '../../../obstacles/index.js'
import { Desire } from '../../blending/desire.js'
import type { SteeringAmongObstacles, SteeringSystem } from '../../steering.js'

/* The legs of a path, which run from each waypoint to the next, and whether the level leaves them clear. */

export const MODES = ['once', 'loop', 'backAndForth']
export const ONCE = 0
const LOOP = 1
/** An agent is on a leg within this many radii of it. */
const ON_LEG_RADII = 2

/** Where in `points` the waypoint with a running number is. */
export function offsetOf(number: number, count: number, mode: number): number {
  if (mode === ONCE) return 2 * Math.min(number, count - 1)
  if (mode === LOOP) return 2 * (number % count)
  const phase = number % (2 * count - 2)
  return 2 * (phase < count ? phase : 2 * count - 2 - phase)
}

/** Whether the agent's centre could go straight to a waypoint: from where it is, or `from` another. */
export function isInSight(
  steering: SteeringSystem,
  entity: number,
  points: readonly number[],
  at: number,
  from = -1,
): boolean {
  if (!steering.space) return true
  const { probe } = steering.pass
  const { geometry } = steering.space.terrain
  probe.x = from < 0 ? steering.Position.x[entity] : points[from]
  probe.y = from < 0 ? steering.Position.y[entity] : points[from + 1]
  probe.toX = probe.x + shortWay(points[at] - probe.x, steering.seam.halfWidth)
  probe.toY = probe.y + shortWay(points[at + 1] - probe.y, steering.seam.halfHeight)
  probeAs(probe, steering.space, entity)
  probe.radius = probe.size / 8
  return !meetsSolid(geometry, probe)
}

/** Whether a leg is clear, but the way from the agent to its end is not. */
export function isOffClearLeg(
  steering: SteeringSystem,
  entity: number,
  points: readonly number[],
  from: number,
  to: number,
): boolean {
  return !isInSight(steering, entity, points, to) && isInSight(steering, entity, points, to, from)
}

/**
 * Whether an agent is on a leg that is clear for its whole body, for as far as `ahead.reach`. Whoever drew that leg
 * meant it to be walked, also through a gap that avoidance would find too tight.
 */
export function isOnClearLeg(
  steering: SteeringAmongObstacles,
  entity: number,
  ahead: { readonly reach: number },
): boolean {
  const {
    points: paths,
    passed,
    mode,
  } = steering.switches.builtIn.followPath.store.columns as unknown as Columns<{
    points: 'list'
    passed: 'i32'
    mode: 'u8'
  }>
  const points = paths[entity]
  if (!points?.length || passed[entity] === 0) return false
  const from = offsetOf(passed[entity] - 1, points.length / 2, mode[entity])
  const to = offsetOf(passed[entity], points.length / 2, mode[entity])
  const runX = points[to] - points[from]
  const runY = points[to + 1] - points[from + 1]
  const leg = Math.sqrt(runX * runX + runY * runY)
  const offsetX = steering.Position.x[entity] - points[from]
  const offsetY = steering.Position.y[entity] - points[from + 1]
  const radius = steering.Body.radius[entity]
  if (!(Math.abs(offsetX * runY - offsetY * runX) < ON_LEG_RADII * radius * leg)) return false
  const start = Math.min(Math.max((offsetX * runX + offsetY * runY) / (leg * leg), 0), 1)
  const end = Math.min(start + ahead.reach / leg, 1)
  const { probe } = steering.pass
  const { geometry } = steering.space.terrain
  probe.x = points[from] + runX * start
  probe.y = points[from + 1] + runY * start
  probe.toX = points[from] + runX * end
  probe.toY = points[from + 1] + runY * end
  probeAs(probe, steering.space, entity)
  probe.radius = SQUEEZED_WIDTH * radius
  return !meetsSolid(geometry, probe)
}

/** A jostled agent swings wide between so many radii before a corner, and goes this much outwards for each step towards it. */
const SWING_FROM_RADII = 20
const SWING_UNTIL_RADII = 3
const SWING = 0.8

/**
 * Every planned path hugs the inside of a corner, so a group would file through one point. This turns a velocity that is
 * aimed at the corner at `at` towards the outside of the bend, by as much as there is room for there.
 */
export function swingWide(
  steering: SteeringSystem,
  entity: number,
  points: readonly number[],
  at: number,
  desire: Desire,
): void {
  const radius = steering.Body.radius[entity]
  if (!steering.space || desire.distance > SWING_FROM_RADII * radius || desire.distance < SWING_UNTIL_RADII * radius)
    return
  const { probe } = steering.pass
  const { geometry } = steering.space.terrain
  const bend =
    (points[at] - points[at - 2]) * (points[at + 3] - points[at + 1]) -
    (points[at + 1] - points[at - 1]) * (points[at + 2] - points[at])
  const outward = bend > 0 ? -SWING : bend < 0 ? SWING : 0
  probe.x = points[at]
  probe.y = points[at + 1]
  probe.toX = probe.x - 2 * outward * (probe.y - steering.Position.y[entity])
  probe.toY = probe.y + 2 * outward * (probe.x - steering.Position.x[entity])
  probeAs(probe, steering.space, entity)
  probe.radius = 0.9 * radius
  meetsSolid(geometry, probe)
  const tangent = outward * probe.time
  const scale = 1 / Math.sqrt(1 + tangent * tangent)
  const { x, y } = desire
  desire.x = (x - y * tangent) * scale
  desire.y = (y + x * tangent) * scale
}

/** Whether the straight way from an agent to a waypoint crosses the edge of ground that has a cost of its own. */
export function cutsAcrossDearGround(
  { space, pass, Position }: SteeringSystem,
  entity: number,
  points: readonly number[],
  at: number,
): boolean {
  const { probe, destination } = pass
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  destination.x = points[at]
  destination.y = points[at + 1]
  if (space) probeAs(probe, space, entity)
  return space !== undefined && countCrossed(space.terrain.pricedZones, probe, destination) > 0
}
