import type { Door, Shape } from '../../index.js'
import { polygonsAt } from '../mesh/buckets.js'
import { contains, type Polygon, projectOnto, Spot, type Tile } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import { Square } from '../mesh/squares.js'
import type { DoorRule } from './doors.js'
import type { Reach } from './reach.js'

/** A place that is off the mesh looks this many tiles round it for somewhere to stand. */
const FARTHEST_TILES = 16
/** Beyond this many, the regions that can be reached may be fewer than the tiles that lie between. */
const NEARBY_TILES = 2
/** In telling what is nearest, another floor counts as being so many radii higher or lower. */
export const FLOOR_GAP_RADII = 8

function distanceToShape(shape: Shape, { x, y }: Spot): number {
  if (shape.shape === 'circle') return length(x - shape.x, y - shape.y) - shape.radius
  const { points } = shape
  let least = Infinity
  for (let index = shape.shape === 'wall' ? 1 : 0; index < points.length; index++) {
    const from = points[(index || points.length) - 1]
    const runX = points[index][0] - from[0]
    const runY = points[index][1] - from[1]
    const along =
      Math.min(Math.max(((x - from[0]) * runX + (y - from[1]) * runY) / (runX * runX + runY * runY), 0), 1) || 0
    least = Math.min(least, length(from[0] + runX * along - x, from[1] + runY * along - y))
  }
  return least
}

/** Settles a tie by position, so that an answer does not depend on the order in which polygons were visited. */
function comesFirst(first: Spot, second: Spot): boolean {
  let difference = first.x - second.x || first.y - second.y || first.floor - second.floor
  const own = (first.polygon as Polygon).points
  const other = (second.polygon as Polygon).points
  // No two polygons have the same first edge.
  for (let at = 0; at < 4; at++) difference ||= own[at] - other[at]
  return difference < 0
}

/** Finds where places are on a mesh. */
export class Locator {
  /** The answer of `findNearest`, and the square of its distance. */
  readonly nearest = new Spot()
  private least = NaN
  /** How far it has looked so far. */
  private limit = NaN
  private gap = NaN
  private readonly candidate = new Spot()

  constructor(private readonly doors: DoorRule) {}

  /** Sets the place's polygon, and returns false if it is in none that the doors allow. */
  locate(mesh: Mesh, place: Spot): boolean {
    const polygons = polygonsAt(mesh.tileOf(mesh.leafAt(place)), place)
    const { x, y } = place
    for (let index = 0; index < polygons.length; index++) {
      const polygon = polygons[index]
      if (x < polygon.left || x > polygon.right || y < polygon.top || y > polygon.bottom) continue
      place.polygon = polygon
      if (contains(polygon, place) && this.doors.isClear(polygon)) return true
    }
    place.polygon = undefined
    return false
  }

  /** Moves a place to the nearest point of the mesh, unless it is on it. False if there is none nearby. */
  snap(mesh: Mesh, place: Spot): boolean {
    if (this.locate(mesh, place)) return true
    if (this.findNearest(mesh, place, undefined)) place.copy(this.nearest)
    return place.polygon !== undefined
  }

  /** Finds the point nearest to a place: of all nearby, or of those that can be reached. False if there is none. */
  findNearest(mesh: Mesh, place: Spot, reach: Reach | undefined): boolean {
    this.least = Infinity
    this.nearest.polygon = undefined
    const root = mesh.extent
    this.gap = FLOOR_GAP_RADII * mesh.radius
    const outside = Math.max(root.left - place.x, root.top - place.y, place.x - root.right, place.y - root.bottom, 0)
    for (let tiles = 1 / 4; ; tiles *= 2) {
      if (tiles > NEARBY_TILES && reach?.isClosed()) {
        for (let index = 0; index < reach.count; index++) this.considerAll(reach.reached[index].polygons, place, reach)
        break
      }
      this.limit = 2 * outside + tiles * mesh.tileSize
      this.searchSquare(mesh, mesh.treeOf(place.floor).root, place, reach)
      if (reach && this.limit > this.gap) this.searchOtherFloors(mesh, place, reach)
      if (this.least <= this.limit * this.limit || tiles >= (reach ? 2 * root.size : FARTHEST_TILES)) break
    }
    return this.nearest.polygon !== undefined
  }

  /** Whether an agent fits at a place that is just off the mesh, whose corners stick out a little. */
  hasRoom(mesh: Mesh, place: Spot): boolean {
    const { bounds } = mesh
    const radius = mesh.radius * (1 - 1e-6)
    const inset = bounds?.edge === 'wrap' ? 0 : radius
    if (bounds && Math.min(place.x - bounds.x, bounds.x + bounds.width - place.x) < inset) return false
    if (bounds && Math.min(place.y - bounds.y, bounds.y + bounds.height - place.y) < inset) return false
    const { shapes } = mesh.leafAt(place)
    for (let index = 0; index < shapes.length; index++) {
      const { role, source, shape } = shapes[index]
      const blocks = role === 'solid' || (role === 'door' && !this.doors.passes(source as Door))
      if (blocks && distanceToShape(shape, place) < radius) return false
    }
    return true
  }

  private searchOtherFloors(mesh: Mesh, place: Spot, reach: Reach): void {
    if (!mesh.shapes.hasFloors && reach.floor === place.floor) return
    for (const floor of new Set([...mesh.shapes.floors, reach.floor]))
      if (floor !== place.floor && this.least >= this.gap * this.gap)
        this.searchSquare(mesh, mesh.treeOf(floor).root, place, reach)
  }

  private searchSquare(mesh: Mesh, square: Square, place: Spot, reach: Reach | undefined): void {
    const { limit } = this
    const isWithinLimit =
      place.x > square.left - limit &&
      place.x < square.right + limit &&
      place.y > square.top - limit &&
      place.y < square.bottom + limit
    if (!isWithinLimit || !this.isNearEnough(square, place)) return
    if (square.isLeaf) return this.considerAll(mesh.tileOf(square).polygons, place, reach)
    const children = mesh.treeOf(square.floor).childrenOf(square)
    const nearest = +(place.x >= children[1].left) + 2 * +(place.y >= children[2].top)
    for (let quarter = 0; quarter < 4; quarter++) this.searchSquare(mesh, children[nearest ^ quarter], place, reach)
  }

  private isNearEnough(box: Readonly<Box>, { x, y }: Spot): boolean {
    const awayX = Math.max(box.left - x, 0, x - box.right)
    const awayY = Math.max(box.top - y, 0, y - box.bottom)
    return awayX * awayX + awayY * awayY <= this.least * (1 + 1e-9)
  }

  private considerAll(polygons: Tile['polygons'], place: Spot, reach: Reach | undefined): void {
    const { candidate, nearest } = this
    for (let index = 0; index < polygons.length; index++) {
      const polygon = polygons[index]
      if (!this.isNearEnough(polygon, place)) continue
      projectOnto(polygon, place, candidate)
      const squared =
        (candidate.x - place.x) * (candidate.x - place.x) +
        (candidate.y - place.y) * (candidate.y - place.y) +
        (candidate.floor === place.floor ? 0 : this.gap * this.gap)
      const isBetter = squared < this.least || (squared === this.least && comesFirst(candidate, nearest))
      if (!isBetter || !(reach ? polygon.toll === 0 && reach.has(polygon.region) : this.doors.isClear(polygon)))
        continue
      this.least = squared
      nearest.copy(candidate)
    }
  }
}
