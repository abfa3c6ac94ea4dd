import { difference, FillRule, intersect, type Path64, union } from 'clipper2-ts'
import { directionOf, type Shape } from '../../index.js'
import type { Box } from './shapes.js'

/* A tile is built in its own units, in which it runs from 0 to `TILE_UNITS`, because clipper works in integers. */

export const TILE_UNITS = 2 ** 18

/** A closed outline as x, y, x, y..., with its inside on the left of each edge. */
export type Ring = number[]

/** Where a tile is in the level, and how many of its units go to one of the level's. */
export interface Frame {
  readonly left: number
  readonly top: number
  readonly scale: number
}

/** A grown corner turns by at most this cosine at each of its points, so it sticks out by at most a tenth of the margin. */
const SHARPEST_TURN = 0.66
const FEWEST_CIRCLE_SIDES = 12
const MOST_CIRCLE_SIDES = 128
/** A circle's outline may stick out by this share of the margin. */
const CIRCLE_EXCESS = 0.08

/** Keeps the part of a ring on one side of a line across an axis. Windings on that side stay as they were. */
function clipToSide(ring: Ring, axis: number, limit: number, sign: number): Ring {
  const kept: Ring = []
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const fromInside = (ring[from + axis] - limit) * sign >= 0
    const toInside = (ring[to + axis] - limit) * sign >= 0
    if (fromInside !== toInside) {
      const along = (limit - ring[from + axis]) / (ring[to + axis] - ring[from + axis])
      const across = ring[from + 1 - axis] + (ring[to + 1 - axis] - ring[from + 1 - axis]) * along
      kept.push(axis === 0 ? limit : across, axis === 0 ? across : limit)
    }
    if (toInside) kept.push(ring[to], ring[to + 1])
  }
  return kept
}

/** Cuts off what is more than `reach` outside the tile, which keeps the integers small and the work local. */
function clipToTile(ring: Ring, reach: number): Ring {
  if (ring.every((value) => value >= -reach && value <= TILE_UNITS + reach)) return ring
  for (let axis = 0; axis < 2; axis++)
    ring = clipToSide(clipToSide(ring, axis, -reach, 1), axis, TILE_UNITS + reach, -1)
  return ring
}

function toPath(ring: Ring): Path64 {
  const path: Path64 = []
  for (let at = 0; at < ring.length; at += 2) path.push({ x: Math.round(ring[at]), y: Math.round(ring[at + 1]) })
  return path
}

function toRing(path: Path64): Ring {
  const ring: Ring = []
  for (const { x, y } of path) ring.push(x, y)
  return ring
}

/** Adds the points round a corner, between the outward normals of its two edges. They lie outside the true arc. */
function addRoundCorner(grown: Ring, x: number, y: number, normals: readonly number[], margin: number): void {
  const [fromX, fromY, toX, toY] = normals
  const cosine = fromX * toX + fromY * toY
  if (cosine >= SHARPEST_TURN) {
    grown.push(x + ((fromX + toX) * margin) / (1 + cosine), y + ((fromY + toY) * margin) / (1 + cosine))
    return
  }
  // The normal halfway round. This form also holds at the end of a wall, where the two are opposite.
  const [halfX, halfY] = [toY - fromY, fromX - toX]
  const size = Math.sqrt(halfX * halfX + halfY * halfY)
  addRoundCorner(grown, x, y, [fromX, fromY, halfX / size, halfY / size], margin)
  addRoundCorner(grown, x, y, [halfX / size, halfY / size, toX, toY], margin)
}

/** A ring that winds round everything within a margin of this one's inside. It crosses itself at inner corners. */
function grow(ring: Ring, margin: number): Ring {
  const edges: number[][] = []
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const [runX, runY] = [ring[to] - ring[from], ring[to + 1] - ring[from + 1]]
    const size = Math.sqrt(runX * runX + runY * runY)
    if (size > 0) edges.push([ring[to], ring[to + 1], runY / size, -runX / size])
  }
  if (edges.length === 0) return ring.length === 0 ? [] : circleRing(ring[0], ring[1], margin, margin)
  const grown: Ring = []
  edges.forEach(([x, y, inX, inY], index) => {
    const [, , outX, outY] = edges[(index + 1) % edges.length]
    if (inX * outY - inY * outX >= 0 || edges.length === 2) addRoundCorner(grown, x, y, [inX, inY, outX, outY], margin)
    else grown.push(x + inX * margin, y + inY * margin, x, y, x + outX * margin, y + outY * margin)
  })
  return grown
}

