import { BehaviorBit, Flag, Segment } from '../../../components/flags.js'
import { Block, Hindrance, Pass, Result } from '../../kernels/index.js'
import { A_FRACTION, length } from '../../math/index.js'
import { Sidestepper } from '../behaviors/avoid-agents.js'
import { Feelers } from '../behaviors/avoid-obstacles.js'
import { type areaSchema, confineWish, readArea } from '../behaviors/keep-in-bounds.js'
import { isOnClearLeg } from '../behaviors/shared/legs.js'
import { overrideForce } from '../blending/blend.js'
import type { Desire } from '../blending/desire.js'
import { dropReturnPoint, hasReturnPoint, isIdle, keepReturnPoint } from '../blending/idling.js'
import { idleSeconds } from '../blending/progress.js'
import { BRAKING_FACTOR, LONGEST_BRAKING_SECONDS, REACTION_SECONDS, ROOM_IN_RADII } from '../kernel-constants.js'
import { forgetMembers, listMembers } from '../members.js'
import type { InstalledBehavior, SteeringSystem } from '../steering.js'
import { hasAvoidance, hasDrive, isOn } from '../switches/bits.js'

/** After so long without progress, a detour is only pacing up and down, so an agent that is not in a queue stops making it. */
const GIVE_UP_SECONDS = 4
/** An agent held up by others waits this long, and then over as long again comes to push through. */
const PATIENCE_SECONDS = 0.6
/** At its most impatient, an agent undoes this share of a sidestep. */
const MOST_PUSHY = 0.7
/** Other agents are minded for as long as a stop takes and this much more, up to a limit. */
const SPARE_SECONDS = 0.25
const LONGEST_HORIZON_SECONDS = 3

const MINDS_LEVEL = BehaviorBit.AvoidObstacles | BehaviorBit.AvoidWalls | BehaviorBit.Hide | BehaviorBit.KeepInBounds
const EVERYWHERE = { x: -1e18, y: -1e18, width: 2e18, height: 2e18, edge: undefined }

/** Lists in `pass.users` the agents whose course may need correcting, and returns how many. A kernel rules out those with a clear way. */
function listAvoiders(steering: SteeringSystem): number {
  const { pass, kernels, roster, space } = steering
  const minded = (steering.banks[0].inUse & MINDS_LEVEL) !== 0
  const simd = minded ? kernels.begin() : undefined
  if (pass.users.length < roster.length) pass.users = new Int32Array(roster.entities.length)
  const { users } = pass
  if (!simd || !space.levelCopy.write(space.terrain.geometry)) {
    const { members, memberCount } = listMembers(steering)
    for (let index = 0; index < memberCount; index++) users[index] = members[index]
    if (minded) kernels.note(Pass.Avoidance, undefined, memberCount, 0, Hindrance.LargeLevel)
    return memberCount
  }
  const { x, y, width, height, edge } = space.terrain.bounds ?? EVERYWHERE
  const count = simd.listAvoiders(
    roster.length,
    steering.banks[0].avoiding,
    steering.banks[0].roaming,
    x,
    y,
    x + width,
    y + height,
    +(edge === 'solid'),
  )
  const { integers, starts } = kernels.workspace
  for (let index = 0; index < count; index++) users[index] = integers[starts[Block.Left] + index]
  kernels.note(Pass.Avoidance, simd, integers[Result.Avoiders], count, Hindrance.Correcting)
  return count
}

function isAvoiding(steering: SteeringSystem, entity: number): boolean {
  return hasAvoidance(steering, entity) && !(steering.Body.flags[entity] & (Flag.Yielding | Flag.CrowdedOut))
}

/**
 * Some ways lead through gaps that are too tight for the feelers: a planned path, a clear leg of a drawn one, and the
 * way back to where an idle agent stood.
 */
function isWayKnown(steering: SteeringSystem, entity: number, active: number, feelers: Feelers): boolean {
  if (!(active & BehaviorBit.FollowPath)) return hasReturnPoint(steering, entity)
  return steering.builtIn.followPath.store.columns.ticket[entity] !== 0 || isOnClearLeg(steering, entity, feelers)
}

/**
 * Avoidance has the last word. It takes the velocity that the other behaviours intend, and if that
 * leads into something, replaces their force with one towards the nearest velocity that does not.
 * Adding a force instead would leave the two pulling against each other, which is where jitter comes from.
 */
export class Avoidance {
  private readonly feelers = new Feelers()
  private readonly sidestepper = new Sidestepper()
  private readonly area = { x: A_FRACTION, y: A_FRACTION, width: A_FRACTION, height: A_FRACTION }

