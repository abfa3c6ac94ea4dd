import type { CheckedLevel } from '../../components/level.js'
import { checkKeys, checkList, checkOptional, checkPositive, fail, refuse } from '../../systems/checks.js'
import { checkZoneValues, cornersOf } from '../../systems/obstacles/index.js'
import type { Vertex } from '../index.js'
import type { Traits } from './draft.js'
import { checkTraits, LevelDraft, type ZoneValues } from './draft.js'

/** How `levelFromGrid` turns cells of your own into walls, obstacles and zones. */
export interface GridOptions<Cell> {
  /** The side of a cell, in world units. Default 1. */
  cellSize?: number
  /** Whether a cell is a wall. Default: `'#'`, `true`, or a number other than 0. */
  solid?: (cell: Cell, column: number, row: number) => boolean
  /** Makes a cell an obstacle with some `blocks`, `breakCost`, `blocksSight` or `clearance`. It is asked before `solid`. */
  obstacle?: (cell: Cell, column: number, row: number) => Traits | false | null | undefined
  /** The zone that a cell is part of, if any. Cells with equal values are merged, and a solid cell is in no zone. */
  zone?: (
    cell: Cell,
    column: number,
    row: number,
  ) =>
    | (ZoneValues & {
        /** A name for the zone that the cell is part of. */
        id?: string
      })
    | false
    | null
    | undefined
}

/** Calls a function for each stretch of equal values in a row. */
export function forEachRun<Value>(
  length: number,
  valueAt: (column: number) => Value,
  visit: (value: Value, column: number, run: number) => void,
): void {
  for (let first = 0, value = length > 0 ? valueAt(0) : undefined, end = 1; end <= length; end++) {
    const next = end < length ? valueAt(end) : undefined
    if (end < length && next === value) continue
    visit(value as Value, first, end - first)
    first = end
    value = next
  }
}

function isSolidByDefault(cell: unknown): boolean {
  return cell === '#' || cell === true || (typeof cell === 'number' && cell !== 0)
}

function checkRows(rows: readonly ArrayLike<unknown>[]): number {
  checkList('The rows', rows, 1).forEach((row, index) => {
    if (!(row?.length > 0)) refuse(`rows[${index}]`, 'a string or a list of cells', row)
    if (row.length !== rows[0].length)
      fail(`rows[${index}] has ${row.length} cells, but rows[0] has ${rows[0].length}. Make all rows equally long.`)
  })
  return rows[0].length
}

/** A level from rows of cells, each row a string or a list. Its top left corner is at (0, 0). */
export function levelFromGrid<Cell = string>(
  rows: readonly ArrayLike<Cell>[],
  options: GridOptions<Cell> = {},
): CheckedLevel {
  checkKeys('The options of levelFromGrid', options, ['cellSize', 'solid', 'obstacle', 'zone'])
  const { cellSize = 1, solid = isSolidByDefault, obstacle, zone } = options
  checkPositive('cellSize', cellSize)
  checkOptional('solid', solid, 'function')
  checkOptional('zone', zone, 'function')
  checkOptional('obstacle', obstacle, 'function')
  // A character beyond the basic plane, such as an emoji, is one cell.
  const grid = checkList('The rows', rows).map((row) => (typeof row === 'string' ? ([...row] as Cell[]) : row))
  const columns = checkRows(grid)
  const draft = new LevelDraft(cellSize)
  draft.bounds = { x: 0, y: 0, width: columns * cellSize, height: grid.length * cellSize }
  grid.forEach((cells, row) => {
    // True for a plain wall, and for any other or a zone its values as text, so that equal ones make a run.
    const kindAt = (column: number): boolean | string => {
      const traits = obstacle?.(cells[column], column, row)
      if (traits) return JSON.stringify(checkTraits(`The obstacle of column ${column}, row ${row}`, traits))
      if (solid(cells[column], column, row)) return true
      const values = zone?.(cells[column], column, row)
      if (!values) return false
      checkZoneValues(`The zone of column ${column}, row ${row}`, values, ['id'])
      return JSON.stringify({ id: 'zone', ...values })
    }
    forEachRun(columns, kindAt, (kind, column, run) => {
      const outlineOf = (first: number, count: number): Vertex[] =>
        cornersOf({ x: column + first, y: row, width: count, height: 1 })
      if (!kind) return
      const values = (kind === true ? {} : JSON.parse(kind)) as Traits | (ZoneValues & { id: string })
      if ('id' in values) draft.addZoneCell(outlineOf(0, run), values)
      else draft.addSolidRun(run, values, (first, count) => [outlineOf(first, count)])
    })
  })
  return draft.finish()
}
