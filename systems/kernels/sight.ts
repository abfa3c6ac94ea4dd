import type { VectorColumns } from '../../components/body.js'
import type { Grid } from '../spatial/grid.js'
import { Query } from './layout.js'
import { RESERVED_WORDS, type Workspace } from './workspace.js'

const { fround } = Math

/** Lists the targets that are in an observer's cone and within a ring of distances. The twin of `assembly/sight.ts`. */
export class SightKernel {
  /** Word offsets of the results: each candidate's place in the grid, and its squared distance. */
  places = 0
  distances = 0
  private targetsY = 0

  constructor(readonly workspace: Workspace) {}

  /** Takes the grid's members as the targets. */
  load(grid: Grid, Position: VectorColumns): void {
    const { workspace } = this
    const { count, members, places } = grid
    // Four lanes read and write a little past the end of each array.
    const targetsY = (this.targetsY = RESERVED_WORDS + count + 4)
    this.places = targetsY + count + 4
    this.distances = this.places + count + 4
    const starts = this.distances + count + 4
    workspace.reserve(starts + grid.columns * grid.rows + 1)
    workspace.copyIn(grid.starts, grid.columns * grid.rows + 1, starts)
    const { floats, integers } = workspace
    const { x, y } = Position
    for (let member = 0; member < count; member++) {
      floats[RESERVED_WORDS + places[member]] = x[members[member]]
      floats[targetsY + places[member]] = y[members[member]]
    }
    integers[Query.Columns] = grid.columns
    integers[Query.Starts] = starts * 4
    integers[Query.TargetsX] = RESERVED_WORDS * 4
    integers[Query.TargetsY] = targetsY * 4
    integers[Query.Places] = this.places * 4
    integers[Query.Distances] = this.distances * 4
  }

  /** Answers the query in the workspace over the cells that the grid covers. Returns how many it listed. */
  run(grid: Grid): number {
    const { simd } = this.workspace
    return simd
      ? simd.listCandidates(grid.firstRow, grid.lastRow, grid.firstColumn, grid.lastColumn)
      : this.listCandidates(grid)
  }

  private listCandidates(grid: Grid): number {
    const { floats, integers } = this.workspace
    const { targetsY, places, distances } = this
    const x = floats[Query.X]
    const y = floats[Query.Y]
    const headingX = floats[Query.HeadingX]
    const headingY = floats[Query.HeadingY]
    const cone = floats[Query.Cone]
    const innerSquared = floats[Query.InnerSquared]
    const outerSquared = floats[Query.OuterSquared]
    let found = 0
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let place = grid.rowStart(row), end = grid.rowEnd(row); place < end; place++) {
        const offsetX = fround(floats[RESERVED_WORDS + place] - x)
        const offsetY = fround(floats[targetsY + place] - y)
        const distanceSquared = fround(fround(offsetX * offsetX) + fround(offsetY * offsetY))
        const ahead = fround(fround(offsetX * headingX) + fround(offsetY * headingY))
        integers[places + found] = place
        floats[distances + found] = distanceSquared
        found +=
          +(fround(ahead * Math.abs(ahead)) >= fround(cone * distanceSquared)) &
          +(distanceSquared > innerSquared) &
          +(distanceSquared <= outerSquared)
      }
    }
    return found
  }
}
