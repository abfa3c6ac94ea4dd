import { Segment } from '../../components/flags.js'
import type { Bounds, Door, Obstacle, ObstacleId, Shape, Vertex } from '../../components/level.js'
import { ALL_BITS } from '../../components/level.js'
import { grownTo } from '../core/index.js'
import { type Box, boxRound, Probe } from '../math/index.js'
import { AreaIndex } from './area-index.js'
import { Storeys } from './floors/storeys.js'
import { OpenSpace } from './open-space.js'
import { SegmentIndex } from './segment-index.js'
import { LIMITS_CENTRES } from './sweep.js'

export type PolygonObstacle = Obstacle & { shape: 'polygon' }

/** How one obstacle or door is held: the slots of its segments, and its polygons. */
interface Listing {
  readonly slots: number[]
  readonly polygons: PolygonObstacle[]
}

/** The corners of a circle's box, or a shape's own points. */
export function outlineOf(shape: Shape): readonly Vertex[] {
  if (shape.shape !== 'circle') return shape.points
  const { x, y, radius } = shape
  return [
    [x - radius, y - radius],
    [x + radius, y + radius],
  ]
}

export function cornersOf({ x, y, width, height }: Bounds): Vertex[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]
}

export function shifted<Moved extends Shape>(shape: Moved, dx: number, dy: number): Moved {
  if (shape.shape === 'circle') return { ...shape, x: shape.x + dx, y: shape.y + dy }
  return { ...shape, points: shape.points.map(([x, y]) => [x + dx, y + dy]) }
}

/** A shape, and in a wrapped world also its copies across the seam, as far as they can be within half a world of the bounds. */
export function imagesOf<Copied extends Shape>(bounds: Bounds | undefined, shape: Copied): Copied[] {
  if (bounds?.edge !== 'wrap') return [shape]
  const { x, y, width, height } = bounds
  const { left, top, right, bottom } = boxRound(outlineOf(shape))
  const shifts = (low: number, high: number, size: number): number[] => [
    0,
    ...(low <= size / 2 ? [size] : []),
    ...(high >= size / 2 ? [-size] : []),
  ]
  return shifts(left - x, right - x, width).flatMap((dx) =>
    shifts(top - y, bottom - y, height).map((dy) => shifted(shape, dx, dy)),
  )
}

/**
 * All that is solid in a level, as segments. It is edited in place. In a wrapped world each shape is also there as it
 * is seen across the seam, up to half a world away, so that no question about the level need know of one.
 */
export class Geometry {
  /** Each capsule's last value is its clearance, or `LIMITS_CENTRES`. */
  readonly segments = new SegmentIndex()
  /** By slot: bits of `Segment`, the Ref of an obstacle's owner, the ways of moving that it stops, and its floor. */
  flags = new Int32Array(0)
  owners = new Int32Array(0)
  blocks = new Int32Array(0)
  floors = new Int32Array(0)
  /** By slot: the id of its obstacle or door. */
  readonly ids: (ObstacleId | undefined)[] = []
  /** By slot, for those that have `Segment.Door`. */
  readonly doors = new Map<number, Door>()
  readonly polygons: AreaIndex<PolygonObstacle>
  readonly openSpace = new OpenSpace(this.segments)
  /** A box round the polygons that have come since somebody last set this to undefined. */
  newPolygons: Box | undefined = undefined
  /** Only what can be edited has one. */
  private readonly listings = new Map<Obstacle | Door, Listing>()
  private readonly borders: number
  private readonly probe = new Probe()

  /** It has no doors until they are closed. */
  constructor(
    private readonly bounds: Bounds | undefined,
    readonly storeys: Storeys,
    obstacles: readonly Obstacle[],
  ) {
    if (bounds?.edge === 'solid') this.addSegments({ shape: 'polygon', points: cornersOf(bounds) }, Segment.Boundary, 0)
    this.borders = this.segments.count
    const { relief, edges, thresholds } = storeys
    const edgeFlags = Segment.Straight | Segment.Edge | (relief?.surface.edgesBlockSight ? Segment.Opaque : 0)
    for (const { floor, points } of edges)
      this.addSegments({ shape: 'wall', points, floor, clearance: relief && LIMITS_CENTRES }, edgeFlags, 0)
    // Joins stop nobody. They are here so that nobody who is near one counts as being in the open.
    for (const { floor, points } of thresholds) this.addSegments({ shape: 'wall', points, floor }, Segment.Join, 0)
    this.polygons = new AreaIndex(obstacles.flatMap((obstacle) => this.addObstacle(obstacle)))
  }

