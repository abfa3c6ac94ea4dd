import { PASSING_WIDTH } from '../../extend/index.js'
import type { Bounds } from '../../index.js'
import {
  COLUMN_STEPS,
  dismantle,
  NO_MOUTH,
  type Polygon,
  type Region,
  ROW_STEPS,
  type Spot,
  type Tile,
} from './cells.js'
import type { Box, LevelShape, LevelShapes } from './shapes.js'
import { buildTile } from './tile.js'

/** A tile is this many radii wide. Smaller ones make an edit cheaper, and larger ones a long search. */
const TILE_RADII = 64
/** In bounds that are vast beside the agent, tiles are made larger so as to have no more than this many a side. */
const MOST_TILES_A_SIDE = 2048
/** A shape that reaches more tiles than this is not listed in each, but tried against every tile that is built. */
const MOST_LISTED_TILES = 256
/** A grown corner sticks out by up to this many margins. */
const GROWN_REACH = 1.15
/** Keeps tile numbers small integers in every engine. */
const FARTHEST_TILE = 2 ** 29

/** One square of the grid: the shapes that reach it, and its tile if that has been built. */
interface Square {
  shapes: LevelShape[]
  tile: Tile | undefined
}

/** The walkable space of one level for one radius. Tiles are built when a search first reaches them. */
export class Mesh {
  readonly tileSize: number
  /** The columns and rows that there are. In an endless level, they reach a tile beyond every shape. */
  readonly range: Box = { left: 0, top: 0, right: 0, bottom: 0 }
  /** Takes a new value whenever a tile is dropped, which outdates whatever holds its cells. */
  revision = 0
  /** Every cell's id is below this. */
  idLimit = 0
  private readonly margin: number
  private readonly floor: Box
  private readonly origin: { readonly x: number; readonly y: number }
  private readonly squares = new Map<number, Map<number, Square>>()
  private readonly tiles = new Set<Tile>()
  private readonly largeShapes = new Set<LevelShape>()
  private readonly freeIds: number[] = []
  private rangeOutdated = true
  private changes = 0
  /** While `supposing` runs, the tiles that it has set aside. */
  private setAside: Tile[] | undefined = undefined

  constructor(
    readonly shapes: LevelShapes,
    readonly bounds: Bounds | undefined,
    readonly radius: number,
  ) {
    this.margin = radius * PASSING_WIDTH
    this.origin = { x: bounds?.x ?? 0, y: bounds?.y ?? 0 }
    this.tileSize = Math.max(TILE_RADII * radius, Math.max(bounds?.width ?? 0, bounds?.height ?? 0) / MOST_TILES_A_SIDE)
    const inset = bounds?.edge === 'wrap' ? 0 : this.margin
    this.floor = bounds
      ? {
          left: bounds.x + inset,
          top: bounds.y + inset,
          right: bounds.x + bounds.width - inset,
          bottom: bounds.y + bounds.height - inset,
        }
      : { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }
    for (const shape of shapes.all()) this.change(shape, true)
  }

  columnOf({ x }: Spot): number {
    return Math.min(Math.max(Math.floor((x - this.origin.x) / this.tileSize), this.range.left), this.range.right) | 0
  }

  rowOf({ y }: Spot): number {
    return Math.min(Math.max(Math.floor((y - this.origin.y) / this.tileSize), this.range.top), this.range.bottom) | 0
  }

  /** Sets a box to where a tile is, without building it. */
  placeTile(column: number, row: number, box: Box): Box {
    box.left = this.origin.x + column * this.tileSize
    box.top = this.origin.y + row * this.tileSize
    box.right = this.origin.x + (column + 1) * this.tileSize
    box.bottom = this.origin.y + (row + 1) * this.tileSize
    return box
  }

  /** Undefined outside the range. */
  tileAt(column: number, row: number): Tile | undefined {
    const { range } = this
    if (column < range.left || column > range.right || row < range.top || row > range.bottom) return undefined
    return this.squareAt(column, row).tile ?? this.build(column, row)
  }

  /** The shapes that may reach a tile. */
  shapesAt(column: number, row: number): readonly LevelShape[] {
    const { shapes } = this.squareAt(column, row)
    if (this.largeShapes.size === 0) return shapes
    const reaches = (shape: LevelShape): boolean => {
      const { left, top, right, bottom } = this.rangeOf(shape)
      return column >= left && column <= right && row >= top && row <= bottom
    }
    return [...shapes, ...[...this.largeShapes].filter(reaches)]
  }

