import type { HostColumn } from '../../components/body.js'
import { type Activity, type Agents, FEW_AGENTS, isCompact } from '../core/index.js'
import { Block, Given } from './layout.js'
import { Hindrance, KernelUse, type Pass } from './use.js'
import type { Workspace } from './workspace.js'

type Column = Float32Array | Int32Array

/** With more entity ids than this to each agent, finding the agents among them costs more than kernels save. */
const SPARSEST = 200
/** The stretch of ids that is copied begins and ends on multiples of this, so that its views seldom change. */
const STRETCH = 64
const NEVER = -1

/** A stretch of an array, and its place in the workspace. They are kept, because making them in every tick would be garbage. */
interface Views {
  readonly source: Column
  readonly first: number
  readonly front: Column
  readonly copy: Column
  readonly memory: object
}

/**
 * A system's way to its SIMD kernels, whose signatures are `Exports`. It copies into the workspace what they need and
 * does not live there. Every kernel has a twin with the same bits, so whether it is used never shows in the results.
 */
export class Kernels<Exports = unknown> {
  /** How many groups of four entity ids have an agent among them. They are listed in the `Groups` block. */
  groups = 0
  /** Whether the host's Position or Velocity holds more than float32. The copies are then rounded, and cannot be copied back. */
  isWide = false
  /** Why `begin` last returned nothing. */
  hindrance = Hindrance.None
  readonly use: KernelUse
  private isWhole = false
  /** The epoch in which Position, Velocity and the roster were copied, and the memory that they were copied to. */
  private copiedIn = NEVER
  private copiedTo: object | undefined = undefined
  /** The roster's revision, and the memory, for which `Groups` holds. */
  private groupedIn = NEVER
  private groupedTo: object | undefined = undefined
  private readonly views: (Views | undefined)[] = new Array<undefined>(Block.Roster + 1).fill(undefined)

  constructor(
    readonly workspace: Workspace<Exports>,
    private readonly agents: Agents,
    private readonly activity: Activity,
  ) {
    this.use = new KernelUse(agents.clock)
  }

  /** Returns the kernels, ready to run, if they can be used and are worth it. */
  begin(): Exports | undefined {
    const { simd, floats } = this.workspace
    if (this.copiedIn === this.activity.epoch && this.copiedTo === floats) return simd
    this.copiedIn = NEVER
    this.hindrance = this.findHindrance()
    if (!simd || this.hindrance !== Hindrance.None) return undefined
    const { roster, Position, Velocity } = this.agents
    const { active } = roster
    const first = active.lowestEntity & -STRETCH
    const room = Math.min(
      Position.x.length,
      Position.y.length,
      Velocity.x.length,
      Velocity.y.length,
      roster.stores.capacity,
    )
    const extent = Math.min((active.highestEntity + STRETCH) & -STRETCH, room)
    this.isWide = !(
      Position.x instanceof Float32Array &&
      Position.y instanceof Float32Array &&
      Velocity.x instanceof Float32Array &&
      Velocity.y instanceof Float32Array
    )
    this.isWhole = !this.isWide && isCompact(active) && active.highestEntity < extent
    if (this.isWhole) {
      this.copyIn(Block.X, Position.x as Float32Array, first, extent)
      this.copyIn(Block.Y, Position.y as Float32Array, first, extent)
      this.copyIn(Block.VelocityX, Velocity.x as Float32Array, first, extent)
      this.copyIn(Block.VelocityY, Velocity.y as Float32Array, first, extent)
    } else {
      this.gather(Block.X, Position.x, Position.y)
      this.gather(Block.VelocityX, Velocity.x, Velocity.y)
    }
    this.copyIn(
      Block.Roster,
      active.entities,
      0,
      Math.min((active.living + STRETCH) & -STRETCH, active.entities.length, roster.stores.capacity),
    )
    floats[Given.Seam] = floats[Given.Seam + 2] = this.agents.seam.halfWidth
    floats[Given.Seam + 1] = floats[Given.Seam + 3] = this.agents.seam.halfHeight
    if (this.groupedIn !== roster.revision || this.groupedTo !== floats)
      this.groups = simd.listGroups(first, active.highestEntity + 1)
    this.groupedIn = roster.revision
    this.groupedTo = floats
    this.copiedIn = this.activity.epoch
    this.copiedTo = floats
    return simd
  }

