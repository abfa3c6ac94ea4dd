import type { Point } from '../../../components/body.js'
import type { Columns, Ref } from '../../../components/columns.js'
import { Aim, BehaviorBit } from '../../../components/flags.js'
import { checkPoint } from '../../checks.js'
import { areApart, findEntity, offsetBetween } from '../../core/index.js'
import { Probe } from '../../math/index.js'
import { Geometry, meetsSolid, probeAs } from '../../obstacles/index.js'
import { type Desire, Want } from '../blending/desire.js'
import type { Behavior, SteeringSystem, Switchboard } from '../steering.js'
import { checkTarget, headAtFullSpeed, keepStation, priority } from './shared/motion.js'

export const offsetSchema = { leader: 'ref', x: 'f32', y: 'f32', detour: 'u8', viaX: 'f32', viaY: 'f32' } as const

/** Whether something lies between a follower and its place, and whether a planner has given it a corner to go by. */
export const enum Detour {
  None,
  Wanted,
  Given,
}

/** A follower cuts corners a little, so its way is judged by this share of its radius. */
const WAY_RADII = 0.5

/** The columns of the behaviour by which an agent follows a leader, if it has one on. */
export function formationOf(
  { Steering, builtIn }: Switchboard,
  entity: number,
): Columns<typeof offsetSchema> | undefined {
  const active = Steering.active[entity]
  if (!(active & (BehaviorBit.OffsetPursuit | BehaviorBit.JoinFormation))) return undefined
  const { store } = active & BehaviorBit.OffsetPursuit ? builtIn.offsetPursuit : builtIn.joinFormation
  return store.columns as unknown as Columns<typeof offsetSchema>
}

/** A follower never pushes its leader, nor makes it give way. Its place would move on with each push, and it would never stop. */
export function follows(switches: Switchboard, entity: number, other: number): boolean {
  return formationOf(switches, entity)?.leader[entity] === switches.Body.ref[other]
}

/** Moves the probe's start by the offset in `by`, as far as there is room. */
function advance(geometry: Geometry | undefined, probe: Probe, by: Point): void {
  probe.time = 1
  probe.toX = probe.x + by.x
  probe.toY = probe.y + by.y
  if (geometry) meetsSolid(geometry, probe)
  probe.x += by.x * probe.time
  probe.y += by.y * probe.time
}

/**
 * Writes the offset to a follower's place to `desire`, and returns whether it can go straight there. Walls squeeze a
 * formation into file, because the way from the leader to each place goes first along the leader's line and then out from it.
 */
function findPlace(
  steering: SteeringSystem,
  entity: number,
  leader: number,
  columns: Columns<typeof offsetSchema>,
  desire: Desire,
): boolean {
  const { Position, Heading, Body, space } = steering
  const { probe, offset } = steering.pass
  const geometry = space?.terrain.geometry
  offsetBetween(desire, steering, entity, leader)
  if (space) probeAs(probe, space, entity)
  probe.owner = Body.ref[leader]
  probe.floor = steering.floors.of(leader)
  probe.radius = Body.radius[entity]
  probe.x = Position.x[entity] + desire.x
  probe.y = Position.y[entity] + desire.y
  offset.x = Heading.x[leader] * columns.x[entity]
  offset.y = Heading.y[leader] * columns.x[entity]
  advance(geometry, probe, offset)
  offset.x = -Heading.y[leader] * columns.y[entity]
  offset.y = Heading.x[leader] * columns.y[entity]
  advance(geometry, probe, offset)

  desire.x = probe.x - Position.x[entity]
  desire.y = probe.y - Position.y[entity]
  steering.seam.shorten(desire)
  probe.owner = Body.ref[entity]
  probe.floor = steering.floors.of(entity)
  probe.radius *= WAY_RADII
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  advance(geometry, probe, desire)
  return probe.time === 1 && !areApart(steering, entity, leader)
}

export function keepOffset(
  steering: SteeringSystem,
  entity: number,
  columns: Columns<typeof offsetSchema>,
  desire: Desire,
): Want {
  const leader = findEntity(steering.roster, columns.leader[entity])
  const { Position } = steering
  desire.x = desire.y = desire.distance = 0
  if (leader === 0) return Want.ExactVelocity

  const isClear = findPlace(steering, entity, leader, columns, desire)

  columns.detour[entity] = isClear ? Detour.None : columns.detour[entity] || Detour.Wanted
  if (columns.detour[entity] === Detour.Given) {
    desire.x = columns.viaX[entity] - Position.x[entity]
    desire.y = columns.viaY[entity] - Position.y[entity]
    headAtFullSpeed(steering, entity, desire)
    desire.aim = Aim.Onward
    return Want.ExactVelocity
  }
  if (!isClear) desire.remaining = Math.sqrt(desire.x * desire.x + desire.y * desire.y)
  keepStation(steering, entity, leader, leader, desire)
  return Want.ExactVelocity
}

/** Holds a place in a leader's frame, and stops if the leader goes. It must be the faster of the two. */
export const offsetPursuit: Behavior<typeof offsetSchema, readonly [Ref, Point]> = {
  name: 'offsetPursuit',
  priority: priority.goal,
  schema: offsetSchema,
  takesArgument: true,
  hasGoal: true,
  order: { repeats: (_steering, entity, columns, [leader]) => columns.leader[entity] === leader },
  check(steering, [leader, offset]) {
    checkTarget(steering, leader)
    checkPoint('The offset', offset)
  },
  set(_steering, entity, columns, [leader, offset]) {
    columns.leader[entity] = leader
    columns.x[entity] = offset.x
    columns.y[entity] = offset.y
  },
  steer: keepOffset,
}
