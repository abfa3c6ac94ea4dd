import { Segment } from '../../components/flags.js'
import type { Bounds, CheckedLevel, Obstacle, Vertex } from '../../components/level.js'
import { Probe } from '../math/index.js'
import { OpenSpace } from './open-space.js'
import { SegmentIndex, STRIDE } from './segment-index.js'

const CLOSED_DOOR = Segment.Solid | Segment.Opaque | Segment.Straight | Segment.Door

export interface Geometry {
  /** Each capsule's last value is its clearance. */
  readonly segments: SegmentIndex
  readonly flags: Uint8Array
  /** The Ref of each segment's owner, or 0. It is undefined if none has one. */
  readonly owners: Int32Array | undefined
  readonly openSpace: OpenSpace
  /** The first door's segment; the others follow in order. */
  readonly firstDoor: number
  readonly polygons: readonly (Obstacle & { shape: 'polygon' })[]
  /** One capsule round each polygon, in the same order. */
  readonly polygonIndex: SegmentIndex
  /** False if there is nothing but the bounds. */
  readonly hasObstacles: boolean
}

/** An index of one capsule round each polygon. `valueOf` gives each capsule's last value. */
export function indexPolygons<Polygon extends { readonly points: readonly Vertex[] }>(
  polygons: readonly Polygon[],
  valueOf: (polygon: Polygon) => number = () => 0,
): SegmentIndex {
  const capsules = new Float64Array(polygons.length * STRIDE)
  polygons.forEach((polygon, index) => {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    for (const point of polygon.points) {
      left = Math.min(left, point[0])
      right = Math.max(right, point[0])
      top = Math.min(top, point[1])
      bottom = Math.max(bottom, point[1])
    }
    const wide = right - left > bottom - top
    const middleX = (left + right) / 2
    const middleY = (top + bottom) / 2
    const at = index * STRIDE
    capsules[at] = wide ? left : middleX
    capsules[at + 1] = wide ? middleY : top
    capsules[at + 2] = wide ? right : middleX
    capsules[at + 3] = wide ? middleY : bottom
    capsules[at + 4] = wide ? middleY - top : middleX - left
    capsules[at + 5] = valueOf(polygon)
  })
  return new SegmentIndex(capsules)
}

export function cornersOf({ x, y, width, height }: Bounds): Vertex[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]
}

/** Radii are float32, so a clearance is rounded the same way before they are compared. */
function clearanceOf(obstacle: Obstacle): number {
  return Math.fround(obstacle.clearance ?? 0)
}

function countSegments(obstacle: Obstacle): number {
  return obstacle.shape === 'circle' ? 1 : obstacle.points.length - (obstacle.shape === 'wall' ? 1 : 0)
}

/** Doors start closed. It runs after every edit of the obstacles, so it writes straight into typed arrays. */
export function buildGeometry(level: CheckedLevel): Geometry {
  const border = level.bounds?.edge === 'solid' ? cornersOf(level.bounds) : []
  const firstDoor = level.obstacles.reduce((sum, obstacle) => sum + countSegments(obstacle), 0)
  const flags = new Uint8Array(firstDoor + level.doors.length + border.length)
  const capsules = new Float64Array(flags.length * STRIDE)
  const owners = level.obstacles.some(({ owner }) => owner) ? new Int32Array(flags.length) : undefined
  let count = 0
  const addLine = (points: readonly Vertex[], segments: number, segmentFlags: number, clearance = 0): void => {
    for (let index = 0; index < segments; index++) {
      const to = points[index + 1 < points.length ? index + 1 : 0]
      const at = count * STRIDE
      capsules[at] = points[index][0]
      capsules[at + 1] = points[index][1]
      capsules[at + 2] = to[0]
      capsules[at + 3] = to[1]
      capsules[at + 5] = clearance
      flags[count++] = segmentFlags | Segment.Straight
    }
  }
  for (const obstacle of level.obstacles) {
    owners?.fill(obstacle.owner ?? 0, count, count + countSegments(obstacle))
    const common = obstacle.blocksSight === false ? Segment.Solid : Segment.Solid | Segment.Opaque
    if (obstacle.shape === 'circle') {
      capsules.set(
        [obstacle.x, obstacle.y, obstacle.x, obstacle.y, obstacle.radius, clearanceOf(obstacle)],
        count * STRIDE,
      )
      flags[count++] = common | Segment.Round
    } else {
      const edgeFlags = obstacle.shape === 'polygon' ? common | Segment.PolygonEdge : common
      addLine(obstacle.points, countSegments(obstacle), edgeFlags, clearanceOf(obstacle))
    }
  }
  for (const door of level.doors) addLine(door.points, 1, CLOSED_DOOR)
  addLine(border, border.length, Segment.Solid | Segment.Boundary)
  const polygons = level.obstacles.filter((obstacle) => obstacle.shape === 'polygon')
  const segments = new SegmentIndex(capsules)
  return {
    segments,
    openSpace: new OpenSpace(segments),
    flags,
    owners,
    firstDoor,
    polygons,
    polygonIndex: indexPolygons(polygons, clearanceOf),
    hasObstacles: firstDoor + level.doors.length > 0,
  }
}

export function setDoorFlags({ flags, firstDoor }: Geometry, door: number, open: boolean): void {
  flags[firstDoor + door] = open ? Segment.Door : CLOSED_DOOR
}

export function isOwnedByProbe({ owners }: Geometry, segment: number, probe: Probe): boolean {
  return (
    owners !== undefined &&
    owners[segment] !== 0 &&
    (owners[segment] === probe.owner || owners[segment] === probe.otherOwner)
  )
}
