import { checks, levelCache } from '../../extend/index.js'
import type { Agent, Ai, Extension, Ref } from '../../index.js'
import { defineExtension, NONE } from '../../index.js'
import type { Cell, Grid } from '../cells.js'
import { checkCell, checkDirections } from '../grid.js'
import type { Walker } from '../survey.js'
import { checkWalker, WALKER_KEYS } from '../survey.js'
import type { SteppingOptions } from './board.js'
import { boardOf, stepperSchema, STEPPING, steppingWorldSchema } from './board.js'
import { Marshal } from './marshal.js'

/** How an agent that steps from cell to cell treats doors, and a goal that it cannot reach. */
export interface StepToOptions {
  /** Plan through closed doors, and open them on the way. One with a `key` takes that. Default false. */
  openDoors?: boolean
  /** If the goal cannot be reached, go as near as possible and signal ARRIVED there. Default: stand, and signal UNREACHABLE. */
  orNearest?: boolean
}

function createMarshal(ai: Ai): Marshal {
  return new Marshal(boardOf(ai))
}

function describeStepper(ai: Ai, entity: number): Record<string, unknown> | undefined {
  const board = boardOf(ai)
  const { cells, steppers } = board
  const pairOf = (cell: number): number[] => [cells.columnOf(cell), cells.rowOf(cell)]
  if (!board.isOrdered(entity)) return undefined
  return {
    cell: pairOf(board.cellOf(entity)),
    goal: pairOf(steppers.goal[entity]),
    stepsLeft: steppers.path[entity]?.length ?? 0,
  }
}

/** The extension that `stepTo` needs. It lays a grid over the level, which follows every edit. */
export function stepping(options: SteppingOptions): Extension {
  checks.checkKeys('The options of stepping', options, ['cellSize', 'directions', 'kinds'])
  const extension = defineExtension({
    name: STEPPING,
    after: 'integration',
    needs: ['obstacles', 'steering', 'followPath'],
    offers: {
      cellSize: checks.checkPositive('cellSize', options.cellSize),
      directions: checkDirections(options.directions),
      kinds: checks.checkKinds('kinds', options.kinds ?? -1),
    },
    agentData: stepperSchema,
    worldData: steppingWorldSchema,
    onStart: (ai) => void (ai.level.bounds && boardOf(ai)),
    run: (ai) => levelCache(ai, createMarshal).run(),
    inspect: describeStepper,
  })
  return extension as Extension
}

/** The grid that `stepping` has laid over a world's level, as it is for a walker. */
export function gridOf(ai: Ai, walker: Walker = {}): Grid {
  checks.checkKeys('The options of gridOf', walker, WALKER_KEYS)
  return boardOf(ai).gridFor(checkWalker(walker))
}

/**
 * Sends an agent from cell to cell: to one, or to one beside another agent. It is an order, as `goTo` is, and hears back ARRIVED,
 * UNREACHABLE or STUCK. A step that has been begun is always finished.
 */
export function stepTo(stepper: Pick<Agent, 'ai' | 'entity'>, goal: Cell | Ref, options: StepToOptions = {}): void {
  const board = boardOf(stepper?.ai)
  const { routes, cells } = board
  checks.checkKeys('The options of stepTo', options, ['openDoors', 'orNearest'])
  checks.checkOptional('openDoors', options.openDoors, 'boolean')
  checks.checkOptional('orNearest', options.orNearest, 'boolean')
  const cell = typeof goal === 'number' ? 0 : checkCell('The goal', cells, goal)
  // No agent ever has the highest Ref, so that stands for nobody. The cell comes last so that no other counts as nearly the same.
  const target = typeof goal === 'number' ? checks.checkRef('The goal', goal) || 0x7fffffff : NONE
  const request = [
    board.xOf(cell),
    board.yOf(cell),
    target,
    +(options.openDoors ?? 0),
    +(options.orNearest ?? 0),
    -1 - cell,
  ]
  const { entity } = stepper
  if (!routes.switchOn(entity, request)) return
  if (board.isOrdered(entity) && request.every((value, at) => value === board.requestOf(entity)[at])) return
  const { columns } = routes
  columns.ticket[entity] = --board.world.lastTicket[0]
  columns.request[entity] = request
  columns.points[entity] = undefined
  columns.mode[entity] = columns.passed[entity] = columns.arrived[entity] = columns.failed[entity] = 0
  columns.within[entity] = columns.waypointRadius[entity] = columns.target[entity] = 0
  columns.leadsOn[entity] = 1
  routes.resetProgress(entity)
}
