import { BehaviorBit, Flag } from '../../../components/flags.js'
import { selectByKernel, sortIntoWorkspace } from '../../grid/index.js'
import { BATCH_AREA, Block } from '../../kernels/index.js'
import { A_FRACTION } from '../../math/index.js'
import { CrowdField, MAX_GIANTS, Scratch } from '../kernel-constants.js'
import type { SteeringKernels } from '../kernels.js'
import type { SteeringSystem } from '../steering.js'

/** Grid cells are this many mean radii wide. An agent whose radius is over half of that is a giant. */
const CELL_RADII = 6
/** One that is pressing on leaves the sidestep to its equals. It is too little to outweigh a `rightOfWay`. */
const PRESSING_RANK = 0.001
/** The kernel reads four places at a time. */
const PADDING = 4

/** All agents in cell order, as `avoidAgents` reads them. The fields lie one after another from the `Records` block on. */
export class Crowd {
  /** The word at which the first field starts, and the words from each to the next. */
  start = 0
  stride = 0
  /** By entity id. */
  places = new Int32Array(0)
  /** Everybody looks at these few, wherever they are, so that nobody need search as widely as their size would ask. */
  giants = 0
  /** Of the rest. */
  largestRadius = A_FRACTION
  /** Whether anybody stands still without avoiding others. */
  hasBystanders = false
  simd: SteeringKernels | undefined = undefined
  private totalRadius = A_FRACTION

  index(steering: SteeringSystem): void {
    const { kernels, grid, Body } = steering
    const { workspace } = kernels
    const simd = (this.simd = kernels.begin())
    if (simd) selectByKernel(grid, workspace, simd, -1)
    else grid.select(-1, 0, true)
    const members = simd ? workspace.integers : grid.members
    const first = simd ? workspace.starts[Block.Members] : 0
    this.totalRadius = 0
    for (let member = 0; member < grid.count; member++) this.totalRadius += Body.radius[members[first + member]]
    grid.cellSize = (CELL_RADII * this.totalRadius) / grid.count || 1
    sortIntoWorkspace(grid, workspace, simd)
    this.start = workspace.starts[Block.Records]
    this.stride = grid.count + PADDING
    if (this.places.length < Body.ref.length) this.places = new Int32Array(Body.ref.length)
    this.writeFields(steering)
    simd?.setCrowd(this.stride, grid.columns, this.giants)
  }

  private writeFields({ kernels, grid, Body, Position, Motion, Steering, modifiers }: SteeringSystem): void {
    const { floats, integers, starts } = kernels.workspace
    const { stride, places } = this
    const { count, cellSize } = grid
    this.giants = this.largestRadius = 0
    this.hasBystanders = false
    for (let place = 0, at = this.start, sorted = starts[Block.Sorted]; place < count; place++, at++) {
      const entity = integers[sorted + place]
      const radius = Body.radius[entity]
      const avoids = (Steering.active[entity] & BehaviorBit.AvoidAgents) !== 0
      const isAbsent = (Body.flags[entity] & (Flag.Carried | Flag.Invalid)) !== 0
      const isGiant = !isAbsent && 2 * radius > cellSize && this.giants < MAX_GIANTS
      if (isGiant) integers[BATCH_AREA / 4 + Scratch.Giants + this.giants++] = place
      else if (radius > this.largestRadius) this.largestRadius = radius
      if (!avoids && Motion.x[entity] === 0 && Motion.y[entity] === 0) this.hasBystanders = true
      places[entity] = place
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
