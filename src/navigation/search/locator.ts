import type { Shape } from '../../index.js'
import { contains, length, type Polygon, projectOnto, Spot, type Tile } from '../mesh/cells.js'
import type { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import type { DoorRule } from './doors.js'
import type { Reach } from './reach.js'

/** A place that is off the mesh looks this many tiles round it for somewhere to stand. */
const FARTHEST_RING = 16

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
  let difference = first.x - second.x || first.y - second.y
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
  private readonly candidate = new Spot()
  private readonly box: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }

  constructor(private readonly doors: DoorRule) {}

  /** Sets the place's polygon, and returns false if it is in none that the doors allow. */
  locate(mesh: Mesh, place: Spot): boolean {
    const { polygons } = mesh.tileAt(mesh.columnOf(place), mesh.rowOf(place)) as Tile
    const { x, y } = place
    for (let index = 0; index < polygons.length; index++) {
      const polygon = polygons[index]
      if (x < polygon.left || x > polygon.right || y < polygon.top || y > polygon.bottom) continue
      place.polygon = polygon
      if (contains(polygon, place) && this.doors.admits(polygon)) return true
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
    const { range } = mesh
    const column = mesh.columnOf(place)
    const row = mesh.rowOf(place)
    const toRim = Math.max(column - range.left, range.right - column, row - range.top, range.bottom - row)
    for (let ring = 0; ring <= (reach ? toRim : Math.min(toRim, FARTHEST_RING)); ring++) {
      if (reach?.isComplete) {
        // A small part that is far from the place is quicker to go through than all the tiles between.
        for (let index = 0; index < reach.count; index++) this.considerAll(reach.reached[index].polygons, place, reach)
        break
      }
      if (!this.searchRing(mesh, place, ring, reach)) break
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
    const shapes = mesh.shapesAt(mesh.columnOf(place), mesh.rowOf(place))
    for (let index = 0; index < shapes.length; index++) {
      const { role, value, shape } = shapes[index]
      const blocks = role === 'solid' || (role === 'door' && !this.doors.passes(value))
      if (blocks && distanceToShape(shape, place) < radius) return false
    }
    return true
  }

  /** Goes through the tiles that are so many from the place's own. False if none of them was near enough to matter. */
  private searchRing(mesh: Mesh, place: Spot, ring: number, reach: Reach | undefined): boolean {
    const column = mesh.columnOf(place)
    const row = mesh.rowOf(place)
    let mattered = false
    for (let across = -ring; across <= ring; across++) {
      for (let down = -ring; down <= ring; down += Math.abs(across) === ring ? 1 : 2 * ring) {
        if (!this.isNearEnough(mesh.placeTile(column + across, row + down, this.box), place)) continue
        const tile = mesh.tileAt(column + across, row + down)
        if (tile) this.considerAll(tile.polygons, place, reach)
        mattered ||= tile !== undefined
      }
    }
    return mattered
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
        (candidate.x - place.x) * (candidate.x - place.x) + (candidate.y - place.y) * (candidate.y - place.y)
      const isBetter = squared < this.least || (squared === this.least && comesFirst(candidate, nearest))
      if (!isBetter || !(reach ? reach.has(polygon.region) : this.doors.admits(polygon))) continue
      this.least = squared
      nearest.copy(candidate)
    }
  }
}
