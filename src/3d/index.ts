export { levelFromMesh, type MeshOptions } from './level-from-mesh.js'
export type { WalkableMesh } from './reading.js'
export { drape, toGround, toSpace, yawOf, type Vector } from './space.js'
