import type { Ai } from '../../components/ai.js'
import { Segment } from '../../components/flags.js'
import { Probe, ScratchPoint } from '../../systems/math/index.js'
import { gatherSolid, type LevelCache, sweep, type Terrain } from '../../systems/obstacles/index.js'
import { simulationOf } from '../simulation/face.js'

/**
 * What `create` returns for a world's level, made on first use. It is told of edits, also of those by which a restore
 * goes back, and is dropped when a restore brings another level. `create` itself is the key, so it must be the same function each time.
 */
export function levelCache<Cache extends object>(ai: Ai, create: (ai: Ai) => Cache & LevelCache): Cache {
  const { caches } = simulationOf(ai).space.terrain
  if (!caches.has(create)) caches.set(create, create(ai))
  return caches.get(create) as Cache
}

/** How many times an obstacle, a zone or a door has changed. It is saved, so it may be compared with a saved count. */
export function countLevelEdits(ai: Ai): number {
  return simulationOf(ai).present.space?.saved.levelEdits[0] ?? 0
}

/** The doors and solids of a level. Keep it in a `levelCache`, because it stays with that level. */
export interface LevelView {
  /** A disc of `radius` that moves from x, y to toX, toY. It passes under what an agent of `size` would. */
  readonly way: { x: number; y: number; toX: number; toY: number; radius: number; size: number }
  /** Goes up whenever a door may have opened or closed. */
  readonly doorChanges: number
  /** A door goes by its place in `level.doors`. */
  isDoorOpen(door: number): boolean
  isWayBlocked(throughDoors: boolean): boolean
  /** Of how many zones with a cost or a speed the way's centre line crosses the edge. */
  countZonesOnWay(): number
  /** The first in the level's list of the closed doors that the way runs into, or -1. */
  closedDoorOnWay(): number
}

class TerrainView implements LevelView {
  readonly way = new Probe()
  private readonly end = new ScratchPoint()

  constructor(private readonly terrain: Terrain) {}

  get doorChanges(): number {
    return this.terrain.doorChanges
  }

  isDoorOpen(door: number): boolean {
    return this.terrain.isDoorOpen(door)
  }

  isWayBlocked(throughDoors: boolean): boolean {
    const { geometry } = this.terrain
    const count = gatherSolid(geometry, this.way, Segment.Solid, throughDoors ? Segment.Door : 0)
    return sweep(geometry.segments.capsules, geometry.segments.found, count, this.way)
  }

  countZonesOnWay(): number {
    const zones = this.terrain.pricedZones
    this.end.x = this.way.toX
    this.end.y = this.way.toY
    return zones.areas.length > 0 ? zones.crossedBy(this.way, this.end) : 0
  }

  closedDoorOnWay(): number {
    const { geometry } = this.terrain
    const { found, capsules, spare } = geometry.segments
    let first = -1
    for (let index = gatherSolid(geometry, this.way, Segment.Solid | Segment.Door) - 1; index >= 0; index--) {
      const door = ~geometry.owners[(spare[0] = found[index])]
      if ((first < 0 || door < first) && sweep(capsules, spare, 1, this.way)) first = door
    }
    return first
  }
}

export function levelViewOf(ai: Ai): LevelView {
  return new TerrainView(simulationOf(ai).space.terrain)
}
