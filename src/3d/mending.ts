import { AreaIndex } from '../extend/index.js'
import { asideOf, between, distanceBetween, shareOf, Sides, sidesOf, type Tolerances } from './plan.js'
import type { Corner, Soup, Triangle } from './reading.js'

/** A hole round an axis takes this share of each side that meets there. */
const AXIS_SHARE = 0.05

interface Welded extends Soup {
  /** Whether each corner stands for some that are over a step apart in height, and so has no true height of its own. */
  readonly isUpright: readonly boolean[]
}

function indexCorners(corners: readonly Corner[]): (from: Corner, to: Corner, reach: number) => number[] {
  const index = new AreaIndex(corners.map(([x, y]) => ({ points: [[x, y] as const] })))
  return (from, to, reach) =>
    Array.from(index.found.subarray(0, index.along({ x: from[0], y: from[1] }, { x: to[0], y: to[1] }, reach)))
}

/** Makes near corners one. So it does with the top and the foot of an upright riser, which turns stairs into a slope. */
function weldCorners({ corners, triangles }: Soup, { weld, step }: Tolerances): Welded {
  const parents = corners.map((_, corner) => corner)
  const rootOf = (corner: number): number => {
    while (parents[corner] !== corner) corner = parents[corner] = parents[parents[corner]]
    return corner
  }
  const merge = (one: number, other: number): void => {
    const roots = [rootOf(one), rootOf(other)]
    parents[Math.max(...roots)] = Math.min(...roots)
  }
  const near = indexCorners(corners)
  corners.forEach((corner, place) => {
    for (const other of near(corner, corner, weld))
      if (distanceBetween(corner, corners[other]) <= weld && Math.abs(corner[2] - corners[other][2]) <= step)
        merge(place, other)
  })
  for (const [from, to] of triangles.flatMap(sidesOf))
    if (distanceBetween(corners[from], corners[to]) <= weld) merge(from, to)
  const spans = corners.map(([, , height]) => [height, height])
  corners.forEach(([, , height], place) => {
    const [low, high] = spans[rootOf(place)]
    spans[rootOf(place)] = [Math.min(low, height), Math.max(high, height)]
  })
  return {
    corners: corners.map(([x, y], place) => [x, y, (spans[place][0] + spans[place][1]) / 2]),
    triangles: triangles.map(([first, second, third]) => [rootOf(first), rootOf(second), rootOf(third)]),
    isUpright: spans.map(([low, high]) => high - low > step),
  }
}

/** How wide a triangle is across its longest side. It is below 0 for one that is wound the wrong way. */
function widthOf(corners: readonly Corner[], triangle: Triangle): number {
  const widths = sidesOf(triangle).map(
    ([from, to], side) => asideOf(corners[from], corners[to], corners[triangle[(side + 2) % 3]]) || 0,
  )
  return widths.reduce((least, width) => (Math.abs(width) < Math.abs(least) ? width : least))
}

/** Winds all triangles one way, and drops those that are there twice or have no width to speak of. */
function tidyTriangles({ corners, triangles }: Soup, leastWidth: number): Soup {
  const known = new Set<string>()
  const kept = triangles.flatMap((triangle): Triangle[] => {
    const width = widthOf(corners, triangle)
    const key = String([...triangle].sort())
    if (Math.abs(width) <= leastWidth || known.size === known.add(key).size) return []
    return [width > 0 ? triangle : [triangle[0], triangle[2], triangle[1]]]
  })
  return { corners, triangles: kept }
}

