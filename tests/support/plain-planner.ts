/* A slow, obvious planner: Dijkstra over every pair of points that can see each other. */
import { edgesOf, gapAlong, isInside } from './plain-geometry'
import { range } from './world'

const legOf = (from, to) => [from, to].map(({ x, y }) => [x, y])

export const clearanceOf = (obstacles, points) =>
  Math.min(
    ...points.slice(1).flatMap((point, index) => obstacles.map((each) => gapAlong(each, legOf(points[index], point)))),
  )

/** What a straight line costs: it is cut at every zone's edges, and each part is priced at its middle. */
export function costAlong(zones, from, to) {
  const [runX, runY] = [to.x - from.x, to.y - from.y]
  const polygons = zones.map((zone) => ({ ...zone, shape: 'polygon' }))
  const cuts = polygons
    .flatMap(edgesOf)
    .map(([[x, y], [endX, endY]]) => {
      const [edgeX, edgeY] = [endX - x, endY - y]
      return ((x - from.x) * edgeY - (y - from.y) * edgeX) / (runX * edgeY - runY * edgeX)
    })
    .filter((share) => share > 0 && share < 1)
    .sort((first, second) => first - second)
  const size = Math.hypot(runX, runY)
  // A line along a zone's edge may be priced on whichever side is cheaper.
  const rateAt = (share, aside) => {
    const point = [from.x + runX * share + (aside * runY) / size, from.y + runY * share - (aside * runX) / size]
    return Math.max(0, ...polygons.filter((zone) => isInside(zone, point)).map((zone) => zone.cost)) || 1
  }
  return [...cuts, 1].reduce((sum, end, index) => {
    const start = cuts[index - 1] ?? 0
    return sum + (end - start) * size * Math.min(rateAt((start + end) / 2, 1e-4), rateAt((start + end) / 2, -1e-4))
  }, 0)
}

function pointsRound(x, y, reach, sides) {
  return range(sides, (side) => ({
    x: x + (Math.cos(((side + 0.5) * 2 * Math.PI) / sides) * reach) / Math.cos(Math.PI / sides),
    y: y + (Math.sin(((side + 0.5) * 2 * Math.PI) / sides) * reach) / Math.cos(Math.PI / sides),
  }))
}

/** Returns a function that gives the least cost between two points, or Infinity. */
export function plainPlanner({ obstacles, zones = [] }, radius, isFree) {
  const isClear = (from, to) => {
    const isBeyond = (points, axis, ends) =>
      points.every((point) => point[axis] < Math.min(...ends) - radius) ||
      points.every((point) => point[axis] > Math.max(...ends) + radius)
    const isFar = ({ points }) => points && (isBeyond(points, 0, [from.x, to.x]) || isBeyond(points, 1, [from.y, to.y]))
    return obstacles.every((obstacle) => isFar(obstacle) || gapAlong(obstacle, legOf(from, to)) >= radius * 0.999)
  }
  const corners = obstacles.flatMap(
    (obstacle) =>
      obstacle.points?.flatMap(([x, y]) => pointsRound(x, y, radius, 8)) ??
      pointsRound(obstacle.x, obstacle.y, obstacle.radius + radius, 16),
  )
  const crossings = zones
    .flatMap((zone) => edgesOf({ ...zone, shape: 'polygon' }))
    .flatMap(([from, to]) =>
      range(6, (part) => ({
        x: from[0] + ((to[0] - from[0]) * part) / 6,
        y: from[1] + ((to[1] - from[1]) * part) / 6,
      })),
    )
  const nodes = [...corners, ...crossings].filter(isFree)
  const cost = (from, to) => (from !== to && isClear(from, to) ? costAlong(zones, from, to) : Infinity)
  const lowestRate = Math.min(1, ...zones.map((zone) => zone.cost))
  const links = []
  return (from, to) => {
    const best = nodes.map((node) => cost(from, node))
    let least = cost(from, to)
    for (const open = new Set(nodes.keys()); open.size > 0;) {
      const next = [...open].reduce((lowest, index) => (best[index] < best[lowest] ? index : lowest))
      if (best[next] >= least) break
      open.delete(next)
      if (best[next] + lowestRate * Math.hypot(nodes[next].x - to.x, nodes[next].y - to.y) >= least) continue
      least = Math.min(least, best[next] + cost(nodes[next], to))
      links[next] ??= nodes.map((node) => cost(nodes[next], node))
      for (const index of open) best[index] = Math.min(best[index], best[next] + links[next][index])
    }
    return least
  }
}