  /** Whether a small box is inside the bounds, and clear of the box of every solid and door. */
  isEmpty(box: Box): boolean {
    const { floor } = this
    const { left, top, right, bottom } = this.rangeOfBox(box, 0)
    const isInside =
      box.left > floor.left && box.top > floor.top && box.right < floor.right && box.bottom < floor.bottom
    const overlaps = (shape: LevelShape): boolean =>
      shape.role !== 'ground' &&
      shape.left <= box.right &&
      shape.right >= box.left &&
      shape.top <= box.bottom &&
      shape.bottom >= box.top
    if (!isInside || (right - left + 1) * (bottom - top + 1) > MOST_LISTED_TILES) return false
    for (let column = left; column <= right; column++)
      for (let row = top; row <= bottom; row++) if (this.shapesAt(column, row).some(overlaps)) return false
    return true
  }

  /** The tiles that have been built. */
  get built(): Iterable<Tile> {
    return this.tiles
  }

  /** Builds and links every tile that has a shape in it. The others cost next to nothing. */
  prepare(): void {
    this.updateRange()
    for (const [column, squares] of this.squares)
      for (const [row, { shapes }] of squares) if (shapes.length > 0) this.tileAt(column, row)
    for (const { regions } of [...this.tiles]) for (const region of regions) if (!region.linked) this.linkRegion(region)
  }

  /** Takes a shape in or out, and drops the tiles that it reaches. */
  change(shape: LevelShape, present: boolean): void {
    if (shape.role === 'solid' && shape.value >= Math.fround(this.radius)) return
    const { left, top, right, bottom } = this.rangeOf(shape)
    const { range } = this
    if (
      !this.bounds &&
      !(left - 1 > range.left && top - 1 > range.top && right + 1 < range.right && bottom + 1 < range.bottom)
    )
      this.rangeOutdated = true
    if ((right - left + 1) * (bottom - top + 1) > MOST_LISTED_TILES) {
      this.largeShapes[present ? 'add' : 'delete'](shape)
      for (const tile of this.tiles)
        if (tile.column >= left && tile.column <= right && tile.row >= top && tile.row <= bottom) this.drop(tile)
      return
    }
    for (let column = left; column <= right; column++) {
      for (let row = top; row <= bottom; row++) {
        const square = this.squareAt(column, row)
        if (present) square.shapes.push(shape)
        else square.shapes = square.shapes.filter((other) => other !== shape)
        if (square.tile) this.drop(square.tile)
      }
    }
  }

  /** Answers a question about the mesh as it would be with one more shape. Searches that are under way stay good. */
  supposing<Answer>(shape: LevelShape, ask: () => Answer): Answer {
    const { revision } = this
    const range = JSON.stringify(this.range)
    const setAside: Tile[] = (this.setAside = [])
    for (const each of this.shapes.add(shape, shape)) this.change(each, true)
    this.setAside = undefined
    this.revision = ++this.changes
    try {
      return ask()
    } finally {
      const hadSameRange = range === JSON.stringify(this.range)
      for (const each of this.shapes.remove(shape)) this.change(each, false)
      this.updateRange()
      for (const tile of setAside) this.tiles.add((this.squareAt(tile.column, tile.row).tile = tile))
      for (const tile of setAside) this.relinkAround(tile)
      if (hadSameRange) this.revision = revision
    }
  }

  /** Call it before a query. Only an edit at the rim of an endless level gives it any work. */
  updateRange(): void {
    if (this.rangeOutdated) this.measureRange()
  }

  /** Adds a polygon's neighbours in other tiles, and builds those tiles if need be. */
  linkPolygon(polygon: Polygon): void {
    const { tile, neighbors, portals } = polygon
    neighbors.length = polygon.ownNeighbors
    portals.length = 4 * polygon.ownNeighbors
    for (let side = 0; side < 4; side++) {
      for (const own of tile.borders[side]) {
        if (own.polygon !== polygon) continue
        const line = [tile.top, tile.right, tile.bottom, tile.left][side]
        for (const other of this.tileAt(tile.column + COLUMN_STEPS[side], tile.row + ROW_STEPS[side])?.borders[
          (side + 2) % 4
        ] ?? []) {
          const [low, high] = [Math.max(own.from, other.from), Math.min(own.to, other.to)]
          if (high <= low) continue
          // Along the top and the right side a polygon's edge runs towards higher coordinates.
          const [from, to] = side < 2 ? [low, high] : [high, low]
          neighbors.push(other.polygon)
          portals.push(...(side % 2 === 0 ? [from, line, to, line] : [line, from, line, to]))
        }
      }
    }
    polygon.exits.length = 0
    for (let index = 0; index < neighbors.length; index++)
      if (neighbors[index].mouth === NO_MOUTH || index === polygon.mouth) polygon.exits.push(index)
    polygon.linked = true
  }

