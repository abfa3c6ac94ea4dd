/**
 * Reads levels from Tiled maps, LDtk projects and grids of cells.
 *
 * @module
 */

export type { LevelChoice } from './choice.js'
export type { ZoneValues } from './draft.js'
export { type GridOptions, levelFromGrid } from './grid.js'
export { type LevelOptions, loadLevel, readLevel } from './read-level.js'
