import type { Cell } from './cells.js'
import { ACROSS, Cells, DOWN, Mark } from './cells.js'
import { Frontier } from './frontier.js'

export const NO_CELL = -1
/** Of equal ways, the one that has got furthest goes on first. It is too slight to make a dearer one win. */
const EAGERNESS = 1 + 1e-11
const LAST_STAMP = 0x3ffffff0

/**
 * A* over a grid. In eight directions it jumps over ground that is all alike, to the next cell at which a cheapest way could
 * have to turn (Harabor and Grastien, 2011). It stops at each irregular cell, and goes on from there in every direction.
 */
export class GridSearch {
  /** The cost to each cell that the latest search has settled, and how many cells it has looked at. */
  readonly spent: Float64Array
  work = 0
  /** If it is set, the search keeps out of the cells that it is true of, and does not jump. */
  avoids: ((cell: number) => boolean) | undefined = undefined
  private readonly parents: Int32Array
  /** `stamp` for a cell that has been reached, and one more once it is settled. */
  private readonly stamps: Int32Array
  private stamp = 0
  private readonly frontier = new Frontier()
  private goal = NO_CELL
  private rate = 0

  constructor(private readonly cells: Cells) {
    this.spent = new Float64Array(cells.costs.length)
    this.parents = new Int32Array(cells.costs.length)
    this.stamps = new Int32Array(cells.costs.length)
  }

  /** The cells from one to another, both included, or undefined if there is no way within so much work. */
  findPath(start: number, goal: number, mostWork = Infinity): number[] | undefined {
    const { cells } = this
    const jumps = cells.directions === 8 && !this.avoids
    this.begin(start, goal)
    if (start !== goal && !(cells.marks[goal] & Mark.Open)) return undefined
    for (let cell = this.settleNext(); cell !== NO_CELL && this.work < mostWork; cell = this.settleNext()) {
      if (cell === goal) return this.trace(cell)
      if (jumps && cell !== start && !(cells.marks[cell] & Mark.Irregular)) this.jumpOnFrom(cell)
      else this.stepFrom(cell, jumps)
    }
    return undefined
  }

  /** The cells that can be reached within a cost, cheapest first. */
  flood(start: number, limit: number): number[] {
    const found: number[] = []
    this.begin(start, NO_CELL)
    for (let cell = this.settleNext(); cell !== NO_CELL && this.spent[cell] <= limit; cell = this.settleNext()) {
      found.push(cell)
      this.stepFrom(cell, false)
    }
    return found
  }

  /** The way to the cell that is nearest to a goal, of those that can be reached. Of equals it takes the cheapest. */
  findNearest(start: number, { x, y }: Cell): number[] {
    const { cells } = this
    const squared = (cell: number): number =>
      (cells.columnOf(cell) - x) * (cells.columnOf(cell) - x) + (cells.rowOf(cell) - y) * (cells.rowOf(cell) - y)
    return this.trace(this.flood(start, Infinity).reduce((best, cell) => (squared(cell) < squared(best) ? cell : best)))
  }

  private begin(start: number, goal: number): void {
    if ((this.stamp += 2) > LAST_STAMP) this.stamps.fill((this.stamp = 2) - 2)
    this.goal = goal
    this.rate = goal === NO_CELL ? 0 : Math.min(this.cells.lowestCost, Number.MAX_VALUE) * EAGERNESS
    this.frontier.size = this.work = 0
    this.reach(start, start, 0)
  }

  private settleNext(): number {
    while (this.frontier.size > 0) {
      const cell = this.frontier.pop()
      if (this.stamps[cell] === this.stamp) return (this.stamps[cell]++, cell)
    }
    return NO_CELL
  }

  private reach(cell: number, parent: number, cost: number): void {
    const { cells, stamps, goal } = this
    if (stamps[cell] > this.stamp || (stamps[cell] === this.stamp && this.spent[cell] <= cost)) return
    stamps[cell] = this.stamp
    this.spent[cell] = cost
    this.parents[cell] = parent
    const across = Math.abs(cells.columnOf(cell) - cells.columnOf(goal))
    const down = Math.abs(cells.rowOf(cell) - cells.rowOf(goal))
    const saving = cells.directions === 8 ? (2 - Math.SQRT2) * Math.min(across, down) : 0
    this.frontier.push(cell, cost + this.rate * (across + down - saving))
  }

