import type { HostColumn } from '../../components/body.js'
import { length } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { type SegmentIndex, STRIDE } from '../spatial/segment-index.js'
import { Lane } from './layout.js'
import type { SimdExports } from './simd.js'
import { PIECES_PER_AGENT, type Workspace } from './workspace.js'

type Column = Float32Array | Int32Array

/** Below this many agents, calling kernels costs more than they save. */
const FEW_AGENTS = 32
/** With more entity ids than this to each agent, most lanes would be idle. */
const SPARSEST = 6

/** The front of an array, and its place in the workspace. They are kept, because making them in every tick would be garbage. */
interface Views {
  readonly source: Column
  readonly front: Column
  readonly copy: Column
  readonly memory: object
}

/** A generous disc round each entry of the index: all the x, then the y, then the radii. Four that nothing is near end each. */
function discsRound({ entries, capsules }: SegmentIndex): Float32Array {
  const count = entries.length + 4
  const discs = new Float32Array(3 * count).fill(NaN)
  entries.forEach((piece, entry) => {
    const [fromX, fromY, toX, toY, radius] = capsules.subarray(piece * STRIDE, (piece + 1) * STRIDE)
    discs[entry] = (fromX + toX) / 2
    discs[count + entry] = (fromY + toY) / 2
    discs[2 * count + entry] =
      (length(toX - fromX, toY - fromY) / 2 + radius) * 1.001 + (Math.abs(fromX) + Math.abs(fromY)) * 1e-6
  })
  return discs
}

/**
 * Copies into the workspace what kernels need and does not live there.
 * Every kernel has a twin with the same bits, so whether it is used never shows in the results.
 */
export class Lanes {
  /** Entity ids from 0 up to this are covered. */
  extent = 0
  /** Whether the copies of Position, Velocity and the roster still hold. Whoever may have changed those unsets it. */
  current = false
  private readonly views: (Views | undefined)[] = new Array<undefined>(Lane.Roster + 1).fill(undefined)
  private indexed: SegmentIndex | undefined
  private discs: Float32Array = new Float32Array(0)

  constructor(private readonly workspace: Workspace) {}

  /** Returns the kernels, ready to run, if they can be used and are worth it. */
  begin({ roster, Position, Velocity }: Runtime): SimdExports | undefined {
    const { simd } = this.workspace
    if (this.current) return simd
    const extent = (this.extent = roster.highestEntity + 1)
    const { living } = roster
    this.current =
      simd !== undefined &&
      living >= FEW_AGENTS &&
      living === roster.length &&
      extent <= living * SPARSEST &&
      this.put(Lane.X, Position.x, extent) &&
      this.put(Lane.Y, Position.y, extent) &&
      this.put(Lane.VelocityX, Velocity.x, extent) &&
      this.put(Lane.VelocityY, Velocity.y, extent) &&
      this.put(Lane.Roster, roster.entities, living)
    return this.current ? simd : undefined
  }

  /** False for a host's column that is not float32, or that has become too short. */
  private put(lane: Lane, source: HostColumn | Int32Array, count: number): boolean {
    const { floats, integers, starts } = this.workspace
    let views = this.views[lane]
    if (views?.source !== source || views.memory !== floats || views.front.length !== count) {
      if (!(source instanceof Float32Array || source instanceof Int32Array) || source.length < count) return false
      const copy = (source instanceof Float32Array ? floats : integers).subarray(starts[lane], starts[lane] + count)
      views = this.views[lane] = { source, front: source.subarray(0, count), copy, memory: floats }
    }
    views.copy.set(views.front)
    return true
  }

  /** Copies a lane of Position or Velocity back. */
  take(lane: Lane): void {
    const views = this.views[lane]
    views?.front.set(views.copy)
  }

  /** For kernels that look Refs up. */
  putRefTable({ roster }: Runtime, simd: SimdExports): void {
    this.workspace.integers.set(roster.table, this.workspace.starts[Lane.RefTable])
    simd.setRefTable(roster.tableShift)
  }

  /** For kernels that meet obstacles. False if the level is too large for that to pay, or to fit. */
  putLevel({ roster, terrain }: Runtime, simd: SimdExports): boolean {
    const { pieces, flags } = terrain.geometry
    if (pieces.count > PIECES_PER_AGENT * roster.living) return false
    if (this.indexed !== pieces) this.discs = discsRound((this.indexed = pieces))
    const { workspace, discs } = this
    const capsules = workspace.starts[Lane.RefTable] + roster.table.length
    const starts = capsules + 2 * pieces.capsules.length
    const entries = starts + pieces.starts.length
    const pieceFlags = entries + pieces.entries.length
    const discsX = pieceFlags + pieces.count
    if (discsX + discs.length > workspace.floats.length) return false
    workspace.doubles.set(pieces.capsules, capsules / 2)
    workspace.integers.set(pieces.starts, starts)
    workspace.integers.set(pieces.entries, entries)
    workspace.integers.set(flags, pieceFlags)
    workspace.floats.set(discs, discsX)
    workspace.place(Lane.Capsules, capsules)
    workspace.place(Lane.PieceStarts, starts)
    workspace.place(Lane.PieceEntries, entries)
    workspace.place(Lane.PieceFlags, pieceFlags)
    for (let part = 0; part < 3; part++) workspace.place(Lane.DiscsX + part, discsX + (part * discs.length) / 3)
    simd.setLevel(pieces.left, pieces.top, pieces.scale, pieces.columns, pieces.rows)
    return true
  }
}
