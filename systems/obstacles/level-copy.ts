import { Block, Given, PerSegment, Workspace } from '../kernels/index.js'
import { Geometry } from './geometry.js'
import { STRIDE } from './tiling.js'

/** A disc is this much too large, and larger still far from the origin, so that float32 rounding never hides a segment. */
const RADIUS_MARGIN = 1.001
const POSITION_MARGIN = 1e-6

/** Keeps a copy of the level's index in the workspace, for kernels that meet obstacles. An edit costs only the rows that it touched. */
export class LevelCopy {
  /** What the copy is of, and the memory that it is in. */
  private layout: object | undefined = undefined
  private memory: object | undefined = undefined
  private revision = 0

  constructor(private readonly workspace: Workspace) {}

  /** False if the level is too large to fit. */
  write(geometry: Geometry): boolean {
    const { segments } = geometry
    const { floats, integers, segmentRoom } = this.workspace
    if (this.layout !== segments.starts || this.memory !== floats) this.revision = -1
    if (this.revision === segments.revision) return true
    const fits =
      segments.extent <= segmentRoom &&
      segments.starts.length <= segmentRoom * PerSegment.Starts &&
      segments.entries.length <= segmentRoom * PerSegment.Entries
    if (!fits) return false
    const { left, top, scale, columns, rows } = segments.tiling
    for (let row = 0; row < rows; row++) if (segments.rowRevisions[row] > this.revision) this.writeRow(geometry, row)
    floats.set([left, top, left, top, scale], Given.LevelCorner)
    integers.set([columns - 1, rows - 1], Given.LevelMasks)
    this.layout = segments.starts
    this.memory = floats
    this.revision = segments.revision
    return true
  }

  /** Beside each entry goes a disc round its segment. */
  private writeRow({ segments: { starts, entries, capsules, tiling }, flags, owners }: Geometry, row: number): void {
    const { floats, integers, doubles, starts: blocks } = this.workspace
    const cells = row * (tiling.columns + 1)
    for (let cell = cells; cell <= cells + tiling.columns; cell++)
      integers[blocks[Block.SegmentStarts] + cell] = starts[cell]
    for (let entry = starts[cells]; entry < starts[cells + tiling.columns]; entry++) {
      const slot = (integers[blocks[Block.SegmentEntries] + entry] = entries[entry])
      const at = slot * STRIDE
      for (let value = at; value < at + STRIDE; value++) doubles[blocks[Block.Capsules] / 2 + value] = capsules[value]
      integers[blocks[Block.SegmentFlags] + slot] = flags[slot]
      integers[blocks[Block.SegmentOwners] + slot] = owners[slot]
      const halfX = (capsules[at + 2] - capsules[at]) / 2
      const halfY = (capsules[at + 3] - capsules[at + 1]) / 2
      floats[blocks[Block.DiscsX] + entry] = capsules[at] + halfX
      floats[blocks[Block.DiscsY] + entry] = capsules[at + 1] + halfY
      floats[blocks[Block.DiscRadii] + entry] =
        (Math.sqrt(halfX * halfX + halfY * halfY) + capsules[at + 4]) * RADIUS_MARGIN +
        (Math.abs(capsules[at]) + Math.abs(capsules[at + 1])) * POSITION_MARGIN
    }
  }
}
