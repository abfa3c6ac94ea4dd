import type { LevelView } from '../extend/index.js'
import { checkLevel, checks, createLevelView } from '../extend/index.js'
import type { Bounds, Level } from '../index.js'
import type { Grid } from './cells.js'
import { Mark } from './cells.js'
import { checkDirections } from './grid.js'
import { SearchableCells } from './search.js'

/** How a level is cut into cells. */
export interface LevelGridOptions {
  /** The side of a cell, in world units. The grid begins at the top left corner of the level's bounds. */
  cellSize: number
  /** How many neighbours a cell has. With 8, a diagonal step costs √2 times as much, and cuts no corner. Default 8. */
  directions?: 4 | 8
}

/** Who a grid is for. */
export interface Walker {
  /** Its ways of moving, as bits, as for `attach`. Default 1. */
  moves?: number
  /** The doors that it can open, as bits of their `key`. Default: none. */
  keys?: number
  /** Treat closed doors as passable, but for those whose key is lacking. Default false. */
  openDoors?: boolean
}

export const WALKER_KEYS = ['moves', 'keys', 'openDoors']

/** A cell is open if nothing comes within this share of its side of its centre. Agents pass under what one of that radius would. */
const BODY_SHARE = 0.25

export function checkWalker({ moves = 1, keys = 0, openDoors = false }: Walker): Required<Walker> {
  checks.checkType('openDoors', openDoors, 'boolean')
  return { moves: checks.checkKinds('moves', moves), keys: openDoors ? checks.checkKinds('keys', keys) : 0, openDoors }
}

/** A grid whose cells are read from a level. */
export class LevelCells extends SearchableCells {
  constructor(
    bounds: Bounds | undefined,
    { cellSize, directions }: LevelGridOptions,
    private readonly level: LevelView,
    readonly walker: Required<Walker>,
  ) {
    const { x, y, width, height } =
      bounds ?? checks.fail('A grid needs a level with bounds. Give it some, or use levelFromGrid.')
    const count = (length: number): number => Math.ceil(length / checks.checkPositive('cellSize', cellSize) - 1e-9)
    super(count(width), count(height), checkDirections(directions), { x, y }, cellSize)
    this.surveyWithin({ left: x, top: y, right: x + width, bottom: y + height })
  }

  /** Sets the level's way to run from the centre of a cell by a step. */
  aim(column: number, row: number, across: number, down: number): LevelView {
    const { origin, cellSize, level, walker } = this
    const { way } = level
    way.x = origin.x + (column + 0.5) * cellSize
    way.y = origin.y + (row + 0.5) * cellSize
    way.toX = way.x + across * cellSize
    way.toY = way.y + down * cellSize
    way.radius = way.size = BODY_SHARE * cellSize
    way.moves = walker.moves
    way.keys = walker.keys
    return level
  }

  /** Reads the cells in and beside a box of the level. */
  surveyWithin(box: { left: number; top: number; right: number; bottom: number }): void {
    const { origin, cellSize, walker } = this
    const left = Math.max(Math.floor((box.left - origin.x) / cellSize) - 1, 0)
    const top = Math.max(Math.floor((box.top - origin.y) / cellSize) - 1, 0)
    const right = Math.min(Math.floor((box.right - origin.x) / cellSize) + 1, this.width - 1)
    const bottom = Math.min(Math.floor((box.bottom - origin.y) / cellSize) + 1, this.height - 1)
    const isFenced = (x: number, y: number, across: number, down: number): boolean =>
      (this.marks[this.indexOf(x + across, y + down)] & Mark.Open) !== 0 &&
      this.aim(x, y, across, down).isWayBlocked(walker.openDoors)
    // A fence is looked for only towards an open cell, so those to the right and below are read first.
    for (let y = bottom; y >= top; y--) {
      for (let x = right; x >= left; x--) {
        const level = this.aim(x, y, 0, 0)
        if (!level.hasRoom(walker.openDoors)) this.set(this.indexOf(x, y), Infinity)
        else
          this.set(
            this.indexOf(x, y),
            level.groundCost(),
            (isFenced(x, y, 1, 0) ? Mark.FencedRight : 0) | (isFenced(x, y, 0, 1) ? Mark.FencedBelow : 0),
          )
      }
    }
    this.review(left, top, right, bottom)
  }
}

/** A grid of a level as it is written. Zones give the costs, and a thin wall or a closed door keeps the cells beside it apart. */
export function gridFromLevel(level: Level, options: LevelGridOptions & Walker): Grid {
  checks.checkKeys('The options of gridFromLevel', options, ['cellSize', 'directions', ...WALKER_KEYS])
  const checked = checkLevel(level)
  return new LevelCells(checked.bounds, options, createLevelView(checked), checkWalker(options))
}
