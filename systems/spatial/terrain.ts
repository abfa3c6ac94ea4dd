import { Segment } from '../../components/flags.js'
import type { Bounds, CheckedLevel, Obstacle, Vertex } from '../../components/level.js'
import { OpenSpace } from './open-space.js'
import { Probe, SegmentIndex } from './segment-index.js'

const CLOSED_DOOR = Segment.Solid | Segment.Opaque | Segment.Straight | Segment.Door

export interface Geometry {
  /** Each capsule's last value is its clearance. */
  readonly segments: SegmentIndex
  readonly flags: Uint8Array
  readonly openSpace: OpenSpace
  /** The first door's segment; the others follow in order. */
  readonly firstDoor: number
  readonly polygons: readonly (Obstacle & { shape: 'polygon' })[]
  /** One capsule round each polygon, in the same order. */
  readonly polygonIndex: SegmentIndex
  /** False if there is nothing but the bounds. */
  readonly hasObstacles: boolean
}

export function capsuleRound(points: readonly Vertex[], clearance: number): number[] {
  let [left, top] = points[0]
  let [right, bottom] = points[0]
  for (const [x, y] of points) {
    left = Math.min(left, x)
    right = Math.max(right, x)
    top = Math.min(top, y)
    bottom = Math.max(bottom, y)
  }
  const middleX = (left + right) / 2
  const middleY = (top + bottom) / 2
  return right - left > bottom - top
    ? [left, middleY, right, middleY, middleY - top, clearance]
    : [middleX, top, middleX, bottom, middleX - left, clearance]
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

function buildGeometry(level: CheckedLevel): Geometry {
  const capsules: number[] = []
  const flags: number[] = []
  const addLine = (points: readonly Vertex[], closed: boolean, segmentFlags: number, clearance = 0): void => {
    for (let index = 0; index < points.length - (closed ? 0 : 1); index++) {
      capsules.push(...points[index], ...points[(index + 1) % points.length], 0, clearance)
      flags.push(segmentFlags | Segment.Straight)
    }
  }
  for (const obstacle of level.obstacles) {
    const common = obstacle.blocksSight === false ? Segment.Solid : Segment.Solid | Segment.Opaque
    if (obstacle.shape === 'circle') {
      capsules.push(obstacle.x, obstacle.y, obstacle.x, obstacle.y, obstacle.radius, clearanceOf(obstacle))
      flags.push(common | Segment.Round)
    } else {
      const closed = obstacle.shape === 'polygon'
      addLine(obstacle.points, closed, closed ? common | Segment.PolygonEdge : common, clearanceOf(obstacle))
    }
  }
  const firstDoor = flags.length
  for (const door of level.doors) addLine(door.points, false, CLOSED_DOOR)
  const hasObstacles = flags.length > 0
  if (level.bounds?.edge === 'solid') addLine(cornersOf(level.bounds), true, Segment.Solid | Segment.Boundary)
  const polygons = level.obstacles.filter((obstacle) => obstacle.shape === 'polygon')
  const segments = new SegmentIndex(new Float64Array(capsules))
  return {
    segments,
    openSpace: new OpenSpace(segments),
    flags: new Uint8Array(flags),
    firstDoor,
    polygons,
    polygonIndex: new SegmentIndex(
      new Float64Array(polygons.flatMap((polygon) => capsuleRound(polygon.points, clearanceOf(polygon)))),
    ),
    hasObstacles,
  }
}

/** A level with its spatial index. An edit makes a new Terrain, which is indexed on first use. */
export class Terrain {
  readonly probe = new Probe()
  /** The level's JSON text as bytes, kept by the snapshot code. */
  encoded: Uint8Array | undefined
  readonly doorNumbers: ReadonlyMap<string, number>
  private built: Geometry | undefined
  private readonly derived = new Map<string, unknown>()

  constructor(
    readonly level: CheckedLevel,
    private openDoors: readonly number[],
  ) {
    this.doorNumbers = new Map(level.doors.map((door, number) => [door.id, number]))
  }

  get geometry(): Geometry {
    if (!this.built) {
      this.built = buildGeometry(this.level)
      this.setOpenDoors(this.openDoors)
    }
    return this.built
  }

  /** Something that follows from the level alone, made on first use and kept as long as the level is. */
  derive<Value>(key: string, make: () => Value): Value {
    if (!this.derived.has(key)) this.derived.set(key, make())
    return this.derived.get(key) as Value
  }

  /** With `changed`, only that door differs from before. */
  setOpenDoors(openDoors: readonly number[], changed?: number): void {
    this.openDoors = openDoors
    const { built } = this
    if (!built) return
    for (const door of changed === undefined ? this.level.doors.keys() : [changed])
      built.flags[built.firstDoor + door] = openDoors[door] ? Segment.Door : CLOSED_DOOR
  }
}
