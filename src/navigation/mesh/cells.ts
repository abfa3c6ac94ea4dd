import type { Door } from '../../index.js'
import type { Box, LevelShape } from './shapes.js'

/** A node of a search: a polygon of the mesh, or a region of them. */
export interface Cell<Neighbor> {
  /** Unique in its mesh, and reused. It depends on the order in which tiles were built, so no result may go by it. */
  readonly id: number
  /** Of a unit of path inside it. */
  readonly cost: number
  /** The doors that would block it if they were closed. */
  readonly doors: readonly Door[]
  /** What it costs to break the obstacles that cover it. Going into it costs as much as that is above where one comes from. */
  readonly toll: number
  /** The ends of links that are in it. `Mesh` adds them with the neighbours in other tiles. */
  hops: readonly Hop[]
  readonly neighbors: Neighbor[]
  /** For each neighbour, the ends of the line between them: x and y on the right as one leaves, then on the left. */
  readonly portals: number[]
  /** False until `Mesh` has added the neighbours in other tiles. */
  linked: boolean
}

/** One end of a link, where it meets a mesh. */
export interface Hop {
  /** The shape at this end. */
  readonly own: LevelShape
  readonly here: Spot
  readonly there: Spot
  /** Whether the link can be taken from here, and to here. */
  readonly leaves: boolean
  readonly arrives: boolean
}

export const NO_HOPS: readonly Hop[] = []

/** A convex piece of the space in which an agent's centre can be. */
export interface Polygon extends Cell<Polygon>, Readonly<Box> {
  /** x, y, x, y..., with the inside on the left of each edge. */
  readonly points: readonly number[]
  readonly tile: Tile
  region: Region
  /** The obstacles that make its `toll`. */
  readonly barriers: readonly LevelShape[]
  /** How many of its neighbours are in its own tile. They come first. */
  ownNeighbors: number
  /** In a pocket, which is a dead end that no path goes through: the neighbour on the way out. Else `NO_MOUTH`. */
  mouth: number
  /** The neighbours that do not lead into a pocket, by their place in the list. */
  readonly exits: number[]
}

export const NO_MOUTH = -1

/** Polygons of one tile that are joined, and alike in cost, toll and doors. Long searches go over regions first. */
export interface Region extends Cell<Region> {
  readonly polygons: Polygon[]
}

/** A polygon's edge along a side of its tile, from its lower coordinate along that side to its higher. */
export interface BorderEdge {
  readonly polygon: Polygon
  readonly from: number
  readonly to: number
}

/** A polygon's edge along a join: x and y of both its ends, and the shares of the join at which they are. */
export interface JoinEdge {
  readonly polygon: Polygon
  readonly join: LevelShape
  readonly ends: readonly number[]
  readonly from: number
  readonly to: number
}

export interface Tile extends Readonly<Box> {
  readonly floor: number
  /** The joins that are near it, and its edges along them. */
  readonly joins: readonly LevelShape[]
  readonly joinEdges: JoinEdge[]
  /** A point that is this near to a polygon counts as inside. */
  readonly slack: number
  /** What `Mesh` keeps: the squares round it, and the stamp of the payer for whom it is open. */
  around: readonly object[] | undefined
  openIn: number
  readonly polygons: Polygon[]
  readonly regions: Region[]
  /** They are made when a place is first looked for in it. */
  buckets: Polygon[][] | undefined
  /** By side: top, right, bottom, left. */
  readonly borders: BorderEdge[][]
  /** Whether a zone, a door or a join cuts it, which leaves corners in the open. */
  readonly isCut: boolean
  /** The ends of links that are near it, and their hops once they have been worked out. */
  readonly links: readonly LevelShape[]
  hops: readonly Hop[] | undefined
}

/**
 * Cuts a dropped tile's cells apart, and returns their ids. Old searches still hold a few of them, and through their
 * neighbours would keep every tile that was ever dropped.
 */
export function dismantle({ polygons, regions, borders, joinEdges, buckets = [] }: Tile): number[] {
  const cells = [...polygons, ...regions]
  const lists = [...cells.map(({ neighbors }) => neighbors), ...regions.map((region) => region.polygons)]
  for (const cell of cells) cell.hops = NO_HOPS
  for (const list of [...lists, polygons, regions, joinEdges, ...borders, ...buckets]) list.length = 0
  return cells.map(({ id }) => id)
}

/** A place on the mesh. Hot code passes these round, because V8 would box each fraction that crossed a call. */
export class Spot {
  x = NaN
  y = NaN
  /** NaN for a place that is on whichever floor a line leads to. */
  floor = NaN
  polygon: Polygon | undefined = undefined
  /** On a route: the link that is entered here, by the shape at its other end, or the obstacle that has to be broken. */
  gate: LevelShape | undefined = undefined

  copy({ x, y, floor, polygon }: Spot): void {
    this.floor = floor
    this.x = x
    this.y = y
    this.polygon = polygon
  }
}

/** Points on an edge count as inside, as do those that rounding has put just over it. */
export function contains({ points, tile }: Polygon, { x, y }: Spot): boolean {
  const { slack } = tile
  for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
    const runX = points[to] - points[from]
    const runY = points[to + 1] - points[from + 1]
    if (runX * (y - points[from + 1]) - runY * (x - points[from]) < -slack * (Math.abs(runX) + Math.abs(runY)))
      return false
  }
  return true
}

/** Sets `nearest` to the point of a polygon that is nearest to a place. */
export function projectOnto(polygon: Polygon, place: Spot, nearest: Spot): void {
  const { points } = polygon
  const { x, y } = place
  nearest.x = x
  nearest.y = y
  nearest.polygon = polygon
  nearest.floor = polygon.tile.floor
  if (contains(polygon, place)) return
  let least = Infinity
  for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
    const runX = points[to] - points[from]
    const runY = points[to + 1] - points[from + 1]
    const along = Math.min(
      Math.max(((x - points[from]) * runX + (y - points[from + 1]) * runY) / (runX * runX + runY * runY), 0),
      1,
    )
    const edgeX = points[from] + runX * along
    const edgeY = points[from + 1] + runY * along
    const squared = (edgeX - x) * (edgeX - x) + (edgeY - y) * (edgeY - y)
    if (!(squared < least)) continue
    least = squared
    nearest.x = edgeX
    nearest.y = edgeY
  }
}
