import type { Polygon, Tile } from './cells.js'
import { NO_HOPS } from './cells.js'

/** A tile with cells of its own, as yet unlinked to any other tile. It takes far less time than building one. */
export function copyTile(model: Tile, takeId: () => number): Tile {
  const tile: Tile = {
    ...model,
    joinEdges: [],
    around: undefined,
    openIn: 0,
    polygons: [],
    regions: [],
    buckets: undefined,
    borders: [],
    hops: undefined,
  }
  const copies = new Map<Polygon, Polygon>()
  for (const polygon of model.polygons) {
    const portals = polygon.portals.slice(0, 4 * polygon.ownNeighbors)
    copies.set(polygon, {
      ...polygon,
      id: takeId(),
      hops: NO_HOPS,
      neighbors: [],
      portals,
      linked: false,
      tile,
      exits: [],
    })
  }
  const copyOf = (polygon: Polygon): Polygon => copies.get(polygon) as Polygon
  const moved = <Edge extends { polygon: Polygon }>(edge: Edge): Edge => ({ ...edge, polygon: copyOf(edge.polygon) })
  for (const [{ neighbors, ownNeighbors }, copy] of copies) {
    tile.polygons.push(copy)
    for (let index = 0; index < ownNeighbors; index++) copy.neighbors.push(copyOf(neighbors[index]))
  }
  for (const region of model.regions) {
    const copy = {
      ...region,
      id: takeId(),
      hops: NO_HOPS,
      neighbors: [],
      portals: [],
      linked: false,
      polygons: region.polygons.map(copyOf),
    }
    tile.regions.push(copy)
    for (const polygon of copy.polygons) polygon.region = copy
  }
  tile.borders.push(...model.borders.map((side) => side.map(moved)))
  tile.joinEdges.push(...model.joinEdges.map(moved))
  return tile
}
