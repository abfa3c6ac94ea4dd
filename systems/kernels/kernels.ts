import type { HostColumn } from '../../components/body.js'
import type { Activity, Agents } from '../core/index.js'
import { Block } from './layout.js'
import type { Workspace } from './workspace.js'

type Column = Float32Array | Int32Array

/** Below this many agents, calling kernels costs more than they save. */
const FEW_AGENTS = 32
/** With more entity ids than this to each agent, most SIMD lanes would be idle. */
const SPARSEST = 6
const NEVER = -1

/** The front of an array, and its place in the workspace. They are kept, because making them in every tick would be garbage. */
interface Views {
  readonly source: Column
  readonly front: Column
  readonly copy: Column
  readonly memory: object
}

/**
 * A system's way to its SIMD kernels, whose signatures are `Exports`. It copies into the workspace what they need and
 * does not live there. Every kernel has a twin with the same bits, so whether it is used never shows in the results.
 */
export class Kernels<Exports = unknown> {
  /** Entity ids from 0 up to this are covered. */
  extent = 0
  /** The epoch in which Position, Velocity and the roster were copied, and the memory that they were copied to. */
  private copiedIn = NEVER
  private copiedTo: object | undefined = undefined
  private readonly views: (Views | undefined)[] = new Array<undefined>(Block.Roster + 1).fill(undefined)

  constructor(
    readonly workspace: Workspace<Exports>,
    private readonly agents: Agents,
    private readonly activity: Activity,
  ) {}

  /** Returns the kernels, ready to run, if they can be used and are worth it. */
  begin(): Exports | undefined {
    const { simd, floats } = this.workspace
    if (this.copiedIn === this.activity.epoch && this.copiedTo === floats) return simd
    const { roster, Position, Velocity } = this.agents
    const extent = (this.extent = roster.highestEntity + 1)
    const { living } = roster
    const ready =
      simd !== undefined &&
      living >= FEW_AGENTS &&
      living === roster.length &&
      extent <= living * SPARSEST &&
      this.copyIn(Block.X, Position.x, extent) &&
      this.copyIn(Block.Y, Position.y, extent) &&
      this.copyIn(Block.VelocityX, Velocity.x, extent) &&
      this.copyIn(Block.VelocityY, Velocity.y, extent) &&
      this.copyIn(Block.Roster, roster.entities, living)
    this.copiedIn = ready ? this.activity.epoch : NEVER
    this.copiedTo = floats
    return ready ? simd : undefined
  }

  /** For a system that has moved agents without its kernels, or has called a user's code. */
  forgetCopies(): void {
    this.copiedIn = NEVER
  }

  /** Copies a block of Position or Velocity back to its column. */
  copyOut(block: Block): void {
    const views = this.views[block]
    views?.front.set(views.copy)
  }

  /** For kernels that look Refs up. */
  copyRefTable(): void {
    const { workspace } = this
    const { table, tableShift } = this.agents.roster
    workspace.integers.set(table, workspace.starts[Block.RefTable])
    workspace.simd?.setRefTable(tableShift)
  }

  /** False for a host's column that is not float32, or that has become too short. */
  private copyIn(block: Block, source: HostColumn | Int32Array, count: number): boolean {
    const { floats, integers, starts } = this.workspace
    let views = this.views[block]
    if (views?.source !== source || views.memory !== floats || views.front.length !== count) {
      if (!(source instanceof Float32Array || source instanceof Int32Array) || source.length < count) return false
      const copy = (source instanceof Float32Array ? floats : integers).subarray(starts[block], starts[block] + count)
      views = this.views[block] = { source, front: source.subarray(0, count), copy, memory: floats }
    }
    views.copy.set(views.front)
    return true
  }
}
