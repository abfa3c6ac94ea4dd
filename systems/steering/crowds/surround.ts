import { BehaviorBit, Flag } from '../../../components/flags.js'
import { clearRow, entityAt, offsetBetween, type Store, Stores, useStore } from '../../core/index.js'
import { meetsSolid, probeAs } from '../../obstacles/index.js'
import { overrideForce } from '../blending/blend.js'
import { Desire } from '../blending/desire.js'
import { Destination, type SteeringInCrowds } from '../steering.js'
import { locateOrder } from '../switches/orders.js'
import { BLOCKED_SECONDS } from './goals.js'

/** For each agent that solid ones are after: the sum of the directions in which they are, and how much of its first ring they fill. */
const siegeSchema = { x: 'f32', y: 'f32', count: 'f32', filled: 'f32' } as const

/** An attacker belongs to the crowd round its target within this many of its radii beyond its range. */
const CROWD_RADII = 12
/** The crowd is lopsided while the mean of its directions is longer than this. */
const LOPSIDED = 0.12
/** Its crowded side reaches round to where the cosine with that mean is this. */
const CROWDED_SIDE = -0.3
/** An attacker goes round at this share of its top speed, and leans this much towards the target as it does. */
const PACE = 0.7
const LEAN = 0.25
/** An attacker that makes less than this share of the speed that it could is being held back. */
const HELD_BACK = 0.3
/** Attackers can close up to fill this share of a ring. */
const PACKING = 0.97

/** It needs so many of its radii of room ahead. */
const ROOM_RADII = 2
const CHASES = BehaviorBit.Pursue | BehaviorBit.FollowPath

/** Takes the attackers that others keep from their target round to its emptier side. */
export class Surround {
  private readonly store: Store<typeof siegeSchema>
  private readonly end = new Destination()
  private isSurveyed = false

  constructor(
    stores: Stores,
    private readonly steering: SteeringInCrowds,
  ) {
    this.store = stores.add('siege', siegeSchema, { lazy: true, unsaved: true })
  }

  /**
   * Call it before the first question of a tick. It also sees to those whose target is running: they are never held up by
   * the measure of progress, but trail behind their fellows at its pace.
   */
  begin(): void {
    const { roster, Body, Steering, leading, crowds } = this.steering
    this.isSurveyed = false
    if (!(this.steering.switches.banks[0].inUse & CHASES)) return
    for (let index = 0; index < roster.active.length; index++) {
      const entity = roster.active.entities[index]
      if (
        !(Steering.active[entity] & CHASES) ||
        (Body.flags[entity] & (Flag.Solid | Flag.Arrived | Flag.Yielding)) !== Flag.Solid
      )
        continue
      if (!leading.led[entity] || !crowds.aims.columns.jostled[entity] || !this.isTrailing(entity)) continue
      if (!this.goRound(entity) && this.hasRoomFor(entity)) Body.flags[entity] |= Flag.Pressing
    }
  }

  private isTrailing(entity: number): boolean {
    const { Motion, Steering } = this.steering
    const target = this.locate(entity)
    const fleeing = Math.sqrt(Motion.x[target] * Motion.x[target] + Motion.y[target] * Motion.y[target])
    if (target === 0 || fleeing === 0) return false
    const { x: towardsX, y: towardsY } = offsetBetween(this.steering.pass.offset, this.steering, entity, target)
    const closing = (Motion.x[entity] - Motion.x[target]) * towardsX + (Motion.y[entity] - Motion.y[target]) * towardsY
    const spare = Steering.speedLimit[entity] - fleeing
    return spare > 0 && closing < HELD_BACK * spare * Math.sqrt(towardsX * towardsX + towardsY * towardsY)
  }

  /** Whether an agent is after another, and the ring of those who have reached that one has room for it. */
  hasRoomFor(entity: number): boolean {
    const target = this.targetOf(entity)
    const { end } = this
    return (
      target !== 0 &&
      this.store.columns.filled[target] + this.steering.Body.radius[entity] / end.within < PACKING * Math.PI
    )
  }

