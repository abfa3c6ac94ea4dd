import { Block, Given, Kernels, Result, Workspace } from '../kernels/index.js'
import { CELL_CAP, Grid } from './grid.js'

/* The world's own grid keeps its lists in the workspace, so that kernels and twins can each go on from the other's work. */

export interface SortKernels {
  selectAgents(rosterLength: number, kinds: number, flags: number): number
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

function moveIn(grid: Grid, { integers, starts }: Workspace): void {
  if (grid.members.buffer === integers.buffer) return
  const view = (block: Block): Int32Array => integers.subarray(starts[block], starts[block + 1])
  grid.sorted = view(Block.Sorted)
  grid.starts = view(Block.Starts)
  grid.members = view(Block.Members)
  grid.cells = view(Block.Cells)
  grid.places = view(Block.Places)
}

/** Tells the kernels how the grid is laid out. */
function describe(grid: Grid, { floats, integers }: Workspace): void {
  const { cellSize, slices, inland } = grid
  for (let side = 0; side < 4; side += 2) {
    floats[Given.Corner + side] = (grid.originColumn * cellSize) / slices
    floats[Given.Corner + side + 1] = grid.originRow * cellSize
    floats[Given.Scale + side] = slices / cellSize
    floats[Given.Scale + side + 1] = 1 / cellSize
    floats[Given.LastCell + side] = grid.columns - 1
    floats[Given.LastCell + side + 1] = grid.rows - 1
  }
  floats[Given.Inland] = inland.left
  floats[Given.Inland + 1] = inland.top
  floats[Given.Inland + 2] = inland.right
  floats[Given.Inland + 3] = inland.bottom
  integers[Given.Columns] = grid.columns
  integers[Given.Rows] = grid.rows
  integers[Given.Folded] = +grid.folded
}

/** `Grid.select`, with positions rounded to float32. A kernel also sets the cell size that flocking needs. */
export function selectAgents(grid: Grid, kernels: Kernels<SortKernels>, kinds: number, flags: number): void {
  const simd = kernels.begin()
  const { floats, doubles } = kernels.workspace
  moveIn(grid, kernels.workspace)
  if (!simd) return grid.select(kinds, flags, true)
  grid.count = simd.selectAgents(grid.agents.roster.active.length, kinds, flags)
  grid.rounds = true
  grid.left = -floats[Result.BoxLeft]
  grid.top = -floats[Result.BoxTop]
  grid.right = floats[Result.BoxRight]
  grid.bottom = floats[Result.BoxBottom]
  grid.cellSize = doubles[Result.CellSize / 2]
  grid.meanRadius = doubles[Result.TotalRadius / 2] / grid.count
  grid.largestRadius = floats[Result.LargestRadius]
  grid.frame()
}

/** `Grid.sort` and `Grid.list`. A grid that has to be folded is left to those. */
export function sortAgents(grid: Grid, kernels: Kernels<SortKernels>, cap = CELL_CAP): void {
  const simd = kernels.begin()
  grid.layOut()
  if (simd) describe(grid, kernels.workspace)
  if (!simd || grid.folded) {
    grid.sort(cap)
    return grid.list()
  }
  const { count, originColumn, originRow, columns, rows } = grid
  const scale = 1 / grid.cellSize
  grid.overflowed =
    simd.sortAgents(count, scale * grid.slices, scale, originColumn, originRow, columns, rows, cap) < count
}