  run(steering: SteeringSystem): void {
    const { pass, kernels } = steering
    const { sidestepper } = this
    if (steering.correctors.length > 0) this.runCorrectors(steering)
    const count = listAvoiders(steering)
    const { users, desire } = pass
    const isIndexed = (steering.banks[0].inUse & BehaviorBit.AvoidAgents) !== 0
    if (isIndexed) sidestepper.crowd.index(steering)
    sidestepper.sidestepped = sidestepper.crushed = 0
    for (let index = 0; index < count; index++) {
      const entity = users[index]
      if (!isAvoiding(steering, entity)) continue
      // What a custom behaviour has only just switched on starts in the next tick.
      const active = steering.Steering.active[entity] & steering.banks[0].inUse
      this.readWish(steering, entity, desire)
      if (active & BehaviorBit.AvoidAgents) this.setHorizon(steering, entity)
      const swerved = active & MINDS_LEVEL ? this.clearLevel(steering, entity, active, desire) : undefined
      const sidestepped = active & BehaviorBit.AvoidAgents && this.clearAgents(steering, entity, desire)
      const stands = active & BehaviorBit.AvoidAgents && !hasDrive(steering, entity)
      const reason = sidestepped || (stands && !swerved) ? 'avoidAgents' : swerved
      if (reason) overrideForce(steering, entity, desire, reason)
    }
    if (isIndexed)
      kernels.note(
        Pass.Sidesteps,
        sidestepper.crowd.simd,
        sidestepper.sidestepped,
        sidestepper.crushed,
        Hindrance.Crush,
      )
  }

  /** Users' corrections go first, so that the level and other agents have the last word. Each becomes the agent's intent. */
  private runCorrectors(steering: SteeringSystem): void {
    const { members, memberCount, desire } = listMembers(steering)
    for (let index = 0; index < memberCount; index++) {
      const entity = members[index]
      if (!isAvoiding(steering, entity)) continue
      this.readWish(steering, entity, desire)
      const reason = this.askCorrectors(steering, entity, desire)
      // A corrector may have removed the agent.
      if (!reason || !hasAvoidance(steering, entity) || !(Math.abs(desire.x) + Math.abs(desire.y) < Infinity)) continue
      overrideForce(steering, entity, desire, reason)
      const intent = steering.intent.columns
      intent.x[entity] = desire.x
      intent.y[entity] = desire.y
      intent.distance[entity] = desire.distance
      steering.leading.led[entity] = 1
    }
    forgetMembers(steering)
  }

  /** Returns the name of the last that acted. */
  private askCorrectors(steering: SteeringSystem, entity: number, wish: Desire): string | undefined {
    let reason: string | undefined
    for (let index = 0; index < steering.correctors.length; index++) {
      const behavior = steering.correctors[index]
      const { definition, store } = behavior
      try {
        if (!isOn(behavior, entity) || !definition.correct?.(steering, entity, store.columns, wish)) continue
        steering.Body.flags[entity] |= Flag.Hindered
        reason = definition.name
      } catch (cause) {
        steering.activity.keepFault(`Behaviour "${definition.name}", agent ${steering.Body.ref[entity]}`, cause)
      }
    }
    return reason
  }

  private readWish(steering: SteeringSystem, entity: number, wish: Desire): void {
    const intent = steering.intent.columns
    const active = steering.Steering.active[entity]
    const led = steering.leading.led[entity] !== 0
    // One that only makes way for others stands its ground, or every nudge would send it drifting.
    const stands =
      steering.Body.flags[entity] & Flag.StopsWhenIdle
        ? isIdle(steering, entity)
        : active & BehaviorBit.AvoidAgents && !hasDrive(steering, entity)
    const coasts = !led && !stands
    wish.x = intent.x[entity] + (coasts ? steering.Motion.x[entity] : 0)
    wish.y = intent.y[entity] + (coasts ? steering.Motion.y[entity] : 0)
    wish.distance = led ? intent.distance[entity] : Number.POSITIVE_INFINITY
    wish.effort = 1
    const excess = length(wish.x, wish.y) / steering.Steering.speedLimit[entity]
    if (excess > 1) {
      wish.x /= excess
      wish.y /= excess
    }
  }

