import type { Agents } from '../core/index.js'
import { Probe } from '../math/index.js'
import { Grid } from './grid.js'
import type { NearIndex } from './nearby.js'

const AGENTS_PER_CELL = 3

/** The quickest index, for a world that ships the grid anyway. */
export class CellIndex implements NearIndex {
  private readonly grid: Grid

  constructor(agents: Agents) {
    this.grid = new Grid(agents)
  }

  get found(): Int32Array {
    return this.grid.found
  }

  build(): void {
    const { grid } = this
    grid.select(-1)
    grid.fitCells(AGENTS_PER_CELL)
    grid.sort(grid.count)
    grid.list()
  }

  gather({ x, y, radius }: Probe): number {
    const { grid } = this
    grid.queryX = x
    grid.queryY = y
    grid.queryRadius = radius
    return grid.gather()
  }
}
