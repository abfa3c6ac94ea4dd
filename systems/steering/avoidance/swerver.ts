import type { Columns } from '../../../components/columns.js'
import { BehaviorBit, Flag, Segment } from '../../../components/flags.js'
import type { Rectangle } from '../../../components/level.js'
import { A_FRACTION, length } from '../../math/index.js'
import { isOnClearLeg } from '../behaviors/shared/legs.js'
import { Desire } from '../blending/desire.js'
import { hasReturnPoint } from '../blending/idling.js'
import { idleSeconds } from '../blending/progress.js'
import { BRAKING_FACTOR, LONGEST_BRAKING_SECONDS, REACTION_SECONDS, ROOM_IN_RADII } from '../kernel-constants.js'
import {
  type Correction,
  Stage,
  type SteeringAmongObstacles,
  type SteeringInCrowds,
  type SteeringSystem,
} from '../steering.js'
import { avoid } from './avoidance.js'
import { areaSchema, confineWish, readArea } from './confine.js'
import { Feelers } from './feelers.js'
import { Sidestepper } from './sidestepper.js'

/** After so long without progress, a detour is only pacing up and down, so an agent that is not in a queue stops making it. */
const GIVE_UP_SECONDS = 4

/**
 * Some ways lead through gaps that are too tight for the feelers: a planned path, a clear leg of a drawn one, and the
 * way back to where an idle agent stood.
 */
function isWayKnown(steering: SteeringAmongObstacles, entity: number, active: number, feelers: Feelers): boolean {
  if (!(active & BehaviorBit.FollowPath)) return hasReturnPoint(steering, entity)
  return (
    steering.switches.builtIn.followPath.store.columns.ticket[entity] !== 0 || isOnClearLeg(steering, entity, feelers)
  )
}

/** One swerve serves all that an agent has on. This is the behaviour that makes it, with its own weight. */
function leaderOf(active: number): number {
  if (active & BehaviorBit.AvoidObstacles) return BehaviorBit.AvoidObstacles
  if (active & BehaviorBit.AvoidWalls) return BehaviorBit.AvoidWalls
  return active & BehaviorBit.Hide || BehaviorBit.KeepInBounds
}

function segmentsMinded(active: number): number {
  if (active & (BehaviorBit.AvoidObstacles | BehaviorBit.Hide)) return Segment.Solid
  return active & BehaviorBit.AvoidWalls ? Segment.Solid | Segment.Straight : 0
}

/** Turns a wish aside from obstacles and edges, on behalf of one behaviour. */
export class Swerver {
  private readonly feelers = new Feelers()
  private readonly ownArea = { x: A_FRACTION, y: A_FRACTION, width: A_FRACTION, height: A_FRACTION }

  constructor(private readonly bit: BehaviorBit) {}

  /** The area that an agent was given for `keepInBounds`, which has to be on, if it was given one. */
  areaOf({ switches }: SteeringSystem, entity: number): Rectangle | undefined {
    const columns = switches.builtIn.keepInBounds.store.columns as unknown as Columns<typeof areaSchema>
    if (!(columns.width[entity] > 0)) return undefined
    readArea(columns, entity, this.ownArea)
    return this.ownArea
  }

  /** Returns true if it changed the wish. */
  correct(
    steering: SteeringAmongObstacles,
    entity: number,
    { strength }: { strength: Float32Array },
    wish: Desire,
  ): boolean {
    const { Steering, Body, switches } = steering
    const { feelers } = this
    const active = Steering.active[entity] & switches.banks[0].inUse
    if (leaderOf(active) !== this.bit) return false
    const { bounds } = steering.space.terrain
    const keepsInBounds = (active & BehaviorBit.KeepInBounds) !== 0
    const levelArea = keepsInBounds || bounds?.edge === 'solid' ? bounds : undefined
    const isConfined = !keepsInBounds && levelArea !== undefined && confineWish(steering, entity, levelArea, wish)

    const speed = length(wish.x, wish.y)
    const braking = (BRAKING_FACTOR * speed * speed * Steering.mass[entity]) / (Steering.maxForce[entity] + 1e-30)
    feelers.reach =
      strength[entity] *
      (Math.min(braking, LONGEST_BRAKING_SECONDS * speed) +
        REACTION_SECONDS * speed +
        ROOM_IN_RADII * Body.radius[entity])
    feelers.begin(steering, entity, isWayKnown(steering, entity, active, feelers) ? 0 : segmentsMinded(active))
    const ownArea = keepsInBounds ? this.areaOf(steering, entity) : undefined
    if (levelArea) feelers.addEdges(levelArea)
    if (ownArea) feelers.addEdges(ownArea)
    if (feelers.count === 0) return isConfined

    const sidestepper =
      active & BehaviorBit.AvoidAgents ? (switches.builtIn.avoidAgents.scratch as Sidestepper) : undefined
    const inCrowds = steering as SteeringAmongObstacles & SteeringInCrowds
    sidestepper?.lendBystanders(inCrowds, entity, feelers)
    const isTrying =
      idleSeconds(steering, entity) < GIVE_UP_SECONDS || Boolean(sidestepper?.listNeighbors(inCrowds, entity))
    if (!isTrying || !feelers.deflect(steering, entity, wish)) return isConfined
    Body.flags[entity] |= Flag.Hindered
    return true
  }
}

/** The correction of a behaviour that does nothing but swerve. */
export const swerving: Correction<Record<never, never>, Swerver> = {
  stage: Stage.Obstacles,
  pass: avoid,
  correct: (steering: SteeringAmongObstacles, entity, columns, wish, swerver) =>
    swerver.correct(steering, entity, columns, wish),
}
