import type { Point } from '../../../components/body.js'
import type { Ref } from '../../../components/columns.js'
import { Flag } from '../../../components/flags.js'
import type { Zone } from '../../../components/level.js'
import type { Watcher } from '../../../systems/core/index.js'
import { AreaIndex, movesOf } from '../../../systems/obstacles/index.js'
import { scaledMaxSpeed } from '../../../systems/steering/index.js'
import { levelViewOf } from '../../extend/level.js'
import { BodyCheck } from './bodies.js'
import { type AuditCheck, type Inquiry, rounded, Spell } from './inquiry.js'
import { costOf, lengthOf, readWay, type Way } from './way.js'

/** It is longer than Prowl takes to signal STUCK. */
const PATIENCE_SECONDS = 8
/** A goal is far off beyond this many radii. */
const FAR_RADII = 3
/** A trip is far slower than its plan at this many times as long, and so many seconds more. */
const SLOW_FACTOR = 3
const SLOW_SECONDS = 5
/** Waiting one's turn among solid agents counts as this share of the time. */
const CROWDED_SHARE = 0.25
/** So does being held still by a state or by `speedScale`, which is on purpose unless it never ends. */
const STUNNED_SHARE = 1 / 3

/** One order of one agent, for as long as its goal stays where it is. */
interface Trip {
  readonly way: Way
  readonly levelEdits: number
  /** The least that has been left to go, and what was left at the last look. */
  least: number
  left: number
  readonly stalled: Spell
  readonly slow: Spell
  /** The plan's length, weighed by zones, and how far the agent could have walked since. */
  readonly cost: number
  walkable: number
  seconds: number
}

interface Watch {
  trip: Trip | undefined
  /** Where it has been standing. */
  spot: Point
  readonly standing: Spell
}

/** Finds the orders that are not being carried out. */
export class TripCheck implements AuditCheck {
  private readonly watches = new Map<Ref, Watch>()
  private zones = new AreaIndex<Zone>([])

  readonly watcher: Watcher = {
    event: (event) => {
      if (event.type === 'signal' && event.owner)
        this.watches.get(event.agent)?.trip?.stalled.lasts(false, 0, PATIENCE_SECONDS)
    },
  }

  constructor(
    private readonly inquiry: Inquiry,
    private readonly bodies: BodyCheck,
  ) {}

  prepare(): void {
    const { zones } = this.inquiry.simulation.ai.level
    if (this.zones.areas !== zones) this.zones = new AreaIndex(zones)
  }

  look(entity: number): void {
    const { steering } = this.inquiry.simulation
    const ref = steering.Body.ref[entity] as Ref
    const way = readWay(steering, entity)
    // One that has been told that there is no way may wait for as long as it likes.
    if (!way || (way.hasEnded && way.points.length === 0)) return this.forget(ref)
    const here = { x: steering.Position.x[entity], y: steering.Position.y[entity] }
    const watch = this.watches.get(ref) ?? { trip: undefined, spot: here, standing: new Spell() }
    this.watches.set(ref, watch)
    const isFar = way.left > FAR_RADII * steering.Body.radius[entity]
    const isStanding = lengthOf([watch.spot, here]) < steering.Body.radius[entity]
    if (!isStanding) watch.spot = here
    const isWaiting = isFar && this.isWaitingForDoor(entity, way)
    const isQueuing = this.bodies.isCrowded(entity)
    const isSignalled = (steering.Body.flags[entity] & Flag.Stuck) !== 0 || way.hasEnded
    // Standing without a signal is a stalled order, unless it is a chase, whose progress cannot be measured.
    const isIdling = isFar && isStanding && !isWaiting && !isQueuing
    if (
      watch.standing.lasts(isIdling, this.paceOf(entity) * this.inquiry.interval, 1.5 * PATIENCE_SECONDS) &&
      (isSignalled || way.isChase || !watch.trip || watch.trip.stalled.seconds < PATIENCE_SECONDS)
    )
      this.inquiry.report(
        'standing',
        entity,
        `has stood at ${rounded(here.x)}, ${rounded(here.y)} for ${1.5 * PATIENCE_SECONDS} s, though its ${this.describe(way)}`,
      )

    if (way.hasEnded || way.isChase || isWaiting) watch.trip = undefined
    else this.follow(entity, (watch.trip = this.tripOf(entity, way, watch.trip)), way, isFar)
  }

  forget(ref: Ref): void {
    this.watches.delete(ref)
  }

