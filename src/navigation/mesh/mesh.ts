import { checks, PASSING_WIDTH } from '../../extend/index.js'
import type { Bounds, Link, Point } from '../../index.js'
import { findAnchor } from './anchors.js'
import type { Hop } from './cells.js'
import { type BorderEdge, dismantle, NO_MOUTH, type Polygon, type Region, Spot, type Tile } from './cells.js'
import { linkAcross, outerPolygonsOf } from './joins.js'
import type { LevelShapes } from './level-shapes.js'
import { type Box, type LevelShape } from './shapes.js'
import { createSpecimens } from './specimens.js'
import { LINK_REACH, overlaps, Quadtree, Square } from './squares.js'
import { boundsOfSurface, sideOfSurfaceTile } from './surface.js'
import { copyTile } from './tile-copy.js'
import { buildPlainTile, buildTile } from './tile.js'

/** The smallest tile is this many radii wide. Smaller ones make an edit cheaper, and larger ones a long search. */
const TILE_RADII = 64
/** In bounds that are vast beside the agent, tiles are made larger so as to have no more than this many a side. */
const MOST_TILES_A_SIDE = 2 ** 14
/** An endless level has so many, which keeps their numbers small integers in every engine. */
const ENDLESS_TILES_A_SIDE = 2 ** 28
/** The tiles along a shape that is more than this many wide are built only as they are needed, and only up to so many. */
const HUGE_TILES = 4096
/** Beside one that is this many wide, the radius is surely a mistake, and it is refused after a few tiles. */
const ABSURD_TILES = 2 ** 18
const FEW_TILES = 16

/** Whoever is working on a mesh under a budget. */
export interface Payer {
  /** It takes a new value whenever a tile may have ceased to be paid for. */
  readonly stamp: number
  /** Pays for a square's tile, or throws if the budget is spent. */
  pay(square: Square): void
}

/** All of an agent that a mesh depends on. */
export interface Build {
  radius: number
  moves: number
  /** Whether it goes through breakable obstacles. */
  breaks: boolean
}

/** The walkable space of one level for one build of agent. Tiles are built when a search first reaches them. */
export class Mesh implements Readonly<Build> {
  readonly radius: number
  readonly moves: number
  readonly breaks: boolean
  readonly tileSize: number
  readonly bounds: Bounds | undefined
  /** The box of every floor's tiles, and how many of the smallest it is wide. */
  readonly extent: Square
  /** Takes a new value whenever a shape comes or goes, which outdates whatever holds the mesh's cells. */
  revision = 0
  /** Every cell's id is below this. */
  idLimit = 0
  /** Without one, tiles are free. */
  payer: Payer | undefined = undefined
  /** The stamp that was last put on the squares that are paid for. Worlds that share a mesh take turns at that. */
  markedWith = 0
  /** They are only held, and never read. */
  specimens: readonly object[] = []
  readonly margin: number
  private readonly inBounds: Box
  private readonly trees = new Map<number, Quadtree>()
  private readonly groundTree: Quadtree
  private readonly origin: Point
  private readonly tiles = new Set<Tile>()
  private readonly tilesAlong = new WeakMap<LevelShape, number>()
  private readonly freeIds: number[] = []
  private readonly takeId = (): number => this.freeIds.pop() ?? this.idLimit++
  private changes = 0

  constructor(
    readonly shapes: LevelShapes,
    { radius, moves, breaks }: Readonly<Build>,
    /** A mesh of the same build, for the level before it was edited. Tiles that are still the same are copied from it. */
    private readonly model?: Mesh,
  ) {
    this.radius = radius
    this.moves = moves
    this.breaks = breaks
    const bounds = (this.bounds = shapes.bounds ?? boundsOfSurface(shapes, radius))
    const side = Math.max(bounds?.width ?? 0, bounds?.height ?? 0)
    this.margin = radius * PASSING_WIDTH
    this.origin = { x: bounds?.x ?? 0, y: bounds?.y ?? 0 }
    this.tileSize = Math.max(TILE_RADII * radius, side / MOST_TILES_A_SIDE, sideOfSurfaceTile(shapes))
    const inset = bounds?.edge === 'wrap' ? 0 : this.margin
    this.inBounds = bounds
      ? {
          left: bounds.x + inset,
          top: bounds.y + inset,
          right: bounds.x + bounds.width - inset,
          bottom: bounds.y + bounds.height - inset,
        }
      : { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }
    let size = bounds ? 1 : ENDLESS_TILES_A_SIDE
    while (size * this.tileSize < side) size *= 2
    this.groundTree = this.plant(0, size)
    this.extent = this.groundTree.root
  }

  treeOf(floor: number): Quadtree {
    return floor === 0 ? this.groundTree : (this.trees.get(floor) ?? this.plant(floor, this.extent.size))
  }

