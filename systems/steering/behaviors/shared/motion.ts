import type { Point } from '../../../../components/body.js'
import type { Ref } from '../../../../components/columns.js'
import { Aim, Flag } from '../../../../components/flags.js'
import { checkNumber, checkPlace, checkRef } from '../../../checks.js'
import { findEntity, shortWay } from '../../../core/index.js'
import { length } from '../../../math/index.js'
import type { Desire } from '../../blending/desire.js'
import { ARRIVAL_TOLERANCE, BRAKING_SHARE, FLOAT32_GRAIN } from '../../kernel-constants.js'
import { Destination, type Steerers, type SteeringSystem } from '../../steering.js'
import { resetProgress } from '../../switches/bits.js'
import { answer } from '../../switches/orders.js'

/* What several behaviours share. Each takes an offset in `desire.x, y` and leaves a velocity there. */

/** Near a moving spot, the distance to it shrinks at this rate a second. */
const STATION_PULL = 6

export const priority = {
  avoid: 1000,
  escape: 800,
  stayOnPath: 700,
  group: 600,
  goal: 400,
  drift: 300,
  wander: 200,
  face: 100,
} as const

export function aimAt(
  steering: SteeringSystem,
  entity: number,
  goal: { x: Float32Array; y: Float32Array },
  desire: Desire,
): void {
  desire.x = goal.x[entity] - steering.Position.x[entity]
  desire.y = goal.y[entity] - steering.Position.y[entity]
  steering.seam.shorten(desire)
}

export function headAtFullSpeed(steering: SteeringSystem, entity: number, desire: Desire): void {
  desire.distance = length(desire.x, desire.y)
  const scale = desire.distance > 0 ? steering.Steering.speedLimit[entity] / desire.distance : 0
  desire.x *= scale
  desire.y *= scale
}

/** Away from the offset at full speed. On the very spot, any way will do, so it keeps its heading. */
export function runFrom(steering: SteeringSystem, entity: number, desire: Desire): void {
  const onTheSpot = desire.x === 0 && desire.y === 0
  desire.x = onTheSpot ? steering.Heading.x[entity] : -desire.x
  desire.y = onTheSpot ? steering.Heading.y[entity] : -desire.y
  headAtFullSpeed(steering, entity, desire)
  desire.distance = Infinity
}

export function deceleration(steering: SteeringSystem, entity: number, desire: Desire): number {
  return (BRAKING_SHARE * desire.effort * steering.Steering.maxForce[entity]) / steering.Steering.mass[entity]
}

/** The fastest velocity from which the agent can still stop, tick by tick, at the offset. */
export function approach(steering: SteeringSystem, entity: number, desire: Desire): void {
  const distance = length(desire.x, desire.y)
  const braking = deceleration(steering, entity, desire)
  const halfStep = braking / (2 * steering.clock.tickRate)
  const speed = Math.min(
    steering.Steering.speedLimit[entity],
    Math.sqrt(2 * braking * distance + halfStep * halfStep) - halfStep,
    distance * steering.clock.tickRate,
  )
  const scale = distance > 0 ? speed / distance : 0
  desire.x *= scale
  desire.y *= scale
  desire.distance = distance
}

/** Approaches the offset and stands still there. Returns true once it stands. */
export function approachAndStop(
  steering: SteeringSystem,
  entity: number,
  desire: Desire,
  wasStanding: boolean,
): boolean {
  const { Motion, Position } = steering
  const distance = length(desire.x, desire.y)
  const grain = (Math.abs(Position.x[entity]) + Math.abs(Position.y[entity])) * FLOAT32_GRAIN
  const tolerance = ARRIVAL_TOLERANCE * steering.Body.radius[entity] + grain
  // Within the tolerance it goes on to the very point, unless it has stopped gaining on it.
  const gaining =
    (Motion.x[entity] * desire.x + Motion.y[entity] * desire.y) / steering.clock.tickRate > 0.1 * distance * distance
  const canStop =
    length(Motion.x[entity], Motion.y[entity]) * steering.clock.tickRate * BRAKING_SHARE <=
    deceleration(steering, entity, desire)
  // Far from the origin the last, slowest steps would be lost in rounding, so it stops before them.
  const slowest = (grain / 4) * steering.clock.tickRate
  const isLost =
    distance < steering.Body.radius[entity] &&
    2 * deceleration(steering, entity, desire) * distance < slowest * slowest &&
    distance > 0
  const standing =
    isLost || (distance <= tolerance && (wasStanding || (canStop && (!gaining || distance < 0.01 * tolerance + grain))))
  if (standing) desire.x = desire.y = 0
  approach(steering, entity, desire)
  return standing
}

