import { Flag } from '../../components/flags.js'
import type { Runtime } from '../runtime.js'
import { CELL_CAP, CELLS_PER_AGENT, type Grid } from '../spatial/grid.js'
import { AgentField, Bit, GroupLane, RECORD, SumField } from './layout.js'
import { RESERVED_WORDS, type SimdExports, type Workspace } from './workspace.js'

const { fround } = Math

/** Keeps 0 / 0 out of divisions. */
export const TINY = fround(1e-30)

/** Words for each agent: two records, four lists for sorting, and its share of the cells. */
const WORDS_EACH = 2 * RECORD + 4 + CELLS_PER_AGENT

/** Cells as wide as the widest radius, unless a few agents look much farther than the rest. */
function chooseCellSize(runtime: Runtime): void {
  const { active, neighborRadius } = runtime.Steering
  const { members, count } = runtime.grid
  const { flags } = runtime.Body
  let widest = 0
  let total = 0
  let flockers = 0
  for (let index = 0; index < count; index++) {
    const entity = members[index]
    if (!(active[entity] & Bit.Group) || flags[entity] & Flag.Sidelined) continue
    const radius = neighborRadius[entity]
    if (radius > widest) widest = radius
    total += radius
    flockers++
  }
  runtime.grid.cellSize = Math.min(widest, (2 * total) / flockers) * 1.001
}

/** One pass over the neighbours, for separate, align and cohere. The twin of `assembly/neighbors.ts`. */
export class NeighborKernel {
  /** Word offsets. Sums are by entity id, and agents' records are in cell order. */
  sums = 0
  private agents = 0
  private members = 0
  private sorted = 0
  private starts = 0
  /** A view of the roster, kept because making one in every tick would be garbage. */
  private listed: Int32Array = new Int32Array(0)

  /** The kernels, if the latest `run` could copy whole columns in. The steering lanes are then still there. */
  inLanes: SimdExports | undefined

  /** Fills `sums`. Returns true if some agent may share its point with a neighbour. */
  run(runtime: Runtime, putSteeringLanes: (runtime: Runtime) => void): boolean {
    const { grid, workspace } = runtime
    this.layOutWorkspace(runtime)
    if (this.inLanes) putSteeringLanes(runtime)
    if (!this.inLanes || !this.sortInLanes(runtime, this.inLanes)) {
      grid.select(runtime, -1)
      chooseCellSize(runtime)
      if (!(grid.cellSize > 0)) return false
      grid.sort(runtime)
      this.writeRecords(runtime)
      if (workspace.simd) workspace.copyIn(grid.starts, grid.columns * grid.rows + 1, this.starts)
    }
    const { simd } = workspace
    if (simd)
      return (
        simd.sumNeighbors(
          this.agents * 4,
          this.sorted * 4,
          this.sums * 4,
          this.starts * 4,
          grid.count,
          grid.columns,
          grid.rows,
          1 / grid.cellSize,
        ) !== 0
      )
    let coincident = 0
    for (let place = 0; place < grid.count; place++) coincident |= this.sumOne(workspace, grid, place)
    return coincident !== 0
  }

  private layOutWorkspace(runtime: Runtime): void {
    const { workspace, lanes, roster } = runtime
    this.inLanes = lanes.begin(runtime, GroupLane.Count, WORDS_EACH)
    // The last group of lanes reads up to three records past the end.
    this.sums = this.inLanes ? lanes.end : RESERVED_WORDS
    this.agents = this.sums + (roster.highestEntity + 4) * RECORD
    this.members = this.agents + (roster.living + 3) * RECORD
    this.sorted = this.members + 3 * roster.living
    this.starts = this.sorted + roster.living
    if (!this.inLanes) workspace.reserve(this.starts + roster.living * CELLS_PER_AGENT + 66)
    workspace.integers.fill(0, this.sums, this.agents)
  }

  /** False if the agents are too spread out or too piled up for it, or if one was removed a moment ago. */
  private sortInLanes(runtime: Runtime, simd: SimdExports): boolean {
    const { grid, lanes, roster, workspace } = runtime
    if (roster.living < roster.length) return false
    lanes.put(GroupLane.X, runtime.Position.x)
    lanes.put(GroupLane.Y, runtime.Position.y)
    lanes.put(GroupLane.Kind, runtime.Body.kind)
    lanes.put(GroupLane.NeighborKinds, runtime.Steering.neighborKinds)
    lanes.put(GroupLane.NeighborRadius, runtime.Steering.neighborRadius)
    if (this.listed.buffer !== roster.entities.buffer || this.listed.length !== roster.length)
      this.listed = roster.entities.subarray(0, roster.length)
    workspace.integers.set(this.listed, this.members)
    grid.count = simd.selectAgents(this.members * 4, roster.length)
    grid.left = workspace.doubles[0]
    grid.top = workspace.doubles[1]
    grid.right = workspace.doubles[2]
    grid.bottom = workspace.doubles[3]
    grid.cellSize = workspace.doubles[4]
    if (!(grid.cellSize > 0)) return false
    grid.layOut()
    this.sorted = this.members + 3 * grid.count
    return (
      !grid.folded &&
      simd.sortAgents(
        this.members * 4,
        grid.count,
        this.agents * 4,
        this.starts * 4,
        1 / grid.cellSize,
        grid.originColumn,
        grid.originRow,
        grid.columns,
        grid.rows,
        CELL_CAP,
      ) !== 0
    )
  }

