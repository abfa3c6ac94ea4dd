import type { Polygon, Spot, Tile } from './cells.js'

/** A tile with more than so many polygons lists them in so many rows and columns. */
const FEW_POLYGONS = 16
const SIDE = 8

function bucketOf(value: number, low: number, high: number): number {
  return Math.min(Math.max(Math.floor(((value - low) / (high - low)) * SIDE), 0), SIDE - 1) | 0
}

function fillBuckets({ left, top, right, bottom, polygons }: Tile): Polygon[][] {
  const buckets = Array.from({ length: SIDE * SIDE }, (): Polygon[] => [])
  for (const polygon of polygons)
    for (let row = bucketOf(polygon.top, top, bottom); row <= bucketOf(polygon.bottom, top, bottom); row++)
      for (let column = bucketOf(polygon.left, left, right); column <= bucketOf(polygon.right, left, right); column++)
        buckets[row * SIDE + column].push(polygon)
  return buckets
}

/** At least those of a tile's polygons whose boxes hold a place, in the tile's own order. */
export function polygonsAt(tile: Tile, { x, y }: Spot): readonly Polygon[] {
  if (tile.polygons.length <= FEW_POLYGONS) return tile.polygons
  const { left, top, right, bottom } = tile
  // This repeats `bucketOf`, because V8 would box the fractions of a call that it did not inline.
  const column = Math.min(Math.max(Math.floor(((x - left) / (right - left)) * SIDE), 0), SIDE - 1) | 0
  const row = Math.min(Math.max(Math.floor(((y - top) / (bottom - top)) * SIDE), 0), SIDE - 1) | 0
  return (tile.buckets ??= fillBuckets(tile))[row * SIDE + column]
}
