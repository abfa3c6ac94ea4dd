import type { Ai } from '../../../components/ai.js'
import type { Place, Point } from '../../../components/body.js'
import { LARGEST_COORDINATE } from '../../../components/body.js'
import { NONE, type Ref } from '../../../components/columns.js'
import { DEFAULT_MOVES, type ObstacleId } from '../../../components/level.js'
import { checkKeys, checkKinds, checkNumber, checkPlace, checkRef, NO_OPTIONS } from '../../../systems/checks.js'
import { findEntity, shortWay } from '../../../systems/core/index.js'
import { A_FRACTION, ScratchPoint, type Probe } from '../../../systems/math/index.js'
import { castRay, findPolygonRound, isGroundBetween, NO_SEGMENT, type Space } from '../../../systems/obstacles/index.js'
import { simulationOf } from '../../simulation/face.js'
import { casterOf, type Caster } from './caster.js'

/** How thick a ray is, and what can stop it. */
export interface RayOptions {
  /** The radius of the disc that is sent along the ray, in world units. Default 0. */
  radius?: number
  /** The kinds of agents that it can hit, as bits. Without this it hits none. */
  kinds?: number
  /** An agent that it goes through, with that agent's own obstacles. */
  ignore?: Ref
  /** Its ways of moving, as bits, which decide what stops it. Default 1. */
  moves?: number
}

/** What a ray has met. Make one with `new Hit()` and pass it to `raycast`, which then makes no garbage. */
export class Hit {
  /** The x of the ray's centre as it touches, in world units. */
  x = A_FRACTION
  /** The y of the ray's centre as it touches, in world units. */
  y = A_FRACTION
  /** The floor that the ray is on as it touches. */
  floor = 0
  /** How far the ray has come from its start, in world units. */
  distance = A_FRACTION
  /** A unit vector out of what was hit. */
  readonly normal: Point = new ScratchPoint()
  /** `NONE` unless it is an agent. */
  ref: Ref = NONE
  /** The id of the obstacle or the door, if it has one. */
  obstacle: ObstacleId | undefined = undefined
}

const OPTION_KEYS = ['radius', 'kinds', 'ignore', 'moves']

/** The usual check sees every kind of object, and so is slow to read any. */
function isPlainPoint(point: Place | undefined): boolean {
  return (
    typeof point?.x === 'number' &&
    typeof point.y === 'number' &&
    Math.abs(point.x) + Math.abs(point.y) < LARGEST_COORDINATE &&
    (point.floor === undefined || point.floor === 0)
  )
}

function copyRay(copy: Probe, ray: Probe): Probe {
  copy.x = ray.x
  copy.y = ray.y
  copy.toX = ray.toX
  copy.toY = ray.toY
  copy.radius = ray.radius
  copy.size = ray.size
  copy.moves = ray.moves
  copy.owner = ray.owner
  copy.floor = ray.floor
  copy.toFloor = ray.toFloor
  return copy
}

/** A ray towards another floor meets what is there only if it gets there through the open air. */
function staysOnItsFloor({ terrain }: Space, ray: Probe): boolean {
  return terrain.storeys.floorAtEnd(ray) === ray.toFloor || isGroundBetween(terrain, ray)
}

/** Returns the id of what it meets by `hit.time`, undefined if that has none, and null if it meets nothing. */
function castAtLevel({ terrain: { geometry } }: Space, { ray, scratch, hit }: Caster): ObstacleId | undefined | null {
  const polygon = findPolygonRound(geometry, ray)
  if (polygon >= 0) {
    hit.time = 0
    hit.normalX = NaN
    return geometry.polygons.areas[polygon].id
  }
  const segment = castRay(geometry, copyRay(scratch, ray), hit)
  return segment === NO_SEGMENT ? null : geometry.ids[segment]
}

/** The first wall, closed door or agent on the way from one point to another. A ray that starts inside something hits it at once. */
export function raycast(ai: Ai, from: Place, to: Place, options: RayOptions = NO_OPTIONS, out?: Hit): Hit | undefined {
  const simulation = simulationOf(ai)
  const { floors, seam, roster, Body } = simulation.agents
  const caster = casterOf(simulation)
  const { ray, hit } = caster
  if (floors.is3d || !isPlainPoint(from)) checkPlace('from', from, floors.is3d)
  if (floors.is3d || !isPlainPoint(to)) checkPlace('to', to, floors.is3d)
  checkKeys('The options of raycast', options, OPTION_KEYS)
  if (
    options.radius !== undefined &&
    !(typeof options.radius === 'number' && options.radius >= 0 && options.radius < Infinity)
  )
    checkNumber('radius', options.radius, 0)
  const kinds = checkKinds('kinds', options.kinds ?? 0)
  ray.owner = checkRef('ignore', options.ignore ?? NONE)
  ray.moves = checkKinds('moves', options.moves ?? DEFAULT_MOVES)
  const ignored = findEntity(roster, ray.owner)
  ray.x = from.x
  ray.y = from.y
  ray.toX = ray.x + shortWay(to.x - ray.x, seam.halfWidth)
  ray.toY = ray.y + shortWay(to.y - ray.y, seam.halfHeight)
  ray.radius = options.radius ?? 0
  ray.size = Math.fround(ray.radius)
  hit.floor = ray.floor = from.floor ?? floors.of(ignored || simulation.scopes.actor)
  ray.toFloor = to.floor ?? ray.floor
  const { space } = simulation.present
  if (space && ray.toFloor !== ray.floor && staysOnItsFloor(space, ray)) ray.toFloor = ray.floor
  hit.time = 1
  // Bodies are the quicker to try, and one that is hit shortens the way along which walls have to be.
  const body = kinds === 0 ? 0 : caster.castAtBodies(kinds, ignored)
  const obstacle = space ? castAtLevel(space, caster) : null
  const entity = obstacle === null ? body : 0
  if (entity === 0 && obstacle === null) return undefined
  const result = out ?? new Hit()
  const runX = ray.toX - ray.x
  const runY = ray.toY - ray.y
  const size = Math.sqrt(runX * runX + runY * runY)
  // From the very inside of something, the way out is back along the ray.
  const hasNormal = !Number.isNaN(hit.normalX)
  result.normal.x = hasNormal ? hit.normalX : size > 0 ? -runX / size : 1
  result.normal.y = hasNormal ? hit.normalY : size > 0 ? -runY / size : 0
  result.x = ray.x + runX * hit.time
  result.y = ray.y + runY * hit.time
  result.floor = entity === 0 ? hit.floor : floors.of(entity)
  result.distance = size * hit.time
  result.ref = Body.ref[entity] as Ref
  result.obstacle = entity === 0 ? (obstacle ?? undefined) : undefined
  return result
}
