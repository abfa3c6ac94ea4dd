import { type Point } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import type { Ref } from '../../components/columns.js'
import type { Desire } from '../agent/behavior.js'
import { raiseSignal } from '../agent/post.js'
import { resetProgress } from '../agent/switches.js'
import { checkNumber, checkPoint, checkRef } from '../checks.js'
import { length } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'

/* What several behaviours share. Each takes an offset in `desire.x, y` and leaves a velocity there. */

/** Braking is planned with this share of the force, which leaves some for correcting the course. */
const BRAKING_SHARE = 0.85
/** An agent is at its goal within this share of its radius. */
const ARRIVAL_TOLERANCE = 0.05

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
  runtime: Runtime,
  entity: number,
  goal: { x: Float32Array; y: Float32Array },
  desire: Desire,
): void {
  desire.x = goal.x[entity] - runtime.Position.x[entity]
  desire.y = goal.y[entity] - runtime.Position.y[entity]
}

export function headAtFullSpeed(runtime: Runtime, entity: number, desire: Desire): void {
  desire.distance = length(desire.x, desire.y)
  const scale = desire.distance > 0 ? runtime.Steering.maxSpeed[entity] / desire.distance : 0
  desire.x *= scale
  desire.y *= scale
}

/** Away from the offset at full speed. On the very spot, any way will do, so it keeps its heading. */
export function runFrom(runtime: Runtime, entity: number, desire: Desire): void {
  const onTheSpot = desire.x === 0 && desire.y === 0
  desire.x = onTheSpot ? runtime.Heading.x[entity] : -desire.x
  desire.y = onTheSpot ? runtime.Heading.y[entity] : -desire.y
  headAtFullSpeed(runtime, entity, desire)
  desire.distance = Infinity
}

export function deceleration(runtime: Runtime, entity: number, desire: Desire): number {
  return (BRAKING_SHARE * desire.effort * runtime.Steering.maxForce[entity]) / runtime.Steering.mass[entity]
}

/** The fastest velocity from which the agent can still stop, tick by tick, at the offset. */
export function approach(runtime: Runtime, entity: number, desire: Desire): void {
  const distance = length(desire.x, desire.y)
  const braking = deceleration(runtime, entity, desire)
  const halfStep = braking / (2 * runtime.tickRate)
  const speed = Math.min(
    runtime.Steering.maxSpeed[entity],
    Math.sqrt(2 * braking * distance + halfStep * halfStep) - halfStep,
    distance * runtime.tickRate,
  )
  const scale = distance > 0 ? speed / distance : 0
  desire.x *= scale
  desire.y *= scale
  desire.distance = distance
}

/** Approaches the offset and stands still there. Returns true once it stands. */
export function approachAndStop(runtime: Runtime, entity: number, desire: Desire, wasStanding: boolean): boolean {
  const { Velocity, Position } = runtime
  const distance = length(desire.x, desire.y)
  const grain = (Math.abs(Position.x[entity]) + Math.abs(Position.y[entity])) * 2.4e-7
  const tolerance = ARRIVAL_TOLERANCE * runtime.Body.radius[entity] + grain
  // Within the tolerance it goes on to the very point, unless it has stopped gaining on it.
  const gaining =
    (Velocity.x[entity] * desire.x + Velocity.y[entity] * desire.y) / runtime.tickRate > 0.1 * distance * distance
  const canStop =
    length(Velocity.x[entity], Velocity.y[entity]) * runtime.tickRate * BRAKING_SHARE <=
    deceleration(runtime, entity, desire)
  const standing =
    distance <= tolerance && (wasStanding || (canStop && (!gaining || distance < 0.01 * tolerance + grain)))
  if (standing) desire.x = desire.y = 0
  approach(runtime, entity, desire)
  return standing
}

/** Stops `within` a distance of the offset, and signals ARRIVED the first time. */
export function arriveAndSignal(
  runtime: Runtime,
  entity: number,
  state: { arrived: Uint8Array; within: Float32Array },
  bit: number,
  desire: Desire,
): void {
  const distance = length(desire.x, desire.y)
  const shortened = distance > state.within[entity] ? 1 - state.within[entity] / distance : 0
  desire.x *= shortened
  desire.y *= shortened
  const standing = approachAndStop(runtime, entity, desire, state.arrived[entity] === 1)
  desire.remaining = desire.distance
  if (standing || state.arrived[entity]) runtime.Body.flags[entity] |= Flag.Arrived
  if (!standing || state.arrived[entity]) return
  state.arrived[entity] = 1
  raiseSignal(runtime, entity, 'ARRIVED', bit)
}

/** Keeps to a spot that moves with the velocity of `first` and `second` averaged. */
export function keepStation(runtime: Runtime, entity: number, first: number, second: number, desire: Desire): void {
  const { Velocity } = runtime
  const velocityX = (Velocity.x[first] + Velocity.x[second]) / 2
  const velocityY = (Velocity.y[first] + Velocity.y[second]) / 2
  if (velocityX === 0 && velocityY === 0) {
    approachAndStop(runtime, entity, desire, false)
    return
  }
  // A gentle pull near the spot: an exact one would chatter as the spot swings.
  approach(runtime, entity, desire)
  const softening = Math.min(1, (desire.distance * STATION_PULL) / length(desire.x, desire.y)) || 0
  desire.x = desire.x * softening + velocityX
  desire.y = desire.y * softening + velocityY
  const excess = Math.max(1, length(desire.x, desire.y) / runtime.Steering.maxSpeed[entity])
  desire.x /= excess
  desire.y /= excess
  desire.distance += length(velocityX, velocityY) / 2
}

/** Stores a fixed goal. Returns true if it is a new one, and not the old one repeated or nudged. */
export function setGoal(
  runtime: Runtime,
  entity: number,
  columns: { x: Float32Array; y: Float32Array },
  goal: Point,
  fresh: boolean,
): boolean {
  const moved = length(Math.fround(goal.x) - columns.x[entity], Math.fround(goal.y) - columns.y[entity])
  columns.x[entity] = goal.x
  columns.y[entity] = goal.y
  const changed = fresh || moved > ARRIVAL_TOLERANCE * runtime.Body.radius[entity]
  if (fresh || moved > runtime.Body.radius[entity]) resetProgress(runtime, entity)
  else if (runtime.progress.rows > 0 && runtime.progress.columns.closest[entity] > 0)
    runtime.progress.columns.closest[entity] += moved
  if (changed) runtime.Body.flags[entity] &= ~Flag.Arrived
  return changed
}

/** Stores the agent that a behaviour is about, and makes it the one whose memory is kept. */
export function setTarget(runtime: Runtime, entity: number, columns: { target: Int32Array }, target: Ref): void {
  columns.target[entity] = target
  runtime.Perception.target[entity] = target
}

export function checkGoal(_runtime: Runtime, goal: Point): void {
  checkPoint('The point', goal)
}

export function checkTarget(_runtime: Runtime, target: Ref): void {
  checkRef('The target', target)
}

export function checkDistance(name: string, value: number | undefined): void {
  if (value !== undefined && value !== Infinity) checkNumber(name, value, 0)
}
