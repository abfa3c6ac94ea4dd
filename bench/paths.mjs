import { createNavigator, findPath, prepare } from 'prowl-ecs/navigation'
import { CELL, RADIUS, readMap, spread, touchesWall } from './moving-ai.mjs'
import { recastPaths } from './recast-paths.mjs'
import { timed } from './timing.mjs'

const ROUTES = 200

function judge(rows, routes, paths, radius) {
  const reached = routes.flatMap(({ to, published }, index) => {
    const points = paths[index]
    if (!(Math.hypot(points.at(-1)?.x - to.x, points.at(-1)?.y - to.y) < 2 * CELL)) return []
    const legs = points.slice(1).map(({ x, y }, leg) => Math.hypot(x - points[leg].x, y - points[leg].y))
    return legs.reduce((sum, leg) => sum + leg, 0) / published
  })
  return {
    reached: reached.length,
    within5Percent: reached.filter((ratio) => ratio <= 1.05).length,
    meanLength: reached.reduce((sum, ratio) => sum + ratio) / reached.length,

    touchingWalls: paths.filter((points) => touchesWall(rows, points, radius)).length,
  }
}

/** The mean time of a path on one Moving AI map, with the time from the level to the first path beside it. */
export async function racePaths(map) {
  const { rows, level, routes } = readMap(map)
  const peer = await recastPaths(rows)
  let navigator
  // The longest route builds the most tiles.
  const firstPathMs = timed(() =>
    findPath((navigator = createNavigator(level, { radius: RADIUS })), routes.at(-1).from, routes.at(-1).to),
  )
  const wholeMeshMs = firstPathMs + timed(() => prepare(navigator))
  const bakeMs = timed(peer.bake)
  const sides = [(from, to) => findPath(navigator, from, to).points, peer.findPath].map((find) => ({
    find,
    paths: [],
    ms: 0,
  }))
  for (const { from, to } of spread(routes, ROUTES, 0)) for (const { find } of sides) find(from, to)
  const measured = spread(routes, ROUTES, 0.5)
  for (const { from, to } of measured)
    for (const side of sides) side.ms += timed(() => side.paths.push(side.find(from, to))) / ROUTES
  const [ours, theirs] = sides
  return {
    ms: ours.ms,
    peer: 'recast-navigation',
    peerMs: theirs.ms,
    work: { ...judge(rows, measured, ours.paths, RADIUS), firstPathMs, wholeMeshMs },
    // Recast simplifies its outlines, so only its centre line is held to the walls.
    peerWork: { ...judge(rows, measured, theirs.paths.map(peer.pointsOf), 0.01), bakeMs },
  }
}
