import { length } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { type SegmentIndex, STRIDE } from '../spatial/segment-index.js'
import { Piece } from '../spatial/terrain.js'
import { LookField, LookLane } from './layout.js'
import type { SimdExports } from './workspace.js'

/** Observers go to the kernel this many at a time, which bounds the room for results. */
export const BATCH = 128
const MOST_NOTICED = 64
/** A level with more pieces than this for each agent costs more to copy than the kernel saves. */
const PIECES_PER_AGENT = 4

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

/** Sets up whole looks, occlusion included, in WebAssembly. Their twin is in `perception/sight.ts`. */
export class LookKernel {
  /** Word offsets. The caller writes an entity id and its `notices` for each observer, and reads the results. */
  observers = 0
  results = 0
  private settings = 0
  private indexed: SegmentIndex | undefined
  private discs: Float32Array = new Float32Array(0)
  private simd: SimdExports | undefined

  /** Call it once the grid is sorted, and before the sight kernel is loaded, whose room comes first. False if the twin should run. */
  prepare(runtime: Runtime): boolean {
    const { lanes, grid, workspace, roster } = runtime
    const { pieces, flags } = runtime.terrain.geometry
    if (grid.folded || pieces.count > PIECES_PER_AGENT * roster.living) return false
    if (this.indexed !== pieces) this.discs = discsRound((this.indexed = pieces))
    const words =
      this.discs.length +
      2 * LookField.Count +
      pieces.capsules.length * 2 +
      pieces.starts.length +
      pieces.entries.length +
      pieces.count +
      roster.living +
      BATCH * (3 + 2 * MOST_NOTICED)
    this.simd = lanes.begin(runtime, LookLane.Count, Math.ceil(words / roster.living))
    if (!this.simd) return false
    lanes.put(LookLane.X, runtime.Position.x)
    lanes.put(LookLane.Y, runtime.Position.y)
    lanes.put(LookLane.HeadingX, runtime.Heading.x)
    lanes.put(LookLane.HeadingY, runtime.Heading.y)
    lanes.put(LookLane.Range, runtime.Perception.range)
    lanes.put(LookLane.ConeCosine, runtime.Perception.coneCosine)

    const { doubles, integers } = workspace
    const settings = (this.settings = lanes.end / 2)
    const capsules = settings + LookField.Count
    const starts = 2 * (capsules + pieces.capsules.length)
    const entries = starts + pieces.starts.length
    const pieceFlags = entries + pieces.entries.length
    const discs = pieceFlags + pieces.count
    const sorted = discs + this.discs.length
    this.observers = sorted + grid.count
    this.results = this.observers + 2 * BATCH
    doubles.set(pieces.capsules, capsules)
    integers.set(pieces.starts, starts)
    integers.set(pieces.entries, entries)
    integers.set(flags, pieceFlags)
    workspace.floats.set(this.discs, discs)
    doubles[settings + LookField.Discs] = discs * 4
    doubles[settings + LookField.DiscBytes] = (this.discs.length / 3) * 4
    workspace.copyIn(grid.sorted, grid.count, sorted)
    doubles[settings + LookField.CellSize] = grid.cellSize
    doubles[settings + LookField.OriginColumn] = grid.originColumn
    doubles[settings + LookField.OriginRow] = grid.originRow
    doubles[settings + LookField.Rows] = grid.rows
    doubles[settings + LookField.Sorted] = sorted * 4
    doubles[settings + LookField.PieceLeft] = pieces.left
    doubles[settings + LookField.PieceTop] = pieces.top
    doubles[settings + LookField.PieceScale] = pieces.scale
    doubles[settings + LookField.PieceColumns] = pieces.columns
    doubles[settings + LookField.PieceRows] = pieces.rows
    doubles[settings + LookField.PieceStarts] = starts * 4
    doubles[settings + LookField.PieceEntries] = entries * 4
    doubles[settings + LookField.PieceFlags] = pieceFlags * 4
    doubles[settings + LookField.Capsules] = capsules * 8
    doubles[settings + LookField.Opaque] = Piece.Opaque
    return true
  }

  run(count: number): void {
    this.simd?.lookAll(this.settings * 8, this.observers * 4, count, this.results * 4)
  }
}
