/**
 * Makes a level from a walkable 3D mesh, and converts between the scene's points and the level's.
 *
 * @module
 */

export { levelFromMesh, type MeshOptions } from './level-from-mesh.js'
export type { WalkableMesh } from './reading.js'
export { drape, toGround, toSpace, yawOf, type Vector } from './space.js'
