import { Segment } from '../../components/flags.js'
import type { Point } from '../../components/body.js'
import type { CheckedLevel } from '../../components/level.js'
import { closestFraction, length } from '../../systems/math/index.js'
import {
  gatherSolid,
  type Geometry,
  isFreeSpot,
  moveToFreeSpot,
  Probe,
  SegmentIndex,
  STRIDE,
  sweep,
  Terrain,
} from '../../systems/spatial/index.js'
import { Horizon } from './horizon.js'
import { traceFreeSpace } from './outline.js'

/** A corner that shortest paths bend round, with the unit directions of the edges that meet in it. */
export interface Corner extends Point {
  readonly index: number
  readonly inX: number
  readonly inY: number
  readonly outX: number
  readonly outY: number
  /** Found when a search first leaves this corner. */
  links?: readonly Link[]
}

export interface Link {
  readonly to: Corner
  readonly length: number
  /** The doors that it goes through. */
  readonly doors: readonly number[]
}

export interface EdgePoint extends Point {
  readonly distance: number
  readonly region: number
}

const NO_DOORS: readonly number[] = []
/** Allows for the rounding of corners to integers. */
const TANGENT_SLACK = 0.004

/** Whether a line through a corner only touches the obstacle there. No shortest path uses any other. */
function isTangent(corner: Corner, x: number, y: number): boolean {
  const before = corner.inX * y - corner.inY * x
  const after = corner.outX * y - corner.outY * x
  return (
    before * after <= 0 || Math.min(Math.abs(before), Math.abs(after)) <= TANGENT_SLACK * (Math.abs(x) + Math.abs(y))
  )
}

/** The numbers of the doors that the probe runs into, open or not. */
export function doorsOnWay(geometry: Geometry, probe: Probe): readonly number[] {
  const { found, capsules, spare } = geometry.segments
  let doors = NO_DOORS
  for (let index = gatherSolid(geometry, probe, Segment.Door) - 1; index >= 0; index--) {
    spare[0] = found[index]
    if (sweep(capsules, spare, 1, probe)) doors = [...doors, found[index] - geometry.firstDoor]
  }
  return doors
}

export function aimProbe(probe: Probe, from: Point, to: Point, radius: number): Probe {
  probe.x = from.x
  probe.y = from.y
  probe.toX = to.x
  probe.toY = to.y
  probe.radius = radius
  probe.size = Math.fround(radius)
  return probe
}

/** A visibility graph of one level for one radius. Its links are found as they are needed, and kept. */
export class Roadmap {
  readonly corners: Corner[] = []
  private readonly terrain: Terrain
  private readonly horizon: Horizon
  private readonly cornerIndex: SegmentIndex
  /** The edges of free space. Each one's last value is its region. */
  private readonly edges: SegmentIndex
  private readonly probe = new Probe()
  private readonly doorRegions = new Map<number, number | undefined>()

  constructor(
    readonly level: CheckedLevel,
    readonly radius: number,
  ) {
    this.terrain = new Terrain(
      level,
      level.doors.map(() => 1),
    )
    this.horizon = new Horizon(this.terrain.geometry, radius)
    const edges: number[] = []
    for (const { points, region } of traceFreeSpace(level, this.terrain.geometry, radius)) {
      points.forEach(([x, y], index) => {
        const [beforeX, beforeY] = points[(index || points.length) - 1]
        const [afterX, afterY] = points[(index + 1) % points.length]
        edges.push(x, y, afterX, afterY, 0, region)
        const coming = length(x - beforeX, y - beforeY)
        const going = length(afterX - x, afterY - y)
        const corner = {
          x,
          y,
          index: this.corners.length,
          inX: (x - beforeX) / coming,
          inY: (y - beforeY) / coming,
          outX: (afterX - x) / going,
          outY: (afterY - y) / going,
        }
        if (corner.inX * corner.outY - corner.inY * corner.outX < 0) this.corners.push(corner)
      })
    }
    this.edges = new SegmentIndex(new Float64Array(edges))
    this.cornerIndex = new SegmentIndex(new Float64Array(this.corners.flatMap(({ x, y }) => [x, y, x, y, 0, 0])))
  }