/** Stops `within` a distance of the offset, and signals ARRIVED the first time. */
export function arriveAndSignal(
  steering: SteeringSystem,
  entity: number,
  state: { arrived: Uint8Array; within: Float32Array },
  desire: Desire,
): void {
  const distance = length(desire.x, desire.y)
  const shortened = distance > state.within[entity] ? 1 - state.within[entity] / distance : 0
  desire.x *= shortened
  desire.y *= shortened
  const standing = approachAndStop(steering, entity, desire, state.arrived[entity] === 1)
  desire.remaining = desire.distance
  desire.aim = Aim.Stop
  if (standing || state.arrived[entity]) steering.Body.flags[entity] |= Flag.Arrived
  if (!standing || state.arrived[entity]) return
  state.arrived[entity] = 1
  answer(steering.switches, entity, steering.pass.running, 'ARRIVED')
}

/** Keeps to a spot that moves with the velocity of `first` and `second` averaged. */
export function keepStation(
  steering: SteeringSystem,
  entity: number,
  first: number,
  second: number,
  desire: Desire,
): void {
  const { Motion } = steering
  const velocityX = (Motion.x[first] + Motion.x[second]) / 2
  const velocityY = (Motion.y[first] + Motion.y[second]) / 2
  if (velocityX === 0 && velocityY === 0) {
    approachAndStop(steering, entity, desire, false)
    return
  }
  // A gentle pull near the spot: an exact one would chatter as the spot swings.
  approach(steering, entity, desire)
  const softening = Math.min(1, (desire.distance * STATION_PULL) / length(desire.x, desire.y)) || 0
  desire.x = desire.x * softening + velocityX
  desire.y = desire.y * softening + velocityY
  const excess = Math.max(1, length(desire.x, desire.y) / steering.Steering.speedLimit[entity])
  desire.x /= excess
  desire.y /= excess
  desire.distance += length(velocityX, velocityY) / 2
}

/** Stores a fixed goal. Returns true if it is a new one, and not the old one repeated or nudged. */
export function setGoal(
  steering: Steerers,
  entity: number,
  columns: { x: Float32Array; y: Float32Array },
  goal: Point,
  fresh: boolean,
): boolean {
  const { halfWidth, halfHeight } = steering.seam
  const moved = length(
    shortWay(Math.fround(goal.x) - columns.x[entity], halfWidth),
    shortWay(Math.fround(goal.y) - columns.y[entity], halfHeight),
  )
  columns.x[entity] = goal.x
  columns.y[entity] = goal.y
  const changed = fresh || moved > ARRIVAL_TOLERANCE * steering.Body.radius[entity]
  if (fresh || moved > steering.Body.radius[entity]) resetProgress(steering, entity)
  else if (steering.progress.rows > 0 && steering.progress.columns.closest[entity] > 0)
    steering.progress.columns.closest[entity] += moved
  if (changed) steering.Body.flags[entity] &= ~Flag.Arrived
  return changed
}

/** How far a goal may move from one call to the next and be nearly the same: a radius, and a tick's walk. */
export function leewayOf({ Body, Steering, clock }: Steerers, entity: number): number {
  return Body.radius[entity] + Steering.maxSpeed[entity] / clock.tickRate
}

export function isSameGoal(
  steering: Steerers,
  entity: number,
  columns: { x: Float32Array; y: Float32Array },
  goal: Point,
): boolean {
  const { halfWidth, halfHeight } = steering.seam
  return (
    length(shortWay(goal.x - columns.x[entity], halfWidth), shortWay(goal.y - columns.y[entity], halfHeight)) <=
    leewayOf(steering, entity)
  )
}

export function isSameTarget(
  _steering: Steerers,
  entity: number,
  columns: { target: Int32Array },
  target: Ref,
): boolean {
  return columns.target[entity] === target
}

export function hasLostTarget(steering: Steerers, entity: number, columns: { target: Int32Array }): boolean {
  return findEntity(steering.roster, columns.target[entity]) === 0
}

/** Writes a fixed goal as a destination. */
export function locatePoint(
  out: Destination,
  _steering: Steerers,
  entity: number,
  columns: { x: Float32Array; y: Float32Array; within?: Float32Array },
): boolean {
  out.x = columns.x[entity]
  out.y = columns.y[entity]
  out.within = columns.within ? columns.within[entity] : 0
  out.target = 0
  return true
}

/** Stores the agent that a behaviour is about, and makes it the one whose memory is kept. */
export function setTarget(steering: Steerers, entity: number, columns: { target: Int32Array }, target: Ref): void {
  columns.target[entity] = target
  steering.targets.target[entity] = target
}

export function checkGoal({ floors }: Steerers, goal: Point): void {
  checkPlace('The point', goal, floors.is3d)
}

export function checkTarget(_steering: Steerers, target: Ref): void {
  checkRef('The target', target)
}

export function checkDistance(name: string, value: number | undefined): void {
  if (value !== undefined && value !== Infinity) checkNumber(name, value, 0)
}