  private paceOf(entity: number): number {
    const { steering } = this.inquiry.simulation
    return scaledMaxSpeed(steering, entity) === 0 && steering.Steering.ownMaxSpeed[entity] > 0 ? STUNNED_SHARE : 1
  }

  private describe({ behavior, isPlanned, left }: Way): string {
    const name = isPlanned ? 'goTo' : behavior.definition.name
    return left < Infinity ? `${name} has ${rounded(left)} left to go` : `${name} has no path`
  }

  /** A trip is planned afresh when its goal, the level or the agent's place has been changed from outside. */
  private tripOf(entity: number, way: Way, old: Trip | undefined): Trip {
    const { steering, present } = this.inquiry.simulation
    const radius = steering.Body.radius[entity]
    const levelEdits = present.space?.saved.levelEdits[0] ?? 0
    if (
      old &&
      old.way.behavior === way.behavior &&
      old.way.owner === way.owner &&
      old.way.points.length > 0 === way.points.length > 0
    ) {
      const hasMoved = lengthOf([old.way, way].flatMap(({ points }) => points.slice(-1))) > radius
      const stride = scaledMaxSpeed(steering, entity) * this.inquiry.interval + radius
      const hasGrown = way.left - old.left > (old.levelEdits === levelEdits ? 2 * stride : radius)
      if (!hasMoved && !hasGrown) return old
    }
    return {
      way,
      levelEdits,
      least: way.left,
      left: way.left,
      stalled: new Spell(),
      slow: new Spell(),
      cost: costOf(way, this.zones),
      walkable: 0,
      seconds: 0,
    }
  }

  private follow(entity: number, trip: Trip, way: Way, isFar: boolean): void {
    const { inquiry } = this
    const { steering } = inquiry.simulation
    const { Body, Steering } = steering
    const speed = scaledMaxSpeed(steering, entity)
    const share = (this.bodies.isCrowded(entity) ? CROWDED_SHARE : 1) * this.paceOf(entity)
    const isStuck = (Body.flags[entity] & Flag.Stuck) !== 0
    const turnSeconds = Steering.maxTurnRate[entity] > 0 ? Math.PI / Steering.maxTurnRate[entity] : 0
    const cornerSeconds =
      turnSeconds + (Steering.maxForce[entity] > 0 ? (speed * Steering.mass[entity]) / Steering.maxForce[entity] : 0)
    const isAdvancing = way.left < trip.least - Math.min(Body.radius[entity], Steering.speedLimit[entity]) / 4
    if (isAdvancing) trip.least = way.left
    trip.left = way.left
    // `seek` circles its point for ever, and that is all that it is meant to do.
    const isThere =
      !way.behavior.definition.order?.hasEnded && trip.least < FAR_RADII * Body.radius[entity] + speed * cornerSeconds
    const patience = PATIENCE_SECONDS + 4 * cornerSeconds
    if (trip.stalled.lasts(!isAdvancing && !isStuck && !isThere, share * inquiry.interval, patience))
      inquiry.report(
        'stalled',
        entity,
        `has come no nearer for at least ${rounded(patience)} s and has had no signal, and its ${this.describe(way)}`,
      )

    if (isThere || isStuck || way.isRound || trip.stalled.seconds > 1 + cornerSeconds) return
    trip.walkable += share * speed * inquiry.interval
    trip.seconds += inquiry.interval
    const allowance = SLOW_SECONDS + 2 * trip.way.points.length * cornerSeconds
    const isSlow = isFar && way.left < Infinity && trip.walkable > SLOW_FACTOR * trip.cost + allowance * speed
    if (trip.slow.lasts(isSlow || trip.slow.seconds > 0, inquiry.interval, inquiry.interval))
      inquiry.report(
        'slow',
        entity,
        `has taken ${rounded(trip.seconds)} s over a trip of ${rounded(trip.cost / speed)} s, and its ${this.describe(way)}`,
      )
  }

  /** Without navigation, an agent waits for a door by walking up against it. */
  private isWaitingForDoor(entity: number, { points: [from, to] }: Way): boolean {
    const { ai, agents } = this.inquiry.simulation
    if (!to || ai.level.doors.length === 0) return false
    const level = levelViewOf(ai)
    const radius = agents.Body.radius[entity]
    const share = Math.min(1, (FAR_RADII * radius) / lengthOf([from, to]))
    Object.assign(level.way, from, {
      toX: from.x + (to.x - from.x) * share,
      toY: from.y + (to.y - from.y) * share,
      radius,
      size: radius,
      floor: agents.floors.of(entity),
      moves: movesOf(this.inquiry.simulation.space, entity),
    })
    return level.closedDoorOnWay() >= 0
  }
}
