import { Flag } from '../../../components/body.js'
import { bitOf } from '../../../components/steering.js'
import { type Behavior, type Desire, type InstalledBehavior, Want } from '../../agent/behavior.js'
import { findBehavior } from '../../agent/switches.js'
import { AgentField, RECORD, SumField } from '../../kernels/neighbors.js'
import { length } from '../../math/geometry.js'
import { scramble } from '../../math/random.js'
import type { Runtime } from '../../runtime.js'
import { blend } from '../blend.js'
import { priority } from '../motion.js'

const SEPARATE = bitOf('separate')
const ALIGN = bitOf('align')
const COHERE = bitOf('cohere')
const GROUP = SEPARATE | ALIGN | COHERE

/** Default gains, as shares of `maxForce`. Separation's is per neighbour at a distance of one radius. */
const SEPARATE_GAIN = 0.6
const ALIGN_GAIN = 0.4
const COHERE_GAIN = 0.15

/** Cells as wide as the widest radius, unless a few agents look much farther than the rest. */
function chooseCellSize(runtime: Runtime): void {
  const { active, neighborRadius } = runtime.Steering
  const { members, memberCount } = runtime.scratch
  let widest = 0
  let total = 0
  let count = 0
  for (let index = 0; index < memberCount; index++) {
    if (!(active[members[index]] & GROUP)) continue
    const radius = neighborRadius[members[index]]
    if (radius > widest) widest = radius
    total += radius
    count++
  }
  runtime.grid.cellSize = Math.min(widest, (2 * total) / count) * 1.001
}

function writeRecords(runtime: Runtime): void {
  const { members, places, cells, count } = runtime.grid
  const { workspace, agents } = runtime.neighborKernel
  const { floats, integers } = workspace
  const { x, y } = runtime.Position
  const { x: headingX, y: headingY } = runtime.Heading
  const { active, neighborRadius, neighborKinds } = runtime.Steering
  const { kind } = runtime.Body
  for (let member = 0; member < count; member++) {
    const entity = members[member]
    const record = agents + places[member] * RECORD
    floats[record + AgentField.X] = x[entity]
    floats[record + AgentField.Y] = y[entity]
    floats[record + AgentField.HeadingX] = headingX[entity]
    floats[record + AgentField.HeadingY] = headingY[entity]
    floats[record + AgentField.RadiusSquared] = active[entity] & GROUP ? neighborRadius[entity] * neighborRadius[entity] : -1
    integers[record + AgentField.Kind] = kind[entity]
    integers[record + AgentField.NeighborKinds] = neighborKinds[entity]
    integers[record + AgentField.Cell] = cells[member]
  }
}

/** Agents on one point have no direction between them, so each takes one of its own from its Ref. */
function pushApart(runtime: Runtime, entity: number, desire: Desire): void {
  const bits = scramble(runtime.Body.ref[entity])
  const x = (bits >> 16) + 0.5
  const y = ((bits << 16) >> 16) + 0.5
  const scale = 4 / (length(x, y) * runtime.Body.radius[entity])
  desire.x += x * scale
  desire.y += y * scale
}

function spendSums(runtime: Runtime): void {
  const { grid, Steering, Heading, Velocity, Body } = runtime
  const { desire } = runtime.scratch
  const { floats, integers } = runtime.neighborKernel.workspace
  const listed = grid.starts[grid.columns * grid.rows]
  const separating = findBehavior(runtime, 'separate')
  const aligning = findBehavior(runtime, 'align')
  const cohering = findBehavior(runtime, 'cohere')
  for (let member = 0; member < grid.count; member++) {
    const entity = grid.members[member]
    const active = Steering.active[entity]
    if (!(active & GROUP) || Body.flags[entity] & (Flag.Carried | Flag.Invalid)) continue
    const sum = runtime.neighborKernel.sums + grid.places[member] * RECORD
    const self = grid.places[member] < listed && Body.kind[entity] & Steering.neighborKinds[entity] ? 1 : 0
    const neighbors = integers[sum + SumField.Count] - self
    if (neighbors === 0) continue
    if (active & SEPARATE) {
      desire.x = floats[sum + SumField.AwayX]
      desire.y = floats[sum + SumField.AwayY]
      if (integers[sum + SumField.Coincident] > self) pushApart(runtime, entity, desire)
      desire.gain = SEPARATE_GAIN * Steering.maxForce[entity] * Body.radius[entity]
      blend(runtime, entity, separating, Want.Force, desire)
    }
    if (active & ALIGN) {
      desire.x = (floats[sum + SumField.HeadingX] - self * Heading.x[entity]) / neighbors - Heading.x[entity]
      desire.y = (floats[sum + SumField.HeadingY] - self * Heading.y[entity]) / neighbors - Heading.y[entity]
      desire.gain = ALIGN_GAIN * Steering.maxForce[entity]
      blend(runtime, entity, aligning, Want.Force, desire)
    }
    if (active & COHERE) {
      // The textbook force is seek towards the neighbours' centre, cut to unit length.
      const reach = Steering.maxSpeed[entity] / (length(floats[sum + SumField.OffsetX], floats[sum + SumField.OffsetY]) + 1e-30)
      const pullX = floats[sum + SumField.OffsetX] * reach - Velocity.x[entity]
      const pullY = floats[sum + SumField.OffsetY] * reach - Velocity.y[entity]
      const scale = 1 / (length(pullX, pullY) + 1e-30)
      desire.x = pullX * scale
      desire.y = pullY * scale
      desire.gain = COHERE_GAIN * Steering.maxForce[entity]
      blend(runtime, entity, cohering, Want.Force, desire)
    }
  }
}

/** One pass over the neighbours serves all three, so only the first of them that is in use runs it. */
function runGroup(runtime: Runtime, self: InstalledBehavior): void {
  if (runtime.scratch.inUse & GROUP & (self.bit - 1)) return
  const { grid, neighborKernel } = runtime
  grid.select(runtime, -1)
  chooseCellSize(runtime)
  if (!(grid.cellSize > 0)) return
  grid.sort(runtime)
  neighborKernel.prepare(grid)
  writeRecords(runtime)
  neighborKernel.run(grid)
  spendSums(runtime)
}

/** Pushes away from neighbours, the harder the nearer. It lessens crowding but cannot rule out overlap. */
export const separate: Behavior = { name: 'separate', priority: priority.group, schema: {}, runAll: runGroup }

/** Turns towards the neighbours' mean heading. */
export const align: Behavior = { ...separate, name: 'align' }

/** Pulls towards the neighbours' centre. Without separate, a group collapses to a point. */
export const cohere: Behavior = { ...separate, name: 'cohere' }
