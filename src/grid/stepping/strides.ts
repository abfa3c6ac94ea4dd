import type { Ref } from '../../index.js'
import { Board } from './board.js'

/** A step is never seen this near to its middle, where rounding could put a centre in either cell. */
const MIDDLE = 0.02
/** An agent that is this many cells from where its step would have it, beside a tick's walk, has been moved by its host. */
const MOVED_CELLS = 0.75

export function beginStride(board: Board, entity: number, to: number, partner = 0): void {
  const { steppers } = board
  steppers.from[entity] = board.cellOf(entity)
  steppers.to[entity] = to
  steppers.partner[entity] = board.ai.components.Body.ref[partner]
  steppers.waited[entity] = 0
  board.hold(to, entity)
}

function endStride({ steppers }: Board, entity: number): void {
  steppers.to[entity] = steppers.partner[entity] = steppers.progress[entity] = 0
}

/** Puts an agent where its step has got to. */
export function place(board: Board, entity: number, speed: number): void {
  const { from, to, progress } = board.steppers
  const { Position, Velocity } = board.ai.components
  const runX = board.xOf(to[entity]) - board.xOf(from[entity])
  const runY = board.yOf(to[entity]) - board.yOf(from[entity])
  const share =
    Math.abs(progress[entity] - 0.5) < MIDDLE
      ? 0.5 + Math.sign(progress[entity] - 0.5 || 1) * MIDDLE
      : Math.min(progress[entity], 1)
  const scale = speed / Math.sqrt(runX * runX + runY * runY)
  Position.x[entity] = board.xOf(from[entity]) + runX * share
  Position.y[entity] = board.yOf(from[entity]) + runY * share
  Velocity.x[entity] = runX * scale
  Velocity.y[entity] = runY * scale
}

function wasMoved(board: Board, entity: number): boolean {
  const { from, to, progress } = board.steppers
  const { Position, Steering } = board.ai.components
  const x = board.xOf(from[entity]) + (board.xOf(to[entity]) - board.xOf(from[entity])) * progress[entity]
  const y = board.yOf(from[entity]) + (board.yOf(to[entity]) - board.yOf(from[entity])) * progress[entity]
  const reach = MOVED_CELLS * board.cells.cellSize + Steering.speedLimit[entity] / board.ai.tickRate
  return (
    board.bodies.isCarried(entity) ||
    !(Math.max(Math.abs(Position.x[entity] - x), Math.abs(Position.y[entity] - y)) < reach)
  )
}

/**
 * Moves an agent on along its step, with its partner if it has one. Returns the length that it could still have walked in this
 * tick if the step is over, and otherwise -1.
 */
export function advance(board: Board, entity: number): number {
  const { steppers, cells, bodies, ai } = board
  const { speedLimit } = ai.components.Steering
  const other = bodies.entityOf(steppers.partner[entity] as Ref)
  const partner = steppers.to[other] !== 0 ? other : 0
  if (wasMoved(board, entity)) return (endStride(board, entity), 0)
  // The older of a pair moves both, and keeps the other awake for that.
  if (partner !== 0) bodies.wake(partner)
  if (partner !== 0 && steppers.partner[entity] < ai.components.Body.ref[entity]) return -1
  const speed = partner === 0 ? speedLimit[entity] : Math.max(speedLimit[entity], speedLimit[partner])
  const isStraight = [1, cells.stride].includes(Math.abs(steppers.to[entity] - steppers.from[entity]))
  const size = cells.cellSize * (isStraight ? 1 : Math.SQRT2)
  const progress = (steppers.progress[entity] += speed / (size * ai.tickRate))
  for (const each of partner === 0 || wasMoved(board, partner) ? [entity] : [entity, partner]) {
    steppers.progress[each] = progress
    place(board, each, progress < 1 ? speed : 0)
    if (progress >= 1) endStride(board, each)
  }
  return progress < 1 ? -1 : partner === 0 ? (progress - 1) * size : 0
}

/** Draws an agent that is between steps to the centre of its cell. Returns true if it is there. */
export function settle(board: Board, entity: number): boolean {
  const { Position, Velocity, Steering } = board.ai.components
  const cell = board.cellOf(entity)
  const [awayX, awayY] = [Position.x[entity] - board.xOf(cell), Position.y[entity] - board.yOf(cell)]
  // Steering has already moved it in this tick, by up to a tick's walk.
  const left =
    Math.max(
      0,
      1 - (2 * Steering.speedLimit[entity]) / (board.ai.tickRate * Math.sqrt(awayX * awayX + awayY * awayY)),
    ) || 0
  Position.x[entity] = board.xOf(cell) + awayX * left
  Position.y[entity] = board.yOf(cell) + awayY * left
  Velocity.x[entity] = Velocity.y[entity] = 0
  return left === 0
}
