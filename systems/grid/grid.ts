import { LARGEST_COORDINATE } from '../../components/body.js'
import type { Agents } from '../core/index.js'
import { CELLS_PER_AGENT, SPARE_CELLS } from '../kernels/index.js'
import { A_FRACTION } from '../math/index.js'
import { Outliers } from './outliers.js'

/** A cell offers only its first this many agents, in Ref order, as neighbours. It bounds the cost of a pile. */
export const CELL_CAP = 256

const MAX_CELLS_A_SIDE = 0x7fff

/** Mirrors a cell number into [0, size). Cells that were near stay near, so no neighbour is missed. */
function fold(cell: number, size: number): number {
  const wrapped = Math.abs(cell + 0.5) % (2 * size)
  return Math.min(size - 1, Math.floor(wrapped < size ? wrapped : 2 * size - wrapped))
}

/**
 * Agents in cell order and then Ref order, rebuilt by counting sort whenever it is needed.
 * Its geometry follows from the agents' positions alone. A few agents that are far from the rest go into the cells at its
 * edge, and a world that is still too wide for its population is folded.
 */
export class Grid {
  /** The selected entities, in Ref order. */
  members: Int32Array = new Int32Array(0)
  count = 0
  /** For each member: its row << 16 | column, and its place in cell order. */
  cells: Int32Array = new Int32Array(0)
  places: Int32Array = new Int32Array(0)
  /** Entities in cell order, if `list` was called. */
  sorted: Int32Array = new Int32Array(0)
  /** Where each cell starts. Members beyond a cell's cap come after `starts[cellCount]`. */
  starts: Int32Array = new Int32Array(0)
  columns = 1
  rows = 1
  cellSize = A_FRACTION
  /** Columns are this many times narrower than rows are high. */
  slices = 1
  folded = false
  overflowed = false
  /** Of the members. */
  meanRadius = A_FRACTION
  largestRadius = A_FRACTION
  /** The members' bounding box. */
  left = A_FRACTION
  top = A_FRACTION
  right = A_FRACTION
  bottom = A_FRACTION
  originColumn = A_FRACTION
  originRow = A_FRACTION

  /** In a wrapped world, a query that reaches beyond this box may meet members on the other side of the seam. */
  readonly inland = { left: A_FRACTION, top: A_FRACTION, right: A_FRACTION, bottom: A_FRACTION }
  /** A query: set these three, and call `gather`, or call `cover` and go through the rows that it leaves below. */
  queryX = A_FRACTION
  queryY = A_FRACTION
  queryRadius = A_FRACTION
  /**
   * Across the seam, `lastColumn` lies beyond the last one, so that each row's run goes on into the start of the next, and
   * the rows may begin at -1. If `topRow` is below `bottomRow`, the rows between the two are left out.
   */
  firstColumn = 0
  lastColumn = 0
  topRow = 0
  bottomRow = 0
  firstRow = 0
  lastRow = 0
  /** What `gather` found. */
  found = new Int32Array(0)

  readonly outliers: Outliers
  /** Whether positions are taken as float32, as kernels have them. */
  rounds = false

  constructor(readonly agents: Agents) {
    this.outliers = new Outliers(agents)
  }

  /** Chooses the agents with a finite position, one of some kinds, and all of some flags. */
  select(kinds: number, flags = 0, rounds = false): void {
    this.rounds = rounds
    const { entities, refs, length } = this.agents.roster.active
    if (this.members.length < this.agents.roster.active.living) {
      this.members = new Int32Array(entities.length)
      this.cells = new Int32Array(entities.length)
      this.places = new Int32Array(entities.length)
    }
    const { members } = this
    const { Body } = this.agents
    const { ref, kind } = Body
    const { x: positionX, y: positionY } = this.agents.Position
    const stale = this.agents.roster.active.living < length
    let count = 0
    // Fields, not locals: when V8 compiles this loop while it runs, it boxes locals that are fractions.
    this.left = this.top = Infinity
    this.right = this.bottom = -Infinity
    this.meanRadius = this.largestRadius = 0
    for (let index = 0; index < length; index++) {
      const entity = entities[index]
      if ((kinds !== -1 && !(kind[entity] & kinds)) || (flags !== 0 && (Body.flags[entity] & flags) !== flags)) continue
      if (stale && ref[entity] !== refs[index]) continue
      const x = rounds ? Math.fround(positionX[entity]) : positionX[entity]
      const y = rounds ? Math.fround(positionY[entity]) : positionY[entity]
      if (!(Math.abs(x) + Math.abs(y) < LARGEST_COORDINATE)) continue
      if (x < this.left) this.left = x
      if (x > this.right) this.right = x
      if (y < this.top) this.top = y
      if (y > this.bottom) this.bottom = y
      this.meanRadius += Body.radius[entity]
      if (Body.radius[entity] > this.largestRadius) this.largestRadius = Body.radius[entity]
      members[count++] = entity
    }
    this.meanRadius /= count
    this.count = count
    this.frame()
  }