  leafAt(place: Spot): Square {
    return this.treeOf(place.floor).leafAt(place)
  }

  private plant(floor: number, size: number): Quadtree {
    const minded = this.shapes.all().filter((shape) => shape.floor === floor && this.minds(shape))
    const tree = new Quadtree(floor, this.origin, this.tileSize, this.margin, this.bounds ? 0 : -size / 2, size, minded)
    this.trees.set(floor, tree)
    return tree
  }

  /** The leaves of a floor that meet a box. With `splits` false it makes no square. */
  private collect(box: Readonly<Box>, floor: number, splits: boolean): Square[] {
    return (splits ? this.treeOf(floor) : this.trees.get(floor))?.collect(box, splits) ?? []
  }

  /** The tiles that have been built. */
  get built(): Iterable<Tile> {
    return this.tiles
  }

  tileOf(leaf: Square): Tile {
    if (this.payer && leaf.paidIn !== this.payer.stamp) this.payer.pay(leaf)
    return leaf.tile ?? this.build(leaf)
  }

  /** Pays for a tile and those round it. That has to come before going on from any of its cells, whether they are linked or not. */
  open(tile: Tile): void {
    const { payer } = this
    if (!payer || tile.openIn === payer.stamp) return
    for (const leaf of this.around(tile)) if (leaf.paidIn !== payer.stamp) payer.pay(leaf)
    tile.openIn = payer.stamp
  }

  /** Whether `open` would cost nothing. */
  isOpen(tile: Tile): boolean {
    const { payer } = this
    if (!payer || tile.openIn === payer.stamp) return true
    const leaves = this.around(tile)
    for (let index = 0; index < leaves.length; index++) if (leaves[index].paidIn !== payer.stamp) return false
    tile.openIn = payer.stamp
    return true
  }

  /** Whether a place is one at which tiles may meet. */
  isTileCorner({ x, y }: Point): boolean {
    const { origin, tileSize } = this
    return (
      origin.x + Math.round((x - origin.x) / tileSize) * tileSize === x &&
      origin.y + Math.round((y - origin.y) / tileSize) * tileSize === y
    )
  }

  /** Whether a small box is inside the bounds, and clear of the box of every solid and door. */
  isEmpty(box: Box, floor: number): boolean {
    const { left, top, right, bottom } = this.inBounds
    const isInside = box.left > left && box.top > top && box.right < right && box.bottom < bottom
    const isSmall = Math.max(box.right - box.left, box.bottom - box.top) < 16 * this.tileSize
    const isInTheWay = (shape: LevelShape): boolean => shape.role !== 'ground' && overlaps(shape, box)
    return isInside && isSmall && !this.collect(box, floor, true).some(({ shapes }) => shapes.some(isInTheWay))
  }

  /** Builds and links every tile but those that only huge shapes call for, and returns their squares. */
  prepare(): Square[] {
    const leaves = new Set<Square>()
    const visit = (square: Square, shapes: readonly LevelShape[]): void => {
      if (!overlaps(square, this.inBounds)) return
      if (square.isLeaf) return void leaves.add(square)
      const padding = (square.right - square.left) / 4
      const near = {
        left: square.left - padding,
        top: square.top - padding,
        right: square.right + padding,
        bottom: square.bottom + padding,
      }
      const own = shapes.filter((shape) => overlaps(shape, near))
      if (own.length > 0) for (const child of this.treeOf(square.floor).childrenOf(square)) visit(child, own)
    }
    for (const floor of new Set([0, ...this.shapes.floors]))
      visit(
        this.treeOf(floor).root,
        this.shapes.all().filter((shape) => shape.floor === floor && !this.isWider(shape, HUGE_TILES)),
      )
    for (const leaf of leaves)
      for (const region of this.tileOf(leaf).regions) if (!region.linked) this.linkRegion(region)
    return [...leaves]
  }

  /** Takes a shape in or out, and drops the tiles that it reaches. */
  change(shape: LevelShape, isPresent: boolean): void {
    if (!this.minds(shape)) return
    this.revision = ++this.changes
    this.trees.get(shape.floor)?.change(shape, isPresent, (square) => this.drop(square, true))
  }

  /** Answers a question about the mesh as it would be with one more shape. Searches that are under way stay good. */
  supposing<Answer>(shape: LevelShape, ask: () => Answer): Answer {
    const { revision } = this
    const before = new Map<Square, Square>()
    const setAside = (square: Square): void => {
      if (!before.has(square)) before.set(square, { ...square } as Square)
      this.drop(square, false)
    }
    for (const image of this.shapes.imagesOf(shape))
      if (this.minds(image)) this.treeOf(image.floor).change(image, true, setAside)
    this.revision = ++this.changes
    try {
      return ask()
    } finally {
      for (const [square, { children }] of before) if (!children) this.dropAll(square)
      for (const [square, old] of before) Object.assign(square, old)
      for (const tree of this.trees.values()) tree.forgetLast()
      for (const { tile } of before.values()) if (tile) this.putBack(tile)
      this.revision = revision
    }
  }

