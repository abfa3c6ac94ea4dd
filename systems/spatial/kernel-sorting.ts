import { Block, type Workspace } from '../kernels/index.js'
import { CELL_CAP, type Grid } from './grid.js'

/* `Grid.select` and `Grid.sort` by kernels. The grid gets the counts and the geometry; its lists are in the workspace. */

export interface SortKernels {
  selectAgents(rosterLength: number, kinds: number): number
  sortAgents(
    members: number,
    columnScale: number,
    rowScale: number,
    originColumn: number,
    originRow: number,
    columns: number,
    rows: number,
    cap: number,
  ): number
}

/** It also sets the cell size that flocking needs. */
export function selectByKernel(grid: Grid, { floats, integers, doubles, starts }: Workspace, simd: SortKernels, kinds: number): void {
  grid.count = simd.selectAgents(grid.agents.roster.length, kinds)
  grid.slices = 1
  grid.left = -floats[0]
  grid.top = -floats[1]
  grid.right = floats[2]
  grid.bottom = floats[3]
  grid.cellSize = doubles[2]
  grid.outliers.trim(grid, integers, starts[Block.Members], grid.count)
}

/** False, with nothing sorted, if the grid has to be folded. */
export function sortByKernel(grid: Grid, simd: SortKernels): boolean {
  grid.layOut()
  if (grid.folded) return false
  const { count, originColumn, originRow, columns, rows } = grid
  const scale = 1 / grid.cellSize
  grid.overflowed =
    simd.sortAgents(count, scale * grid.slices, scale, originColumn, originRow, columns, rows, CELL_CAP) < count
  return true
}
