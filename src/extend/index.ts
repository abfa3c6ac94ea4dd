/**
 * What an add-on such as navigation needs, and most programs do not: agents by entity id, the level's geometry, scopes
 * and checks.
 *
 * @module
 */

/** The checks that Prowl makes of its own arguments, so that an add-on's errors read the same. */
export * as checks from '../../systems/checks.js'
export { hashName } from '../../systems/math/index.js'
export {
  AreaIndex,
  PASSING_WIDTH,
  Relief,
  Storeys,
  checkLevel,
  checkObstacle,
  facetOf,
  heightOn,
  imagesOf,
  isCompiled,
  sharedBy,
  storeysOf,
  windingOf,
  type Facet,
  type LevelCache,
} from '../../systems/obstacles/index.js'
export { bodiesOf, type Bodies } from './bodies.js'
export { extensionColumns, offerOf } from './columns.js'
export { countLevelEdits, createLevelView, levelCache, levelViewOf, type LevelView } from './level.js'
export { isWalking, routesOf, type Routes } from './routes.js'
export { defineRunner, runnerOf, type Explanation, type Runner, type RunnerDefinition, type Stage } from './runner.js'

export type { Sketch } from '../../systems/obstacles/index.js'
export { isSketched, sightOf, spotsOf, type Cover, type Sightlines, type Spots, type Viewpoint } from './tactics.js'
