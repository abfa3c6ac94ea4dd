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
  members = new Int32Array(0)
  count = 0
  /** For each member: its row << 16 | column, and its place in cell order. */
  cells = new Int32Array(0)
  places = new Int32Array(0)
  /** Entities in cell order, if `list` was called. */
  sorted = new Int32Array(0)
  /** Where each cell starts. Members beyond a cell's cap come after `starts[cellCount]`. */
  starts = new Int32Array(0)
  columns = 1
  rows = 1
  cellSize = A_FRACTION
  /** Columns are this many times narrower than rows are high. `cover` needs it to be 1. */
  slices = 1
  folded = false
  overflowed = false
  /** The members' bounding box. */
  left = A_FRACTION
  top = A_FRACTION
  right = A_FRACTION
  bottom = A_FRACTION
  originColumn = A_FRACTION
  originRow = A_FRACTION

  /** A query: set these three, call `cover`, and read the range of cells below. */
  queryX = A_FRACTION
  queryY = A_FRACTION
  queryRadius = A_FRACTION
  firstColumn = 0
  lastColumn = 0
  firstRow = 0
  lastRow = 0

  readonly outliers: Outliers
  /** Whether positions are taken as float32, as kernels have them. */
  private rounds = false

  constructor(readonly agents: Agents) {
    this.outliers = new Outliers(agents)
  }

  /** Chooses the agents with a finite position, one of some kinds, and all of some flags. */
  select(kinds: number, flags = 0, rounds = false): void {
    this.rounds = rounds
    const { entities, refs, length } = this.agents.roster
    if (this.members.length < length) {
      this.members = new Int32Array(entities.length)
      this.cells = new Int32Array(entities.length)
      this.places = new Int32Array(entities.length)
    }
    const { members } = this
    const { Body } = this.agents
    const { ref, kind } = Body
    const { x: positionX, y: positionY } = this.agents.Position
    const stale = this.agents.roster.living < length
    let count = 0
    // Fields, not locals: when V8 compiles this loop while it runs, it boxes locals that are fractions.
    this.left = this.top = Infinity
    this.right = this.bottom = -Infinity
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
      members[count++] = entity
    }
    this.count = count
    this.slices = 1
    if (count === 0) this.left = this.top = this.right = this.bottom = 0
    this.outliers.trim(this, members, 0, count)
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

  /** Finds the cells that the query's circle can touch. */
  cover(): void {
    const scale = 1 / this.cellSize
    let column = this.queryX * scale - this.originColumn
    let row = this.queryY * scale - this.originRow
    // The margin covers float32 rounding in the kernels' distances.
    let reach = this.queryRadius * scale * 1.0001 + (Math.abs(this.queryX) + Math.abs(this.queryY)) * scale * 2e-7
    if (this.folded) {
      column = fold(Math.floor(column), this.columns)
      row = fold(Math.floor(row), this.rows)
      reach = Math.ceil(reach)
    }
    this.firstColumn = Math.min(Math.max(column - reach, 0), this.columns - 1) | 0
    this.lastColumn = Math.min(Math.max(column + reach, 0), this.columns - 1) | 0
    this.firstRow = Math.min(Math.max(row - reach, 0), this.rows - 1) | 0
    this.lastRow = Math.min(Math.max(row + reach, 0), this.rows - 1) | 0
  }

  /** The places of the covered cells in one row run from `rowStart` up to `rowEnd`. */
  rowStart(row: number): number {
    return this.starts[row * this.columns + this.firstColumn]
  }

  rowEnd(row: number): number {
    return this.starts[row * this.columns + this.lastColumn + 1]
  }
}