  private stepFrom(cell: number, jumps: boolean): void {
    const { cells } = this
    this.work += cells.directions
    for (let way = 0; way < cells.directions; way++) {
      const next = cell + ACROSS[way] + DOWN[way] * cells.stride
      if (!cells.canStep(cell, ACROSS[way], DOWN[way]) || this.avoids?.(next)) continue
      if (jumps) this.jump(cell, ACROSS[way], DOWN[way])
      else this.reach(next, cell, this.spent[cell] + cells.costs[next] * (way < 4 ? 1 : Math.SQRT2))
    }
  }

  /** Goes on in the directions that no way as cheap could take without this cell. */
  private jumpOnFrom(cell: number): void {
    const { cells } = this
    const parent = this.parents[cell]
    const across = Math.sign(cells.columnOf(cell) - cells.columnOf(parent))
    const down = Math.sign(cells.rowOf(cell) - cells.rowOf(parent))
    this.tryJump(cell, across, down)
    if (across !== 0 && down !== 0) {
      this.tryJump(cell, across, 0)
      return this.tryJump(cell, 0, down)
    }
    for (let side = -1; side <= 1; side += 2) {
      const [asideX, asideY] = [side * down, side * across]
      if (cells.marks[cell - across + asideX + (asideY - down) * cells.stride] & Mark.Open) continue
      this.tryJump(cell, asideX, asideY)
      this.tryJump(cell, across + asideX, down + asideY)
    }
  }

  private tryJump(cell: number, across: number, down: number): void {
    if (this.cells.canStep(cell, across, down)) this.jump(cell, across, down)
  }

  /** The first step has to be possible. All the cells up to the end cost the same, since any other is beside an irregular one. */
  private jump(cell: number, across: number, down: number): void {
    const { stride, costs } = this.cells
    const step = across + down * stride
    const isDiagonal = across !== 0 && down !== 0
    const end = isDiagonal
      ? this.scanDiagonal(cell, across, down * stride)
      : this.scanStraight(cell, step, down === 0 ? stride : 1)
    if (end !== NO_CELL)
      this.reach(end, cell, this.spent[cell] + ((end - cell) / step) * costs[end] * (isDiagonal ? Math.SQRT2 : 1))
  }

  private scanStraight(from: number, step: number, aside: number): number {
    const { marks } = this.cells
    const { goal } = this
    let cell = from + step
    while (
      marks[cell] === Mark.Open &&
      cell !== goal &&
      !(
        ((marks[cell + aside] & ~marks[cell + aside - step]) | (marks[cell - aside] & ~marks[cell - aside - step])) &
        Mark.Open
      )
    )
      cell += step
    this.work += (cell - from) / step
    return marks[cell] & Mark.Open ? cell : NO_CELL
  }

  private scanDiagonal(from: number, across: number, down: number): number {
    const { marks } = this.cells
    for (let cell = from + across + down; ; cell += across + down) {
      if (marks[cell] !== Mark.Open || cell === this.goal) return cell
      if (this.scanStraight(cell, across, down) !== NO_CELL || this.scanStraight(cell, down, across) !== NO_CELL)
        return cell
      if (!(marks[cell + across] & marks[cell + down] & marks[cell + across + down] & Mark.Open)) return NO_CELL
    }
  }

  private trace(last: number): number[] {
    const { cells, parents } = this
    const path = [last]
    for (let end = last; parents[end] !== end; end = parents[end]) {
      const parent = parents[end]
      const step =
        Math.sign(cells.columnOf(parent) - cells.columnOf(end)) +
        Math.sign(cells.rowOf(parent) - cells.rowOf(end)) * cells.stride
      for (let cell = end; cell !== parent;) path.push((cell += step))
    }
    return path.reverse()
  }
}

/** A grid with the room that its searches work in, which is made when the first needs it. */
export class SearchableCells extends Cells {
  private made: GridSearch | undefined = undefined

  get search(): GridSearch {
    return (this.made ??= new GridSearch(this))
  }
}
