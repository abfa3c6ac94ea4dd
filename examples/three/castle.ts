// The scenery: a yard, two terraces, a ramp up to one of them, and a bridge to the other.
import { getNavMeshPositionsAndIndices, init } from 'recast-navigation'
import { generateSoloNavMesh } from 'recast-navigation/generators'
import { Box3, BoxGeometry, type BufferGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { levelFromMesh } from 'prowl-ecs/3d'
import type { Level } from 'prowl-ecs'

export interface Block {
  readonly geometry: BufferGeometry
  readonly color: string
  /** The box of one that hides people. */
  readonly cover?: Box3
}

const [GRASS, STONE, WOOD, CRATE] = ['#4a6b52', '#8d94a3', '#b08a5a', '#96623c']
const TERRACE = 3.6

function block(color: string, x: number, z: number, width: number, depth: number, foot: number, top: number): Block {
  const geometry = new BoxGeometry(width, top - foot, depth).translate(x, (foot + top) / 2, z)
  geometry.computeBoundingBox()
  return { geometry, color, cover: top - foot > 1.5 ? (geometry.boundingBox as Box3) : undefined }
}

function ramp(x: number, width: number, footZ: number, topZ: number): Block {
  const geometry = new BoxGeometry(width, 0.3, footZ - topZ).translate(x, -0.15, (footZ + topZ) / 2)
  const { position } = geometry.attributes
  for (let vertex = 0; vertex < position.count; vertex++)
    position.setY(vertex, position.getY(vertex) + (TERRACE * (footZ - position.getZ(vertex))) / (footZ - topZ))
  geometry.computeVertexNormals()
  return { geometry, color: WOOD }
}

export const BLOCKS: readonly Block[] = [
  block(GRASS, 0, 0, 40, 30, -1, 0),
  block(WOOD, 0, -7, 14, 3.5, TERRACE - 0.3, TERRACE),
  ramp(-13, 4, 8, -2),
  ...[-13, 13].flatMap((x) => [
    block(STONE, x, -7, 12, 10, TERRACE - 0.4, TERRACE),
    ...[-5.3, 5.3].flatMap((aside) => [-11.3, -2.7].map((z) => block(STONE, x + aside, z, 1, 1, 0, TERRACE - 0.4))),
    block(CRATE, x + 1, -8, 1.8, 1.8, TERRACE, TERRACE + 1.8),
  ]),
  block(STONE, 2, 5, 9, 0.8, 0, 2.4),
  block(STONE, 6.1, 8, 0.8, 6, 0, 2.4),
  ...[
    [-5, 10],
    [13, 7],
    [15, 9],
    [0, -1],
  ].map(([x, z]) => block(CRATE, x, z, 1.8, 1.8, 0, 1.8)),
]

// #region bake
/** Has Recast work out where one can walk, and makes a level of that. */
export async function bakeLevel(): Promise<Level> {
  await init()
  const scenery = mergeGeometries(BLOCKS.map(({ geometry }) => geometry))
  const { navMesh } = generateSoloNavMesh(scenery.attributes.position.array, scenery.index?.array ?? [], {
    cs: 0.2,
    ch: 0.05,
    // These count cells. They leave room for a body that is 0.4 in radius and 1.8 high.
    walkableRadius: 2,
    walkableHeight: 36,
    walkableClimb: 6,
  })
  if (!navMesh) throw new Error('The scenery has no walkable ground.')
  const [positions, indices] = getNavMeshPositionsAndIndices(navMesh)
  navMesh.destroy()
  return levelFromMesh({ positions, indices })
}
// #endregion
