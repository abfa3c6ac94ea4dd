import { init, NavMeshQuery } from 'recast-navigation'
import { generateTiledNavMesh } from 'recast-navigation/generators'
import { CELL, rectanglesOf } from './moving-ai.mjs'

/** Recast's tolerances assume metres, so a cell is one unit for it. */
const toRecast = ({ x, y }) => ({ x: x / CELL, y: 0, z: y / CELL })
const MOST_POINTS = 8192

export async function recastPaths(rows) {
  await init()
  const floors = rectanglesOf(rows, (cell) => cell === '.')
  const positions = floors.flatMap(([left, top, right, bottom]) => [
    left,
    0,
    top,
    right,
    0,
    top,
    right,
    0,
    bottom,
    left,
    0,
    bottom,
  ])
  const indices = floors.flatMap((_, floor) => [0, 2, 1, 0, 3, 2].map((corner) => 4 * floor + corner))
  const options = { halfExtents: { x: 2, y: 1, z: 2 }, maxPathPolys: MOST_POINTS, maxStraightPathPoints: MOST_POINTS }
  let query
  return {
    bake() {
      const settings = { cs: 0.5, ch: 0.2, tileSize: 128, walkableRadius: 1, minRegionArea: 0 }
      query = new NavMeshQuery(generateTiledNavMesh(positions, indices, settings).navMesh, { maxNodes: 65_535 })
    },
    findPath: (from, to) => query.computePath(toRecast(from), toRecast(to), options).path,
    pointsOf: (path) => path.map(({ x, z }) => ({ x: x * CELL, y: z * CELL })),
  }
}
