import { Flag } from '../../../components/flags.js'
import { grownTo } from '../../core/index.js'
import { Grid } from '../../grid/index.js'
import type { Mover } from '../mover.js'

/** Pairs this many times their two radii apart are watched, since pushes may bring them together. */
const WATCH_MARGIN = 1.4
/** It bounds the cost of a pile. */
const MAX_PAIRS_EACH = 16
/** An agent this many times the size of another is never left with that one inside it. */
export const GIANT = 2
const CELL_RADII = 4

export function sortSolids({ grid, Body: { radius } }: Mover): void {
  grid.select(-1, Flag.Solid)
  let total = 0
  for (let member = 0; member < grid.count; member++) total += radius[grid.members[member]]
  grid.cellSize = (CELL_RADII * total) / grid.count || 1
  grid.sort()
  grid.list()
}

/** Lists the solid agents that are near enough to touch, two by two, the larger first and of equals the later. */
export class Pairs {
  list: Int32Array = new Int32Array(0)
  length = 0
  /** In cell order: x, y, and the radius with its margin. That is NaN for one that the sweep through the cells passes over. */
  private discs = new Float64Array(0)
  /** In cell order: each one's cell, as the grid has it. */
  private cells = new Int32Array(0)

  /** The solid agents have been sorted into the grid. */
  find(mover: Mover): void {
    const { grid } = mover
    const { radius, flags } = mover.Body
    const { x, y } = mover.Position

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
    if (this.cells.length < count) this.cells = new Int32Array(grid.members.length)
    for (let member = 0; member < count; member++) this.cells[grid.places[member]] = grid.cells[member]
    const firstSwept = this.length
    this.sweep(grid, listed)
    this.nameSwept(mover, sorted, firstSwept)
  }

  /**
   * Each agent is tried with those after it in its own cell and the next, and with the three cells below. It lists
   * places, not entities, and does so without a branch, since the processor could not predict one.
   */
  private sweep({ starts, columns, rows }: Grid, listed: number): void {
    const { discs, cells } = this
    let { list, length } = this
    for (let place = 0; place < listed; place++) {
      const limit = length + 2 * MAX_PAIRS_EACH
      if (limit > list.length) list = this.list = grownTo(list, 2 * limit)
      const row = cells[place] >> 16
      const column = cells[place] & 0xffff
      const cell = row * columns + column
      const beyond = cell + (column + 1 < columns ? 2 : 1)
      const besideEnd = starts[beyond]
      const belowStart = row + 1 < rows ? starts[cell + columns - (column > 0 ? 1 : 0)] : 0
      const end = besideEnd + (row + 1 < rows ? starts[beyond + columns] - belowStart : 0)
      const x = discs[3 * place]
      const y = discs[3 * place + 1]
      const size = discs[3 * place + 2]
      for (let next = place + 1; next < end && length < limit; next++) {
        const other = next + ((belowStart - besideEnd) & ((besideEnd - 1 - next) >> 31))
        const offsetX = discs[3 * other] - x
        const offsetY = discs[3 * other + 1] - y
        const reach = size + discs[3 * other + 2]
        list[length] = place
        list[length + 1] = other
        length += 2 * +(offsetX * offsetX + offsetY * offsetY <= reach * reach)
      }
    }
    this.length = length
  }

  /** Turns the places that the sweep has listed into entities, in their order. */
  private nameSwept({ Body: { radius, ref } }: Mover, sorted: Int32Array, from: number): void {
    const { list, length } = this
    for (let at = from; at < length; at += 2) {
      const one = sorted[list[at]]
      const other = sorted[list[at + 1]]
      const isFirst = +(radius[one] > radius[other]) | (+(radius[one] === radius[other]) & +(ref[one] > ref[other]))
      list[at + 1 - isFirst] = one
      list[at + isFirst] = other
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