  /** Ends a selection, whose members and bounding box have been set. */
  frame(): void {
    const { inland } = this
    const { halfWidth, halfHeight } = this.agents.seam
    this.slices = 1
    if (this.count === 0) this.left = this.top = this.right = this.bottom = 0
    inland.left = this.right
    inland.top = this.bottom
    inland.right = this.left
    inland.bottom = this.top
    this.outliers.trim(this, this.members, this.count)
    // The margin covers rounding to float32. A stray that is over a world away from the rest is outside it, and at no seam.
    const margin =
      (Math.abs(this.left) +
        Math.abs(this.top) +
        Math.abs(this.right) +
        Math.abs(this.bottom) +
        halfWidth +
        halfHeight) *
      2e-6
    const slack = margin < Infinity ? margin : 0
    inland.left = Math.min(inland.left, Math.max(this.right, this.left + 2 * halfWidth)) + slack - 2 * halfWidth
    inland.top = Math.min(inland.top, Math.max(this.bottom, this.top + 2 * halfHeight)) + slack - 2 * halfHeight
    inland.right = Math.max(inland.right, Math.min(this.left, this.right - 2 * halfWidth)) - slack + 2 * halfWidth
    inland.bottom = Math.max(inland.bottom, Math.min(this.top, this.bottom - 2 * halfHeight)) - slack + 2 * halfHeight
  }

  /** Sets `cellSize` so that an evenly spread cell would hold about `perCell` members. */
  fitCells(perCell: number): void {
    const width = this.right - this.left
    const height = this.bottom - this.top
    const share = perCell / Math.max(1, this.count)
    this.cellSize = Math.max(Math.sqrt(width * height * share), Math.max(width, height) * share) || 1
  }

  /** Works out the rows and columns for the `cellSize` that has been set. */
  layOut(): void {
    const scale = 1 / this.cellSize
    const columnScale = scale * this.slices
    const columns = Math.floor(this.right * columnScale) - Math.floor(this.left * columnScale) + 1
    const rows = Math.floor(this.bottom * scale) - Math.floor(this.top * scale) + 1
    const limit = this.count * CELLS_PER_AGENT + SPARE_CELLS - 2
    const share = Math.max(Math.floor(Math.sqrt(limit)), Math.floor(limit / rows))
    this.columns = Math.min(columns, share, MAX_CELLS_A_SIDE) | 0
    this.rows = Math.min(rows, Math.floor(limit / this.columns), MAX_CELLS_A_SIDE) | 0
    this.folded = this.columns < columns || this.rows < rows
    this.originColumn = this.folded ? 0 : Math.floor(this.left * columnScale)
    this.originRow = this.folded ? 0 : Math.floor(this.top * scale)
  }

  /** Gives every member its cell and place, for the `cellSize` that has been set. */
  sort(cap = CELL_CAP): void {
    this.layOut()
    const needed = this.columns * this.rows + 2
    if (this.starts.length < needed) this.starts = new Int32Array(Math.ceil(needed * 1.5))
    const { members, cells, places, starts, count, columns, rows, folded, originColumn, originRow, rounds } = this
    const { x, y } = this.agents.Position
    const scale = 1 / this.cellSize
    const columnScale = scale * this.slices
    const cellCount = columns * rows
    starts.fill(0, 0, cellCount + 1)
    for (let member = 0; member < count; member++) {
      const across =
        Math.floor((rounds ? Math.fround(x[members[member]]) : x[members[member]]) * columnScale) - originColumn
      const down = Math.floor((rounds ? Math.fround(y[members[member]]) : y[members[member]]) * scale) - originRow
      const column = (folded ? fold(across, columns) : across < 0 ? 0 : across < columns ? across : columns - 1) | 0
      const row = (folded ? fold(down, rows) : down < 0 ? 0 : down < rows ? down : rows - 1) | 0
      cells[member] = (row << 16) | column
      places[member] = starts[row * columns + column]++
    }
    let total = 0
    for (let cell = 0; cell <= cellCount; cell++) {
      const size = starts[cell]
      starts[cell] = total
      total += size < cap ? size : cap
    }
    this.overflowed = total < count
    for (let member = 0; member < count; member++) {
      const rank = places[member]
      places[member] = rank < cap ? starts[(cells[member] >> 16) * columns + (cells[member] & 0xffff)] + rank : total++
    }
  }

