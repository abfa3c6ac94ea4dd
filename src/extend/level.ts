import type { Ai } from '../../components/ai.js'
import { Segment } from '../../components/flags.js'
import type { CheckedLevel, Door } from '../../components/level.js'
import { ALL_BITS } from '../../components/level.js'
import { Probe, ScratchPoint } from '../../systems/math/index.js'
import {
  countCrossed,
  gatherBarring,
  gatherSolid,
  insidePolygon,
  type LevelCache,
  measureGap,
  meetsSolid,
  opens,
  readCost,
  sweep,
  Terrain,
} from '../../systems/obstacles/index.js'
import { simulationOf } from '../simulation/face.js'

/**
 * What `create` returns for a world's level, made on first use. It is told of edits, also of those by which a restore
 * goes back, and is dropped when a restore brings another level. `create` itself is the key, so it must be the same function each time.
 */
export function levelCache<Cache extends object>(ai: Ai, create: (ai: Ai) => Cache & LevelCache): Cache {
  const {
    terrain: { caches },
    cacheMakers,
  } = simulationOf(ai).space
  if (!caches.has(create)) {
    caches.set(create, create(ai))
    cacheMakers.set(create, remakerOf(ai, create))
  }
  return caches.get(create) as Cache
}

/** It is apart, so that a call of `levelCache` makes no closure. */
function remakerOf(ai: Ai, create: (ai: Ai) => object): () => void {
  return () => void levelCache(ai, create)
}

/** How many times an obstacle, a zone or a door has changed. It is saved, so it may be compared with a saved count. */
export function countLevelEdits(ai: Ai): number {
  return simulationOf(ai).present.space?.saved.levelEdits[0] ?? 0
}

/** The doors and solids of a level. Keep it in a `levelCache`, because it stays with that level. */
export interface LevelView {
  /** A disc of `radius` that moves from x, y to toX, toY. It is stopped by what would stop an agent of `size` and `moves`, and opens doors with `keys`. It starts on `floor`. */
  readonly way: {
    /** The x at which the disc starts, in world units. */
    x: number
    /** The y at which the disc starts, in world units. */
    y: number
    /** The x at which the disc ends, in world units. */
    toX: number
    /** The y at which the disc ends, in world units. */
    toY: number
    /** The radius of the disc, in world units. */
    radius: number
    /** The agent's radius that obstacles' `clearance` is compared with, in world units. */
    size: number
    /** The ways of moving, as bits, that decide what stops it. */
    moves: number
    /** The doors that it can open, as bits of their `key`. */
    keys: number
    /** The number of the floor that it starts on. */
    floor: number
  }
  /** Goes up whenever a door may have opened or closed. */
  readonly doorChanges: number
  /** Goes up whenever a door that does not close by itself may have opened or closed. */
  readonly lastingDoorChanges: number
  /** Whether one of `level.doors` is open, and does not close by itself. */
  staysOpen(door: Door): boolean
  /** A door goes by its place in `level.doors`. */
  isDoorOpen(door: number): boolean
  /** With `throughDoors`, the closed doors that it can open do not count. */
  isWayBlocked(throughDoors: boolean): boolean
  /** Whether the way's start is in bounds and outside every obstacle that stops it, with its radius to spare. */
  hasRoom(throughDoors: boolean): boolean
  /** The floor that the way ends on, across the joins that it meets. */
  floorAtEnd(): number
  /** The way's length along the ground, in world units. */
  lengthOfWay(): number
  /** What a unit of path costs at the way's start. */
  groundCost(): number
  /** Of how many zones with a cost or a speed the way's centre line crosses the edge. */
  countZonesOnWay(): number
  /** The first in the level's list of the closed doors that the way runs into and can open, or -1. */
  closedDoorOnWay(): number
}

class TerrainView implements LevelView {
  readonly way = Object.assign(new Probe(), { keys: ALL_BITS })
  private readonly end = new ScratchPoint()

  constructor(private readonly terrain: Terrain) {}

  get doorChanges(): number {
    return this.terrain.doorChanges
  }

  isDoorOpen(door: number): boolean {
    return this.terrain.isDoorOpen(door)
  }

  get lastingDoorChanges(): number {
    return this.terrain.lastingDoorChanges
  }

  staysOpen(door: Door): boolean {
    return door.closeAfter === undefined && this.terrain.isDoorOpen(this.terrain.numberOf(door))
  }

  isWayBlocked(throughDoors: boolean): boolean {
    return meetsSolid(this.terrain.geometry, this.way, throughDoors ? this.way.keys : undefined)
  }

  hasRoom(throughDoors: boolean): boolean {
    const { way, terrain } = this
    const { geometry, bounds } = terrain
    if (
      bounds &&
      !(way.x >= bounds.x && way.y >= bounds.y && way.x <= bounds.x + bounds.width && way.y <= bounds.y + bounds.height)
    )
      return false
    way.toX = way.x
    way.toY = way.y
    measureGap(
      geometry.segments.capsules,
      geometry.segments.found,
      gatherBarring(geometry, way, throughDoors ? way.keys : undefined),
      way,
    )
    return way.gap >= way.radius && !insidePolygon(geometry, way)
  }

  groundCost(): number {
    readCost(this.terrain.pricedZones, this.way)
    return this.way.gap
  }

  floorAtEnd(): number {
    return this.terrain.storeys.floorAtEnd(this.way)
  }

  lengthOfWay(): number {
    return this.terrain.storeys.measure(this.way)
  }

  private canOpen(segment: number): boolean {
    const { flags, doors } = this.terrain.geometry
    return (flags[segment] & Segment.Door) !== 0 && opens(this.way.keys, doors.get(segment) as Door)
  }

  countZonesOnWay(): number {
    const zones = this.terrain.pricedZones
    this.end.x = this.way.toX
    this.end.y = this.way.toY
    return countCrossed(zones, this.way, this.end)
  }

  closedDoorOnWay(): number {
    const { geometry } = this.terrain
    const { found, capsules, spare } = geometry.segments
    let first = -1
    for (let index = gatherSolid(geometry, this.way, Segment.Solid | Segment.Door) - 1; index >= 0; index--) {
      if (!this.canOpen((spare[0] = found[index]))) continue
      const door = this.terrain.numberOf(geometry.doors.get(spare[0]) as Door)
      if ((first < 0 || door < first) && sweep(capsules, spare, 1, this.way)) first = door
    }
    return first
  }
}

/** Makes a view of the doors and solids of a world's level as it is now. */
export function levelViewOf(ai: Ai): LevelView {
  return new TerrainView(simulationOf(ai).space.terrain)
}

/** Makes a view of the doors and solids of a level that no world is running, with its doors as they start. */
export function createLevelView(level: CheckedLevel): LevelView {
  return new TerrainView(
    new Terrain(
      level,
      level.doors.map(({ open }) => (open ? 1 : 0)),
    ),
  )
}
