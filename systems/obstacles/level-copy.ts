import type { Roster } from '../core/index.js'
import { Block, SEGMENTS_PER_AGENT, type Workspace } from '../kernels/index.js'
import { length } from '../math/index.js'
import type { Geometry } from './geometry.js'
import { type SegmentIndex, STRIDE } from './segment-index.js'

export interface LevelKernels {
  setLevel(left: number, top: number, scale: number, columns: number, rows: number): void
}

/** Kernels read four discs at a time, so each list ends in four that nothing is near. */
const PADDING = 4
/** A disc is this much too large, and larger still far from the origin, so that float32 rounding never hides a segment. */
const RADIUS_MARGIN = 1.001
const POSITION_MARGIN = 1e-6

/** A disc round each entry of the index: all the x, then the y, then the radii. */
function discsRound({ entries, capsules }: SegmentIndex): Float32Array {
  const count = entries.length + PADDING
  const discs = new Float32Array(3 * count).fill(NaN)
  entries.forEach((segment, entry) => {
    const at = segment * STRIDE
    const [fromX, fromY, toX, toY, radius] = [
      capsules[at],
      capsules[at + 1],
      capsules[at + 2],
      capsules[at + 3],
      capsules[at + 4],
    ]
    discs[entry] = (fromX + toX) / 2
    discs[count + entry] = (fromY + toY) / 2
    discs[2 * count + entry] =
      (length(toX - fromX, toY - fromY) / 2 + radius) * RADIUS_MARGIN +
      (Math.abs(fromX) + Math.abs(fromY)) * POSITION_MARGIN
  })
  return discs
}

/** Copies the level's index into the workspace, for kernels that meet obstacles. */
export class LevelCopy {
  private indexed: SegmentIndex | undefined = undefined
  private discs: Float32Array = new Float32Array(0)

  constructor(
    private readonly workspace: Workspace<LevelKernels>,
    private readonly roster: Roster,
  ) {}

  /** False if the level is too large for copying to pay, or to fit. */
  write({ segments, flags }: Geometry): boolean {
    const { workspace, roster } = this
    if (segments.count > SEGMENTS_PER_AGENT * roster.living) return false
    if (this.indexed !== segments) this.discs = discsRound((this.indexed = segments))
    const { discs } = this
    const capsules = workspace.starts[Block.RefTable] + roster.table.length
    const starts = capsules + 2 * segments.capsules.length
    const entries = starts + segments.starts.length
    const segmentFlags = entries + segments.entries.length
    const discsX = segmentFlags + segments.count
    if (discsX + discs.length > workspace.floats.length) return false
    workspace.doubles.set(segments.capsules, capsules / 2)
    workspace.integers.set(segments.starts, starts)
    workspace.integers.set(segments.entries, entries)
    workspace.integers.set(flags, segmentFlags)
    workspace.floats.set(discs, discsX)
    workspace.place(Block.Capsules, capsules)
    workspace.place(Block.SegmentStarts, starts)
    workspace.place(Block.SegmentEntries, entries)
    workspace.place(Block.SegmentFlags, segmentFlags)
    for (let part = 0; part < 3; part++) workspace.place(Block.DiscsX + part, discsX + (part * discs.length) / 3)
    workspace.simd?.setLevel(segments.left, segments.top, segments.scale, segments.columns, segments.rows)
    return true
  }
}
