import { Flag } from '../../../components/flags.js'
import { areApart, grownTo, offsetBetween } from '../../core/index.js'
import { selectAgents, sortAgents } from '../../grid/index.js'
import { Block, Hindrance, Pass } from '../../kernels/index.js'
import { MAX_PAIRS_EACH, WATCH_MARGIN } from '../kernel-constants.js'
import type { Mover } from '../mover.js'

/** An agent this many times the size of another is never left with that one inside it. */
export const GIANT = 2
const CELL_RADII = 4
const { fround } = Math

/** Whom an agent looks for by itself: when it is beyond its cell's cap, too large for its cell, or at the seam. */
const enum Sought {
  Any,
  Smaller,
  SmallerAcrossSeam,
}

export function sortSolids({ grid, kernels }: Mover): void {
  kernels.forgetCopies()
  selectAgents(grid, kernels, -1, Flag.Solid)
  grid.cellSize = CELL_RADII * grid.meanRadius || 1
  sortAgents(grid, kernels)
}

/** In cell order, it writes each one's cell, position and radius with its margin. That is NaN for one that the sweep passes over. */
function writeDiscs({ grid, kernels, Position, Body }: Mover): void {
  const { floats, integers, starts } = kernels.workspace
  for (let member = 0; member < grid.count; member++) {
    const entity = grid.members[member]
    const place = grid.places[member]
    const size = WATCH_MARGIN * Body.radius[entity]
    integers[starts[Block.Observers] + place] = grid.cells[member]
    floats[starts[Block.TargetsX] + place] = Position.x[entity]
    floats[starts[Block.TargetsY] + place] = Position.y[entity]
    floats[starts[Block.Distances] + place] =
      2 * size <= grid.cellSize && !(Body.flags[entity] & Flag.Carried) ? size : Number.NaN
  }
}

/** Lists the solid agents that are near enough to touch, two by two, the larger first and of equals the later. */
export class Pairs {
  list: Int32Array = new Int32Array(0)
  length = 0

  /** The solid agents have been sorted into the grid. */
  find(mover: Mover): void {
    const { grid, kernels } = mover
    const { integers, starts } = kernels.workspace
    const simd = kernels.begin()
    const listed = grid.starts[grid.columns * grid.rows]
    const count = simd ? simd.listUnswept(grid.count, grid.cellSize) : grid.count
    if (!simd) writeDiscs(mover)
    this.length = 0
    for (let index = 0; index < count; index++) {
      const place = simd ? integers[starts[Block.Left] + index] : index
      this.addUnswept(mover, grid.sorted[place], place >= listed)
    }
    const first = starts[Block.Records]
    const words = simd && !mover.floors.areInUse ? simd.listPairs(listed, starts[Block.Capsules] - first) : -1
    kernels.note(
      Pass.Contacts,
      words < 0 ? undefined : simd,
      grid.count,
      0,
      mover.floors.areInUse ? Hindrance.Floors : Hindrance.Crush,
    )
    if (words < 0) return this.sweep(mover, listed)
    if (this.length + words > this.list.length) this.list = grownTo(this.list, 2 * (this.length + words))
    for (let at = 0; at < words; at++) this.list[this.length++] = integers[first + at]
  }

  private addUnswept(mover: Mover, entity: number, isUnlisted: boolean): void {
    const { cellSize, inland } = mover.grid
    const { x, y } = mover.Position
    const reach = 2 * WATCH_MARGIN * mover.Body.radius[entity]
    const isInland =
      x[entity] - reach >= inland.left &&
      x[entity] + reach <= inland.right &&
      y[entity] - reach >= inland.top &&
      y[entity] + reach <= inland.bottom
    if (mover.Body.flags[entity] & Flag.Carried) return
    if (isUnlisted) this.lookAround(mover, entity, Sought.Any)
    else if (reach > cellSize) this.lookAround(mover, entity, Sought.Smaller)
    else if (!isInland) this.lookAround(mover, entity, Sought.SmallerAcrossSeam)
  }

  /**
   * Each agent is tried with those after it in its own cell and the next, and with the three cells below.
   */
  private sweep(mover: Mover, listed: number): void {
    const { starts, columns, rows, sorted } = mover.grid
    const { floats, integers, starts: blocks } = mover.kernels.workspace
    const xs = blocks[Block.TargetsX]
    const ys = blocks[Block.TargetsY]
    const sizes = blocks[Block.Distances]
    const cells = blocks[Block.Observers]
    for (let place = 0; place < listed; place++) {
      const limit = this.length + 2 * MAX_PAIRS_EACH
      const row = integers[cells + place] >> 16
      const column = integers[cells + place] & 0xffff
      const cell = row * columns + column
      const beyond = cell + (column + 1 < columns ? 2 : 1)
      const besideEnd = starts[beyond]
      const belowStart = row + 1 < rows ? starts[cell + columns - (column > 0 ? 1 : 0)] : 0
      const end = besideEnd + (row + 1 < rows ? starts[beyond + columns] - belowStart : 0)
      for (let next = place + 1; next < end && this.length < limit; next++) {
        const other = next < besideEnd ? next : next + belowStart - besideEnd
        const offsetX = fround(floats[xs + other] - floats[xs + place])
        const offsetY = fround(floats[ys + other] - floats[ys + place])
        const reach = fround(floats[sizes + other] + floats[sizes + place])
        if (fround(fround(offsetX * offsetX) + fround(offsetY * offsetY)) <= fround(reach * reach))
          this.add(mover, sorted[place], sorted[other])
      }
    }
  }

  /** Finds the pairs of one agent that the sweep would miss. */
  private lookAround(mover: Mover, entity: number, sought: Sought): void {
    const { grid } = mover
    const { radius, flags } = mover.Body
    const { x, y } = mover.Position
    grid.queryX = x[entity]
    grid.queryY = y[entity]
    grid.queryRadius = 2 * WATCH_MARGIN * radius[entity]

    // A giant touches any number of small agents, so those do not count.
    let allowance = MAX_PAIRS_EACH
    for (let index = 0, count = grid.gather(); index < count && allowance > 0; index++) {
      const other = grid.found[index]
      if (flags[other] & Flag.Carried || !(sought === Sought.Any || comesFirst(mover, entity, other))) continue
      const { x: offsetX, y: offsetY } = offsetBetween(mover.probe, mover, entity, other)
      if (Math.sqrt(offsetX * offsetX + offsetY * offsetY) > WATCH_MARGIN * (radius[entity] + radius[other])) continue
      if (sought === Sought.SmallerAcrossSeam && offsetX === x[other] - x[entity] && offsetY === y[other] - y[entity])
        continue
      this.add(mover, entity, other)
      if (radius[entity] < GIANT * radius[other]) allowance--
    }
  }

  private add(mover: Mover, one: number, other: number): void {
    if (areApart(mover, one, other)) return
    if (this.length === this.list.length) this.list = grownTo(this.list, 2 * this.length + 2 * MAX_PAIRS_EACH)
    const isFirst = comesFirst(mover, one, other)
    this.list[this.length++] = isFirst ? one : other
    this.list[this.length++] = isFirst ? other : one
  }
}

function comesFirst({ Body: { radius, ref } }: Mover, one: number, other: number): boolean {
  return radius[one] > radius[other] || (radius[one] === radius[other] && ref[one] > ref[other])
}
