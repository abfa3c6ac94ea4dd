import type { Point, Shape } from '../../index.js'
import { type Tile } from './cells.js'
import { length } from './length.js'
import type { Box, LevelShape } from './shapes.js'

/** How a shape, with the margin that it is grown by, lies to a square. */
const enum Touch {
  None,
  Covers,
  Crosses,
}

/** A grown corner sticks out by up to this many margins. */
const GROWN_REACH = 1.15
/** The end of a link is used from up to this many margins away, which is enough for one in the very corner of a room. */
export const LINK_REACH = 1.5
/** An outline splits a square from this share of its side away, so that no square has many small neighbours. */
const PADDING = 1 / 8
const NO_SHAPES: readonly LevelShape[] = []

/** A node of the quadtree. One that no outline comes near, or that is one tile wide, is a leaf. */
export class Square implements Box {
  left = NaN
  top = NaN
  right = NaN
  bottom = NaN
  /** Those that touch it, until it is split. The list may be shared, so it is replaced and never edited. */
  shapes = NO_SHAPES
  /** How many outlines come near it. */
  crossings = 0
  /** A box round `shapes`, if one is known and they all cross. */
  extent: Box | undefined = undefined
  children: Square[] | undefined = undefined
  tile: Tile | undefined = undefined
  /** The ledger's stamp, if a world has paid for its tile. */
  paidIn = 0

  /** The first three count the smallest tiles. */
  constructor(
    readonly column: number,
    readonly row: number,
    readonly size: number,
    readonly floor: number,
  ) {}

  get isLeaf(): boolean {
    return this.crossings === 0 || this.size === 1
  }
}

export function overlaps(one: Readonly<Box>, other: Readonly<Box>): boolean {
  return one.left <= other.right && one.right >= other.left && one.top <= other.bottom && one.bottom >= other.top
}

function touchOfCircle({ x, y, radius }: Shape & { shape: 'circle' }, box: Box): Touch {
  const nearest = length(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom))
  const farthest = length(Math.max(x - box.left, box.right - x), Math.max(y - box.top, box.bottom - y))
  return nearest > radius ? Touch.None : farthest < radius ? Touch.Covers : Touch.Crosses
}

function touchOfOutline({ shape, points }: Exclude<Shape, { shape: 'circle' }>, box: Box): Touch {
  const [halfWidth, halfHeight] = [(box.right - box.left) / 2, (box.bottom - box.top) / 2]
  const [x, y] = [box.left + halfWidth, box.top + halfHeight]
  let isInside = false
  for (let index = shape === 'wall' ? 1 : 0; index < points.length; index++) {
    const from = points[(index || points.length) - 1]
    const runX = (points[index][0] - from[0]) / 2
    const runY = (points[index][1] - from[1]) / 2
    const apartX = from[0] + runX - x
    const apartY = from[1] + runY - y
    const aside = runX * apartY - runY * apartX
    const isNear = Math.abs(apartX) <= halfWidth + Math.abs(runX) && Math.abs(apartY) <= halfHeight + Math.abs(runY)
    if (isNear && Math.abs(aside) <= halfWidth * Math.abs(runY) + halfHeight * Math.abs(runX)) return Touch.Crosses
    if (from[1] > y !== points[index][1] > y && aside * runY < 0) isInside = !isInside
  }
  return isInside && shape === 'polygon' ? Touch.Covers : Touch.None
}

/**
 * Divides a floor into squares that are one tile wide along the outlines of shapes, and larger and larger away from them.
 * Which squares there are follows from the shapes alone. A square is split when it is first gone into.
 */
