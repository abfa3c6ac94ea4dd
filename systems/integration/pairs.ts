import { Flag } from '../../components/flags.js'
import { grownTo } from '../core/index.js'
import type { Grid } from '../spatial/index.js'
import type { Mover } from './mover.js'

/** Pairs this many times their two radii apart are watched, since pushes may bring them together. */
const WATCH_MARGIN = 1.4
/** It bounds the cost of a pile. */
const MAX_PAIRS_EACH = 16
/** An agent this many times the size of another is never left with that one inside it. */
export const GIANT = 2
const CELL_RADII = 4

/** Lists the solid agents that are near enough to touch, two by two, the larger first and of equals the later. */
export class Pairs {
  list: Int32Array = new Int32Array(0)
  length = 0
  /** In cell order: x, y, and the radius with its margin. That is NaN for one that the sweep through the cells passes over. */
  private discs = new Float64Array(0)

  find(mover: Mover): void {
    const { grid } = mover.space
    const { radius, flags } = mover.Body
    const { x, y } = mover.Position
    grid.select(-1, Flag.Solid)
    let total = 0
    for (let member = 0; member < grid.count; member++) total += radius[grid.members[member]]
    grid.cellSize = (CELL_RADII * total) / grid.count || 1
    grid.sort()
    grid.list()
    if (this.discs.length < 3 * grid.count) this.discs = new Float64Array(3 * grid.members.length)
    const { discs } = this
    const { sorted, count, cellSize } = grid
    const listed = grid.starts[grid.columns * grid.rows]
    this.length = 0
    for (let place = 0; place < count; place++) {
      const entity = sorted[place]
      const isCarried = (flags[entity] & Flag.Carried) !== 0
      const fitsCell = 2 * WATCH_MARGIN * radius[entity] <= cellSize
      discs[3 * place] = x[entity]
      discs[3 * place + 1] = y[entity]
      discs[3 * place + 2] = fitsCell && !isCarried ? WATCH_MARGIN * radius[entity] : Number.NaN
      if (!isCarried && (!fitsCell || place >= listed)) this.lookAround(mover, grid, entity, place >= listed)
    }
    for (let row = 0; row < grid.rows; row++) this.sweepRow(mover, grid, row)
  }

  /** Each agent is tried with those after it in its own cell and the next, and with the three cells below. */
  private sweepRow(mover: Mover, { starts, sorted, columns, rows }: Grid, row: number): void {
    const { discs } = this
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      if (starts[cell] === starts[cell + 1]) continue
      const beyond = cell + (column + 1 < columns ? 2 : 1)
      const besideEnd = starts[beyond]
      const belowStart = row + 1 < rows ? starts[cell + columns - (column > 0 ? 1 : 0)] : 0
      const below = row + 1 < rows ? starts[beyond + columns] - belowStart : 0
      for (let place = starts[cell]; place < starts[cell + 1]; place++) {
        const x = discs[3 * place]
        const y = discs[3 * place + 1]
        const size = discs[3 * place + 2]
        const limit = this.length + 2 * MAX_PAIRS_EACH
        for (let next = place + 1; next < besideEnd + below && this.length < limit; next++) {
          const other = next < besideEnd ? next : next - besideEnd + belowStart
          const offsetX = discs[3 * other] - x
          const offsetY = discs[3 * other + 1] - y
          const reach = size + discs[3 * other + 2]
          if (offsetX * offsetX + offsetY * offsetY <= reach * reach) this.add(mover, sorted[place], sorted[other])
        }
      }
    }
  }

  /** For one that is too large for its cell, and finds those that are smaller, or that is beyond its cell's cap, and finds any. */
  private lookAround(mover: Mover, grid: Grid, entity: number, isUnlisted: boolean): void {
    const { radius, flags } = mover.Body
    const { x, y } = mover.Position
    grid.queryX = x[entity]
    grid.queryY = y[entity]
    grid.queryRadius = 2 * WATCH_MARGIN * radius[entity]
    grid.cover()
    // A giant touches any number of small agents, so those do not count.
    let allowance = MAX_PAIRS_EACH
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let at = grid.rowStart(row), end = grid.rowEnd(row); at < end && allowance > 0; at++) {
        const other = grid.sorted[at]
        if (flags[other] & Flag.Carried || !(isUnlisted || comesFirst(mover, entity, other))) continue
        const offsetX = x[other] - x[entity]
        const offsetY = y[other] - y[entity]
        if (Math.sqrt(offsetX * offsetX + offsetY * offsetY) > WATCH_MARGIN * (radius[entity] + radius[other])) continue
        this.add(mover, entity, other)
        if (radius[entity] < GIANT * radius[other]) allowance--
      }
    }
  }

  private add(mover: Mover, one: number, other: number): void {
    if (this.length === this.list.length) this.list = grownTo(this.list, 2 * this.length + 2 * MAX_PAIRS_EACH)
    const isFirst = comesFirst(mover, one, other)
    this.list[this.length++] = isFirst ? one : other
    this.list[this.length++] = isFirst ? other : one
  }
}

function comesFirst({ Body: { radius, ref } }: Mover, one: number, other: number): boolean {
  return radius[one] > radius[other] || (radius[one] === radius[other] && ref[one] > ref[other])
}