  canStand(point: Point): boolean {
    return isFreeSpot(this.terrain, aimProbe(this.probe, point, point, this.radius))
  }

  /** The point itself if it has room, else one nearby that has. */
  standingPlace(point: Point): Point {
    moveToFreeSpot(this.terrain, aimProbe(this.probe, point, point, this.radius))
    return { x: this.probe.x, y: this.probe.y }
  }

  /** The doors on the straight way between two points, or undefined if an obstacle is in it. */
  way(from: Point, to: Point): readonly number[] | undefined {
    const { geometry } = this.terrain
    const probe = aimProbe(this.probe, from, to, this.radius)
    if (sweep(geometry.segments.capsules, geometry.segments.found, gatherSolid(geometry, probe, Segment.Solid), probe))
      return undefined
    return this.level.doors.length > 0 ? doorsOnWay(geometry, probe) : NO_DOORS
  }

  /** Straight ways to corners. From a corner, only those that a shortest path could take. With `arriving`, the ways run towards the point. */
  linksFrom(from: Point, corner?: Corner, arriving = false): Link[] {
    const farthest = this.horizon.scan(
      from,
      (direction) => !corner || isTangent(corner, direction.x, direction.y) || this.isNarrow(corner),
    )
    const count = this.cornerIndex.gather(aimProbe(this.probe, from, from, Math.min(farthest, 1e30)))
    const links: Link[] = []
    for (let index = 0; index < count; index++) {
      const to = this.corners[this.cornerIndex.found[index]]
      const offsetX = to.x - from.x
      const offsetY = to.y - from.y
      if (to === corner || this.horizon.hides(offsetX, offsetY)) continue
      const distance = length(offsetX, offsetY)
      // A free point may lie in the sliver between a corner's outline and its true arc, where nothing is tangent.
      const tangent = corner ? isTangent(corner, offsetX, offsetY) && isTangent(to, offsetX, offsetY) : true
      const doors = tangent ? (arriving ? this.way(to, from) : this.way(from, to)) : undefined
      if (doors) links.push({ to, length: distance, doors })
    }
    return links
  }

  /** Whether a corner's wedge of tangents could fall between two of the horizon's sector edges. */
  private isNarrow(corner: Corner): boolean {
    return corner.inX * corner.outX + corner.inY * corner.outY > 0.995
  }

  /** The region that a door is in, when it is open. */
  regionOfDoor(door: number): number | undefined {
    if (!this.doorRegions.has(door)) {
      const [[fromX, fromY], [toX, toY]] = this.level.doors[door].points
      this.doorRegions.set(door, this.nearestEdgePoint({ x: (fromX + toX) / 2, y: (fromY + toY) / 2 })?.region)
    }
    return this.doorRegions.get(door)
  }

  /** The points of the edges within a distance that are nearest to a place, nearest first. */
  edgePointsNear(point: Point, reach: number): EdgePoint[] {
    const { found, capsules } = this.edges
    const points: EdgePoint[] = []
    for (let index = 0, count = this.edges.gather(aimProbe(this.probe, point, point, reach)); index < count; index++) {
      const [fromX, fromY, toX, toY, , region] = capsules.subarray(found[index] * STRIDE, (found[index] + 1) * STRIDE)
      const along = closestFraction(point.x - fromX, point.y - fromY, toX - fromX, toY - fromY)
      const x = fromX + (toX - fromX) * along
      const y = fromY + (toY - fromY) * along
      const distance = length(x - point.x, y - point.y)
      if (distance <= reach) points.push({ x, y, distance, region })
    }
    return points.sort((first, second) => first.distance - second.distance)
  }

  /** The nearest point on the edge of a region, or of any. Round a free point, that edge is its own region's. */
  nearestEdgePoint(point: Point, region?: number): EdgePoint | undefined {
    for (let reach = this.edges.cellSize; this.edges.count > 0; reach *= 2) {
      const nearest = this.edgePointsNear(point, reach).find(
        (candidate) => region === undefined || candidate.region === region,
      )
      if (nearest) return nearest
    }
    return undefined
  }
}