export class Quadtree {
  readonly root: Square
  /** The answer of the latest `leafAt`. The next question is mostly near. */
  private last: Square
  private readonly near: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }

  /** The root is `size` tiles wide, and its corner is `first` tiles from the origin along each axis. */
  constructor(
    private readonly floor: number,
    private readonly origin: Point,
    private readonly tileSize: number,
    private readonly margin: number,
    first: number,
    size: number,
    shapes: readonly LevelShape[],
  ) {
    this.last = this.root = this.fill(this.place(first, first, size), shapes)
  }

  /** The leaf that holds a place, or the nearest one. */
  leafAt({ x, y }: Point): Square {
    const { last } = this
    // A square that has been merged away still says that it is a leaf, so each change forgets this one.
    if (x >= last.left && x < last.right && y >= last.top && y < last.bottom && last.isLeaf) return last
    let square = this.root
    while (!square.isLeaf) {
      const children = square.children ?? this.split(square)
      square = children[+(x >= children[1].left) + 2 * +(y >= children[2].top)]
    }
    return (this.last = square)
  }

  forgetLast(): void {
    this.last = this.root
  }

  childrenOf(square: Square): readonly Square[] {
    return square.children ?? this.split(square)
  }

  /** Adds the leaves that meet a box to a list. With `splits` false it stops at squares that have yet to be split. */
  collect(box: Readonly<Box>, splits: boolean, found: Square[] = [], square = this.root): Square[] {
    if (!overlaps(square, box)) return found
    if (square.isLeaf || !(splits || square.children)) found.push(square)
    else for (const child of this.childrenOf(square)) this.collect(box, splits, found, child)
    return found
  }

  /** Takes a shape in or out. `willChange` is called for each square that it touches, from the root down, before that changes. */
  change(shape: LevelShape, isPresent: boolean, willChange: (square: Square) => void, square = this.root): void {
    const touch = this.touchOf(shape, square)
    if (touch === Touch.None) return
    this.forgetLast()
    willChange(square)
    square.extent = undefined
    if (touch === Touch.Crosses) square.crossings += isPresent ? 1 : -1
    if (!square.children) {
      square.shapes = isPresent ? [...square.shapes, shape] : square.shapes.filter((other) => other !== shape)
      return
    }
    for (const child of square.children) this.change(shape, isPresent, willChange, child)
    if (square.crossings > 0) return
    // All four are leaves by now, and what is left covers them alike.
    square.children.forEach(willChange)
    square.shapes = square.children[0].shapes
    square.children = undefined
  }

  private place(column: number, row: number, size: number): Square {
    const { origin, tileSize } = this
    const square = new Square(column, row, size, this.floor)
    square.left = origin.x + column * tileSize
    square.top = origin.y + row * tileSize
    square.right = origin.x + (column + size) * tileSize
    square.bottom = origin.y + (row + size) * tileSize
    return square
  }

  private split(square: Square): Square[] {
    const { column, row, shapes } = square
    const half = square.size / 2
    const extent = square.extent ?? (square.crossings === shapes.length ? boxRoundAll(shapes) : undefined)
    square.shapes = NO_SHAPES
    return (square.children = [0, 1, 2, 3].map((quarter) => {
      const child = this.place(column + (quarter & 1) * half, row + (quarter >> 1) * half, half)
      // In an endless level, many squares in a row hold all the shapes or none.
      const padded = this.widen(child, 0)
      if (
        !extent ||
        extent.left < padded.left ||
        extent.right > padded.right ||
        extent.top < padded.top ||
        extent.bottom > padded.bottom
      )
        return this.fill(child, shapes)
      return Object.assign(child, { shapes, crossings: shapes.length, extent })
    }))
  }

  private fill(square: Square, shapes: readonly LevelShape[]): Square {
    const touching: LevelShape[] = []
    for (const shape of shapes) {
      const touch = this.touchOf(shape, square)
      if (touch !== Touch.None) touching.push(shape)
      if (touch === Touch.Crosses) square.crossings++
    }
    if (touching.length > 0) square.shapes = touching
    return square
  }

  private widen(square: Square, reach: number): Box {
    const { near } = this
    const by = reach + PADDING * (square.size - 1) * this.tileSize
    near.left = square.left - by
    near.top = square.top - by
    near.right = square.right + by
    near.bottom = square.bottom + by
    return near
  }

  private touchOf(shape: LevelShape, square: Square): Touch {
    const outline = shape.shape
    const box = this.widen(square, reachOf(shape, this.margin))
    if (!overlaps(shape, box)) return Touch.None
    if (Math.max(shape.right - shape.left, shape.bottom - shape.top) < this.tileSize) return Touch.Crosses
    return outline.shape === 'circle' ? touchOfCircle(outline, box) : touchOfOutline(outline, box)
  }
}

/** How far beyond its own outline a shape can reach in a mesh. That of a very large circle has too few sides for the usual reach. */
export function reachOf({ shape, grows, role }: LevelShape, margin: number): number {
  if (role === 'link') return LINK_REACH * margin
  return grows ? GROWN_REACH * margin + (shape.shape === 'circle' ? shape.radius / 1000 : 0) : 0
}

export function boxRoundAll(boxes: readonly Readonly<Box>[]): Box {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  for (const { left, top, right, bottom } of boxes) {
    if (left < all.left) all.left = left
    if (top < all.top) all.top = top
    if (right > all.right) all.right = right
    if (bottom > all.bottom) all.bottom = bottom
  }
  return all
}
