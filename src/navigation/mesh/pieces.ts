import constrainautor from '@kninnug/constrainautor'
import Delaunator from 'delaunator'
import { type Ring, TILE_UNITS } from './outlines.js'

/** A convex part of a tile, in the tile's units. */
export interface Piece {
  readonly ring: Ring
  /** For the edge that starts at each corner: `WALL`, or a number that it shares with the edges across from it. */
  readonly seams: number[]
}

export const WALL = 0

/** The package's types describe its CommonJS build, whose class is one level deeper than in the module that is loaded. */
const Constrainautor = constrainautor as unknown as typeof constrainautor.default

/** Nearer to a cut than this many of a tile's units, a corner counts as on it. */
const ON_THE_LINE = 1e-3

interface Outline {
  /** x, y for each distinct corner. */
  readonly corners: number[]
  /** From and to for each edge, as numbers of corners. */
  readonly edges: number[]
}

function numberCorners(rings: readonly Ring[]): Outline {
  // A frame round the tile keeps every edge off the hull, where the triangulation would drop collinear corners.
  const corners = [-1, -1, 2, -1, 2, 2, -1, 2].map((tiles) => tiles * TILE_UNITS)
  const numbers = new Map<number, number>()
  const edges: number[] = []
  for (const ring of rings) {
    const own: number[] = []
    for (let at = 0; at < ring.length; at += 2) {
      const key = ring[at] * 2 * TILE_UNITS + ring[at + 1]
      if (!numbers.has(key)) numbers.set(key, corners.push(ring[at], ring[at + 1]) / 2 - 1)
      own.push(numbers.get(key) as number)
    }
    own.forEach((from, index) => {
      const to = own[(index + 1) % own.length]
      if (from !== to) edges.push(from, to)
    })
  }
  return { corners, edges }
}

function nextInTriangle(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1
}

/** Marks the triangles on the left of the outline's edges, and all that can be reached from them without crossing one. */
function findInside(
  starts: Uint32Array,
  twins: Int32Array,
  { corners, edges }: Outline,
): { inside: Uint8Array; isWall: Uint8Array } {
  const outlineEdges = new Set<number>()
  for (let at = 0; at < edges.length; at += 2) outlineEdges.add(edges[at] * corners.length + edges[at + 1])
  const inside = new Uint8Array(starts.length / 3)
  const isWall = new Uint8Array(starts.length)
  const waiting: number[] = []
  for (let edge = 0; edge < starts.length; edge++) {
    const from = starts[edge]
    const to = starts[nextInTriangle(edge)]
    if (!outlineEdges.has(from * corners.length + to)) continue
    // Two rings that touch along an edge have no wall between them.
    isWall[edge] = +!outlineEdges.has(to * corners.length + from)
    waiting.push(edge)
  }
  for (let edge = waiting.pop(); edge !== undefined; edge = waiting.pop()) {
    const first = edge - (edge % 3)
    if (inside[first / 3]) continue
    inside[first / 3] = 1
    for (let side = first; side < first + 3; side++) {
      if (twins[side] < 0 || (!isWall[side] && isWall[twins[side]])) throw new Error('The outline is not closed.')
      if (!isWall[side]) waiting.push(twins[side])
    }
  }
  return { inside, isWall }
}

/** The triangles between some corners, and what can force edges on them. */
export function triangulate(corners: readonly number[]): {
  triangulation: Delaunator<number[]>
  constrainer: InstanceType<typeof Constrainautor>
} {
  // Delaunator winds triangles the other way, so it is shown a mirror image.
  const triangulation = new Delaunator(corners.map((value, at) => (at % 2 === 0 ? value : -value)))
  return { triangulation, constrainer: new Constrainautor(triangulation) }
}

/**
 * Splits free space into convex pieces: it triangulates, and then takes out each diagonal, longest first, that leaves
 * its two sides convex (Hertel and Mehlhorn). Throws if rounding has left edges that cross.
 */
