import { checks } from '../extend/index.js'
import type { Point } from '../index.js'

/** A cell's column and row, from 0 at the top left. */
export interface Cell {
  /** The column, from 0 at the left. */
  readonly x: number
  /** The row, from 0 at the top. */
  readonly y: number
}

/** Cells, each with the cost of stepping into it. */
export interface Grid {
  /** How many columns it has. */
  readonly width: number
  /** How many rows it has. */
  readonly height: number
  /** How many neighbours a cell has: 4, or 8 with the diagonals. */
  readonly directions: 4 | 8
  /** Where its top left corner is in a level, in world units. */
  readonly origin: Readonly<Point>
  /** The side of a cell, in world units. */
  readonly cellSize: number
}

/** Bits of a cell's `marks`. */
export const enum Mark {
  Open = 1,
  /** A cell beside it has another cost, or a fence, so that no search may jump over it. */
  Irregular = 2,
  /** Something thin, such as a door, lies between it and the next cell to the right, or below. */
  FencedRight = 4,
  FencedBelow = 8,
  Fenced = FencedRight | FencedBelow,
}

const MOST_CELLS = 2 ** 24

/** A grid as searches read it. It has a rim of closed cells, so that none of them need test for its edge. */
export class Cells implements Grid {
  readonly stride: number
  readonly costs: Float64Array
  readonly marks: Uint8Array
  /** It goes up with each change. */
  revision = 0
  /** How many open cells have each cost. */
  private readonly counts = new Map<number, number>()
  private lowest: number | undefined = undefined

  constructor(
    readonly width: number,
    readonly height: number,
    readonly directions: 4 | 8,
    readonly origin: Readonly<Point>,
    readonly cellSize: number,
  ) {
    if (!(width * height <= MOST_CELLS))
      checks.fail(
        `A grid of ${width} by ${height} has more than ${MOST_CELLS} cells, which is the limit. Use larger cells.`,
      )
    this.stride = width + 2
    this.costs = new Float64Array(this.stride * (height + 2)).fill(Infinity)
    this.marks = new Uint8Array(this.costs.length)
  }

  get lowestCost(): number {
    return (this.lowest ??= [...this.counts.keys()].reduce((lowest, cost) => Math.min(lowest, cost), Infinity))
  }

  indexOf(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1
  }

  columnOf(index: number): number {
    return (index % this.stride) - 1
  }

  rowOf(index: number): number {
    return Math.floor(index / this.stride) - 1
  }

  /** Call `review` after the last change. */
  set(index: number, cost: number, fences = 0): void {
    this.count(this.costs[index], -1)
    this.count((this.costs[index] = cost), 1)
    this.marks[index] = fences | (cost < Infinity ? Mark.Open : 0)
  }

  /** Works out again which cells are irregular, after changes within some columns and rows. */
  review(left: number, top: number, right: number, bottom: number): void {
    const { marks, costs, stride } = this
    this.revision++
    for (let y = Math.max(top - 1, 0); y <= Math.min(bottom + 1, this.height - 1); y++) {
      for (let x = Math.max(left - 1, 0); x <= Math.min(right + 1, this.width - 1); x++) {
        const index = this.indexOf(x, y)
        marks[index] &= ~Mark.Irregular
        for (let side = 0; side < 9 && marks[index] & Mark.Open; side++) {
          const other = index + ((side % 3) - 1) + (Math.floor(side / 3) - 1) * stride
          if (marks[other] & Mark.Fenced || (marks[other] & Mark.Open && costs[other] !== costs[index]))
            marks[index] |= Mark.Irregular
        }
      }
    }
  }

  /** Whether one can step from a cell by -1, 0 or 1 along each axis. A diagonal step needs both ways round its corner. */
  canStep(index: number, across: number, down: number): boolean {
    const { marks, stride } = this
    if (across !== 0 && down !== 0)
      return (
        this.canStep(index, across, 0) &&
        this.canStep(index, 0, down) &&
        this.canStep(index + across, 0, down) &&
        this.canStep(index + down * stride, across, 0)
      )
    const next = index + across + down * stride
    return (
      (marks[next] & Mark.Open) !== 0 &&
      !(marks[Math.min(index, next)] & (down === 0 ? Mark.FencedRight : Mark.FencedBelow))
    )
  }

  private count(cost: number, change: 1 | -1): void {
    if (cost === Infinity) return
    const count = (this.counts.get(cost) ?? 0) + change
    if (count > 0) this.counts.set(cost, count)
    else this.counts.delete(cost)
    if (count === 0 || count === change) this.lowest = undefined
  }
}

/** The steps along the axes, and then the diagonal ones. */
export const ACROSS = [1, 0, -1, 0, 1, -1, -1, 1]
export const DOWN = [0, 1, 0, -1, 1, 1, -1, -1]
