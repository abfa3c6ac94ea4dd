import type { Grid } from '../spatial/grid.js'
import { RESERVED_WORDS, type Workspace } from './workspace.js'

/** Words per record. */
export const RECORD = 8

/** An agent as the kernel reads it. `RadiusSquared` is negative for one that is only a neighbour. */
export const enum AgentField { X, Y, HeadingX, HeadingY, RadiusSquared, Kind, NeighborKinds, Cell }

/** Sums over an agent's neighbours, itself included if it is of a kind that it counts. */
export const enum SumField { AwayX, AwayY, OffsetX, OffsetY, HeadingX, HeadingY, Count, Coincident }

const { fround } = Math
/** Keeps 0 / 0 out of the separation sum. */
const TINY = fround(1e-30)

/** One pass that serves separate, align and cohere. The twin of `assembly/neighbors.ts`. */
export class NeighborKernel {
  /** Word offsets of the records, which are in cell order. */
  readonly agents = RESERVED_WORDS
  sums = 0
  private starts = 0

  constructor(readonly workspace: Workspace) {}

  prepare(grid: Grid): void {
    // The last group of lanes reads and writes up to three records past the end.
    this.sums = this.agents + (grid.count + 3) * RECORD
    this.starts = this.sums + (grid.count + 3) * RECORD
    this.workspace.reserve(this.starts + grid.columns * grid.rows + 1)
  }

  run(grid: Grid): void {
    const { workspace } = this
    if (workspace.simd) {
      workspace.copyIn(grid.starts, grid.columns * grid.rows + 1, this.starts)
      workspace.simd.sumNeighbors(this.agents * 4, this.sums * 4, this.starts * 4, grid.count, grid.columns, grid.rows, 1 / grid.cellSize)
    } else for (let place = 0; place < grid.count; place++) this.sumOne(grid, place)
  }

  private sumOne(grid: Grid, place: number): void {
    const { floats, integers } = this.workspace
    const { starts, columns } = grid
    const { agents } = this
    const self = agents + place * RECORD
    const radiusSquared = floats[self + AgentField.RadiusSquared]
    if (radiusSquared < 0) return
    const x = floats[self + AgentField.X]
    const y = floats[self + AgentField.Y]
    const kinds = integers[self + AgentField.NeighborKinds]
    const cell = integers[self + AgentField.Cell]
    const reach = (Math.min((Math.sqrt(radiusSquared) / grid.cellSize) * 1.0005, 32767) | 0) + 1
    const firstColumn = Math.max((cell & 0xffff) - reach, 0)
    const endColumn = Math.min((cell & 0xffff) + reach + 1, columns)
    const firstRow = Math.max((cell >> 16) - reach, 0)
    const endRow = Math.min((cell >> 16) + reach + 1, grid.rows)

    // Listing the neighbours without a branch, and then summing, is faster than one loop that does both.
    // `cells` has been copied into the records by now, so its room is free.
    const near = grid.cells
    let count = 0
    for (let row = firstRow; row < endRow; row++) {
      const end = agents + starts[row * columns + endColumn] * RECORD
      for (let other = agents + starts[row * columns + firstColumn] * RECORD; other < end; other += RECORD) {
        const offsetX = fround(floats[other + AgentField.X] - x)
        const offsetY = fround(floats[other + AgentField.Y] - y)
        near[count] = other
        count += +(fround(fround(offsetX * offsetX) + fround(offsetY * offsetY)) <= radiusSquared) & +((integers[other + AgentField.Kind] & kinds) !== 0)
      }
    }

    let awayX = 0
    let awayY = 0
    let offsetSumX = 0
    let offsetSumY = 0
    let headingX = 0
    let headingY = 0
    let coincident = 0
    for (let index = 0; index < count; index++) {
      const other = near[index]
      const offsetX = fround(floats[other + AgentField.X] - x)
      const offsetY = fround(floats[other + AgentField.Y] - y)
      const distanceSquared = fround(fround(offsetX * offsetX) + fround(offsetY * offsetY))
      const divisor = fround(distanceSquared + TINY)
      awayX = fround(awayX - fround(offsetX / divisor))
      awayY = fround(awayY - fround(offsetY / divisor))
      offsetSumX = fround(offsetSumX + offsetX)
      offsetSumY = fround(offsetSumY + offsetY)
      headingX = fround(headingX + floats[other + AgentField.HeadingX])
      headingY = fround(headingY + floats[other + AgentField.HeadingY])
      coincident += +(distanceSquared === 0)
    }
    const sum = this.sums + place * RECORD
    floats[sum + SumField.AwayX] = awayX
    floats[sum + SumField.AwayY] = awayY
    floats[sum + SumField.OffsetX] = offsetSumX
    floats[sum + SumField.OffsetY] = offsetSumY
    floats[sum + SumField.HeadingX] = headingX
    floats[sum + SumField.HeadingY] = headingY
    integers[sum + SumField.Count] = count
    integers[sum + SumField.Coincident] = coincident
  }
}