  /** Fills `sorted`. */
  list(): void {
    if (this.sorted.length < this.count) this.sorted = new Int32Array(this.members.length)
    const { sorted, places, members, count } = this
    for (let member = 0; member < count; member++) sorted[places[member]] = members[member]
  }

  /** Finds the cells that the query's circle can touch. Their places come in ascending order, and each comes once. */
  cover(): void {
    const { queryX: x, queryY: y, inland, columns, rows, slices } = this
    const { halfWidth, halfHeight } = this.agents.seam
    const scale = 1 / this.cellSize
    // The margin covers float32 rounding in the kernels' distances.
    const radius = this.queryRadius * 1.0001 + (Math.abs(x) + Math.abs(y)) * 2e-7
    const isLeft = x - radius < inland.left
    const isRight = x + radius > inland.right
    const isAbove = y - radius < inland.top
    const isBelow = y + radius > inland.bottom
    let left = (x - radius + (isLeft ? 2 * halfWidth : 0)) * scale * slices - this.originColumn
    let right = (x + radius - (isRight ? 2 * halfWidth : 0)) * scale * slices - this.originColumn
    let top = (y - radius + (isAbove ? 2 * halfHeight : 0)) * scale - this.originRow
    let bottom = (y + radius - (isBelow ? 2 * halfHeight : 0)) * scale - this.originRow
    if (this.folded) {
      const column = fold(Math.floor(x * scale * slices), columns)
      const row = fold(Math.floor(y * scale), rows)
      left = column - Math.ceil(radius * scale * slices)
      right = 2 * column - left
      top = row - Math.ceil(radius * scale)
      bottom = 2 * row - top
    }
    this.firstColumn = Math.min(Math.max(left, 0), columns - 1) | 0
    this.lastColumn = Math.min(Math.max(right, 0), columns - 1) | 0
    this.firstRow = this.topRow = Math.min(Math.max(top, 0), rows - 1) | 0
    this.lastRow = this.bottomRow = Math.min(Math.max(bottom, 0), rows - 1) | 0
    if (isLeft || isRight || isAbove || isBelow) this.crossSeam(+isLeft + +isRight, +isAbove + +isBelow)
  }

  /** Joins the two ends of a cover, given how many of its sides have crossed the seam along each axis. */
  private crossSeam(across: number, down: number): void {
    const isSplit = across === 1 && this.lastColumn < this.firstColumn
    if (isSplit) {
      this.lastColumn += this.columns
      this.topRow--
    } else if (across > 0) {
      this.firstColumn = 0
      this.lastColumn = this.columns - 1
    }
    if (down === 2 || (down === 1 && this.bottomRow >= this.topRow)) {
      this.topRow = -1
      this.bottomRow = this.rows - 1
    }
    this.firstRow = down > 0 ? -1 : this.topRow
    if (down > 0) this.lastRow = this.rows - 1
  }

  rowAfter(row: number): number {
    return row === this.bottomRow && this.topRow > row ? this.topRow : row + 1
  }

  /** The covered cells of one row run from `firstCell` up to `endCell`. */
  firstCell(row: number): number {
    return Math.max(row * this.columns + this.firstColumn, 0)
  }

  endCell(row: number): number {
    return Math.min(Math.max(row * this.columns + this.lastColumn + 1, 0), this.rows * this.columns)
  }

  /** Puts the entities of the cells that the query covers into `found`, and returns how many they are. It needs `list`. */
  gather(): number {
    if (this.found.length < this.count) this.found = new Int32Array(this.members.length)
    const { found, sorted, starts } = this
    let count = 0
    this.cover()
    for (let row = this.firstRow; row <= this.lastRow; row = this.rowAfter(row))
      for (let at = starts[this.firstCell(row)], end = starts[this.endCell(row)]; at < end; at++)
        found[count++] = sorted[at]
    return count
  }
}