  private setHorizon(steering: SteeringSystem, entity: number): void {
    const { Steering, builtIn, clock } = steering
    const stopSeconds = (Steering.speedLimit[entity] * Steering.mass[entity]) / (Steering.maxForce[entity] + 1e-30)
    const usual = Math.min(Math.max(SPARE_SECONDS + stopSeconds, 2 / clock.tickRate), LONGEST_HORIZON_SECONDS)
    this.sidestepper.horizon = builtIn.avoidAgents.store.columns.strength[entity] * usual
    this.sidestepper.begin(steering, entity)
  }

  /** Returns the name of the behaviour that changed the wish, if one did. */
  private clearLevel(steering: SteeringSystem, entity: number, active: number, wish: Desire): string | undefined {
    const { Steering, Body } = steering
    const { feelers, sidestepper, area } = this
    let reason: string | undefined
    const bounds = steering.space.terrain.bounds
    const levelArea =
      bounds &&
      (active & BehaviorBit.KeepInBounds ||
        (bounds.edge === 'solid' && active & (BehaviorBit.AvoidObstacles | BehaviorBit.AvoidWalls | BehaviorBit.Hide)))
        ? bounds
        : undefined
    const keeping =
      active & BehaviorBit.KeepInBounds
        ? (steering.builtIn.keepInBounds as InstalledBehavior<typeof areaSchema>)
        : undefined
    const ownArea = keeping !== undefined && keeping.store.columns.width[entity] > 0
    if (ownArea) readArea(keeping.store.columns, entity, area)
    if (
      ownArea ? confineWish(steering, entity, area, wish) : levelArea && confineWish(steering, entity, levelArea, wish)
    )
      reason = 'keepInBounds'

    const { builtIn } = steering
    const swerving =
      active & BehaviorBit.AvoidObstacles
        ? builtIn.avoidObstacles
        : active & BehaviorBit.AvoidWalls
          ? builtIn.avoidWalls
          : active & BehaviorBit.Hide
            ? builtIn.hide
            : keeping
    const weight = swerving ? swerving.store.columns.strength[entity] : 0
    const speed = length(wish.x, wish.y)
    const braking = (BRAKING_FACTOR * speed * speed * Steering.mass[entity]) / (Steering.maxForce[entity] + 1e-30)
    feelers.reach =
      weight *
      (Math.min(braking, LONGEST_BRAKING_SECONDS * speed) +
        REACTION_SECONDS * speed +
        ROOM_IN_RADII * Body.radius[entity])
    feelers.begin(
      steering,
      entity,
      isWayKnown(steering, entity, active, feelers)
        ? 0
        : active & (BehaviorBit.AvoidObstacles | BehaviorBit.Hide)
          ? Segment.Solid
          : active & BehaviorBit.AvoidWalls
            ? Segment.Solid | Segment.Straight
            : 0,
    )
    if (levelArea) feelers.addEdges(levelArea)
    if (ownArea) feelers.addEdges(area)
    if (feelers.count === 0) return reason
    const mindsAgents = (active & BehaviorBit.AvoidAgents) !== 0
    if (mindsAgents) sidestepper.lendBystanders(steering, entity, feelers)
    const isTrying =
      idleSeconds(steering, entity) < GIVE_UP_SECONDS ||
      (mindsAgents && sidestepper.listNeighbors(steering, entity) > 0)
    if (!isTrying || !feelers.deflect(steering, entity, wish)) return reason
    Body.flags[entity] |= Flag.Hindered
    return swerving?.definition.name
  }

  /** Returns true if it changed the wish. */
  private clearAgents(steering: SteeringSystem, entity: number, wish: Desire): boolean {
    const { sidestepper } = this
    const { horizon } = sidestepper
    if (!(horizon > 0)) return false
    const { x, y } = wish
    // Nobody need be avoided beyond the place where the agent will stop.
    const speed = Math.sqrt(x * x + y * y)
    if (speed > 0) sidestepper.horizon = Math.min(Math.max(wish.distance / speed, horizon / 4), horizon)
    const isDriven = hasDrive(steering, entity)
    if (!isDriven && sidestepper.isReturnPointTaken(steering, entity)) dropReturnPoint(steering, entity)
    if (!sidestepper.sidestep(steering, entity, wish)) return false
    if (!isDriven) keepReturnPoint(steering, entity)
    steering.Body.flags[entity] |= Flag.Hindered
    const pushiness = Math.min(Math.max(idleSeconds(steering, entity) / PATIENCE_SECONDS - 1, 0), MOST_PUSHY)
    wish.x += (x - wish.x) * pushiness
    wish.y += (y - wish.y) * pushiness
    return true
  }
}
