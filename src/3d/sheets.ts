import { AreaIndex, facetOf, heightOn } from '../extend/index.js'
import { asideOf, between, distanceBetween, shareOf, Sides, sidesOf, type Tolerances } from './plan.js'
import type { Corner, Soup, Triangle } from './reading.js'

/** For each triangle, those that cannot be on its floor, because the two would be taken for one another in plan. */
export type Rivals = readonly (readonly number[])[]

/** The height of a triangle where it is nearest to a point, or NaN if it is not within a distance. */
function heightNear(corners: readonly Corner[], triangle: Triangle, point: Corner, reach: number): number {
  const sides = sidesOf(triangle).map((side) => side.map((corner) => corners[corner]))
  if (sides.every(([from, to]) => asideOf(from, to, point) >= 0))
    return heightOn(
      facetOf(
        sides.map(([from]) => from),
        0,
      ),
      point[0],
      point[1],
    )
  const nearest = sides.map(([from, to]) => between(from, to, Math.min(Math.max(shareOf(from, to, point), 0), 1)))
  return nearest.find((place) => distanceBetween(place, point) <= reach)?.[2] ?? NaN
}

function areRivals(corners: readonly Corner[], one: Triangle, other: Triangle, { weld, step }: Tolerances): boolean {
  const gapOf = (own: Triangle, facing: Triangle): number =>
    Math.max(
      ...sidesOf(own).map(
        ([from, to]) => -Math.max(...facing.map((corner) => asideOf(corners[from], corners[to], corners[corner]))),
      ),
    )
  const gap = Math.max(gapOf(one, other), gapOf(other, one))
  if (Math.abs(gap) > weld) return gap < 0
  // Two that only touch are rivals if they do so at different heights, as the side of a ramp does with the ground.
  const looms = (own: Triangle, facing: Triangle): boolean =>
    own.some(
      (corner) =>
        !facing.includes(corner) &&
        Math.abs(heightNear(corners, facing, corners[corner], weld) - corners[corner][2]) > step,
    )
  return looms(one, other) || looms(other, one)
}

export function findRivals({ corners, triangles }: Soup, tolerances: Tolerances): Rivals {
  const index = new AreaIndex(
    triangles.map((triangle) => ({
      points: triangle.map((corner) => [corners[corner][0], corners[corner][1]] as const),
    })),
  )
  const rivals = triangles.map((): number[] => [])
  triangles.forEach((triangle, place) => {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((pick) => pick(...triangle.map((corner) => corners[corner][axis]))),
    )
    const y = (top + bottom) / 2
    for (const other of index.found.subarray(
      0,
      index.along({ x: left, y }, { x: right, y }, bottom - y + tolerances.weld),
    )) {
      if (other >= place || !areRivals(corners, triangle, triangles[other], tolerances)) continue
      rivals[place].push(other)
      rivals[other].push(place)
    }
  })
  return rivals
}

/** The usual height between ground and the ground above it, or Infinity if none lies above any. */
export function measureHeadroom({ corners, triangles }: Soup, rivals: Rivals): number {
  const heights = triangles.flatMap((triangle, place) => {
    const [first, second, third] = triangle.map((corner) => corners[corner])
    const middle = between(between(first, second, 1 / 2), third, 1 / 3)
    const above = rivals[place]
      .map((other) => heightNear(corners, triangles[other], middle, 0) - middle[2])
      .filter((height) => height > 0)
    return above.length > 0 ? Math.min(...above) : []
  })
  return Float64Array.from(heights).sort()[heights.length >> 1] ?? Infinity
}

/**
 * Gives each triangle a floor. From the lowest triangle that has none, it floods a sheet over shared sides, and leaves out
 * the rivals of what the sheet holds. The sheet goes on the lowest floor where it has no rival.
 */
export function assignFloors(soup: Soup, rivals: Rivals): Int32Array {
  const { corners, triangles } = soup
  const sides = new Sides(soup)
  const heights = triangles.map((triangle) => triangle.reduce((sum, corner) => sum + corners[corner][2], 0))
  const byHeight = (first: number, second: number): number => heights[first] - heights[second] || first - second
  const floors = new Int32Array(triangles.length).fill(-1)
  for (const seed of [...triangles.keys()].sort(byHeight)) {
    if (floors[seed] >= 0) continue
    const [sheet, barred] = [new Set<number>(), new Set<number>()]
    // Level ground and the ways down go first, so that the flood has all that lies below before it climbs over that.
    for (let next = [seed], higher: number[] = []; next.length + higher.length > 0;) {
      const place = next.pop() ?? (higher.sort(byHeight).shift() as number)
      if (floors[place] >= 0 || sheet.has(place) || barred.has(place)) continue
      sheet.add(place)
      for (const rival of rivals[place]) barred.add(rival)
      for (const other of sidesOf(triangles[place]).flatMap(([from, to]) => sides.of(to, from)))
        if (!sheet.has(other)) (heights[other] > heights[place] && rivals[other].length > 0 ? higher : next).push(other)
    }
    const taken = new Set([...barred].map((rival) => floors[rival]))
    let floor = 0
    while (taken.has(floor)) floor++
    for (const place of sheet) floors[place] = floor
  }
  return floors
}
