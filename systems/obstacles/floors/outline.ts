import type { Ground, Join, Vertex } from '../../../components/level.js'
import { fail } from '../../checks.js'
import { closestFraction } from '../../math/index.js'
import { AreaIndex } from '../area-index.js'
import { heightOn, Relief } from './relief.js'

/** A line with a floor's ground on the side that a turn from x towards y leads to. */
export interface Edge {
  readonly floor: number
  readonly points: readonly Vertex[]
}

/** An edge with another floor on its far side. Each join has one for both of its floors. */
export interface Threshold extends Edge {
  readonly beyond: number
  /** Whether its floor may go on beyond it, as ground does under a ramp. */
  readonly overlaps?: boolean
}

/** Where floors end and meet. `rings` wind once round all of their ground. */
export interface Outline {
  readonly edges: Edge[]
  readonly thresholds: Threshold[]
  readonly rings: Edge[]
}

/** The ground beside a line is looked for at this share of its length from it. */
const BESIDE = 1e-4
const OVERHANG = 0.1
/** An edge stands on ground that is within so many eye heights of it. */
const FOOTING = 0.1

/** Twice the area, and below 0 for a ring that turns from y towards x. */
export function windingOf(points: readonly Vertex[]): number {
  const [[x, y]] = points
  return points.reduce((sum, to, index) => {
    const from = points.at(index - 1) as Vertex
    return sum + (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x)
  }, 0)
}

function pointAlong([from, to]: readonly Vertex[], share: number, aside = 0): Vertex {
  const [runX, runY] = [to[0] - from[0], to[1] - from[1]]
  return [from[0] + runX * share - runY * aside, from[1] + runY * share + runX * aside]
}

function sidesOf(points: readonly Vertex[]): Vertex[][] {
  return points.map((to, index) => [points.at(index - 1) as Vertex, to])
}

/** The share of one line at which another meets it, or NaN. */
function meetingOf([from, to]: readonly Vertex[], [start, end]: readonly Vertex[]): number {
  const [runX, runY, otherX, otherY] = [to[0] - from[0], to[1] - from[1], end[0] - start[0], end[1] - start[1]]
  const [apartX, apartY, slant] = [start[0] - from[0], start[1] - from[1], runX * otherY - runY * otherX]
  return Math.abs((apartX * runY - apartY * runX) / slant - 0.5) <= 0.5 + 1e-9
    ? (apartX * otherY - apartY * otherX) / slant
    : NaN
}

function shareOf([from, to]: readonly Vertex[], [x, y]: Vertex): number {
  return closestFraction(x - from[0], y - from[1], to[0] - from[0], to[1] - from[1])
}

/** A join may be drawn a little inside its ground, whose edge then lies beyond it and must stop nobody. */
function isJustBeyond([from, to]: readonly Vertex[], [x, y]: Vertex): boolean {
  const [runX, runY] = [to[0] - from[0], to[1] - from[1]]
  const squared = runX * runX + runY * runY
  const along = (runX * (x - from[0]) + runY * (y - from[1])) / squared
  const aside = (runX * (y - from[1]) - runY * (x - from[0])) / squared
  return along > -BESIDE && along < 1 + BESIDE && aside < BESIDE && aside > -OVERHANG
}