  private writeRecords(runtime: Runtime): void {
    const { members, places, cells, count } = runtime.grid
    const { floats, integers } = runtime.workspace
    const { x, y } = runtime.Position
    const { x: headingX, y: headingY } = runtime.Heading
    const { active, neighborRadius, neighborKinds } = runtime.Steering
    const { kind, flags } = runtime.Body
    const { agents, sorted } = this
    for (let member = 0; member < count; member++) {
      const entity = members[member]
      const record = agents + places[member] * RECORD
      integers[sorted + places[member]] = entity
      floats[record + AgentField.X] = x[entity]
      floats[record + AgentField.Y] = y[entity]
      floats[record + AgentField.HeadingX] = headingX[entity]
      floats[record + AgentField.HeadingY] = headingY[entity]
      floats[record + AgentField.RadiusSquared] =
        active[entity] & Bit.Group && !(flags[entity] & Flag.Sidelined)
          ? neighborRadius[entity] * neighborRadius[entity]
          : -1
      integers[record + AgentField.Kind] = kind[entity]
      integers[record + AgentField.NeighborKinds] = neighborKinds[entity]
      integers[record + AgentField.Cell] = cells[member]
    }
  }

  /** Returns how many neighbours share the agent's point. */
  private sumOne({ floats, integers }: Workspace, grid: Grid, place: number): number {
    const { starts, columns } = grid
    const { agents } = this
    const own = agents + place * RECORD
    const radiusSquared = floats[own + AgentField.RadiusSquared]
    if (radiusSquared < 0) return 0
    const x = floats[own + AgentField.X]
    const y = floats[own + AgentField.Y]
    const kinds = integers[own + AgentField.NeighborKinds]
    const cell = integers[own + AgentField.Cell]
    const reach = (Math.min((Math.sqrt(radiusSquared) / grid.cellSize) * 1.0005, 32767) | 0) + 1
    const firstColumn = Math.max((cell & 0xffff) - reach, 0)
    const endColumn = Math.min((cell & 0xffff) + reach + 1, columns)
    const endRow = Math.min((cell >> 16) + reach + 1, grid.rows)

    // Listing the neighbours without a branch, and then summing, is faster than one loop that does both.
    // `cells` has been copied into the records by now, so its room is free.
    // The list is made without rounding, which is slow here, and so with a margin.
    const near = grid.cells
    const roughLimit = radiusSquared * 1.00001 + 1e-37
    let listed = 0
    for (let row = Math.max((cell >> 16) - reach, 0); row < endRow; row++) {
      const end = agents + starts[row * columns + endColumn] * RECORD
      for (let other = agents + starts[row * columns + firstColumn] * RECORD; other < end; other += RECORD) {
        const offsetX = floats[other + AgentField.X] - x
        const offsetY = floats[other + AgentField.Y] - y
        near[listed] = other
        listed += +(offsetX * offsetX + offsetY * offsetY <= roughLimit)
      }
    }

    let count = 0
    let awayX = 0
    let awayY = 0
    let offsetSumX = 0
    let offsetSumY = 0
    let headingX = 0
    let headingY = 0
    let coincident = 0
    for (let index = 0; index < listed; index++) {
      const other = near[index]
      const offsetX = fround(floats[other + AgentField.X] - x)
      const offsetY = fround(floats[other + AgentField.Y] - y)
      const distanceSquared = fround(fround(offsetX * offsetX) + fround(offsetY * offsetY))
      if (distanceSquared > radiusSquared || !(integers[other + AgentField.Kind] & kinds)) continue
      count++
      const closeness = fround(1 / fround(distanceSquared + TINY))
      awayX = fround(awayX - fround(offsetX * closeness))
      awayY = fround(awayY - fround(offsetY * closeness))
      offsetSumX = fround(offsetSumX + offsetX)
      offsetSumY = fround(offsetSumY + offsetY)
      headingX = fround(headingX + floats[other + AgentField.HeadingX])
      headingY = fround(headingY + floats[other + AgentField.HeadingY])
      if (distanceSquared === 0) coincident++
    }
    // An agent that counts its own kind has just counted itself.
    const self = place < starts[columns * grid.rows] && integers[own + AgentField.Kind] & kinds ? 1 : 0
    const sum = this.sums + integers[this.sorted + place] * RECORD
    floats[sum + SumField.AwayX] = awayX
    floats[sum + SumField.AwayY] = awayY
    floats[sum + SumField.OffsetX] = offsetSumX
    floats[sum + SumField.OffsetY] = offsetSumY
    floats[sum + SumField.HeadingX] = self ? headingX - floats[own + AgentField.HeadingX] : headingX
    floats[sum + SumField.HeadingY] = self ? headingY - floats[own + AgentField.HeadingY] : headingY
    integers[sum + SumField.Count] = count - self
    integers[sum + SumField.Coincident] = coincident - self
    return coincident - self
  }
}