  /** Notes, for reports, that a pass has dealt with so many agents, and has left some of them to its twin for a reason. */
  note(pass: Pass, simd: Exports | undefined, agents: number, left = 0, reason = Hindrance.None): void {
    this.use.note(pass, !simd, agents, left, simd || this.hindrance === Hindrance.None ? reason : this.hindrance)
  }

  /** For a system that has moved agents without its kernels, or has called a user's code. */
  forgetCopies(): void {
    this.copiedIn = NEVER
  }

  /** Copies the blocks of Position or of Velocity back to their columns, which must not be wide. */
  copyOut(block: Block.X | Block.VelocityX): void {
    if (this.isWhole) {
      for (let axis = 0; axis < 2; axis++) this.views[block + axis]?.front.set((this.views[block + axis] as Views).copy)
      return
    }
    const { x, y } = block === Block.X ? this.agents.Position : this.agents.Velocity
    const { floats, starts } = this.workspace
    const { entities, length } = this.agents.roster.active
    for (let index = 0, fromX = starts[block], fromY = starts[block + 1]; index < length; index++) {
      x[entities[index]] = floats[fromX + entities[index]]
      y[entities[index]] = floats[fromY + entities[index]]
    }
  }

  /** Copies one value for each agent from one block to another. */
  copyBlock(from: Block, to: Block): void {
    const { floats, starts } = this.workspace
    const { active } = this.agents.roster
    const { entities, length, lowestEntity, highestEntity } = active
    if (isCompact(active))
      return void floats.copyWithin(
        starts[to] + lowestEntity,
        starts[from] + lowestEntity,
        starts[from] + highestEntity + 1,
      )
    for (let index = 0; index < length; index++)
      floats[starts[to] + entities[index]] = floats[starts[from] + entities[index]]
  }

  /** For kernels that look Refs up. The table moves into their memory, and stays there until either is replaced. */
  shareRefTable(): void {
    const { integers, starts, simd } = this.workspace
    const { roster } = this.agents
    if (roster.table.buffer === integers.buffer) return
    integers.set(roster.table, starts[Block.RefTable])
    roster.table = integers.subarray(starts[Block.RefTable], starts[Block.RefTable] + roster.table.length)
    simd?.setRefTable(roster.tableShift)
  }

  private findHindrance(): Hindrance {
    const { roster } = this.agents
    const { living, length } = roster.active
    if (!this.workspace.simd) return this.workspace.isOn ? Hindrance.FewAgents : Hindrance.Off
    if (living < FEW_AGENTS) return Hindrance.FewAgents
    if (roster.highestEntity > roster.living * SPARSEST) return Hindrance.SparseIds
    return living === length && !roster.sleepers?.isBehind ? Hindrance.None : Hindrance.Removal
  }

  private gather(block: Block, x: HostColumn, y: HostColumn): void {
    const { floats, starts } = this.workspace
    const { entities, length } = this.agents.roster.active
    for (let index = 0, toX = starts[block], toY = starts[block + 1]; index < length; index++) {
      floats[toX + entities[index]] = x[entities[index]]
      floats[toY + entities[index]] = y[entities[index]]
    }
  }

  private copyIn(block: Block, source: Column, first: number, end: number): void {
    const { floats, integers, starts } = this.workspace
    let views = this.views[block]
    if (
      views?.source !== source ||
      views.memory !== floats ||
      views.first !== first ||
      views.front.length !== end - first
    ) {
      const copy = (source instanceof Float32Array ? floats : integers).subarray(
        starts[block] + first,
        starts[block] + end,
      )
      views = this.views[block] = { source, first, front: source.subarray(first, end), copy, memory: floats }
    }
    views.copy.set(views.front)
  }
}
