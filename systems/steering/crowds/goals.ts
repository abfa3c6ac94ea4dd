import { Aim, Flag } from '../../../components/flags.js'
import { isPushable, offsetBetween, shortWay, useStore } from '../../core/index.js'
import { Desire } from '../blending/desire.js'
import { isIdle } from '../blending/idling.js'
import type { SteeringInCrowds } from '../steering.js'

/* What solid agents' goals have to do with each other. */

/** In multiples of two agents' radii. */
const TOUCHING = 1.3
/** In multiples of that. */
const NEAR_PLACE = 2

export function aimOf({ leading, crowds: { aims } }: SteeringInCrowds, entity: number): Aim {
  return leading.led[entity] ? aims.columns.kind[entity] : Aim.Nowhere
}

export function isTravelling(steering: SteeringInCrowds, entity: number): boolean {
  return aimOf(steering, entity) !== Aim.Nowhere && !(steering.Body.flags[entity] & Flag.Arrived)
}

function isAtRest(steering: SteeringInCrowds, entity: number): boolean {
  return (steering.Body.flags[entity] & Flag.CrowdedOut) !== 0 || !isTravelling(steering, entity)
}

/** Whether another agent stands on an agent's goal, or has the same one. No giving way would help then. */
export function sharesGoal(steering: SteeringInCrowds, entity: number, other: number): boolean {
  const { Position, Body } = steering
  const { goalX, goalY } = steering.crowds.aims.columns
  const ours = aimOf(steering, entity)
  const theirs = aimOf(steering, other)
  if (ours < Aim.Waypoint || theirs === Aim.Onward) return false
  // On their way there, two with one goal can still jam a door between them.
  if ((ours === Aim.Waypoint || theirs === Aim.Waypoint) && !isAtRest(steering, other)) return false
  const onwardX = theirs === Aim.Nowhere ? 0 : goalX[other] - Position.x[other]
  const onwardY = theirs === Aim.Nowhere ? 0 : goalY[other] - Position.y[other]
  const apartX = shortWay(Position.x[other] + onwardX - goalX[entity], steering.seam.halfWidth)
  const apartY = shortWay(Position.y[other] + onwardY - goalY[entity], steering.seam.halfHeight)
  const reach = Body.radius[entity] + Body.radius[other]
  // One that is crowded out stands for the whole crowd, which covers more than its own goal. It has to be the nearer of
  // the two to its goal, or two could crowd each other out for good, anywhere.
  const onwardSquared = onwardX * onwardX + onwardY * onwardY
  const leftX = goalX[entity] - Position.x[entity]
  const leftY = goalY[entity] - Position.y[entity]
  const isCrowd =
    (Body.flags[other] & (Flag.CrowdedOut | Flag.Arrived)) === Flag.CrowdedOut &&
    onwardSquared < leftX * leftX + leftY * leftY
  return apartX * apartX + apartY * apartY < Math.max(reach * reach, isCrowd ? onwardSquared : 0)
}

/** An idle agent has no claim to the place where it stands, unless it ranks higher or cannot move. */
function makesRoomFor(steering: SteeringInCrowds, idler: number, other: number): boolean {
  const { Body, Steering, modifiers } = steering
  const precedence = modifiers.rows > 0 ? modifiers.columns.rightOfWay[idler] - modifiers.columns.rightOfWay[other] : 0
  const canMove = isPushable(Body.flags[idler]) && Steering.speedLimit[idler] > 0
  return canMove && isIdle(steering, idler) && (precedence || Steering.mass[idler] - Steering.mass[other]) <= 0
}

/** Whether an agent will have stopped before it comes to another. */
export function isBeyondGoal(steering: SteeringInCrowds, entity: number, other: number): boolean {
  if (aimOf(steering, entity) !== Aim.Stop || steering.Body.flags[entity] & Flag.Yielding) return false
  const { x, y, goalX, goalY } = steering.crowds.aims.columns
  return (
    shortWay(steering.Position.x[other] - goalX[entity], steering.seam.halfWidth) * x[entity] +
      shortWay(steering.Position.y[other] - goalY[entity], steering.seam.halfHeight) * y[entity] >
    0
  )
}

/**
 * An agent that is to stop does so early, if it is up against a neighbour who has the same goal and has got nearer.
 
 */
export function isCrowdedOut(
  steering: SteeringInCrowds,
  entity: number,
  neighbors: Int32Array,
  count: number,
): boolean {
  const { Position, Body } = steering
  const aim = aimOf(steering, entity)
  if (aim !== Aim.Stop && aim !== Aim.Waypoint) return false
  const leftX = steering.crowds.aims.columns.goalX[entity] - Position.x[entity]
  const leftY = steering.crowds.aims.columns.goalY[entity] - Position.y[entity]
  for (let index = 0; index < count; index++) {
    const other = neighbors[index]
    const { x: offsetX, y: offsetY } = offsetBetween(steering.pass.offset, steering, entity, other)
    const squared = offsetX * offsetX + offsetY * offsetY
    const reach = TOUCHING * (Body.radius[entity] + Body.radius[other])
    const along = offsetX * leftX + offsetY * leftY
    const coversGoal = along > 0 && leftX * leftX + leftY * leftY < reach * reach && isAtRest(steering, other)
    if (squared >= reach * reach || !(2 * along > squared || coversGoal)) continue
    // Two who have arrived, and been pushed into each other's places, would shoulder through each other for ever.
    const isNearPlace = leftX * leftX + leftY * leftY < NEAR_PLACE * NEAR_PLACE * reach * reach
    if (isNearPlace && Body.flags[entity] & Body.flags[other] & Flag.Arrived) return true
    if (sharesGoal(steering, entity, other) && !makesRoomFor(steering, other, entity)) return true
  }
  return false
}

/** Writes where a solid agent is making for, by which it is decided who gives way. */
export function noteAim(steering: SteeringInCrowds, entity: number, desire: Desire): void {
  const { x, y, goalX, goalY, kind, jostled } = useStore(steering.crowds.aims)
  jostled[entity] = +((steering.Body.flags[entity] & Flag.Hindered) !== 0)
  const speed = Math.sqrt(desire.x * desire.x + desire.y * desire.y)
  x[entity] = speed > 0 ? desire.x / speed : 0
  y[entity] = speed > 0 ? desire.y / speed : 0
  kind[entity] = speed === 0 ? Aim.Nowhere : desire.distance < Infinity ? desire.aim : Aim.Onward
  const distance = kind[entity] >= Aim.Goal ? desire.distance : 0
  goalX[entity] = kind[entity] === Aim.Waypoint ? desire.endX : steering.Position.x[entity] + x[entity] * distance
  goalY[entity] = kind[entity] === Aim.Waypoint ? desire.endY : steering.Position.y[entity] + y[entity] * distance
}

/** An agent that has made no progress for this long is held up. */
export const BLOCKED_SECONDS = 0.3
