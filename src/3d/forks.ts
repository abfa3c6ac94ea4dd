import type { Link } from '../index.js'
import { between, Sides, sidesOf, type Tolerances } from './plan.js'
import type { Corner, Soup } from './reading.js'

/** A link's ends are this share of the way from the edge to the far corner of each triangle. */
const DEPTH = 1 / 4
/** A fork is ground like any other, so nobody should have to queue for it. */
const CAPACITY = 1000

/**
 * Links for the edges from which one way goes up and another goes down beneath it. A line on the ground leads to just one
 * floor, so whoever walks across such an edge takes the upper way, and the lower needs a link.
 */
export function linkForks(soup: Soup, floors: Int32Array, { step }: Tolerances): Link[] {
  const { corners, triangles } = soup
  const sides = new Sides(soup)
  const links: Link[] = []
  triangles.forEach((triangle, landing) => {
    for (const [from, to] of sidesOf(triangle)) {
      const branches = sides.of(to, from)
      if (branches.length < 2) continue
      const middle = between(corners[from], corners[to], 1 / 2)
      const apexOf = (place: number): Corner =>
        corners[triangles[place].find((corner) => corner !== from && corner !== to) as number]
      const lower = branches.reduce((best, place) => (apexOf(place)[2] < apexOf(best)[2] ? place : best))
      // Level ground that goes on beneath a ramp's foot has no headroom there.
      if (apexOf(lower)[2] > Math.min(corners[from][2], corners[to][2]) - step) continue
      const [start, end] = [landing, lower].map((place) => {
        const [x, y] = between(middle, apexOf(place), DEPTH)
        return { x, y, floor: floors[place] }
      })
      links.push({ id: `fork ${links.length + 1}`, from: start, to: end, capacity: CAPACITY })
    }
  })
  return links
}
