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

function unite(paths: Path64[], axis: 'x' | 'y'): Path64[] {
  if (paths.length <= MAX_AT_ONCE) return combine(ClipType.Union, paths, null)
  paths.sort((first, second) => first[0][axis] - second[0][axis])
  const middle = paths.length >> 1
  return [paths.slice(0, middle), paths.slice(middle)].flatMap((half) => unite(half, axis === 'x' ? 'y' : 'x'))
}

/** Joins polygons that touch or overlap into as few as is practical. */
export function mergePolygons(polygons: readonly (readonly Vertex[])[]): Vertex[][] {
  const paths = polygons.map((points) =>
    points.map(([x, y]) => ({ x: Math.round(x * SCALE), y: Math.round(y * SCALE) })),
  )
  for (const path of paths) if (!isPositive(path)) path.reverse()
  return unite(paths, 'y')
    .filter((path) => path.length > 2)
    .map((path) => path.map(({ x, y }) => [x / SCALE, y / SCALE]))
}
