import type { Runtime } from '../runtime.js'
import { CELL_CAP } from '../spatial/grid.js'
import type { SimdExports } from './simd.js'

/* `Grid.select` and `Grid.sort` by kernels. The grid gets the counts and the geometry; its lists are in the workspace. */

/** It also sets the cell size that neighbours need. */
export function selectInLanes({ grid, roster, workspace }: Runtime, simd: SimdExports, kinds: number): void {
  grid.count = simd.selectAgents(roster.length, kinds)
  grid.slices = 1
  grid.left = -workspace.floats[0]
  grid.top = -workspace.floats[1]
  grid.right = workspace.floats[2]
  grid.bottom = workspace.floats[3]
  grid.cellSize = workspace.doubles[2]
}

/** False, with nothing sorted, if the grid has to be folded. */
export function sortInLanes({ grid }: Runtime, simd: SimdExports): boolean {
  grid.layOut()
  if (grid.folded) return false
  const { count, originColumn, originRow, columns, rows } = grid
  const scale = 1 / grid.cellSize
  grid.overflowed =
    simd.sortAgents(count, scale * grid.slices, scale, originColumn, originRow, columns, rows, CELL_CAP) < count
  return true
}
