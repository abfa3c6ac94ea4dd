import { BehaviorBit, Flag } from '../../../../components/flags.js'
import { shortWay } from '../../../core/index.js'
import { Grid, selectAgents, sortAgents } from '../../../grid/index.js'
import { Block, Words, type Workspace } from '../../../kernels/index.js'
import { AgentField, SumField } from '../../kernel-constants.js'
import type { SteeringSystem } from '../../steering.js'

/* One pass over the neighbours, for separate, align and cohere. The twin of assembly/neighbors.ts. */

const { fround } = Math

export const enum Float {
  /** 1e-30 as float32. It keeps 0 / 0 out of divisions. */
  Tiny = 1.0000000031710769e-30,
}

/** Cells as wide as the widest radius, unless a few agents look much farther than the rest. */
function chooseCellSize(steering: SteeringSystem): void {
  const { active, neighborRadius } = steering.Steering
  const { members, count } = steering.grid
  const { flags } = steering.Body
  let widest = 0
  let total = 0
  let flockers = 0
  for (let index = 0; index < count; index++) {
    const entity = members[index]
    if (!(active[entity] & BehaviorBit.Flocking) || flags[entity] & Flag.Sidelined) continue
    const radius = neighborRadius[entity]
    if (radius > widest) widest = radius
    total += radius
    flockers++
  }
  const mean = total / flockers
  steering.grid.cellSize = widest <= 1.5 * mean ? widest * 1.001 : mean * 1.05
}

/** Narrow columns fit a circle more closely, and so offer fewer candidates. They pay while few of them are empty. */
function chooseSlices(grid: Grid): void {
  grid.layOut()
  grid.slices = Math.max(1, Math.min(4, (1.5 * grid.count) / (grid.columns * grid.rows))) | 0
}

function writeRecords(steering: SteeringSystem): void {
  const { members, places, cells, count } = steering.grid
  const { floats, integers } = steering.kernels.workspace
  const { x, y } = steering.Position
  const { x: headingX, y: headingY } = steering.Heading
  const { active, neighborRadius, neighborKinds } = steering.Steering
  const { kind, flags } = steering.Body
  const agents = steering.kernels.workspace.starts[Block.Records]
  for (let member = 0; member < count; member++) {
    const entity = members[member]
    const record = agents + places[member] * Words.Record
    floats[record + AgentField.X] = x[entity]
    floats[record + AgentField.Y] = y[entity]
    floats[record + AgentField.HeadingX] = headingX[entity]
    floats[record + AgentField.HeadingY] = headingY[entity]
    floats[record + AgentField.RadiusSquared] =
      active[entity] & BehaviorBit.Flocking && !(flags[entity] & Flag.Sidelined)
        ? neighborRadius[entity] * neighborRadius[entity]
        : -1
    integers[record + AgentField.Kind] = kind[entity]
    integers[record + AgentField.NeighborKinds] = neighborKinds[entity]
    integers[record + AgentField.Cell] = cells[member]
  }
}

/** Returns how many neighbours share the agent's point. */
function sumOne({ floats, integers, starts: blocks }: Workspace, grid: Grid, place: number): number {
  const { starts, columns } = grid
  const { floors } = grid.agents
  const agents = blocks[Block.Records]
  const own = agents + place * Words.Record
  const radiusSquared = floats[own + AgentField.RadiusSquared]
  if (radiusSquared < 0) return 0
  const x = floats[own + AgentField.X]
  const y = floats[own + AgentField.Y]
  const kinds = integers[own + AgentField.NeighborKinds]
  const { halfWidth, halfHeight } = grid.agents.seam
  grid.queryX = x
  grid.queryY = y
  grid.queryRadius = Math.sqrt(radiusSquared)
  grid.cover()
  // Listing the neighbours without a branch, and then summing, is faster than one loop that does both.

  // The list is made without rounding, which is slow here, and so with a margin.
  const near = grid.found
  const reach = grid.queryRadius * 1.00001 + (halfWidth < Infinity ? (halfWidth + halfHeight) * 3e-7 : 0)
  const roughLimit = reach * reach + 1e-37
  let listed = 0
  for (let row = grid.firstRow; row <= grid.lastRow; row = grid.rowAfter(row)) {
    const end = agents + starts[grid.endCell(row)] * Words.Record
    for (let other = agents + starts[grid.firstCell(row)] * Words.Record; other < end; other += Words.Record) {
      const apartX = Math.abs(floats[other + AgentField.X] - x)
      const apartY = Math.abs(floats[other + AgentField.Y] - y)
      const offsetX = apartX > halfWidth ? apartX - 2 * halfWidth : apartX
      const offsetY = apartY > halfHeight ? apartY - 2 * halfHeight : apartY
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
    const offsetX = fround(shortWay(fround(floats[other + AgentField.X] - x), halfWidth))
    const offsetY = fround(shortWay(fround(floats[other + AgentField.Y] - y), halfHeight))
    const distanceSquared = fround(fround(offsetX * offsetX) + fround(offsetY * offsetY))
    if (distanceSquared > radiusSquared || !(integers[other + AgentField.Kind] & kinds)) continue
    if (floors.areInUse && !floors.meet(grid.sorted[place], grid.sorted[(other - agents) / Words.Record])) continue
    count++
    let softened = distanceSquared
    if (distanceSquared <= Float.Tiny) {
      softened = Float.Tiny
      coincident++
    }
    awayX = fround(awayX - fround(offsetX / softened))
    awayY = fround(awayY - fround(offsetY / softened))
    offsetSumX = fround(offsetSumX + offsetX)
    offsetSumY = fround(offsetSumY + offsetY)
    headingX = fround(headingX + floats[other + AgentField.HeadingX])
    headingY = fround(headingY + floats[other + AgentField.HeadingY])
  }
  // An agent that counts its own kind has just counted itself.
  const self = place < starts[columns * grid.rows] && integers[own + AgentField.Kind] & kinds ? 1 : 0
  const sum = blocks[Block.Sums] + grid.sorted[place] * Words.Record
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

export const enum Neighbors {
  /** Nobody looks any distance, and the sums were not written. */
  None,
  Apart,
  /** Some agent may share its point with a neighbour. */
  Coincident,
}

/** Fills the `Sums` block, by entity id, for every agent with one of the three behaviours on that is not sidelined. */
export function sumNeighbors(steering: SteeringSystem): Neighbors {
  const { grid } = steering
  const { workspace } = steering.kernels
  const begun = steering.kernels.begin()
  const simd = steering.floors.areInUse ? undefined : begun
  selectAgents(grid, steering.kernels, -1, 0)
  if (!begun) chooseCellSize(steering)
  if (!(grid.cellSize > 0)) return Neighbors.None
  chooseSlices(grid)
  const { integers, starts } = workspace
  let mixedKinds = 1
  sortAgents(grid, steering.kernels)
  if (simd) mixedKinds = simd.writeRecords(grid.count)
  else writeRecords(steering)
  // A custom behaviour may just have made somebody's position NaN, who then has no record.
  if (grid.count < steering.roster.active.living)
    integers.fill(0, starts[Block.Sums], starts[Block.Sums] + (steering.roster.active.highestEntity + 1) * Words.Record)
  if (!simd && grid.found.length < grid.count) grid.found = new Int32Array(grid.members.length)
  let coincident = 0
  if (simd) coincident = simd.sumNeighbors(grid.count, 1 / grid.cellSize, grid.slices, mixedKinds)
  else for (let place = 0; place < grid.count; place++) coincident |= sumOne(workspace, grid, place)
  return coincident ? Neighbors.Coincident : Neighbors.Apart
}
