/**
 * Finds paths on square cells, and moves agents from cell to cell.
 *
 * @module
 */

export type { Cell, Grid } from './cells.js'
export {
  cellAt,
  cellCost,
  cellsWithin,
  centreOf,
  createGrid,
  gridPath,
  setCellCost,
  type GridOptions,
  type GridPath,
} from './grid.js'
export type { SteppingOptions } from './stepping/board.js'
export { gridOf, stepTo, stepping, type StepToOptions } from './stepping/stepping.js'
export { gridFromLevel, type LevelGridOptions, type Walker } from './survey.js'
