import type { LevelView } from '../../extend/index.js'
import { countLevelEdits } from '../../extend/index.js'
import type { Ref } from '../../index.js'
import { NONE, setDoorOpen } from '../../index.js'
import { cellAt } from '../grid.js'
import { NO_CELL } from '../search.js'
import { LevelCells } from '../survey.js'
import { Asked, Board } from './board.js'
import { advance, beginStride, place, settle } from './strides.js'

/** How many cells one tick's searches may look at. Whoever comes after that waits a tick. */
const WORK_PER_TICK = 200_000
/** A way round those who stand is looked for to the cell this far ahead, with so much work, and may be this many steps longer. */
const DETOUR_AHEAD = 6
const DETOUR_WORK = 600
const DETOUR_STEPS = 4
/** One who waits looks for a way round this often, and pushes past others who wait after so long. */
const RETRY_SECONDS = 0.25
const PATIENCE_SECONDS = 1

/** Gives each agent that is between steps its next one. */
export class Marshal {
  private work = 0

  constructor(private readonly board: Board) {}

  run(): void {
    const { board } = this
    const { bodies, steppers } = board
    this.work = 0
    board.takeRoll()
    for (let at = 0; at < bodies.awakeCount; at++) {
      const entity = bodies.awakeAt(at)
      const spare = steppers.to[entity] === 0 ? 0 : advance(board, entity)
      if (entity === 0 || spare < 0 || !board.isOrdered(entity) || bodies.isCarried(entity)) continue
      if (settle(board, entity)) this.decide(entity)
      if (steppers.to[entity] === 0 || steppers.partner[entity] !== 0) continue
      steppers.progress[entity] = Math.min(
        spare / board.cells.cellSize / (this.isDiagonal(steppers.from[entity], steppers.to[entity]) ? Math.SQRT2 : 1),
        0.45,
      )
      place(board, entity, board.ai.components.Steering.speedLimit[entity])
    }
  }

  private isDiagonal(from: number, to: number): boolean {
    const { cells } = this.board
    return cells.columnOf(from) !== cells.columnOf(to) && cells.rowOf(from) !== cells.rowOf(to)
  }

  private gridOf(entity: number): LevelCells {
    const { board } = this
    const openDoors = board.isOrdered(entity) && board.requestOf(entity)[Asked.OpenDoors] === 1
    return board.gridFor({
      moves: board.bodies.movesOf(entity),
      keys: openDoors ? board.bodies.keysOf(entity) : 0,
      openDoors,
    })
  }

  private canStep(grid: LevelCells, from: number, to: number): boolean {
    const [across, down] = [grid.columnOf(to) - grid.columnOf(from), grid.rowOf(to) - grid.rowOf(from)]
    return Math.max(Math.abs(across), Math.abs(down)) === 1 && grid.canStep(from, across, down)
  }

  /** The cell that an order leads to, or `NO_CELL` if its target is gone. */
  private goalOf(entity: number): number {
    const { board } = this
    const asked = board.requestOf(entity)
    if (asked[Asked.Target] === NONE) {
      const { x, y } = cellAt(board.cells, { x: asked[Asked.X], y: asked[Asked.Y] })
      return board.cells.indexOf(x, y)
    }
    const target = board.bodies.entityOf(asked[Asked.Target] as Ref)
    return target === 0 ? NO_CELL : board.cellOf(target)
  }

  private decide(entity: number): void {
    const { board } = this
    const { steppers, routes } = board
    const grid = this.gridOf(entity)
    const [here, goal] = [board.cellOf(entity), this.goalOf(entity)]
    if (!this.isPlanGood(entity, grid, here, goal) && !this.plan(entity, grid, here, goal)) return
    const path = (steppers.path[entity] ?? []) as number[]
    const isBeside = path.length === 1 && path[0] === goal && board.requestOf(entity)[Asked.Target] !== NONE
    if (routes.columns.failed[entity]) return
    if (path.length === 0 || isBeside) return this.show(entity, [here], false)
    if (board.requestOf(entity)[Asked.Target] !== NONE && routes.columns.arrived[entity])
      routes.columns.arrived[entity] = 0
    const holder = this.findHolder(entity, here, path[path.length - 1])
    if (holder === 0) this.stepOn(entity, grid, here)
    else this.resolve(entity, grid, here, holder)
  }

  private isPlanGood(entity: number, grid: LevelCells, here: number, goal: number): boolean {
    const { steppers, routes, ai } = this.board
    const next = steppers.path[entity]?.at(-1)
    const isSame =
      steppers.ticket[entity] === routes.columns.ticket[entity] &&
      steppers.goal[entity] === goal &&
      steppers.editsSeen[entity] === countLevelEdits(ai)
    return (
      isSame &&
      (next === undefined
        ? here === (steppers.isPartial[entity] ? steppers.from[entity] : goal)
        : this.canStep(grid, here, next))
    )
  }

  /** Returns false if that has to wait. */
  private plan(entity: number, grid: LevelCells, here: number, goal: number): boolean {
    const { board } = this
    const { steppers, routes } = board
    if (this.work > WORK_PER_TICK) return false
    const { search } = grid
    const found = goal === NO_CELL ? undefined : search.findPath(here, goal)
    this.work += search.work
    const makesDo = !found && goal !== NO_CELL && board.requestOf(entity)[Asked.OrNearest] === 1
    const path = makesDo ? search.findNearest(here, { x: grid.columnOf(goal), y: grid.rowOf(goal) }) : found
    this.work += makesDo ? search.work : 0
    steppers.ticket[entity] = routes.columns.ticket[entity]
    steppers.goal[entity] = goal
    steppers.from[entity] = here
    steppers.isPartial[entity] = +!found
    steppers.editsSeen[entity] = countLevelEdits(board.ai)
    steppers.path[entity] = path?.slice(1).reverse()
    if (!path && !routes.columns.failed[entity]) routes.signal(entity, 'UNREACHABLE')
    routes.columns.failed[entity] = +!path
    this.show(entity, path ?? [], true)
    return true
  }