  /** False if there is nothing but the bounds. */
  get hasObstacles(): boolean {
    return this.segments.count > this.borders
  }

  /** Whether there are places that no segment is near, and where one cannot stand all the same. */
  get hasInsides(): boolean {
    return this.polygons.areas.length > 0 || this.storeys.isLimited
  }

  replace(before: Obstacle | undefined, after: Obstacle | undefined): void {
    if (before) this.remove(before)
    for (const polygon of after ? this.addObstacle(after) : []) {
      const old = this.newPolygons
      this.polygons.replace(undefined, polygon)
      this.newPolygons = boxRound(
        old ? [...polygon.points, [old.left, old.top], [old.right, old.bottom]] : polygon.points,
      )
    }
  }

  setDoor(door: Door, isOpen: boolean): void {
    if (isOpen) return this.remove(door)
    if (this.listings.has(door)) return
    const slots = this.copiesOf({
      shape: 'wall',
      id: door.id,
      points: door.points,
      blocks: door.blocks,
      floor: door.floor,
    }).flatMap((image) => this.addSegments(image, Segment.Opaque | Segment.Straight | Segment.Door, 0))
    this.listings.set(door, { slots, polygons: [] })
    for (const slot of slots) this.doors.set(slot, door)
  }

  private copiesOf(obstacle: Obstacle): Obstacle[] {
    return this.storeys.relief ? this.storeys.spread(obstacle, outlineOf(obstacle)) : imagesOf(this.bounds, obstacle)
  }

  private remove(source: Obstacle | Door): void {
    const listing = this.listings.get(source)
    this.listings.delete(source)
    for (const slot of listing?.slots ?? []) {
      this.openSpace.forgetRound(slot)
      this.segments.remove(slot)
      this.doors.delete(slot)
    }
    for (const polygon of listing?.polygons ?? []) this.polygons.replace(polygon, undefined)
  }

  /** Returns its polygons, which are the caller's to index. */
  private addObstacle(obstacle: Obstacle): PolygonObstacle[] {
    const { shape, blocksSight, owner = 0, id } = obstacle
    const kind =
      shape === 'circle' ? Segment.Round : shape === 'wall' ? Segment.Straight : Segment.Straight | Segment.PolygonEdge
    const images = this.copiesOf(obstacle)
    const slots = images.flatMap((image) =>
      this.addSegments(image, blocksSight === false ? kind : kind | Segment.Opaque, owner),
    )
    const polygons = images.filter((image) => image.shape === 'polygon')
    if (id !== undefined) this.listings.set(obstacle, { slots, polygons })
    return polygons
  }

  private addSegments(obstacle: Obstacle, flags: number, owner: number): number[] {
    const { probe, segments } = this
    const points = obstacle.shape === 'circle' ? [[obstacle.x, obstacle.y]] : obstacle.points
    const slots: number[] = []
    probe.radius = obstacle.shape === 'circle' ? obstacle.radius : 0
    for (let index = obstacle.shape === 'wall' ? 1 : 0; index < points.length; index++) {
      const from = points[(index || points.length) - 1]
      probe.x = from[0]
      probe.y = from[1]
      probe.toX = points[index][0]
      probe.toY = points[index][1]
      // Radii are float32, so a clearance is rounded the same way before they are compared.
      const slot = segments.add(probe, Math.fround(obstacle.clearance ?? 0))
      if (slot === this.flags.length) {
        this.flags = grownTo(this.flags, segments.found.length)
        this.owners = grownTo(this.owners, segments.found.length)
        this.blocks = grownTo(this.blocks, segments.found.length)
        this.floors = grownTo(this.floors, segments.found.length)
      }
      this.flags[slot] = flags === Segment.Join ? flags : flags | Segment.Solid
      this.floors[slot] = obstacle.floor ?? 0
      this.owners[slot] = owner
      this.ids[slot] = obstacle.id
      this.blocks[slot] = obstacle.blocks ?? ALL_BITS
      this.openSpace.forgetRound(slot)
      slots.push(slot)
    }
    return slots
  }
}

export function isOwnedByProbe({ owners }: Geometry, segment: number, probe: Probe): boolean {
  return owners[segment] > 0 && (owners[segment] === probe.owner || owners[segment] === probe.otherOwner)
}
