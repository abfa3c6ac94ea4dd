// Other people's walkable meshes, and three-pathfinding on them. The tests use these too.
import { readFileSync } from 'node:fs'
import { NodeIO } from '@gltf-transform/core'
import { getNavMeshPositionsAndIndices, init } from 'recast-navigation'
import { generateSoloNavMesh } from 'recast-navigation/generators'
import { BufferAttribute, BufferGeometry } from 'three'
import { Pathfinding } from 'three-pathfinding'

export const MESHES = {
  dive: 'dive/navmesh.glb',
  dungeon: 't5c/lh_dungeon_01.glb',
  level: 'three-pathfinding/level.nav.glb',
  baked: 'recast/nav_test.obj',
}

function readObj(path) {
  const lines = readFileSync(path, 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
  const faces = lines
    .filter(([type]) => type === 'f')
    .map(([, ...corners]) => corners.map((corner) => parseInt(corner) - 1))
  return {
    positions: lines.flatMap(([type, ...values]) => (type === 'v' ? values.map(Number) : [])),
    indices: faces.flatMap((face) => face.slice(2).flatMap((corner, place) => [face[0], face[place + 1], corner])),
  }
}

export async function bake({ positions, indices }, settings) {
  await init()
  return generateSoloNavMesh(positions, indices, settings).navMesh
}

export async function readMesh(name) {
  const folder = process.env.PROWL_TEST_DATA
  if (!folder)
    throw new Error('This needs the walkable meshes. Set PROWL_TEST_DATA to the folder that holds navmeshes/.')
  const path = `${folder}/navmeshes/${MESHES[name]}`
  if (path.endsWith('.obj')) {
    const settings = {
      cs: 0.3,
      ch: 0.2,
      walkableRadius: 2,
      walkableHeight: 10,
      walkableClimb: 4,
      walkableSlopeAngle: 45,
    }
    const [positions, indices] = getNavMeshPositionsAndIndices(await bake(readObj(path), settings))
    return { positions, indices }
  }
  const [primitive] = (await new NodeIO().read(path)).getRoot().listMeshes()[0].listPrimitives()
  return { positions: primitive.getAttribute('POSITION').getArray(), indices: primitive.getIndices().getArray() }
}

/** The islands are lists of the middles of triangles, largest first. */
export function threePathfinding({ positions, indices }) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
    .setIndex([...indices])
  const zone = Pathfinding.createZone(geometry)
  const peer = new Pathfinding()
  peer.setZoneData('level', zone)
  const islands = zone.groups.map((nodes, group) =>
    Object.assign(
      nodes.map(({ centroid }) => centroid),
      { group },
    ),
  )
  return {
    islands: islands.sort((first, second) => second.length - first.length),
    findPath: (from, to, { group }) => peer.findPath(from, to, 'level', group),
  }
}

export const lengthOf = (points) =>
  points
    .slice(1)
    .reduce((sum, { x, y, z }, leg) => sum + Math.hypot(x - points[leg].x, y - points[leg].y, z - points[leg].z), 0)