  /** Adds a polygon's neighbours in other tiles, and builds those tiles if need be. */
  linkPolygon(polygon: Polygon): void {
    const { tile, neighbors, portals } = polygon
    neighbors.length = polygon.ownNeighbors
    portals.length = 4 * polygon.ownNeighbors
    for (let side = 0; side < 4; side++)
      for (const own of tile.borders[side]) if (own.polygon === polygon) this.linkEdge(own, side)
    for (const own of tile.joinEdges)
      if (own.polygon === polygon)
        for (const leaf of this.leavesBeyond(own.join, tile, true)) linkAcross(own, leaf.tile ?? this.build(leaf))
    polygon.exits.length = 0
    for (let index = 0; index < neighbors.length; index++)
      if (neighbors[index].mouth === NO_MOUTH || index === polygon.mouth) polygon.exits.push(index)
    if (tile.links.length > 0) polygon.hops = this.hopsOf(tile).filter(({ here }) => here.polygon === polygon)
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
    if (region.polygons[0].tile.links.length > 0) region.hops = region.polygons.flatMap(({ hops }) => hops)
    region.linked = true
  }

  private hopsOf(tile: Tile): readonly Hop[] {
    const anchorOf = (end: LevelShape): Spot | undefined => {
      const leaves = this.leavesAt(end, true)
      for (const leaf of leaves) if (!leaf.tile) this.build(leaf)
      return findAnchor(end, leaves, LINK_REACH * this.margin)
    }
    return (tile.hops ??= tile.links.flatMap((end) => {
      const other = this.shapes.of(end.source as Link)[1 - end.value]
      const [here, there] = [anchorOf(end), anchorOf(other)]
      const { oneWay } = end.source as Link
      return here && there
        ? { own: end, here, there, leaves: !oneWay || end.value === 0, arrives: !oneWay || end.value === 1 }
        : []
    }))
  }

  /** The leaves from which the end of a link can be used. */
  private leavesAt({ left: x, top: y, floor }: LevelShape, splits: boolean): Square[] {
    const reach = LINK_REACH * this.margin
    return this.collect({ left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }, floor, splits).filter(
      (leaf) => overlaps(leaf, this.inBounds),
    )
  }

  /** Those of the floor beyond a join that touch the part of it which is in a box. */
  private leavesBeyond(join: LevelShape, box: Readonly<Box>, splits: boolean): Square[] {
    const slack = this.tileSize * 1e-4
    const part = {
      left: Math.max(join.left, box.left) - slack,
      top: Math.max(join.top, box.top) - slack,
      right: Math.min(join.right, box.right) + slack,
      bottom: Math.min(join.bottom, box.bottom) + slack,
    }
    return this.collect(part, join.value, splits).filter((leaf) => overlaps(leaf, this.inBounds))
  }

  /** Those at both ends of the links among the shapes of a box, and beyond the joins. */
  private leavesLinked(box: Readonly<Box>, shapes: readonly LevelShape[], splits: boolean): Square[] {
    return shapes.flatMap((shape) => {
      if (shape.role === 'join') return this.leavesBeyond(shape, box, splits)
      return shape.role === 'link'
        ? this.shapes.of(shape.source as Link).flatMap((end) => this.leavesAt(end, splits))
        : []
    })
  }

  private linkEdge({ polygon, from: start, to: end }: BorderEdge, side: number): void {
    const line = lineOf(polygon.tile, side)
    for (const leaf of this.around(polygon.tile)) {
      const isAlong = side % 2 === 0 ? leaf.left < end && leaf.right > start : leaf.top < end && leaf.bottom > start
      if (!isAlong || leaf.floor !== polygon.tile.floor || lineOf(leaf, side ^ 2) !== line) continue
      for (const other of (leaf.tile ?? this.build(leaf)).borders[side ^ 2]) {
        const low = Math.max(start, other.from)
        const high = Math.min(end, other.to)
        if (high <= low) continue
        // Along the top and the right side a polygon's edge runs towards higher coordinates.
        const from = side < 2 ? low : high
        const to = side < 2 ? high : low
        polygon.neighbors.push(other.polygon)
        if (side % 2 === 0) polygon.portals.push(from, line, to, line)
        else polygon.portals.push(line, from, line, to)
      }
    }
  }

