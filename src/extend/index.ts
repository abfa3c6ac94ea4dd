/* What an add-on such as navigation needs, and most programs do not. */

export * as checks from '../../systems/checks.js'
export {
  AreaIndex,
  checkLevel,
  checkObstacle,
  imagesOf,
  type LevelCache,
  PASSING_WIDTH,
} from '../../systems/obstacles/index.js'
export { type Bodies, bodiesOf } from './bodies.js'
export { extensionColumns, offerOf } from './columns.js'
export { countLevelEdits, levelCache, type LevelView, levelViewOf } from './level.js'
export { isWalking, type Routes, routesOf } from './routes.js'
export { defineRunner, type Runner, type RunnerDefinition, runnerOf, type Stage } from './runner.js'
