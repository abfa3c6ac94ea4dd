import type { Door, Shape } from '../../index.js'
import { NO_HOPS, NO_MOUTH, type Polygon, type Region, type Tile } from './cells.js'
import { findJoinEdges, outerPolygonsOf, sillOf } from './joins.js'
import { type Frame, type Ring, ringsOf, TILE_UNITS, traceFreeSpace } from './outlines.js'
import { cutAlong, type Piece, splitIntoPieces, WALL } from './pieces.js'
import type { Box, LevelShape } from './shapes.js'

/** All that a tile depends on. Two equal plans give equal tiles, which is why an edited mesh is like a fresh one. */
export interface TilePlan {
  readonly box: Readonly<Box & { floor: number }>
  readonly slack: number
  /** Where an agent's centre may be, as far as the level's bounds go. */
  readonly inBounds: Box
  /** Whether the floor has ground only within its outlines. */
  readonly isLimited: boolean

  /** How far an agent's centre keeps from solids. */
  readonly margin: number
  readonly shapes: readonly LevelShape[]
  /** Whether breakable solids only mark the polygons that they cover. */
  readonly breaks: boolean
}

/** Rounding can leave two edges crossed. A slightly narrower margin rounds another way, and closes no gap. */
const ATTEMPTS = 12
const NO_BARRIERS: readonly LevelShape[] = []
const NO_DOORS: readonly Door[] = []

/** An order that follows from the shapes alone, and not from the edits that led to them. */
function compareShapes(first: LevelShape, second: LevelShape): number {
  const byPlace =
    first.left - second.left || first.top - second.top || first.right - second.right || first.bottom - second.bottom
  return (
    byPlace ||
    first.value - second.value ||
    (JSON.stringify([first.shape, first.source?.id]) < JSON.stringify([second.shape, second.source?.id]) ? -1 : 1)
  )
}

function isMark({ role, toll }: LevelShape, breaks: boolean): boolean {
  return role === 'door' || role === 'ground' || (breaks && toll > 0)
}

function isCutOut({ role, toll }: LevelShape, breaks: boolean): boolean {
  return role === 'solid' && !(breaks && toll > 0)
}

/** `box` is in the tile's units. */
function splitFreeSpace(plan: TilePlan, sorted: readonly LevelShape[], box: Box, frame: Frame): Piece[] {
  const solids = sorted.filter((shape) => isCutOut(shape, plan.breaks))
  const sills = sorted.flatMap((shape) =>
    shape.role === 'join' && shape.priority > 0 ? sillOf(shape, plan.margin) : [],
  )
  const outlines = sorted.filter(({ role }) => role === 'floor').map(({ shape }) => shape)
  if (box.left >= box.right || box.top >= box.bottom) return []
  if (solids.length + sills.length === 0 && !plan.isLimited)
    return traceFreeSpace(box, undefined, []).map((ring) => ({ ring, seams: [WALL, WALL, WALL, WALL] }))
  for (let attempt = 0; ; attempt++) {
    // Each solid is narrowed by its own amount, so that a coincidence between two of them does not come back.
    const rings = solids.flatMap(({ shape }, index) =>
      ringsOf(shape, frame, plan.margin * frame.scale - 0.6 * ((attempt * (1 + (index % 3))) % 13)),
    )
    const nudged = (shape: Shape): Ring[] =>
      ringsOf(shape, frame, 0).map((ring) =>
        ring.map((value, at) => value + ((attempt * (0.37 + 0.24 * (at % 2)) + 0.5) % 1) - 0.5),
      )
    try {
      const free = traceFreeSpace(box, plan.isLimited ? outlines.flatMap(nudged) : undefined, [
        ...rings,
        ...sills.flatMap(nudged),
      ])
      return free.length === 0 ? [] : splitIntoPieces(free)
    } catch (cause) {
      if (attempt === ATTEMPTS)
        throw new Error(
          `The obstacles near (${frame.left}, ${frame.top}) could not be meshed. Move one of them a little.`,
          { cause },
        )
    }
  }
}

function ringHolds(ring: Ring, x: number, y: number): boolean {
  let inside = false
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    if (ring[from + 1] > y === ring[to + 1] > y) continue
    if (x < ring[from] + ((y - ring[from + 1]) / (ring[to + 1] - ring[from + 1])) * (ring[to] - ring[from]))
      inside = !inside
  }
  return inside
}

function createTile(
  { box: { left, top, right, bottom, floor }, slack }: TilePlan,
  isMarked: boolean,
  sorted: readonly LevelShape[] = [],
): Tile {
  const [links, joins] = ['link', 'join'].map((wanted) => sorted.filter(({ role }) => role === wanted))
  return {
    left,
    top,
    right,
    bottom,
    floor,
    joins,
    joinEdges: [],
    slack,
    around: undefined,
    openIn: 0,
    polygons: [],
    regions: [],
    buckets: undefined,
    borders: [[], [], [], []],
    isCut: isMarked || joins.length > 0,
    links,
    hops: undefined,
  }
}