  /** Hands some cells to `followPath`, which signals ARRIVED and STUCK, and which overlays and the audit read. */
  private show(entity: number, cells: readonly number[], leadsOn: boolean): void {
    const { board } = this
    const { columns } = board.routes
    if (!leadsOn && !columns.leadsOn[entity]) return
    columns.points[entity] = cells.flatMap((cell) => [board.xOf(cell), board.yOf(cell)])
    columns.passed[entity] = Math.min(1, Math.max(cells.length - 1, 0))
    columns.leadsOn[entity] = +leadsOn
  }

  /** Whoever is in the way of a step: in its cell, or for a diagonal one in a cell beside the corner. */
  private findHolder(entity: number, from: number, to: number): number {
    const { board } = this
    const across = board.cells.columnOf(to) - board.cells.columnOf(from)
    const other = (cell: number): number => (board.holderOf(cell) === entity ? 0 : board.holderOf(cell))
    return other(to) || (this.isDiagonal(from, to) ? other(from + across) || other(to - across) : 0)
  }

  private stepOn(entity: number, grid: LevelCells, here: number, partner = 0): void {
    const { board } = this
    const { steppers, routes, ai } = board
    const path = steppers.path[entity] as number[]
    const to = path.pop() as number
    beginStride(board, entity, to, partner)
    routes.columns.passed[entity] = Math.max((routes.columns.points[entity]?.length ?? 0) / 2 - 1 - path.length, 0)
    routes.resetProgress(entity)
    if (!grid.walker.openDoors) return
    const aim = (): LevelView =>
      grid.aim(
        grid.columnOf(here),
        grid.rowOf(here),
        grid.columnOf(to) - grid.columnOf(here),
        grid.rowOf(to) - grid.rowOf(here),
      )
    for (let door = aim().closedDoorOnWay(); door >= 0; door = aim().closedDoorOnWay())
      setDoorOpen(ai, ai.level.doors[door].id, true)
  }

  /** It goes round one who stands, if there is room. If there is none, the two change places. */
  private resolve(entity: number, grid: LevelCells, here: number, holder: number): void {
    const { board } = this
    const { steppers, ai } = board
    const path = steppers.path[entity] as number[]
    const next = path[path.length - 1]
    const waited = steppers.waited[entity]++
    if (steppers.to[holder] !== 0) return
    if (this.isDiagonal(here, next)) {
      // The way by a cell beside the corner is always there, and others can be passed on that.
      const across = grid.columnOf(next) - grid.columnOf(here)
      path.push(board.holderOf(here + across) === 0 ? here + across : next - across)
      return this.show(entity, [here, ...[...path].reverse()], true)
    }
    const isHeadOn = board.isOrdered(holder) && steppers.path[holder]?.at(-1) === here
    if ((isHeadOn || waited % Math.ceil(RETRY_SECONDS * ai.tickRate) === 0) && this.goRound(entity, grid, here, holder))
      return
    if (!this.isMovable(holder) || !this.canStep(this.gridOf(holder), next, here)) return
    const isOnItsWay = board.isOrdered(holder) && (steppers.path[holder]?.length ?? 0) > 0
    const isRival = path.length === 1 || (board.isOrdered(holder) && steppers.goal[holder] === steppers.goal[entity])
    const hasStayed = board.isOrdered(holder) && !isOnItsWay
    if (
      !isHeadOn &&
      (isOnItsWay ? waited < PATIENCE_SECONDS * ai.tickRate || (isRival && path.length > 1) : isRival && hasStayed)
    )
      return
    steppers.progress[entity] = steppers.progress[holder] = 0
    this.stepOn(entity, grid, here, holder)
    if (isHeadOn) this.stepOn(holder, this.gridOf(holder), next, entity)
    else beginStride(board, holder, here, entity)
  }

  private isMovable(entity: number): boolean {
    const { bodies, ai } = this.board
    return ai.components.Steering.speedLimit[entity] > 0 && bodies.maxSpeedOf(entity) > 0 && !bodies.isAsleep(entity)
  }

  /** Changes the path to one that keeps out of the cells of those who stand. It goes any length round one who cannot be moved. */
  private goRound(entity: number, grid: LevelCells, here: number, holder: number): boolean {
    const { board } = this
    const { search } = grid
    const path = board.steppers.path[entity] as number[]
    const isFixed = !this.isMovable(holder)
    if (isFixed && this.work > WORK_PER_TICK) return false
    const rejoin = isFixed ? 0 : Math.max(path.length - DETOUR_AHEAD, 0)
    const isStanding = (other: number): boolean =>
      other !== 0 && board.steppers.to[other] === 0 && !(isFixed && this.isMovable(other))
    search.avoids = (cell) =>
      isStanding(board.holderOf(cell)) && (cell !== path[rejoin] || cell === path[path.length - 1])
    const detour = search.findPath(here, path[rejoin], isFixed ? WORK_PER_TICK : DETOUR_WORK)
    search.avoids = undefined
    this.work += search.work
    if (!detour || (!isFixed && detour.length - 1 > path.length - rejoin + DETOUR_STEPS)) return false
    path.splice(rejoin, path.length, ...detour.slice(1).reverse())
    this.show(entity, [here, ...[...path].reverse()], true)
    if (this.findHolder(entity, here, path[path.length - 1]) === 0) this.stepOn(entity, grid, here)
    return true
  }
}
