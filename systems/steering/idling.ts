import { BehaviorBit, Flag, Others } from '../../components/flags.js'
import { entityAt, useStore } from '../core/index.js'
import { overrideForce } from './blend.js'
import type { Desire } from './desire.js'
import { approachAndStop } from './motion.js'
import type { SteeringSystem } from './steering.js'

/* What agents do that have nowhere to go. */

/** The behaviours that move an agent without naming a velocity: these three, and any of a user's. */
const ROAMING = BehaviorBit.Wander | BehaviorBit.Align | BehaviorBit.Cohere | -(BehaviorBit.KeepInBounds << 1)
/** One that has been carried farther than this many radii, or has been away for this long, stays where it is. */
const FARTHEST_RETURN_RADII = 40
const LONGEST_ABSENCE_SECONDS = 20

/** Whether nothing has asked an agent to go anywhere in this tick. */
export function isIdle({ leading, Steering, others }: SteeringSystem, entity: number): boolean {
  return leading.led[entity] === 0 && !(Steering.active[entity] & ROAMING) && !(others.kinds[entity] & Others.Drive)
}

export function hasPost({ posts }: SteeringSystem, entity: number): boolean {
  return posts.rows > 0 && posts.columns.until[entity] !== 0
}

export function leavePost({ posts }: SteeringSystem, entity: number): void {
  if (posts.rows > 0) posts.columns.until[entity] = 0
}

/** Notes where an idle agent stands, as it is about to step aside. */
export function keepPost(steering: SteeringSystem, entity: number): void {
  const { x, y, lastX, lastY, until } = useStore(steering.posts)
  if (until[entity] !== 0) return
  lastX[entity] = x[entity] = steering.Position.x[entity]
  lastY[entity] = y[entity] = steering.Position.y[entity]
  until[entity] = steering.clock.tick + LONGEST_ABSENCE_SECONDS * steering.clock.tickRate
}

/** Sets `desire` to the velocity that takes an agent back to its post. Returns false if it has none any more. */
function headForPost(steering: SteeringSystem, entity: number, desire: Desire): boolean {
  const { x, y, lastX, lastY, until } = steering.posts.columns
  const { Position, Body, Steering, clock } = steering
  const jump = Math.abs(Position.x[entity] - lastX[entity]) + Math.abs(Position.y[entity] - lastY[entity])
  // No step is that long, so the host has put it somewhere else.
  const wasPlaced = jump > 2 * (Body.radius[entity] + Steering.maxSpeed[entity] / clock.tickRate)
  lastX[entity] = Position.x[entity]
  lastY[entity] = Position.y[entity]
  desire.x = x[entity] - Position.x[entity]
  desire.y = y[entity] - Position.y[entity]
  desire.effort = 1
  const isNear = Math.abs(desire.x) + Math.abs(desire.y) < FARTHEST_RETURN_RADII * Body.radius[entity]
  if (wasPlaced || !isNear || clock.tick >= until[entity] || Body.flags[entity] & Flag.Knocked) until[entity] = 0
  else if (approachAndStop(steering, entity, desire, false)) until[entity] = 0
  return !wasPlaced && isNear
}

/** Brakes the idle agents that were told to stop, and walks those that have stepped aside back to their posts. */
export function tendIdlers(steering: SteeringSystem): void {
  const { roster, posts, Body, Velocity, Steering, pass } = steering
  const { desire } = pass
  for (let index = 0; index < roster.length; index++) {
    const entity = entityAt(roster, index)
    const isAway = hasPost(steering, entity)
    if (!isAway && !(Body.flags[entity] & Flag.StopsWhenIdle)) continue
    if (!isIdle(steering, entity) || (Body.flags[entity] & (Flag.Steers | Flag.Sidelined)) !== Flag.Steers) {
      leavePost(steering, entity)
      continue
    }
    if (!isAway || !headForPost(steering, entity, desire) || posts.columns.until[entity] === 0) desire.x = desire.y = 0
    const isPushed = Steering.forceX[entity] !== 0 || Steering.forceY[entity] !== 0
    // It lets `separate` move it, and brakes once that is over.
    if (isPushed && !isAway) continue
    if (pass.anyAvoids) {
      steering.intent.columns.x[entity] += desire.x
      steering.intent.columns.y[entity] += desire.y
    }
    if (desire.x !== Velocity.x[entity] || desire.y !== Velocity.y[entity])
      overrideForce(steering, entity, desire, 'idle')
  }
}
