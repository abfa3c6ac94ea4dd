import {
  booleanOpWithPolyTree,
  ClipType,
  EndType,
  FillRule,
  inflatePaths,
  JoinType,
  type Path64,
  type PolyPath64,
  PolyTree64,
  union,
} from 'clipper2-ts'
import type { CheckedLevel, Obstacle, Vertex } from '../../components/level.js'
import { directionOf } from '../../systems/math/index.js'
import { cornersOf, type Geometry } from '../../systems/spatial/index.js'

/** Paths keep this many radii from obstacles, so that rounding never brings them closer than one. */
const MARGIN = 1.004
/** Clipper works in integers; this many go to one radius. */
const UNITS_PER_RADIUS = 2048
const CIRCLE_SIDES = 16

/** One closed edge of the space that an agent's centre can occupy, which lies to its left. */
export interface Ring {
  readonly points: readonly Vertex[]
  /** Rings of one connected region share this number. */
  readonly region: number
}

/** A polygon round a circle. Clipper's own round joins call `Math.sin`, which differs between engines. */
function circleOutline(x: number, y: number, radius: number): Vertex[] {
  const reach = radius / directionOf(Math.PI / CIRCLE_SIDES).x
  return Array.from({ length: CIRCLE_SIDES }, (_, side) => {
    const direction = directionOf(((side + 0.5) * 2 * Math.PI) / CIRCLE_SIDES)
    return [x + direction.x * reach, y + direction.y * reach]
  })
}

/** The same area as outlines that are wound one way and do not cross themselves, by the even-odd rule that collisions use. */
function untangle(polygon: Path64): Path64[] {
  const parts = union([polygon], FillRule.EvenOdd)
  return parts.length > 0 ? parts : [polygon]
}

function growObstacles(
  obstacles: readonly Obstacle[],
  margin: number,
  toPath: (points: readonly Vertex[]) => Path64,
): Path64[] {
  const delta = UNITS_PER_RADIUS * MARGIN
  const circles = obstacles.flatMap((obstacle) =>
    obstacle.shape === 'circle' ? [toPath(circleOutline(obstacle.x, obstacle.y, obstacle.radius + margin))] : [],
  )
  const polygons = obstacles.flatMap((obstacle) =>
    obstacle.shape === 'polygon' ? untangle(toPath(obstacle.points)) : [],
  )
  const walls = obstacles.flatMap((obstacle) => (obstacle.shape === 'wall' ? [toPath(obstacle.points)] : []))

  // One segment at a time, because a join in a line that doubles back can leave a hole.
  const segments = walls.flatMap((wall) => wall.slice(1).map((point, index) => [wall[index], point]))
  return [
    ...circles,
    ...inflatePaths(polygons, delta, JoinType.Square, EndType.Polygon),
    ...inflatePaths(segments, delta, JoinType.Square, EndType.Square),
  ]
}

/** The edges of the space in which an agent of a radius can stand, with every door open. */
export function traceFreeSpace(level: CheckedLevel, geometry: Geometry, radius: number): Ring[] {
  const margin = radius * MARGIN
  const { left, top, right, bottom } = geometry.segments
  // An endless level gets a frame wide enough to walk round everything in it.
  const area = level.bounds ?? {
    x: left - 8 * margin,
    y: top - 8 * margin,
    width: right - left + 16 * margin,
    height: bottom - top + 16 * margin,
  }
  if (Math.min(area.width, area.height) <= 2 * margin) return []
  const scale = UNITS_PER_RADIUS / radius
  const toPath = (points: readonly Vertex[]): Path64 =>
    points.map(([x, y]) => ({ x: Math.round((x - area.x) * scale), y: Math.round((y - area.y) * scale) }))
  const floor = toPath(
    cornersOf({
      x: area.x + margin,
      y: area.y + margin,
      width: area.width - 2 * margin,
      height: area.height - 2 * margin,
    }),
  )
  const solid = level.obstacles.filter((obstacle) => Math.fround(radius) > Math.fround(obstacle.clearance ?? 0))
  const tree = new PolyTree64()
  booleanOpWithPolyTree(ClipType.Difference, [floor], growObstacles(solid, margin, toPath), tree, FillRule.NonZero)

  const rings: Ring[] = []
  const visit = (parent: PolyPath64, region: number): void => {
    for (let index = 0; index < parent.count; index++) {
      const child = parent.child(index)
      const own = child.isHole ? region : rings.length
      rings.push({
        points: (child.poly ?? []).map(({ x, y }) => [area.x + x / scale, area.y + y / scale]),
        region: own,
      })
      visit(child, own)
    }
  }
  visit(tree, 0)
  return rings
}