  /** A tile's own leaf, those that share some of a side with it within the bounds, and those that its links and joins lead to. */
  private around(tile: Tile): readonly Square[] {
    const sharesSide = (leaf: Square): boolean =>
      (leaf.left < tile.right && leaf.right > tile.left) || (leaf.top < tile.bottom && leaf.bottom > tile.top)
    return (tile.around ??= [
      ...new Set([
        ...this.collect(tile, tile.floor, true).filter((leaf) => sharesSide(leaf) && overlaps(leaf, this.inBounds)),
        ...this.leavesLinked(tile, [...tile.links, ...tile.joins], true),
      ]),
    ]) as Square[]
  }

  minds({ role, value, mask, source }: LevelShape): boolean {
    // No way of moving leaves the ground.
    if (!source && role !== 'ground') return true
    return (mask & this.moves) !== 0 && (role !== 'solid' || value < Math.fround(this.radius))
  }

  private isWider({ left, top, right, bottom }: Readonly<Box>, tiles: number): boolean {
    return Math.max(right - left, bottom - top) > tiles * this.tileSize
  }

  private build(leaf: Square): Tile {
    for (const shape of leaf.crossings > 0 ? leaf.shapes : [])
      if (this.isWider(shape, HUGE_TILES)) this.countAlong(shape)
    const plan = {
      box: leaf,
      inBounds: this.inBounds,
      isLimited: this.shapes.storeys.limits(leaf.floor),

      margin: this.margin,
      shapes: leaf.shapes,
      breaks: this.breaks,
      slack: this.tileSize * 1e-9,
    }
    const model = leaf.crossings > 0 ? this.findModel(leaf) : undefined
    leaf.tile = model
      ? copyTile(model, this.takeId)
      : (leaf.crossings > 0 ? buildTile : buildPlainTile)(plan, this.takeId)
    if (leaf.crossings > 0 && !model) this.specimens = createSpecimens()
    this.tiles.add(leaf.tile)
    return leaf.tile
  }

  private findModel(leaf: Square): Tile | undefined {
    const middle = { x: (leaf.left + leaf.right) / 2, y: (leaf.top + leaf.bottom) / 2 }
    const twin = this.model?.treeOf(leaf.floor).leafAt(middle)
    if (!twin?.tile || twin.size !== leaf.size || twin.shapes.length !== leaf.shapes.length) return undefined
    const shapes = new Set(twin.shapes)
    return leaf.shapes.every((shape) => shapes.has(shape)) ? twin.tile : undefined
  }

  private countAlong(shape: LevelShape): void {
    const count = (this.tilesAlong.get(shape) ?? 0) + 1
    if (count > (this.isWider(shape, ABSURD_TILES) ? FEW_TILES : HUGE_TILES))
      checks.fail(
        `A radius of ${this.radius} is too small for a path along the shape from (${shape.left}, ${shape.top}) to (${shape.right}, ${shape.bottom}). Use a larger radius, or give the level bounds.`,
      )
    this.tilesAlong.set(shape, count)
  }

  /** For a square that is about to change. If it is a leaf, its neighbours have to find out again what lies beside them. */
  private drop(square: Square, isForGood: boolean): void {
    const { tile } = square
    if (!square.isLeaf) return
    square.tile = undefined
    for (const beside of [
      ...this.collect(square, square.floor, false),
      ...this.leavesLinked(square, square.shapes, false),
    ])
      if (beside.tile) unlink(beside.tile)
    if (tile) this.tiles.delete(tile)
    if (tile && isForGood) for (const id of dismantle(tile)) this.freeIds.push(id)
  }

  private dropAll(square: Square): void {
    if (square.children) for (const child of square.children) this.dropAll(child)
    else this.drop(square, true)
  }

  /** Links again the polygons that a search may be holding, since they may have led into a stand-in for the tile. */
  private putBack(tile: Tile): void {
    this.tiles.add(tile)
    for (const { tile: beside } of [
      ...this.collect(tile, tile.floor, false),
      ...this.leavesLinked(tile, [...tile.links, ...tile.joins], false),
    ]) {
      if (beside) unlink(beside)
      for (const polygon of beside ? outerPolygonsOf(beside) : [])
        if (polygon.exits.length > 0) this.linkPolygon(polygon)
    }
  }
}

/** Where a side of a box is. Sides go top, right, bottom, left. */
function lineOf(box: Readonly<Box>, side: number): number {
  return side === 0 ? box.top : side === 1 ? box.right : side === 2 ? box.bottom : box.left
}

function unlink(tile: Tile): void {
  tile.around = tile.hops = undefined
  if (tile.links.length > 0) for (const polygon of tile.polygons) polygon.linked = polygon.region.linked = false
  for (const polygon of outerPolygonsOf(tile)) polygon.linked = polygon.region.linked = false
}