export function splitIntoPieces(rings: readonly Ring[]): Piece[] {
  const outline = numberCorners(rings)
  const { corners, edges } = outline
  const { triangulation, constrainer } = triangulate(corners)
  for (let at = 0; at < edges.length; at += 2) constrainer.constrainOne(edges[at], edges[at + 1])
  const { triangles: starts, halfedges: twins } = triangulation
  const { inside, isWall } = findInside(starts, twins, outline)

  const next = starts.map((_, edge) => nextInTriangle(edge))
  const previous = next.map((edge) => nextInTriangle(edge))
  const xOf = (edge: number): number => corners[2 * starts[edge]]
  const yOf = (edge: number): number => corners[2 * starts[edge] + 1]
  const staysConvex = (edge: number): boolean => {
    const before = previous[edge]
    const after = next[next[twins[edge]]]
    return (xOf(edge) - xOf(before)) * (yOf(after) - yOf(edge)) >= (yOf(edge) - yOf(before)) * (xOf(after) - xOf(edge))
  }
  const diagonals: { edge: number; size: number }[] = []
  const isLeft = new Uint8Array(starts.length)
  for (let edge = 0; edge < starts.length; edge++) {
    if (!inside[Math.floor(edge / 3)]) continue
    isLeft[edge] = 1
    const runX = xOf(next[edge]) - xOf(edge)
    const runY = yOf(next[edge]) - yOf(edge)
    if (!isWall[edge] && edge < twins[edge]) diagonals.push({ edge, size: runX * runX + runY * runY })
  }
  for (const { edge } of diagonals.sort((first, second) => second.size - first.size)) {
    if (!staysConvex(edge) || !staysConvex(twins[edge])) continue
    for (const side of [edge, twins[edge]]) {
      next[previous[side]] = next[twins[side]]
      previous[next[twins[side]]] = previous[side]
      isLeft[side] = 0
    }
  }

  const pieces: Piece[] = []
  for (let first = 0; first < starts.length; first++) {
    if (!isLeft[first]) continue
    const piece: Piece = { ring: [], seams: [] }
    for (let edge = first; isLeft[edge]; edge = next[edge]) {
      isLeft[edge] = 0
      piece.ring.push(xOf(edge), yOf(edge))
      piece.seams.push(isWall[edge] ? WALL : 1 + Math.min(edge, twins[edge]))
    }
    pieces.push(piece)
  }
  return pieces
}

/** The part of a piece on one side of a line. `sides` has each corner's side, as a distance with a sign. */
function partOf({ ring, seams }: Piece, sides: readonly number[], sign: number, seam: number): Piece {
  const part: Piece = { ring: [], seams: [] }
  sides.forEach((side, from) => {
    const to = (from + 1) % sides.length
    const here = side * sign
    const there = sides[to] * sign
    if (here >= 0) {
      part.ring.push(ring[2 * from], ring[2 * from + 1])
      part.seams.push(here === 0 && there < 0 ? seam : seams[from])
    }
    if (here * there >= 0) return
    const along = side / (side - sides[to])
    part.ring.push(
      ring[2 * from] + (ring[2 * to] - ring[2 * from]) * along,
      ring[2 * from + 1] + (ring[2 * to + 1] - ring[2 * from + 1]) * along,
    )
    part.seams.push(here > 0 ? seam : seams[from])
  })
  return part
}

/** A segment from a point, along a unit vector. */
interface Cut {
  readonly x: number
  readonly y: number
  readonly runX: number
  readonly runY: number
  readonly size: number
}

function sideOf(ring: Ring, at: number, { x, y, runX, runY }: Cut): number {
  const side = runX * (ring[at + 1] - y) - runY * (ring[at] - x)
  return Math.abs(side) > ON_THE_LINE ? side : 0
}

/** Whether a cut runs through a convex ring, and not only its line. */
function runsThrough(ring: Ring, cut: Cut): boolean {
  let hasLeft = false
  let hasRight = false
  let enters = Infinity
  let leaves = -Infinity
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const here = sideOf(ring, from, cut)
    const there = sideOf(ring, to, cut)
    hasLeft ||= here > 0
    hasRight ||= here < 0
    if (here !== 0 && here * there >= 0) continue
    const share = here === 0 ? 0 : here / (here - there)
    const along =
      cut.runX * (ring[from] + (ring[to] - ring[from]) * share - cut.x) +
      cut.runY * (ring[from + 1] + (ring[to + 1] - ring[from + 1]) * share - cut.y)
    enters = Math.min(enters, along)
    leaves = Math.max(leaves, along)
  }
  return hasLeft && hasRight && leaves > ON_THE_LINE && enters < cut.size - ON_THE_LINE
}

/**
 * Cuts pieces along the edges of some rings, in place, so that each piece is wholly inside or outside each ring. A cut
 * goes right across a piece, so both parts are convex.
 */
export function cutAlong(pieces: Piece[], rings: readonly Ring[]): Piece[] {
  // Seams between triangles are above zero, and cuts take the numbers below.
  let seam = WALL
  for (const ring of rings) {
    for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
      const [runX, runY] = [ring[to] - ring[from], ring[to + 1] - ring[from + 1]]
      const size = Math.sqrt(runX * runX + runY * runY)
      const cut = { x: ring[from], y: ring[from + 1], runX: runX / size, runY: runY / size, size }
      for (let index = pieces.length - 1; index >= 0; index--) {
        const piece = pieces[index]
        if (!runsThrough(piece.ring, cut)) continue
        const sides = piece.seams.map((_, corner) => sideOf(piece.ring, 2 * corner, cut))
        pieces[index] = partOf(piece, sides, 1, --seam)
        pieces.push(partOf(piece, sides, -1, seam))
      }
    }
  }
  return pieces
}
