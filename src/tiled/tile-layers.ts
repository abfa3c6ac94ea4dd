import type { Obstacle, Vertex } from '../../components/level.js'
import { checkInteger, checkList, fail } from '../../systems/checks.js'
import { cornersOf } from '../../systems/spatial/index.js'
import { LIMITS } from './limits.js'
import { mergePolygons } from './merge.js'
import type { TiledChunk, TiledLayer } from './model.js'
import { transformShape } from './shapes.js'
import { decodeTiles } from './tile-data.js'
import { fitTile, type Tilesets, traitsOf, turnedSize } from './tilesets.js'

/** Collects what is solid in a map's tile layers. */
export class TileLayers {
  /** Opposite corners of every stretch of tiles, from which an infinite map gets its bounds. */
  readonly extremes: Vertex[] = []
  private readonly shapes: Obstacle[] = []
  private tileCount = 0

  constructor(
    private readonly tilesets: Tilesets,
    private readonly cell: Vertex,
    private readonly infinite: boolean,
  ) {}

  add(layer: TiledLayer, offset: Vertex, solid: boolean): void {
    // An infinite map's empty layer has a size, but neither chunks nor data.
    const blank = this.infinite && String(layer.data ?? '').trim() === ''
    for (const chunk of checkList('chunks', layer.chunks ?? (blank ? [] : [layer])))
      this.addChunk(layer, chunk, offset, solid)
  }

  private addChunk(layer: TiledLayer, chunk: TiledChunk, offset: Vertex, solid: boolean): void {
    const columns = checkInteger('width', chunk.width, 0)
    const count = columns * checkInteger('height', chunk.height, 0)
    if ((this.tileCount += count) > LIMITS.tiles)
      fail(`the map has more than ${LIMITS.tiles} tiles, which is the limit.`)
    const tiles = decodeTiles(layer, chunk, count)
    const [cellWidth, cellHeight] = this.cell
    const left = offset[0] + checkInteger('x', chunk.x ?? 0, -(2 ** 31)) * cellWidth
    const top = offset[1] + checkInteger('y', chunk.y ?? 0, -(2 ** 31)) * cellHeight
    for (let index = 0, run = 1; index < count; index += run) {
      const gid = tiles[index]
      for (run = 1; tiles[index + run] === gid && (index + run) % columns !== 0;) run++
      if (gid === 0) continue
      const x = left + (index % columns) * cellWidth
      const y = top + Math.floor(index / columns) * cellHeight
      if (this.infinite) this.extremes.push([x, y], [x + run * cellWidth, y + cellHeight])
      const tile = this.tilesets.tileOf(gid)
      if (tile.collision.length > 0)
        for (let step = 0; step < run; step++) this.addCollision(gid, x + step * cellWidth, y)
      else if (solid)
        this.shapes.push({
          shape: 'polygon',
          points: cornersOf({ x, y, width: run * cellWidth, height: cellHeight }),
          ...traitsOf(tile.properties),
        })
      if (this.shapes.length > LIMITS.shapes)
        fail(`the map has more than ${LIMITS.shapes} solid shapes, which is the limit.`)
    }
  }

  /** A tile of another size than the grid's stands on its cell's bottom left corner. */
  private addCollision(gid: number, x: number, y: number): void {
    const tile = this.tilesets.tileOf(gid)
    const size = tile.fitsGrid ? this.cell : turnedSize(tile, gid)
    const fit = fitTile(tile, gid, size)
    for (const part of tile.collision) {
      const placed = transformShape(part, (vertex) => {
        const [across, down] = fit(vertex)
        return [x + across, y + this.cell[1] - size[1] + down]
      })
      this.shapes.push({ ...placed, blocksSight: part.blocksSight, clearance: part.clearance })
    }
  }

  /** Polygons with the same traits are merged where they touch. */
  obstacles(): Obstacle[] {
    const groups = new Map<string, (Obstacle & { shape: 'polygon' })[]>()
    for (const shape of this.shapes) {
      const key = `${shape.blocksSight ?? true} ${shape.clearance ?? 0}`
      if (shape.shape === 'polygon' && groups.get(key)?.push(shape) === undefined) groups.set(key, [shape])
    }
    const merged = [...groups.values()].flatMap((group) =>
      mergePolygons(group.map((shape) => shape.points)).map((points) => ({ ...group[0], points })),
    )
    return [...merged, ...this.shapes.filter((shape) => shape.shape !== 'polygon')]
  }
}
