import {
  booleanOpWithPolyTree,
  ClipType,
  FillRule,
  getBounds,
  isPositive,
  type Path64,
  type PolyPath64,
  PolyTree64,
  trimCollinear,
} from 'clipper2-ts'
import type { Vertex } from '../../components/level.js'
import type { Outlines } from './outlines.js'

/** Clipper works in integers; this many go to a pixel. */
const SCALE = 1000
/** Telling whether a point is inside a polygon costs one step for each corner, so larger ones are cut up. */
const MAX_CORNERS = 400
/** More polygons than this are first shared out between two halves of the map. */
const MAX_AT_ONCE = 3000

/** A level's polygons have no holes, so a ring of wall is cut across its hole. */
function cutUp(outer: Path64, holes: readonly Path64[]): Path64[] {
  const box = getBounds(outer)
  const wide = box.right - box.left >= box.bottom - box.top
  if (holes.length === 0 && outer.length <= MAX_CORNERS) return [outer]
  const targets = (holes.length > 0 ? holes : [outer]).map(getBounds)
  const cuts = targets
    .map(({ left, right, top, bottom }) => Math.round(wide ? left + right : top + bottom) / 2)
    .sort((first, second) => first - second)
  const cut = Math.round(cuts[cuts.length >> 1])
  if (cut <= (wide ? box.left : box.top) || cut >= (wide ? box.right : box.bottom)) return [outer]
  const halves = wide
    ? [
        { ...box, right: cut },
        { ...box, left: cut },
      ]
    : [
        { ...box, bottom: cut },
        { ...box, top: cut },
      ]
  return halves.flatMap(({ left, top, right, bottom }) =>
    combine(
      ClipType.Intersection,
      [outer, ...holes],
      [
        [
          { x: left, y: top },
          { x: right, y: top },
          { x: right, y: bottom },
          { x: left, y: bottom },
        ],
      ],
    ),
  )
}

function childrenOf(parent: PolyPath64): PolyPath64[] {
  return Array.from({ length: parent.count }, (_, index) => parent.child(index))
}

function piecesUnder(parent: PolyPath64): Path64[] {
  return childrenOf(parent).flatMap((outer) => {
    const holes = childrenOf(outer)
    return [
      ...cutUp(
        trimCollinear(outer.poly ?? []),
        holes.map((hole) => hole.poly ?? []),
      ),
      ...holes.flatMap(piecesUnder),
    ]
  })
}

function combine(operation: ClipType, subject: Path64[], clip: Path64[] | null): Path64[] {
  const tree = new PolyTree64()
  booleanOpWithPolyTree(operation, subject, clip, tree, FillRule.NonZero)
  return piecesUnder(tree)
}

function pathOf(points: readonly Vertex[]): Path64 {
  const path = points.map(([x, y]) => ({ x: Math.round(x * SCALE), y: Math.round(y * SCALE) }))
  return isPositive(path) ? path : path.reverse()
}

function* unite(polygons: Outlines, chosen: Int32Array, axis: number): Iterable<Path64> {
  if (chosen.length <= MAX_AT_ONCE) {
    yield* combine(
      ClipType.Union,
      Array.from(chosen, (index) => pathOf(polygons.get(index))),
      null,
    )
    return
  }
  chosen.sort((first, second) => polygons.startOf(first, axis) - polygons.startOf(second, axis) || first - second)
  yield* unite(polygons, chosen.subarray(0, chosen.length >> 1), 1 - axis)
  yield* unite(polygons, chosen.subarray(chosen.length >> 1), 1 - axis)
}

/** Joins polygons that touch or overlap into as few as is practical, and multiplies their coordinates by a unit. */
export function* mergePolygons(polygons: Outlines, unit: number): Iterable<Vertex[]> {
  const all = new Int32Array(polygons.count).map((_, index) => index)
  for (const path of unite(polygons, all, 1))
    if (path.length > 2) yield path.map(({ x, y }) => [(x / SCALE) * unit, (y / SCALE) * unit])
}
