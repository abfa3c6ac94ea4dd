import type { Place, Point } from '../../../components/body.js'
import type { Surface, Vertex } from '../../../components/level.js'
import { A_FRACTION, clamp, closestFraction, length, polygonContains, Probe, ScratchPoint } from '../../math/index.js'
import { AreaIndex } from '../area-index.js'

/** A triangle of a surface. Its height is `height` at its first corner, and rises by `riseX` and `riseY` for each unit. */
export interface Facet {
  /** The number of the floor that it is part of. */
  readonly floor: number
  /** Its three corners in plan, in world units. */
  readonly points: readonly Vertex[]
  /** The height at each of those corners, in world units. */
  readonly heights: readonly number[]
  /** How much it rises for each world unit along x. */
  readonly riseX: number
  /** How much it rises for each world unit along y. */
  readonly riseY: number
}

/** Makes a triangle of a floor from three corners, each `[x, y, height]`, and works out its slope. */
export function facetOf(corners: readonly (readonly number[])[], floor: number): Facet {
  const [[x, y, height], second, third] = corners
  const [[oneX, oneY, oneRise], [twoX, twoY, twoRise]] = [second, third].map((corner) => [
    corner[0] - x,
    corner[1] - y,
    corner[2] - height,
  ])
  const area = oneX * twoY - oneY * twoX
  return {
    floor,
    points: corners.map((corner) => [corner[0], corner[1]]),
    heights: corners.map((corner) => corner[2]),
    riseX: (oneRise * twoY - twoRise * oneY) / area || 0,
    riseY: (twoRise * oneX - oneRise * twoX) / area || 0,
  }
}

/** Beyond the triangle it goes no higher or lower than that does, since a sliver's plane is steep. */
export function heightOn({ points, heights, riseX, riseY }: Facet, x: number, y: number): number {
  const height = heights[0] + riseX * (x - points[0][0]) + riseY * (y - points[0][1])
  return clamp(height, Math.min(heights[0], heights[1], heights[2]), Math.max(heights[0], heights[1], heights[2]))
}

/** A slope that is steeper than this counts as this, so that no step in a mesh brings an agent to a halt. */
const STEEPEST = 3
/** In eye heights. Nothing that is nearer by less than this is looked for. */
const ON_THE_GROUND = 0.05

/** The heights of a 3D level. */
export class Relief {
  /** The surface's triangles, indexed by where they lie in plan. */
  readonly facets: AreaIndex<Facet>
  private readonly slopes: AreaIndex<Facet>
  private readonly end = new ScratchPoint()
  /** The part of a line that `clip` found over a triangle, in shares of it. */
  private enters = A_FRACTION
  private leaves = A_FRACTION

  constructor(
    /** The vertices and triangles that the heights come from. */
    readonly surface: Surface,
  ) {
    const { vertices, triangles } = surface
    const facets = Array.from({ length: triangles.length / 4 }, (_, index) =>
      facetOf(
        [0, 1, 2].map((corner) =>
          vertices.slice(3 * triangles[4 * index + corner], 3 * triangles[4 * index + corner] + 3),
        ),
        triangles[4 * index + 3],
      ),
    )
    this.facets = new AreaIndex(facets)
    this.slopes = new AreaIndex(facets.filter(({ riseX, riseY }) => riseX * riseX + riseY * riseY > 1e-8))
  }

  /** The height of a floor at a point, or at the nearest where it has ground. NaN if it has none. */
  heightAt(place: Point, floor: number): number {
    const { facets } = this
    for (let index = facets.holding(place) - 1; index >= 0; index--)
      if (facets.areas[facets.found[index]].floor === floor)
        return heightOn(facets.areas[facets.found[index]], place.x, place.y)
    return this.findNearest({ x: place.x, y: place.y, height: NaN }, floor)?.height ?? NaN
  }

  /** The nearest point of the ground: of one floor in plan, or without a floor, of any in space. */
  findNearest(
    place: Point & { height: number },
    floor?: number,
  ):
    | (Required<Place> & {
        /** The height of the point, in world units. */
        height: number
      })
    | undefined {
    const { facets, surface } = this
    let best: ReturnType<Relief['findNearest']>
    let least = Infinity
    for (let reach = 0; ; reach = least < Infinity ? least : Math.max(4 * reach, surface.eyeHeight)) {
      const count = reach === 0 ? facets.holding(place) : facets.along(place, place, reach)
      for (let index = 0; index < count; index++) {
        const facet = facets.areas[facets.found[index]]
        if (floor !== undefined && facet.floor !== floor) continue
        const [x, y] = reach === 0 ? [place.x, place.y] : nearestOn(facet, place)
        const height = heightOn(facet, x, y)
        const distance = length(length(x - place.x, y - place.y), floor === undefined ? height - place.height : 0)
        if (!(distance < least)) continue
        least = distance
        best = { x, y, floor: facet.floor, height }
      }
      if (least <= reach + ON_THE_GROUND * surface.eyeHeight || (count === facets.areas.length && reach > 0))
        return best
    }
  }