/** `marks` are the doors, the ground and the breakable solids that cover it. */
function createPolygon(tile: Tile, points: number[], marks: readonly LevelShape[], id: number): Polygon {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (let at = 0; at < points.length; at += 2) {
    left = Math.min(left, points[at])
    top = Math.min(top, points[at + 1])
    right = Math.max(right, points[at])
    bottom = Math.max(bottom, points[at + 1])
  }
  const priority = marks.reduce((highest, mark) => Math.max(highest, mark.priority), 0)
  let [cost, toll, doors] = [0, 0, NO_DOORS]
  for (const mark of marks) {
    if (mark.role === 'door') doors = [...doors, mark.source as Door]
    else if (mark.role === 'solid') toll += mark.toll
    else if (mark.priority === priority || mark.grows) cost = Math.max(cost, mark.value)
  }
  const region = undefined as unknown as Region
  return {
    id,
    cost: cost || 1,
    doors,
    toll,
    hops: NO_HOPS,
    neighbors: [],
    portals: [],
    linked: false,
    left,
    top,
    right,
    bottom,
    points,
    tile,
    region,
    barriers: toll > 0 ? marks.filter((mark) => mark.toll > 0) : NO_BARRIERS,
    ownNeighbors: 0,
    mouth: NO_MOUTH,
    exits: [],
  }
}

function polygonOf(tile: Tile, { ring }: Piece, marks: readonly [LevelShape, Ring[]][], id: number): Polygon {
  const points: number[] = []
  let [middleX, middleY] = [0, 0]
  for (let at = 0; at < ring.length; at += 2) {
    middleX += (2 * ring[at]) / ring.length
    middleY += (2 * ring[at + 1]) / ring.length
    // The far sides are given exactly, so that they equal the next tile's near ones.
    points.push(
      ring[at] === TILE_UNITS ? tile.right : tile.left + (ring[at] / TILE_UNITS) * (tile.right - tile.left),
      ring[at + 1] === TILE_UNITS ? tile.bottom : tile.top + (ring[at + 1] / TILE_UNITS) * (tile.bottom - tile.top),
    )
  }
  const covering = marks.filter(([, rings]) => rings.some((mark) => ringHolds(mark, middleX, middleY)))
  return createPolygon(
    tile,
    points,
    covering.map(([shape]) => shape),
    id,
  )
}

/** Which side of the tile an edge lies along, or -1. */
function sideOf(ring: Ring, from: number, to: number): number {
  if (ring[from + 1] === ring[to + 1] && (ring[to + 1] === 0 || ring[to + 1] === TILE_UNITS))
    return ring[to + 1] === 0 ? 0 : 2
  if (ring[from] === ring[to] && (ring[to] === 0 || ring[to] === TILE_UNITS)) return ring[to] === 0 ? 3 : 1
  return -1
}

interface Edge {
  readonly polygon: Polygon
  readonly ends: readonly number[]
}

/** Gives one edge's polygon a portal to another's, if the two lie on one seam, face each other and overlap. */
function joinEdges({ polygon, ends }: Edge, other: Edge): void {
  const [runX, runY] = [ends[2] - ends[0], ends[3] - ends[1]]
  const size = runX * runX + runY * runY
  const [last, first] = [0, 2].map(
    (at) => ((other.ends[at] - ends[0]) * runX + (other.ends[at + 1] - ends[1]) * runY) / size,
  )
  if (!(Math.min(last, 1) - Math.max(first, 0) > 1e-9)) return
  polygon.neighbors.push(other.polygon)
  polygon.portals.push(
    ...(first > 0 ? other.ends.slice(2) : ends.slice(0, 2)),
    ...(last < 1 ? other.ends.slice(0, 2) : ends.slice(2)),
  )
  polygon.ownNeighbors++
}

function joinPolygons(tile: Tile, pieces: readonly Piece[]): void {
  const bySeam = new Map<number, Edge[]>()
  pieces.forEach(({ ring, seams }, index) => {
    const polygon = tile.polygons[index]
    const { points } = polygon
    seams.forEach((seam, corner) => {
      const [from, to] = [2 * corner, (2 * corner + 2) % ring.length]
      if (seam !== WALL) {
        const edge = { polygon, ends: [points[from], points[from + 1], points[to], points[to + 1]] }
        if (bySeam.get(seam)?.push(edge) === undefined) bySeam.set(seam, [edge])
        return
      }
      const side = sideOf(ring, from, to)
      const ends = [points[from + (side % 2)], points[to + (side % 2)]]
      if (side >= 0) tile.borders[side].push({ polygon, from: Math.min(...ends), to: Math.max(...ends) })
    })
  })
  for (const edges of bySeam.values())
    for (const edge of edges) for (const other of edges) if (other !== edge) joinEdges(edge, other)
}

