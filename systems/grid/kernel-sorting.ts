import { Block, Result, type Workspace } from '../kernels/index.js'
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
export function selectByKernel(
  grid: Grid,
  { floats, integers, doubles, starts }: Workspace,
  simd: SortKernels,
  kinds: number,
): void {
  grid.count = simd.selectAgents(grid.agents.roster.length, kinds)
  grid.slices = 1
  grid.left = -floats[Result.BoxLeft]
  grid.top = -floats[Result.BoxTop]
  grid.right = floats[Result.BoxRight]
  grid.bottom = floats[Result.BoxBottom]
  grid.cellSize = doubles[Result.CellSize / 2]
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

/**
 * Sorts all agents, which have been selected by the kernels if there are any, and leaves the lists in the `Sorted` and
 * `Starts` blocks either way. Returns true if the kernels did it. If not, the grid has its own lists too.
 */
export function sortIntoWorkspace(grid: Grid, { integers, starts }: Workspace, simd: SortKernels | undefined): boolean {
  if (simd && sortByKernel(grid, simd)) return true
  const { slices } = grid
  if (simd) grid.select(-1, 0, true)
  grid.slices = slices
  grid.sort()
  const { members, places, count } = grid
  for (let member = 0, to = starts[Block.Sorted]; member < count; member++)
    integers[to + places[member]] = members[member]
  for (let cell = grid.columns * grid.rows, to = starts[Block.Starts]; cell >= 0; cell--)
    integers[to + cell] = grid.starts[cell]
  return false
}
