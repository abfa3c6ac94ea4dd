import type { Bodies, LevelCache, LevelView, Routes } from '../../extend/index.js'
import { bodiesOf, checks, extensionColumns, levelCache, levelViewOf, offerOf, routesOf } from '../../extend/index.js'
import type { Ai, Columns, Door, LevelEdit, Obstacle, Zone } from '../../index.js'
import type { LevelGridOptions, Walker } from '../survey.js'
import { checkWalker, LevelCells } from '../survey.js'

export const STEPPING = 'stepping'

/** The grid that agents step on, and who takes up its cells. */
export interface SteppingOptions extends LevelGridOptions {
  /** The kinds of the agents that take up a cell beside those that step, as bits. Default: all. */
  kinds?: number
}

export const stepperSchema = {
  /** The cell that it is stepping out of, the one that it is stepping into or 0, and how far it has got, from 0 to 1. */
  from: 'i32',
  to: 'i32',
  progress: 'f64',
  /** The agent that it is changing places with. They keep pace with each other. */
  partner: 'ref',
  /** The cells that it has yet to step into, the next one last, and the mark of the order that they are for. */
  path: 'list',
  ticket: 'i32',
  /** The goal that the path was planned for, whether it reaches that, and how many edits the level had had. */
  goal: 'i32',
  isPartial: 'bool',
  editsSeen: 'i32',
  /** For how many ticks its next cell has been taken. */
  waited: 'i32',
} as const

export const steppingWorldSchema = { lastTicket: 'i32' } as const

/** Where a request's values are in followPath's `request` list. The first two are the centre of the goal. */
export const enum Asked {
  X,
  Y,
  Target,
  OpenDoors,
  OrNearest,
}

class WorldCells extends LevelCells {
  readonly followsWorld = true
}

function boxOf(part: Obstacle | Zone | Door): Parameters<LevelCells['surveyWithin']>[0] {
  const points =
    'points' in part ? part.points : [-1, 1].map((side) => [part.x + side * part.radius, part.y + side * part.radius])
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((pick) => points.reduce((end, point) => pick(end, point[axis]), points[0][axis])),
  )
  return { left, top, right, bottom }
}

/** One world's grids, and who is in which cell. None of it is saved. */
export class Board implements LevelCache {
  readonly bodies: Bodies
  readonly routes: Routes
  readonly steppers: Columns<typeof stepperSchema>
  readonly world: Columns<typeof steppingWorldSchema>
  /** The grid of the usual walker. All of a world's number their cells alike. */
  readonly cells: LevelCells
  private readonly grids: LevelCells[] = []
  private readonly level: LevelView
  private readonly options: SteppingOptions
  /** By cell: the entity that is in it or stepping into it. */
  private readonly holders: Int32Array
  private readonly held: number[] = []
  /** The count of changes to doors that the grids are true of. A restore changes doors without an edit. */
  private doorChanges: number

  constructor(readonly ai: Ai) {
    const columns =
      extensionColumns(ai, STEPPING, stepperSchema, steppingWorldSchema) ??
      checks.fail('This needs stepping. List stepping({ cellSize }) under extensions in createAi.')
    this.steppers = columns.agents
    this.world = columns.world
    this.options = offerOf(ai, STEPPING) as SteppingOptions
    this.bodies = bodiesOf(ai)
    this.routes = routesOf(ai)
    this.level = levelViewOf(ai)
    this.doorChanges = this.level.doorChanges
    this.cells = this.gridFor(checkWalker({}))
    this.holders = new Int32Array(this.cells.costs.length)
  }

  gridFor(walker: Required<Walker>): LevelCells {
    if (this.doorChanges !== this.level.doorChanges) for (const door of this.ai.level.doors) this.survey(door)
    this.doorChanges = this.level.doorChanges
    const { moves, keys, openDoors } = walker
    const known = this.grids.find(
      ({ walker: own }) => own.moves === moves && own.keys === keys && own.openDoors === openDoors,
    )
    return (
      known ?? this.grids[this.grids.push(new WorldCells(this.ai.level.bounds, this.options, this.level, walker)) - 1]
    )
  }

  edited(edit: LevelEdit): void {
    if (edit.type === 'link') return
    if (edit.type === 'door' || edit.type === 'doorway') this.doorChanges++
    for (const part of edit.type === 'door' ? [edit.door] : [edit.before, edit.after]) if (part) this.survey(part)
  }

  /** Whether an agent has a `stepTo` in force. Its tickets are below 0, and those of `goTo` above. */
  isOrdered(entity: number): boolean {
    return this.routes.isOn(entity) && this.routes.columns.ticket[entity] < 0
  }

  requestOf(entity: number): readonly number[] {
    return this.routes.columns.request[entity] as readonly number[]
  }

  /** The cell that an agent's centre is in, or the nearest. */
  cellOf(entity: number): number {
    const { Position } = this.ai.components
    const { origin, cellSize, width, height } = this.cells
    return this.cells.indexOf(
      Math.min(Math.max(Math.floor((Position.x[entity] - origin.x) / cellSize), 0), width - 1) | 0,
      Math.min(Math.max(Math.floor((Position.y[entity] - origin.y) / cellSize), 0), height - 1) | 0,
    )
  }

  xOf(cell: number): number {
    return this.cells.origin.x + (this.cells.columnOf(cell) + 0.5) * this.cells.cellSize
  }

  yOf(cell: number): number {
    return this.cells.origin.y + (this.cells.rowOf(cell) + 0.5) * this.cells.cellSize
  }

  holderOf(cell: number): number {
    return this.holders[cell]
  }

  hold(cell: number, entity: number): void {
    this.holders[cell] = entity
    this.held.push(cell)
  }

  /** Notes everybody's cells afresh, since a host may have moved anybody. */
  takeRoll(): void {
    const { bodies, steppers, held, holders } = this
    const { kind } = this.ai.components.Body
    while (held.length > 0) holders[held.pop() as number] = 0
    for (let place = 0; place < bodies.count; place++) {
      const entity = bodies.entityAt(place)
      if (
        entity === 0 ||
        bodies.isCarried(entity) ||
        !(kind[entity] & (this.options.kinds ?? -1) || steppers.ticket[entity] !== 0)
      )
        continue
      this.hold(this.cellOf(entity), entity)
      if (steppers.to[entity] !== 0) this.hold(steppers.to[entity], entity)
    }
  }

  private survey(part: Obstacle | Zone | Door): void {
    for (const grid of this.grids) grid.surveyWithin(boxOf(part))
  }
}

function createBoard(ai: Ai): Board {
  return new Board(ai)
}

export function boardOf(ai: Ai): Board {
  return levelCache(ai, createBoard)
}
