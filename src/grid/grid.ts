import { checks } from '../extend/index.js'
import type { Point } from '../index.js'
import type { Cell, Grid } from './cells.js'
import { Cells, Mark } from './cells.js'
import { SearchableCells } from './search.js'

/** How rows of your own values become a grid: what each costs, and which steps are allowed. */
export interface GridOptions<Value> {
  /** What stepping into a cell costs, or Infinity for a wall. Default: `'#'`, `true` and numbers but 0 are walls, and the rest cost 1. */
  cost?: (value: Value, x: number, y: number) => number
  /** How many neighbours a cell has. With 8, a diagonal step costs √2 times as much, and cuts no corner. Default 8. */
  directions?: 4 | 8
  /** The side of a cell in world units, for `cellAt` and `centreOf`. Default 1. */
  cellSize?: number
}

/** A way from cell to cell, and whether it gets to its goal. */
export interface GridPath {
  /** From the start to the goal, both included, or to the nearest cell to it that can be reached. */
  readonly cells: Cell[]
  /** The sum of what its steps cost. A diagonal step costs √2 times its cell. */
  readonly cost: number
  /** True if it ends at the goal, and false if it only comes as near as it can. */
  readonly reached: boolean
}

/** A sum of steps that is meant to equal a budget may be this much over it by rounding. */
const ROUNDING = 1 + 1e-12

function costByDefault(value: unknown): number {
  return value === '#' || value === true || (typeof value === 'number' && value !== 0) ? Infinity : 1
}

function checkCost(x: number, y: number, cost: number): number {
  if (typeof cost === 'number' && cost > 0) return cost
  checks.refuse(`The cost of column ${x}, row ${y}`, 'a number above 0, or Infinity for a wall', cost)
}

export function checkDirections(directions: unknown = 8): 4 | 8 {
  return checks.checkOneOf('directions', directions, [4, 8] as const)
}

function cellsOf(grid: Grid): SearchableCells {
  return grid instanceof SearchableCells
    ? grid
    : checks.refuse('The grid', 'the result of createGrid, gridFromLevel or gridOf', grid)
}

export function checkCell(name: string, cells: Cells, cell: Cell): number {
  checks.checkObject(name, cell)
  return cells.indexOf(
    checks.checkInteger(`${name}.x`, cell.x, 0, cells.width - 1),
    checks.checkInteger(`${name}.y`, cell.y, 0, cells.height - 1),
  )
}

/** A grid from rows of cells, each row a string or a list. */
export function createGrid<Value = string>(rows: readonly ArrayLike<Value>[], options: GridOptions<Value> = {}): Grid {
  checks.checkKeys('The options of createGrid', options, ['cost', 'directions', 'cellSize'])
  const { cost = costByDefault, cellSize = 1 } = options
  checks.checkType('cost', cost, 'function')
  // A character beyond the basic plane, such as an emoji, is one cell.
  const values = checks
    .checkList('The rows', rows, 1)
    .map((row) => (typeof row === 'string' ? ([...row] as Value[]) : row))
  values.forEach((row, y) => {
    if (!(row?.length > 0)) checks.refuse(`rows[${y}]`, 'a string or a list of cells', row)
    if (row.length !== values[0].length)
      checks.fail(
        `rows[${y}] has ${row.length} cells, but rows[0] has ${values[0].length}. Make all rows equally long.`,
      )
  })
  const cells = new SearchableCells(
    values[0].length,
    values.length,
    checkDirections(options.directions),
    { x: 0, y: 0 },
    checks.checkPositive('cellSize', cellSize),
  )
  values.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) cells.set(cells.indexOf(x, y), checkCost(x, y, cost(row[x], x, y)))
  })
  cells.review(0, 0, cells.width, cells.height)
  return cells
}

/** What stepping into a cell costs, or Infinity for a wall. */
export function cellCost(grid: Grid, cell: Cell): number {
  const cells = cellsOf(grid)
  return cells.costs[checkCell('cell', cells, cell)]
}

/** Changes what stepping into a cell costs. Infinity makes it a wall. */
export function setCellCost(grid: Grid, cell: Cell, cost: number): void {
  const cells = cellsOf(grid)
  if ('followsWorld' in cells)
    checks.fail("A world's grid follows its level. Change that, as with addObstacle or addZone.")
  const index = checkCell('cell', cells, cell)
  cells.set(index, checkCost(cell.x, cell.y, cost), cells.marks[index] & Mark.Fenced)
  cells.review(cell.x, cell.y, cell.x, cell.y)
}

/** A cheapest path. If the goal cannot be reached, it ends as near to it as it can. */
export function gridPath(grid: Grid, from: Cell, to: Cell): GridPath {
  const cells = cellsOf(grid)
  const { search } = cells
  const start = checkCell('from', cells, from)
  const found = search.findPath(start, checkCell('to', cells, to))
  const path = found ?? search.findNearest(start, to)
  return {
    cells: path.map((cell) => ({ x: cells.columnOf(cell), y: cells.rowOf(cell) })),
    cost: search.spent[path[path.length - 1]],
    reached: found !== undefined,
  }
}

/** The cells that can be reached for at most a cost, each with its own, cheapest first. The start is among them. */
export function cellsWithin(
  grid: Grid,
  from: Cell,
  cost: number,
): (Cell & {
  /** What the cheapest way from the start to this cell costs. */
  readonly cost: number
})[] {
  const cells = cellsOf(grid)
  const { search } = cells
  return search
    .flood(checkCell('from', cells, from), checks.checkNumber('The cost', cost, 0, Infinity) * ROUNDING)
    .map((cell) => ({ x: cells.columnOf(cell), y: cells.rowOf(cell), cost: search.spent[cell] }))
}

/** The cell that holds a point of the level, or the nearest. */
export function cellAt(grid: Grid, point: Point): Cell {
  const { origin, cellSize, width, height } = cellsOf(grid)
  const { x, y } = checks.checkPoint('The point', point)
  return {
    x: Math.min(Math.max(Math.floor((x - origin.x) / cellSize), 0), width - 1),
    y: Math.min(Math.max(Math.floor((y - origin.y) / cellSize), 0), height - 1),
  }
}

/** The middle of a cell, in world units. */
export function centreOf(grid: Grid, cell: Cell): Point {
  const cells = cellsOf(grid)
  checkCell('cell', cells, cell)
  return { x: cells.origin.x + (cell.x + 0.5) * cells.cellSize, y: cells.origin.y + (cell.y + 0.5) * cells.cellSize }
}