/** Clipper's own round joins call `Math.sin`, which differs between engines. */
function circleRing(x: number, y: number, radius: number, margin: number): Ring {
  const needed = Math.PI * Math.sqrt(radius / (2 * CIRCLE_EXCESS * margin))
  // A multiple of four has flat sides towards each axis, which is where designers leave their gaps.
  const sides = 4 * Math.ceil(Math.min(Math.max(needed, FEWEST_CIRCLE_SIDES), MOST_CIRCLE_SIDES) / 4)
  const reach = radius / directionOf(Math.PI / sides).x
  const ring: Ring = []
  for (let side = 0; side < sides; side++) {
    const direction = directionOf(((side + 0.5) * 2 * Math.PI) / sides)
    ring.push(x + direction.x * reach, y + direction.y * reach)
  }
  return ring
}

/** 1 or -1 if a ring of three or four corners turns that way at all of them, and so is convex. Otherwise 0. */
function turnOfSmallRing(ring: Ring): number {
  if (ring.length > 8) return 0
  let turns = 0
  for (let at = 0; at < ring.length; at += 2) {
    const [middle, last] = [(at + 2) % ring.length, (at + 4) % ring.length]
    turns += Math.sign(
      (ring[middle] - ring[at]) * (ring[last + 1] - ring[middle + 1]) -
        (ring[middle + 1] - ring[at + 1]) * (ring[last] - ring[middle]),
    )
  }
  return Math.abs(turns) === ring.length / 2 ? Math.sign(turns) : 0
}

function growLine(line: Ring, margin: number): Ring[] {
  const rings: Ring[] = []
  for (let at = 0; at + 2 < line.length; at += 2) rings.push(grow(line.slice(at, at + 4), margin))
  return rings
}

function growPolygon(ring: Ring, margin: number): Ring[] {
  const turn = turnOfSmallRing(ring)
  if (turn !== 0) return [grow(turn > 0 ? ring : toRing(ringToPoints(ring).reverse()), margin)]
  const near = clipToTile(ring, 2 * margin + 1)
  if (near.length === 0) return []
  // This untangles it by the even-odd rule that collisions use, and winds each part the right way.
  const parts = union([toPath(near)], FillRule.EvenOdd)
  // One with no area is still solid along its edges.
  return parts.length > 0
    ? parts.map((part) => grow(toRing(part), margin))
    : growLine([...ring, ring[0], ring[1]], margin)
}

function ringToPoints(ring: Ring): Path64 {
  return Array.from({ length: ring.length / 2 }, (_, index) => ({ x: ring[2 * index], y: ring[2 * index + 1] }))
}

/** The part of a shape near a tile, grown by a margin in the tile's units. With no margin it has to be a polygon. */
export function ringsOf(shape: Shape, { left, top, scale }: Frame, margin: number): Ring[] {
  let rings: Ring[]
  if (shape.shape === 'circle')
    rings = [circleRing((shape.x - left) * scale, (shape.y - top) * scale, shape.radius * scale + margin, margin)]
  else {
    const ring: Ring = []
    for (const point of shape.points) ring.push((point[0] - left) * scale, (point[1] - top) * scale)
    rings = margin === 0 ? [ring] : shape.shape === 'wall' ? growLine(ring, margin) : growPolygon(ring, margin)
  }
  return rings.map((ring) => clipToTile(ring, 16)).filter((ring) => ring.length >= 6)
}

/** The outlines of what is left of a box, or of the ground in it, when solids are taken out. Holes are wound the other way. */
export function traceFreeSpace(
  { left, top, right, bottom }: Box,
  ground: readonly Ring[] | undefined,
  solids: readonly Ring[],
): Ring[] {
  const box = toPath([left, top, right, top, right, bottom, left, bottom])
  const free = ground ? intersect(ground.map(toPath), [box], FillRule.NonZero) : [box]
  return (solids.length === 0 ? free : difference(free, solids.map(toPath), FillRule.NonZero)).map(toRing)
}