  /** Sends an attacker round its target, and returns true, if it is on the crowded side. */
  goRound(entity: number): boolean {
    const { Motion, Steering, Body, pass } = this.steering
    const target = Body.flags[entity] & Flag.Arrived ? 0 : this.targetOf(entity)
    if (target === 0) return false
    const { x, y, count } = this.store.columns
    const { x: awayX, y: awayY } = offsetBetween(this.steering.pass.offset, this.steering, target, entity)
    const distance = Math.sqrt(awayX * awayX + awayY * awayY)
    const tilt = Math.sqrt(x[target] * x[target] + y[target] * y[target])
    const isOnCrowdedSide = x[target] * awayX + y[target] * awayY > CROWDED_SIDE * tilt * distance
    if (count[target] < 2 || tilt < LOPSIDED * count[target] || !isOnCrowdedSide) return false
    const side = x[target] * awayY - y[target] * awayX < 0 ? -1 : 1
    const fleeing = Math.sqrt(Motion.x[target] * Motion.x[target] + Motion.y[target] * Motion.y[target])
    const scale = (PACE * Math.max(Steering.speedLimit[entity] - fleeing, 0)) / distance
    pass.desire.x = Motion.x[target] + (-side * awayY - LEAN * awayX) * scale
    pass.desire.y = Motion.y[target] + (side * awayX - LEAN * awayY) * scale
    if (!this.hasRoomToGoRound(entity, target)) return false
    this.divert(entity, pass.desire)
    return true
  }

  /** Whether no wall lies between an attacker and its target, nor just ahead of it along the velocity in `desire`. */
  private hasRoomToGoRound(entity: number, target: number): boolean {
    const {
      space,
      Position,
      Body,
      pass: { probe, desire, offset },
    } = this.steering
    if (!space) return true
    const scale = (ROOM_RADII * Body.radius[entity]) / (Math.sqrt(desire.x * desire.x + desire.y * desire.y) + 1e-30)
    offsetBetween(offset, this.steering, entity, target)
    probeAs(probe, space, entity)
    probe.owner = Body.ref[target]
    probe.radius = probe.size / 2
    probe.x = Position.x[entity]
    probe.y = Position.y[entity]
    probe.toX = probe.x + offset.x
    probe.toY = probe.y + offset.y
    if (meetsSolid(space.terrain.geometry, probe)) return false
    probe.toX = probe.x + desire.x * scale
    probe.toY = probe.y + desire.y * scale
    return !meetsSolid(space.terrain.geometry, probe)
  }

  /** Makes a velocity an agent's intent, so that avoidance still has its say. While it keeps to it, it is not getting STUCK. */
  private divert(entity: number, desire: Desire): void {
    const { Motion, progress, intent, pass, clock } = this.steering
    overrideForce(this.steering, entity, desire, 'surrounding')
    const pace =
      (Motion.x[entity] * desire.x + Motion.y[entity] * desire.y) / (desire.x * desire.x + desire.y * desire.y)
    if (pace > HELD_BACK)
      progress.columns.idleTicks[entity] = Math.min(
        progress.columns.idleTicks[entity],
        Math.ceil(BLOCKED_SECONDS * clock.tickRate),
      )
    if (!pass.anyAvoids) return
    intent.columns.x[entity] = desire.x
    intent.columns.y[entity] = desire.y
    intent.columns.distance[entity] = Number.POSITIVE_INFINITY
  }

  private targetOf(entity: number): number {
    if (this.locate(entity) === 0) return 0
    if (!this.isSurveyed) this.survey()
    return this.locate(entity)
  }

  /** The entity that an agent is after and near to, or 0. It leaves the radius of that agent's ring in `end.within`. */
  private locate(entity: number): number {
    const { end } = this
    const { Body, switches } = this.steering
    if (!locateOrder(end, switches, entity) || end.target === 0) return 0
    const { x: awayX, y: awayY } = offsetBetween(this.steering.pass.offset, this.steering, end.target, entity)
    end.within = Math.max(end.within, Body.radius[entity] + Body.radius[end.target])
    const reach = end.within + CROWD_RADII * Body.radius[entity]
    const squared = awayX * awayX + awayY * awayY
    return squared > 0 && squared < reach * reach ? end.target : 0
  }

  private survey(): void {
    const { roster, Body } = this.steering
    const { x, y, count, filled } = useStore(this.store)
    for (let index = 0; index < roster.active.length; index++)
      clearRow(this.store, this.locate(entityAt(roster.active, index)))
    for (let index = 0; index < roster.active.length; index++) {
      const entity = entityAt(roster.active, index)
      const target = Body.flags[entity] & Flag.Solid ? this.locate(entity) : 0
      if (target === 0) continue
      const { x: awayX, y: awayY } = offsetBetween(this.steering.pass.offset, this.steering, target, entity)
      const distance = Math.sqrt(awayX * awayX + awayY * awayY)
      x[target] += awayX / distance
      y[target] += awayY / distance
      count[target]++
      if (distance < this.end.within + Body.radius[entity] / 2) filled[target] += Body.radius[entity] / this.end.within
    }
    this.isSurveyed = true
  }
}
