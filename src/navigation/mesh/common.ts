import { isCompiled, sharedBy } from '../../extend/index.js'
import type { CheckedLevel } from '../../index.js'
import { LevelShapes } from './level-shapes.js'
import type { Build } from './mesh.js'
import { Mesh } from './mesh.js'

/** So many are kept for worlds that have yet to ask. A world that uses one holds on to it itself. */
const MOST_MESHES = 32

/** The shapes and the meshes of a compiled level, for all the worlds that have not changed it. */
export class CommonMeshes {
  readonly shapes: LevelShapes
  /** Those that were asked for last come last. */
  private readonly meshes = new Map<string, Mesh>()
  /** Stamps are given out here, so that no two worlds have the same. */
  lastStamp = 0

  private constructor(readonly level: CheckedLevel) {
    this.shapes = new LevelShapes(level)
  }

  /** Undefined for a level that is not compiled. */
  static of(level: CheckedLevel): CommonMeshes | undefined {
    return isCompiled(level) ? sharedBy(level, CommonMeshes, () => new CommonMeshes(level)) : undefined
  }

  meshFor(build: Readonly<Build>): Mesh {
    const { meshes } = this
    const key = `${build.radius} ${build.moves} ${build.breaks}`
    const mesh = meshes.get(key) ?? new Mesh(this.shapes, build)
    meshes.delete(key)
    meshes.set(key, mesh)
    if (meshes.size > MOST_MESHES) meshes.delete(meshes.keys().next().value as string)
    return mesh
  }
}
