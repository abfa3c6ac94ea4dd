import type { Obstacle, Vertex } from '../../../components/level.js'
import { checkInteger, checkList, checkObject } from '../../../systems/checks.js'
import type { Traits, ZoneValues } from '../draft.js'
import { forEachRun } from '../grid.js'
import { floorProperty, simplify, traitsOf, warnOfNonNumbers, zoneScopeOf, zoneValuesOf } from '../properties.js'
import type { Reading } from '../reading.js'
import { type Extent, transformShape } from '../shapes.js'
import { Solidity } from '../wall-rules.js'
import type { PlacedLayer } from './layers.js'
import type { TiledChunk } from './model.js'
import type { Projection } from './projection.js'
import { decodeTiles } from './tile-data.js'
import { fitTile, placeCollision } from './tile-fitting.js'
import { solidityUnder, type Tilesets } from './tilesets.js'

/** What a tile comes to in one layer. */
interface Meaning {
  /** Its collision shapes, from the bottom left of its cell's box. A tile of another size than the grid's stands there. */
  readonly parts: readonly Obstacle[]
  /** Present if its whole cell is solid. */
  readonly traits: Traits | undefined
  readonly zone: (ZoneValues & { id: string }) | undefined
  readonly isGround: boolean
}

/** Adds the walls and the zones of a map's tile layers. */
export class TileLayers {
  hasTiles = false

  /** `extent` is given for an infinite map, which gets its bounds from what is drawn. */
  constructor(
    private readonly reading: Reading,
    private readonly tilesets: Tilesets,
    private readonly projection: Projection,
    private readonly extent: Extent | undefined,
  ) {}

  add(placed: PlacedLayer): void {
    const { layer } = placed
    this.reading.draft.floor = floorProperty(placed.properties)
    // An infinite map's empty layer has a size, but neither chunks nor data.
    const blank = this.extent && (typeof layer.data === 'string' ? layer.data.trim() : (layer.data ?? '')).length === 0
    const byNumber = new Map<number, Meaning>()
    // Tiles that only fill their cell share a meaning, so that they make one run.
    const byContent = new Map<string, Meaning>()
    const meaningOf = (gid: number): Meaning => {
      if (!byNumber.has(gid)) {
        const meaning = this.interpret(gid, placed)
        const key = JSON.stringify(meaning)
        if (!byContent.has(key)) byContent.set(key, meaning)
        byNumber.set(gid, byContent.get(key) as Meaning)
      }
      return byNumber.get(gid) as Meaning
    }
    for (const chunk of checkList('chunks', layer.chunks ?? (blank ? [] : [layer])))
      this.addChunk(placed, chunk, meaningOf)
  }

  private interpret(gid: number, { layer, label, solidity: inherited, properties }: PlacedLayer): Meaning {
    const { walls, draft } = this.reading
    const { cell, orientation } = this.projection
    const tile = this.tilesets.tileOf(gid)
    const solidity = walls.judge(
      tile,
      tile.collision.length > 0 && inherited === Solidity.Unsaid ? Solidity.Solid : solidityUnder(tile, inherited),
    )
    const isSolid = solidity >= Solidity.Solid
    const fit = fitTile(tile, gid, tile.fitsGrid ? cell : tile.size, orientation === 'hexagonal')
    const traits = isSolid ? traitsOf(tile.properties, traitsOf(properties)) : undefined
    const parts = isSolid
      ? placeCollision(tile, fit).map((part) => ({ ...part, ...traitsOf({ ...part }, traits) }))
      : []
    const values = zoneValuesOf({ ...properties, ...tile.properties }, draft, `${label}, ${tile.label}`)
    const zone =
      Object.keys(values).length > 0
        ? {
            id: tile.kind || String(layer.name || 'zone'),
            ...values,
            ...zoneScopeOf({ ...properties, ...tile.properties }),
          }
        : undefined
    if (isSolid)
      warnOfNonNumbers({ ...properties, ...tile.properties }, ['blocks', 'breakCost'], draft, `${label}, ${tile.label}`)
    this.hasTiles = walls.hasTiles = true
    return {
      parts,
      traits: parts.length === 0 ? traits : undefined,
      zone,
      isGround:
        draft.floor !== undefined && [tile.kind, simplify(layer.class), simplify(layer.name)].includes('ground'),
    }
  }

  private addChunk(placed: PlacedLayer, chunk: TiledChunk, meaningOf: (gid: number) => Meaning): void {
    checkObject('a chunk', chunk)
    const columns = checkInteger('width', chunk.width, 0)
    const rows = checkInteger('height', chunk.height, 0)
    this.reading.draft.countTiles(columns * rows)
    const tiles = decodeTiles(placed.layer, chunk, columns * rows)
    const left = checkInteger('x', chunk.x ?? 0, -(2 ** 31))
    const top = checkInteger('y', chunk.y ?? 0, -(2 ** 31))
    for (let row = 0; row < rows && columns > 0; row++) {
      forEachRun(
        columns,
        (column) => (tiles[row * columns + column] === 0 ? undefined : meaningOf(tiles[row * columns + column])),
        (meaning, column, run) => meaning && this.addRun(meaning, placed.offset, left + column, top + row, run),
      )
    }
  }

  private addRun(
    { parts, traits, zone, isGround }: Meaning,
    offset: Vertex,
    column: number,
    row: number,
    run: number,
  ): void {
    const { projection, extent } = this
    const { draft } = this.reading
    const outlinesOf = (first: number, count: number): Vertex[][] =>
      Array.from(projection.outlinesOf(column + first, row, count), (outline) =>
        outline.map(([x, y]): Vertex => [x + offset[0], y + offset[1]]),
      )
    if (traits) draft.addSolidRun(run, traits, outlinesOf)
    for (const points of zone || isGround || extent ? outlinesOf(0, run) : []) {
      extent?.add(points)
      if (zone) draft.addZoneCell(points, zone)
      if (isGround) draft.addGroundCell(points)
    }
    for (let step = 0; step < run && parts.length > 0; step++) {
      const [left, top] = projection.cornerOf(column + step, row)
      const [shiftX, shiftY] = [left + offset[0], top + projection.cell[1] + offset[1]]
      for (const part of parts) {
        const { blocksSight, clearance, blocks, breakCost } = part
        draft.addSolidCell(
          transformShape(part, ([x, y]) => [x + shiftX, y + shiftY]),
          { blocksSight, clearance, blocks, breakCost },
        )
      }
    }
  }
}
