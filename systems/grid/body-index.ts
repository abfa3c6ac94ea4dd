import type { Activity, Agents } from '../core/index.js'
import { grownTo } from '../core/index.js'
import { A_FRACTION, type Probe } from '../math/index.js'
import { Grid } from './grid.js'

const BODIES_PER_CELL = 0.5
/** A body that is more than so many times the mean size is tried by every question, and so widens none. */
const OUTSIZED = 4
const MOST_DISPLACED = 256
const NEVER = -1

/** Bodies by where they are. It is built at the first question of an epoch, so the host's questions between two ticks share one. */
export class BodyIndex {
  /** What `gather` found: each entity, some perhaps twice, and the x and y at which it counts. */
  found: Int32Array = new Int32Array(64)
  places: Float64Array = new Float64Array(128)
  /** A question that is about this wide meets few cells, and few bodies. */
  stride = A_FRACTION
  private count = 0
  private readonly grid: Grid
  private reach = A_FRACTION
  private builtIn = NEVER
  /** By entity, its place in the grid's order. */
  private order: Int32Array = new Int32Array(0)
  /** In that order: x and y as they were indexed, or NaN. */
  private indexed: Float64Array = new Float64Array(0)
  private readonly loose: number[] = []
  private outsized = 0

  constructor(
    private readonly agents: Agents,
    private readonly activity: Activity,
  ) {
    this.grid = new Grid(agents)
  }

  noteDisplaced(entity: number): void {
    if (this.builtIn !== this.activity.epoch) return
    if (this.grid.sorted[this.order[entity]] === entity) this.indexed[2 * this.order[entity]] = NaN
    if (!this.loose.includes(entity) && this.loose.push(entity) > this.outsized + MOST_DISPLACED) this.builtIn = NEVER
  }

  refresh(): void {
    if (this.builtIn !== this.activity.epoch) this.build()
  }

  /**
   * Finds at least the bodies that touch the circle at a probe's start, and returns how many they are. If the probe has a
   * normal, they need only be those that come within `gap` of the line across that.
   */
  gather(circle: Probe): number {
    const { grid, loose, indexed } = this
    const { sleepers } = this.agents.roster
    this.count = 0
    grid.queryX = circle.x
    grid.queryY = circle.y
    grid.queryRadius = circle.radius + this.reach
    grid.cover()
    const { x, y, normalX, normalY } = circle
    const width = this.agents.seam.halfWidth < Infinity ? Infinity : circle.gap + this.reach
    for (let row = grid.firstRow; row <= grid.lastRow; row = grid.rowAfter(row)) {
      for (let place = grid.starts[grid.firstCell(row)], end = grid.starts[grid.endCell(row)]; place < end; place++) {
        if (!(Math.abs(normalX * (indexed[2 * place] - x) + normalY * (indexed[2 * place + 1] - y)) <= width)) continue
        const at = this.add(grid.sorted[place])
        this.places[at] = indexed[2 * place]
        this.places[at + 1] = indexed[2 * place + 1]
      }
    }
    for (let index = 0; index < loose.length; index++) this.addWhereItIs(loose[index])
    for (let index = 0, count = sleepers?.gather(circle) ?? 0; index < count; index++)
      this.addWhereItIs(sleepers?.found[index] as number)
    return this.count
  }

  private addWhereItIs(entity: number): void {
    const at = this.add(entity)
    this.places[at] = this.agents.Position.x[entity]
    this.places[at + 1] = this.agents.Position.y[entity]
  }

  private add(entity: number): number {
    if (this.count === this.found.length) {
      this.found = grownTo(this.found, 2 * this.count)
      this.places = grownTo(this.places, 4 * this.count)
    }
    this.found[this.count] = entity
    return 2 * this.count++
  }

  private build(): void {
    const { grid, loose } = this
    const { Position, Body } = this.agents
    grid.select(-1)
    grid.fitCells(BODIES_PER_CELL)
    grid.sort(grid.count)
    grid.list()
    if (this.order.length < Body.ref.length) {
      this.order = new Int32Array(Body.ref.length)
      this.indexed = new Float64Array(2 * Body.ref.length)
    }
    this.reach = 0
    while (loose.length > 0) loose.pop()
    for (let member = 0; member < grid.count; member++) {
      const entity = grid.members[member]
      const at = 2 * (this.order[entity] = grid.places[member])
      this.indexed[at] = Position.x[entity]
      this.indexed[at + 1] = Position.y[entity]
      if (Body.radius[entity] <= OUTSIZED * grid.meanRadius) this.reach = Math.max(this.reach, Body.radius[entity])
      else {
        this.indexed[at] = NaN
        loose.push(entity)
      }
    }
    this.outsized = loose.length
    this.stride = Math.max(2.5 * grid.cellSize, 4 * this.reach)
    this.builtIn = this.activity.epoch
  }
}