/** Of ground that is drawn as polygons, which may touch and overlap. */
export function outlineGrounds(grounds: AreaIndex<Ground>, joins: readonly Join[]): Outline {
  const hasGround = (floor: number, [x, y]: Vertex): boolean =>
    grounds.found.subarray(0, grounds.holding({ x, y })).some((place) => grounds.areas[place].floor === floor)
  const thresholds = joins.flatMap(({ points, floors }): Threshold[] => {
    const leanOf = (floor: number): number =>
      +hasGround(floor, pointAlong(points, 0.5, 0.05)) - +hasGround(floor, pointAlong(points, 0.5, -0.05))
    const [floor, beyond] = leanOf(floors[0]) - leanOf(floors[1]) >= 0 ? floors : [floors[1], floors[0]]
    for (const [own, side] of [
      [floor, BESIDE],
      [beyond, -BESIDE],
    ])
      if (
        grounds.areas.some((ground) => ground.floor === own) &&
        ![0.02, 0.5, 0.98].every((share) => hasGround(own, pointAlong(points, share, side)))
      )
        fail(
          `The join from (${points[0].join(', ')}) to (${points[1].join(', ')}) does not have ground of floor ${own} all along one side. Move it onto that ground or its edge, and make it no wider.`,
        )
    return [
      { floor, beyond, points, overlaps: true },
      { floor: beyond, beyond: floor, points: [points[1], points[0]], overlaps: true },
    ]
  })
  const rings = grounds.areas.map(({ floor = 0, points }) => ({
    floor,
    points: windingOf(points) < 0 ? [...points].reverse() : points,
  }))
  const edges = rings.flatMap(({ floor, points }) =>
    sidesOf(points).flatMap((side) => {
      const [from, to] = side.map(([x, y]) => ({ x, y }))
      const own = thresholds.filter((threshold) => threshold.floor === floor).map((threshold) => threshold.points)
      const others = Array.from(grounds.found.subarray(0, grounds.along(from, to)), (place) => grounds.areas[place])
      const cuts = [
        ...others.flatMap((other) => sidesOf(other.points).map((line) => meetingOf(side, line))),
        ...own.flatMap((line) => [meetingOf(side, line), ...line.map((end) => shareOf(side, end))]),
      ]
      const shares = [
        0,
        ...cuts.filter((share) => share > 1e-9 && share < 1 - 1e-9).sort((first, second) => first - second),
        1,
      ]
      return shares.slice(1).flatMap((end, index): Edge[] => {
        const middle = (shares[index] + end) / 2
        const isJoined = own.some((line) => isJustBeyond(line, pointAlong(side, middle)))
        if (end - shares[index] < 1e-9 || isJoined || hasGround(floor, pointAlong(side, middle, -BESIDE))) return []
        return [{ floor, points: [pointAlong(side, shares[index]), pointAlong(side, end)] }]
      })
    }),
  )
  // A post at each end keeps a body from stepping across with part of it beyond the other floor's edge.
  const posts = thresholds.flatMap(({ floor, points }) => points.map((end) => ({ floor, points: [end, end] })))
  return { edges: [...edges, ...posts], thresholds, rings }
}

/** The other floor that an edge of a surface stands on all along, as the foot of a ramp may. */
function findFooting(
  { facets, surface }: Relief,
  own: number,
  line: readonly Vertex[],
  [from, to]: readonly number[],
): number | undefined {
  const floorsAt = (share: number, aside: number): number[] => {
    const [x, y] = pointAlong(line, share, aside)
    const found = Array.from(facets.found.subarray(0, facets.holding({ x, y })), (place) => facets.areas[place])
    return found.flatMap((facet) =>
      facet.floor !== own && Math.abs(heightOn(facet, x, y) - from - (to - from) * share) < FOOTING * surface.eyeHeight
        ? facet.floor
        : [],
    )
  }
  return floorsAt(0.5, -BESIDE).find(
    (floor) =>
      floorsAt(0.5, BESIDE).includes(floor) && [0.02, 0.98].every((share) => floorsAt(share, -BESIDE).includes(floor)),
  )
}

/** Of triangles that share their corners. */
export function outlineSurface(relief: Relief): Outline {
  const { vertices, triangles } = relief.surface
  const pointOf = (vertex: number): Vertex => [vertices[3 * vertex], vertices[3 * vertex + 1]]
  const forSides = (visit: (from: number, to: number, floor: number) => void): void => {
    for (let at = 0; at < triangles.length; at += 4)
      for (let corner = 0; corner < 3; corner++)
        visit(triangles[at + corner], triangles[at + ((corner + 1) % 3)], triangles[at + 3])
  }
  const floors = new Map<number, number[]>()
  forSides((from, to, floor) =>
    floors.set(from * vertices.length + to, [...(floors.get(from * vertices.length + to) ?? []), floor]),
  )
  const outline: Outline = { edges: [], thresholds: [], rings: [] }
  /** By floor and vertex, those that the floor's outline goes on to. */
  const onward = new Map<number, Map<number, number[]>>()
  forSides((from, to, floor) => {
    const across = floors.get(to * vertices.length + from) ?? []
    if (across.includes(floor)) return
    const points = [pointOf(from), pointOf(to)]
    const isJoin = across.length === 1 && floors.get(from * vertices.length + to)?.length === 1
    if (isJoin) outline.thresholds.push({ floor, points, beyond: across[0] })
    else {
      const beyond = findFooting(relief, floor, points, [vertices[3 * from + 2], vertices[3 * to + 2]])
      if (beyond === undefined) outline.edges.push({ floor, points })
      else
        outline.thresholds.push(
          { floor, points, beyond },
          { floor: beyond, points: [points[1], points[0]], beyond: floor, overlaps: true },
        )
    }
    const next = onward.get(floor) ?? new Map<number, number[]>()
    onward.set(floor, next.set(from, [...(next.get(from) ?? []), to]))
  })
  for (const [floor, next] of onward) {
    for (const [first, ends] of next) {
      while (ends.length > 0) {
        const points = [pointOf(first)]
        for (let vertex = ends.pop(); vertex !== undefined && vertex !== first; vertex = next.get(vertex)?.pop())
          points.push(pointOf(vertex))
        if (points.length > 2) outline.rings.push({ floor, points })
      }
    }
  }
  return outline
}