  /** A region's portals are those of its polygons that lead out of it. */
  linkRegion(region: Region): void {
    region.neighbors.length = region.portals.length = 0
    for (const polygon of region.polygons) {
      if (!polygon.linked) this.linkPolygon(polygon)
      polygon.neighbors.forEach((next, index) => {
        if (next.region === region) return
        region.neighbors.push(next.region)
        region.portals.push(...polygon.portals.slice(4 * index, 4 * index + 4))
      })
    }
    region.linked = true
  }

  private measureRange(): void {
    const range = this.bounds
      ? this.rangeOfBox(this.floor, 0)
      : { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
    for (const shape of this.bounds ? [] : this.shapes.all()) {
      if (shape.role === 'solid' && shape.value >= Math.fround(this.radius)) continue
      const { left, top, right, bottom } = this.rangeOf(shape)
      range.left = Math.min(range.left, left - 1)
      range.top = Math.min(range.top, top - 1)
      range.right = Math.max(range.right, right + 1)
      range.bottom = Math.max(range.bottom, bottom + 1)
    }
    if (range.left > range.right) range.left = range.top = range.right = range.bottom = 0
    this.rangeOutdated = false
    if (JSON.stringify(range) === JSON.stringify(this.range)) return
    Object.assign(this.range, range)
    this.revision = ++this.changes
    for (const tile of this.tiles) this.unlink(tile)
  }

  private rangeOfBox({ left, top, right, bottom }: Box, reach: number): Box {
    const tileOf = (offset: number): number =>
      Math.min(Math.max(Math.floor(offset / this.tileSize), -FARTHEST_TILE), FARTHEST_TILE) | 0
    const { x, y } = this.origin
    return {
      left: tileOf(left - reach - x),
      top: tileOf(top - reach - y),
      right: tileOf(right + reach - x),
      bottom: tileOf(bottom + reach - y),
    }
  }

  private rangeOf(shape: LevelShape): Box {
    // The outline of a very large circle has too few sides to stay within the usual reach.
    const bulge = shape.shape.shape === 'circle' ? shape.shape.radius / 1000 : 0
    return this.rangeOfBox(shape, shape.grows ? GROWN_REACH * this.margin + bulge : 0)
  }

  private squareAt(column: number, row: number): Square {
    let squares = this.squares.get(column)
    if (!squares) this.squares.set(column, (squares = new Map()))
    let square = squares.get(row)
    if (!square) squares.set(row, (square = { shapes: [], tile: undefined }))
    return square
  }

  private build(column: number, row: number): Tile {
    const box = this.placeTile(column, row, { left: 0, top: 0, right: 0, bottom: 0 })
    const plan = { column, row, box, floor: this.floor, margin: this.margin, shapes: this.shapesAt(column, row) }
    const tile = buildTile(plan, () => this.freeIds.pop() ?? this.idLimit++)
    this.tiles.add(tile)
    return (this.squareAt(column, row).tile = tile)
  }

  private drop(tile: Tile): void {
    const { column, row } = tile
    this.revision = ++this.changes
    this.tiles.delete(tile)
    this.squareAt(column, row).tile = undefined
    if (this.setAside) this.setAside.push(tile)
    else for (const id of dismantle(tile)) this.freeIds.push(id)
    for (let side = 0; side < 4; side++) {
      const across = this.squares.get(column + COLUMN_STEPS[side])?.get(row + ROW_STEPS[side])?.tile
      if (across) this.unlink(across)
    }
  }

  /** Links again the polygons that face a tile, if they have led into a stand-in for it. */
  private relinkAround(tile: Tile): void {
    this.unlink(tile)
    for (let side = 0; side < 4; side++) {
      const across = this.squares.get(tile.column + COLUMN_STEPS[side])?.get(tile.row + ROW_STEPS[side])?.tile
      if (across) this.unlink(across)
      for (const { polygon } of across?.borders[(side + 2) % 4] ?? [])
        if (polygon.exits.length > 0) this.linkPolygon(polygon)
    }
  }

  private unlink({ borders }: Tile): void {
    for (const edges of borders) for (const { polygon } of edges) polygon.linked = polygon.region.linked = false
  }
}