/** Splits each triangle at the corners of others that lie on an open side of it. That also closes the slit which a sliver has left. */
function splitAtJunctions(soup: Soup, { weld, step }: Tolerances, slivers: readonly Triangle[]): Soup {
  const { corners } = soup
  const sides = new Sides(soup)
  const open = soup.triangles.flatMap(sidesOf).filter(([from, to]) => sides.of(to, from).length === 0)
  const rim = [...new Set(open.flat())]
  const near = indexCorners(rim.map((corner) => corners[corner]))
  // An upright sliver joins its corners whatever their heights are.
  const joined = new Set(slivers.map((sliver) => String([...sliver].sort())))
  const cornersOn = (from: number, to: number): number[] => {
    const shareAt = (corner: number): number => shareOf(corners[from], corners[to], corners[corner])
    const isOn = (corner: number): boolean => {
      const nearest = between(corners[from], corners[to], shareAt(corner))
      const isLevel = Math.abs(nearest[2] - corners[corner][2]) <= step || joined.has(String([from, to, corner].sort()))
      return shareAt(corner) > 0 && shareAt(corner) < 1 && isLevel && distanceBetween(nearest, corners[corner]) <= weld
    }
    const found = sides.of(to, from).length > 0 ? [] : near(corners[from], corners[to], weld).map((place) => rim[place])
    return found
      .filter((corner) => corner !== from && corner !== to && isOn(corner))
      .sort((first, second) => shareAt(first) - shareAt(second))
  }
  const triangles = soup.triangles.flatMap((triangle) => {
    const ring = sidesOf(triangle).flatMap(([from, to]) => [
      from,
      ...cornersOn(from, to).filter((corner) => !triangle.includes(corner)),
    ])
    if (ring.length === 3) return [triangle]
    // A fan round a new corner in the middle has no flat triangles, however many sides are split.
    const [first, second, third] = triangle.map((corner) => corners[corner])
    const middle = corners.push(between(between(first, second, 1 / 2), third, 1 / 3)) - 1
    return ring
      .map((corner, place): Triangle => [corner, ring[(place + 1) % ring.length], middle])
      .filter((part) => widthOf(corners, part) > 0)
  })
  return { corners, triangles }
}

/** The corners round which the ground winds more than once, as it does at the axis of a spiral stair. */
function findAxes(soup: Soup): Set<number> {
  const { corners, triangles } = soup
  const turns = corners.map(() => 0)
  for (const triangle of triangles) {
    triangle.forEach((corner, place) => {
      const [next, last] = [1, 2].map((ahead) => corners[triangle[(place + ahead) % 3]][1] - corners[corner][1])
      // It counts the triangles that hold the direction of x.
      if (next <= 0 && last > 0) turns[corner]++
    })
  }
  // Where two ways leave one side, the ground lies twice at its ends, and does not wind.
  const sides = new Sides(soup)
  const forked = new Set(triangles.flatMap(sidesOf).flatMap((side) => (sides.of(...side).length > 1 ? side : [])))
  return new Set([...turns.keys()].filter((corner) => turns[corner] > 1 && !forked.has(corner)))
}

/** Cuts a small hole round each axis. The shortest way up would otherwise be to turn on the spot there. */
function openAxes(soup: Soup, isUpright: Welded['isUpright']): Soup {
  const { corners } = soup
  const axes = findAxes(soup)
  const spokes = new Map<string, number>()
  const spokeOf = (axis: number, end: number): number => {
    const [x, y, sloping] = between(corners[axis], corners[end], AXIS_SHARE)
    const height = isUpright[axis] ? corners[end][2] : sloping
    if (!spokes.has(`${axis} ${end}`)) spokes.set(`${axis} ${end}`, corners.push([x, y, height]) - 1)
    return spokes.get(`${axis} ${end}`) as number
  }
  const triangles = soup.triangles.flatMap((triangle) => {
    const ring = triangle.flatMap((corner, place) =>
      axes.has(corner) ? [2, 1].map((ahead) => spokeOf(corner, triangle[(place + ahead) % 3])) : corner,
    )
    return ring.slice(2).map((corner, place): Triangle => [ring[0], ring[place + 1], corner])
  })
  return { corners, triangles }
}

/** The same ground, in triangles that are all wound one way and share whole sides with their neighbours. */
export function mend(soup: Soup, tolerances: Tolerances): Soup {
  const welded = weldCorners(soup, tolerances)
  const leastWidth = tolerances.weld / 2
  const slivers = welded.triangles.filter((triangle) => Math.abs(widthOf(welded.corners, triangle)) <= leastWidth)
  return openAxes(splitAtJunctions(tidyTriangles(welded, leastWidth), tolerances, slivers), welded.isUpright)
}