function areSame(doors: readonly Door[], others: readonly Door[]): boolean {
  return doors.length === others.length && doors.every((door, index) => door === others[index])
}

function groupIntoRegions(tile: Tile, takeId: () => number): void {
  for (const first of tile.polygons) {
    if (first.region) continue
    const { cost, doors, toll } = first
    const region: Region = {
      id: takeId(),
      cost,
      doors,
      toll,
      hops: NO_HOPS,
      neighbors: [],
      portals: [],
      linked: false,
      polygons: [first],
    }
    tile.regions.push((first.region = region))
    // The loop also visits the polygons that it adds.
    for (const { neighbors } of region.polygons) {
      for (const next of neighbors) {
        if (next.region || next.cost !== cost || next.toll !== toll || !areSame(next.doors, doors)) continue
        next.region = region
        region.polygons.push(next)
      }
    }
  }
}

/** Peels off polygons that have one neighbour left, of their own region, and no edge on the tile's sides. */
function findPockets(tile: Tile): void {
  const { polygons } = tile
  const onBorder = new Set(outerPolygonsOf(tile))
  const isOpen = ({ mouth }: Polygon): boolean => mouth === NO_MOUTH
  for (let polygon of polygons) {
    while (isOpen(polygon) && !onBorder.has(polygon)) {
      const open = polygon.neighbors.filter(isOpen)
      if (open.length !== 1 || open[0].region !== polygon.region) break
      polygon.mouth = polygon.neighbors.indexOf(open[0])
      polygon = open[0]
    }
  }
}

/** For a square of any size that no outline crosses. It is one rectangle, or nothing. */
export function buildPlainTile(plan: TilePlan, takeId: () => number): Tile {
  const { box, inBounds, shapes } = plan
  const tile = createTile(plan, false)
  if (plan.isLimited && shapes.reduce((winding, { role, value }) => winding + (role === 'floor' ? value : 0), 0) === 0)
    return tile
  const [left, right] = [Math.max(box.left, inBounds.left), Math.min(box.right, inBounds.right)]
  const [top, bottom] = [Math.max(box.top, inBounds.top), Math.min(box.bottom, inBounds.bottom)]
  if (left >= right || top >= bottom || shapes.some((shape) => isCutOut(shape, plan.breaks))) return tile
  const polygon = createPolygon(
    tile,
    [left, top, right, top, right, bottom, left, bottom],
    shapes.filter((shape) => isMark(shape, plan.breaks)).sort(compareShapes),
    takeId(),
  )
  tile.polygons.push(polygon)
  ;[top === box.top, right === box.right, bottom === box.bottom, left === box.left].forEach((isOnSide, side) => {
    if (isOnSide)
      tile.borders[side].push(side % 2 === 0 ? { polygon, from: left, to: right } : { polygon, from: top, to: bottom })
  })
  groupIntoRegions(tile, takeId)
  return tile
}

export function buildTile(plan: TilePlan, takeId: () => number): Tile {
  const { box, inBounds, margin, shapes } = plan
  const { left, top, right, bottom } = box
  const frame = { left, top, scale: TILE_UNITS / (right - left) }
  const growth = margin * frame.scale
  const sorted = [...shapes].sort(compareShapes)
  const marks = sorted
    .filter((shape) => isMark(shape, plan.breaks))
    .map((mark): [LevelShape, Ring[]] => [mark, ringsOf(mark.shape, frame, mark.grows ? growth : 0)])
  const ownBox = {
    left: inBounds.left <= left ? 0 : Math.ceil((inBounds.left - left) * frame.scale),
    top: inBounds.top <= top ? 0 : Math.ceil((inBounds.top - top) * frame.scale),
    right: inBounds.right >= right ? TILE_UNITS : Math.floor((inBounds.right - left) * frame.scale),
    bottom: inBounds.bottom >= bottom ? TILE_UNITS : Math.floor((inBounds.bottom - top) * frame.scale),
  }
  const pieces = cutAlong(
    splitFreeSpace(plan, sorted, ownBox, frame),
    marks.flatMap(([, rings]) => rings),
  )
  const tile = createTile(plan, marks.length > 0, sorted)
  for (const piece of pieces) tile.polygons.push(polygonOf(tile, piece, marks, takeId()))
  joinPolygons(tile, pieces)
  findJoinEdges(tile, pieces)
  groupIntoRegions(tile, takeId)
  // A link can lead on from any dead end.
  if (tile.links.length === 0) findPockets(tile)
  return tile
}
