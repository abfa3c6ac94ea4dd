import type { Point } from '../../components/body.js'
import type { Ref } from '../../components/columns.js'
import { type Activity, type Agents, entityAt } from '../core/index.js'
import { Grid } from './grid.js'

/** Below this a scan beats building a grid. */
const FEW_AGENTS = 48
const AGENTS_PER_CELL = 3
/** With more newcomers and jumps than this, the grid is built again. */
const MAX_DISPLACED = 256
const NEVER = -1

/** Answers hooks' questions about who is near, from a grid that is built at most once in an epoch. */
export class Nearby {
  private readonly grid: Grid
  private builtIn = NEVER
  /** Those who have appeared or jumped since the grid was built. */
  private readonly displaced: number[] = []

  constructor(
    private readonly agents: Agents,
    private readonly activity: Activity,
  ) {
    this.grid = new Grid(agents)
  }

  /** Notes that an agent is not where the grid has it. */
  noteDisplaced(entity: number): void {
    if (this.builtIn === this.activity.epoch && this.displaced.push(entity) > MAX_DISPLACED) this.builtIn = NEVER
  }

  /** The agents of some kinds (-1 for all) whose centres are within a radius, in Ref order. */
  findWithin(around: Point, radius: number, kinds: number, except = 0): Ref[] {
    const { Position, Body } = this.agents
    const found: Ref[] = []
    this.visitCandidates(around, radius, (entity) => {
      if (entity === except || Body.ref[entity] === 0 || (kinds !== -1 && !(Body.kind[entity] & kinds))) return
      const offsetX = Position.x[entity] - around.x
      const offsetY = Position.y[entity] - around.y
      if (radius === Infinity || offsetX * offsetX + offsetY * offsetY <= radius * radius)
        found.push(Body.ref[entity] as Ref)
    })
    return found.sort((first, second) => first - second).filter((ref, index) => ref !== found[index - 1])
  }

  private visitCandidates(around: Point, radius: number, visit: (entity: number) => void): void {
    const { grid, activity } = this
    const { roster } = this.agents
    // Between systems the host may have moved anybody, so no grid can be trusted.
    if (!activity.busy || radius === Infinity || roster.living < FEW_AGENTS) {
      for (let index = 0; index < roster.length; index++) visit(entityAt(roster, index))
      return
    }
    if (this.builtIn !== activity.epoch) {
      grid.select(-1)
      grid.fitCells(AGENTS_PER_CELL)
      grid.sort(grid.count)
      grid.list()
      this.builtIn = activity.epoch
      this.displaced.length = 0
    }
    for (const entity of this.displaced) visit(entity)
    grid.queryX = around.x
    grid.queryY = around.y
    grid.queryRadius = radius
    grid.cover()
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let place = grid.rowStart(row), end = grid.rowEnd(row); place < end; place++) visit(grid.sorted[place])
    }
  }
}