  /** Multiplies the probe's `gap` by the share of a walk along the ground that is headway in plan, in the direction `toX, toY`. */
  slowBySlope(probe: Probe): void {
    const { slopes } = this
    for (let index = slopes.areas.length > 0 ? slopes.holding(probe) : 0; index > 0; index--) {
      const { floor, riseX, riseY } = slopes.areas[slopes.found[index - 1]]
      if (floor !== probe.floor) continue
      const rise =
        Math.min(
          Math.abs(riseX * probe.toX + riseY * probe.toY) / Math.sqrt(probe.toX * probe.toX + probe.toY * probe.toY),
          STEEPEST,
        ) || 0
      probe.gap /= Math.sqrt(1 + rise * rise)
      return
    }
  }

  /** How much longer than in plan the probe's line is along the ground of its floor, up to a share of it. */
  measureClimb(probe: Probe, share: number): number {
    const { slopes } = this
    const runX = probe.toX - probe.x
    const runY = probe.toY - probe.y
    const size = length(runX, runY)
    let extra = 0
    for (
      let index = slopes.areas.length > 0 && size > 0 ? slopes.along(probe, this.endOf(probe)) : 0;
      index > 0;
      index--
    ) {
      const facet = slopes.areas[slopes.found[index - 1]]
      if (facet.floor === probe.floor && this.clip(facet, probe) && this.enters < share)
        extra +=
          (Math.min(this.leaves, share) - this.enters) * (length(size, facet.riseX * runX + facet.riseY * runY) - size)
    }
    return extra
  }

  /** Whether the line between the eyes of two who stand at the probe's ends goes through the ground. */
  hides(probe: Probe): boolean {
    const { facets, surface } = this
    const from = this.heightAt(probe, probe.floor) + surface.eyeHeight
    const to = this.heightAt(this.endOf(probe), probe.toFloor) + surface.eyeHeight
    const isAbove = (facet: Facet, share: number): boolean =>
      from + (to - from) * share >
      heightOn(facet, probe.x + (probe.toX - probe.x) * share, probe.y + (probe.toY - probe.y) * share)
    for (let index = facets.along(probe, this.endOf(probe)) - 1; index >= 0; index--) {
      const facet = facets.areas[facets.found[index]]
      // Each end is moved out a little, so that a line which goes through the very edge between two is caught by one.
      if (
        this.clip(facet, probe) &&
        isAbove(facet, Math.max(this.enters - 1e-9, 0)) !== isAbove(facet, Math.min(this.leaves + 1e-9, 1))
      )
        return true
    }
    return false
  }

  private endOf({ toX, toY }: Probe): Point {
    this.end.x = toX
    this.end.y = toY
    return this.end
  }

  /** A line along the edge between two triangles is over just one of them. */
  private clip({ points }: Facet, { x, y, toX, toY }: Probe): boolean {
    this.enters = 0
    this.leaves = 1
    for (let corner = 0; corner < 3; corner++) {
      const from = points[corner]
      const edgeX = points[(corner + 1) % 3][0] - from[0]
      const edgeY = points[(corner + 1) % 3][1] - from[1]
      const start = edgeX * (y - from[1]) - edgeY * (x - from[0])
      const end = edgeX * (toY - from[1]) - edgeY * (toX - from[0])
      if ((start < 0 && end < 0) || (start === 0 && end === 0 && (edgeX || edgeY) < 0)) return false
      if (start < 0) this.enters = Math.max(this.enters, start / (start - end))
      if (end < 0) this.leaves = Math.min(this.leaves, start / (start - end))
    }
    return this.enters < this.leaves
  }
}

/** In plan. */
function nearestOn({ points }: Facet, { x, y }: Point): Vertex {
  if (polygonContains(points, x, y)) return [x, y]
  const onSides = points.map(([fromX, fromY], corner): Vertex => {
    const [runX, runY] = [points[(corner + 1) % 3][0] - fromX, points[(corner + 1) % 3][1] - fromY]
    const along = closestFraction(x - fromX, y - fromY, runX, runY)
    return [fromX + runX * along, fromY + runY * along]
  })
  const nearest = onSides.reduce((best, point) =>
    length(point[0] - x, point[1] - y) < length(best[0] - x, best[1] - y) ? point : best,
  )
  // A hair inside, so that it is on the triangle after rounding too.
  return [0, 1].map(
    (axis) => nearest[axis] + 1e-3 * ((points[0][axis] + points[1][axis] + points[2][axis]) / 3 - nearest[axis]),
  ) as unknown as Vertex
}
