import type { Point } from '../../../components/body.js'
import { BehaviorBit, Flag } from '../../../components/flags.js'
import { Seam } from '../../core/index.js'
import { selectAgents, sortAgents } from '../../grid/index.js'
import { BATCH_AREA, Block, Result } from '../../kernels/index.js'
import { A_FRACTION, ScratchPoint } from '../../math/index.js'
import { CrowdField, MAX_GIANTS, PRESSING_RANK, Scratch } from '../kernel-constants.js'
import type { SteeringKernels } from '../kernels.js'
import type { SteeringSystem } from '../steering.js'

/** Grid cells are this many mean radii wide. An agent whose radius is over half of that is a giant. */
const CELL_RADII = 6
/** The kernel reads four places at a time. */
const PADDING = 4

/** All agents in cell order, as `avoidAgents` reads them. The fields lie one after another from the `Records` block on. */
export class Crowd {
  /** The word at which the first field starts, and the words from each to the next. */
  start = 0
  stride = 0
  /** The word from which on each agent's place is, by entity id. */
  places = 0

  /** Everybody looks at these few, wherever they are, so that nobody need search as widely as their size would ask. */
  giants = 0
  /** Of the rest. */
  largestRadius = A_FRACTION
  /** Whether anybody stands still without avoiding others. */
  hasBystanders = false
  simd: SteeringKernels | undefined = undefined
  /** The answer of `measure`. */
  readonly offset = new ScratchPoint()
  private seam = new Seam()

  /** Sets `offset` to the way from the agent at one place to that at another, rounded as the kernel has it. */
  measure(floats: Float32Array, from: number, to: number): Point {
    const { offset, start, stride } = this
    offset.x = Math.fround(floats[start + to] - floats[start + from])
    offset.y = Math.fround(floats[start + to + CrowdField.Y * stride] - floats[start + from + CrowdField.Y * stride])
    this.seam.shorten(offset)
    offset.x = Math.fround(offset.x)
    offset.y = Math.fround(offset.y)
    return offset
  }

  index(steering: SteeringSystem): void {
    this.seam = steering.seam
    const { kernels, grid } = steering
    const { floats, integers, starts } = kernels.workspace
    const simd = (this.simd = steering.floors.areInUse ? undefined : kernels.begin())
    selectAgents(grid, kernels, -1, 0)
    grid.cellSize = CELL_RADII * grid.meanRadius || 1
    sortAgents(grid, kernels)
    this.start = starts[Block.Records]
    this.stride = grid.count + PADDING
    this.places = starts[Block.Candidates]
    if (!simd) return this.writeFields(steering)
    this.giants = simd.writeCrowd(grid.count, this.stride, grid.cellSize)
    this.largestRadius = floats[Result.UsualRadius]
    this.hasBystanders = integers[Result.HasBystanders] !== 0
  }

  private writeFields({ kernels, grid, Body, Position, Motion, Steering, modifiers }: SteeringSystem): void {
    const { floats, integers } = kernels.workspace
    const { stride, places } = this
    const { count, cellSize } = grid
    this.giants = this.largestRadius = 0
    this.hasBystanders = false
    for (let place = 0, at = this.start; place < count; place++, at++) {
      const entity = grid.sorted[place]
      const radius = Body.radius[entity]
      const avoids = (Steering.active[entity] & BehaviorBit.AvoidAgents) !== 0 && !(Body.flags[entity] & Flag.Sidelined)
      const isAbsent = (Body.flags[entity] & (Flag.Carried | Flag.Invalid)) !== 0
      const isGiant = !isAbsent && 2 * radius > cellSize && this.giants < MAX_GIANTS
      if (isGiant) integers[BATCH_AREA / 4 + Scratch.Giants + this.giants++] = place
      else if (radius > this.largestRadius) this.largestRadius = radius
      if (!avoids && Motion.x[entity] === 0 && Motion.y[entity] === 0) this.hasBystanders = true
      integers[places + entity] = place
      floats[at] = Position.x[entity]
      floats[at + CrowdField.Y * stride] = Position.y[entity]
      floats[at + CrowdField.VelocityX * stride] = Motion.x[entity]
      floats[at + CrowdField.VelocityY * stride] = Motion.y[entity]
      floats[at + CrowdField.Radius * stride] = radius
      floats[at + CrowdField.Rank * stride] =
        !avoids || Body.flags[entity] & Flag.CrowdedOut
          ? Number.POSITIVE_INFINITY
          : (modifiers.rows > 0 ? modifiers.columns.rightOfWay[entity] : 0) +
            (Body.flags[entity] & Flag.Pressing ? PRESSING_RANK : 0)
      integers[at + CrowdField.Kind * stride] = isAbsent || isGiant ? 0 : Body.kind[entity]
      integers[at + CrowdField.Entity * stride] = entity
    }
  }
}
