import { grownTo } from '../core/index.js'
import { clamp, Probe } from '../math/index.js'

/** Values per capsule: both ends, a radius, and one that is the owner's to use. */
export const STRIDE = 6

const CELLS_PER_CAPSULE = 4

/** Lists capsules (segments with a radius) by the grid cells that they touch. */
export class SegmentIndex {
  readonly count: number
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
  readonly cellSize: number
  /** What the latest `gather` found. */
  readonly found: Int32Array
  /** As long again, for a caller that needs to gather while it works through a result. */
  readonly spare: Int32Array
  readonly scale: number
  readonly columns: number
  readonly rows: number
  /** Each cell's capsules are in `entries`, from its start up to the next cell's. */
  readonly starts: Int32Array
  readonly entries: Int32Array
  private readonly stamps: Int32Array
  private stamp = 0
  private firstCell = 0
  private lastCell = 0

  constructor(readonly capsules: Float64Array) {
    this.count = capsules.length / STRIDE
    const box = Float64Array.from(this.count ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0])
    for (let at = 0; at < capsules.length; at += STRIDE) {
      for (let axis = 0; axis < 2; axis++) {
        box[axis] = Math.min(box[axis], Math.min(capsules[at + axis], capsules[at + 2 + axis]) - capsules[at + 4])
        box[axis + 2] = Math.max(
          box[axis + 2],
          Math.max(capsules[at + axis], capsules[at + 2 + axis]) + capsules[at + 4],
        )
      }
    }
    ;[this.left, this.top, this.right, this.bottom] = box
    const width = this.right - this.left
    const height = this.bottom - this.top
    const cells = this.count * CELLS_PER_CAPSULE + 1
    this.cellSize = Math.max(Math.sqrt((width * height) / cells), Math.max(width, height) / cells) || 1
    this.scale = 1 / this.cellSize
    this.columns = (width * this.scale + 1) | 0
    this.rows = (height * this.scale + 1) | 0
    this.found = new Int32Array(this.count)
    this.spare = new Int32Array(this.count)
    this.stamps = new Int32Array(this.count)

    const starts = (this.starts = new Int32Array(this.columns * this.rows + 2))
    const spans = this.listSpans()
    for (let at = 0; at < spans.length; at += 3)
      for (let cell = spans[at + 1]; cell <= spans[at + 2]; cell++) starts[cell + 2]++
    for (let cell = 2; cell < starts.length; cell++) starts[cell] += starts[cell - 1]
    const entries = (this.entries = new Int32Array(starts[starts.length - 1]))
    for (let at = 0; at < spans.length; at += 3)
      for (let cell = spans[at + 1]; cell <= spans[at + 2]; cell++) entries[starts[cell + 1]++] = spans[at]
  }

  /** For each row that a capsule touches: the capsule, and its first and last cell there. */
  private listSpans(): Int32Array {
    const { capsules } = this
    const probe = new Probe()
    let spans: Int32Array = new Int32Array(this.count * 6)
    let used = 0
    for (let capsule = 0; capsule < this.count; capsule++) {
      const at = capsule * STRIDE
      probe.x = capsules[at]
      probe.y = capsules[at + 1]
      probe.toX = capsules[at + 2]
      probe.toY = capsules[at + 3]
      probe.radius = capsules[at + 4] + this.cellSize * 1e-6
      const lastRow = this.rowAt(Math.max(probe.y, probe.toY) + probe.radius)
      for (let row = this.rowAt(Math.min(probe.y, probe.toY) - probe.radius); row <= lastRow; row++) {
        if (used === spans.length) spans = grownTo(spans, used * 2)
        this.spanRow(probe, row)
        spans[used++] = capsule
        spans[used++] = this.firstCell
        spans[used++] = this.lastCell
      }
    }
    return spans.subarray(0, used)
  }

  rowAt(y: number): number {
    return clamp((y - this.top) * this.scale, 0, this.rows - 1) | 0
  }

  columnAt(x: number): number {
    return clamp((x - this.left) * this.scale, 0, this.columns - 1) | 0
  }

  /** Sets `firstCell` and `lastCell` to the cells of one row that the probe can touch. */
  private spanRow(probe: Probe, row: number): void {
    const rise = probe.toY - probe.y
    const above = this.top + row * this.cellSize - probe.radius - probe.y
    const enter = rise === 0 ? 0 : clamp(above / rise, 0, 1)
    const leave = rise === 0 ? 1 : clamp((above + this.cellSize + 2 * probe.radius) / rise, 0, 1)
    const enterX = probe.x + (probe.toX - probe.x) * enter
    const leaveX = probe.x + (probe.toX - probe.x) * leave
    this.firstCell = row * this.columns + this.columnAt(Math.min(enterX, leaveX) - probe.radius)
    this.lastCell = row * this.columns + this.columnAt(Math.max(enterX, leaveX) + probe.radius)
  }

  /** Puts each capsule that the probe may touch into `found`, once, and returns how many. */
  gather(probe: Probe): number {
    const { capsules, starts, entries, stamps, found, columns } = this
    const reachX = Math.abs(probe.toX - probe.x) / 2 + probe.radius
    const reachY = Math.abs(probe.toY - probe.y) / 2 + probe.radius
    const middleX = (probe.x + probe.toX) / 2
    const middleY = (probe.y + probe.toY) / 2
    const firstRow = this.rowAt(middleY - reachY)
    const lastRow = this.rowAt(middleY + reachY)
    const firstColumn = this.columnAt(middleX - reachX)
    const lastColumn = this.columnAt(middleX + reachX)
    const long = lastRow - firstRow > 2 && lastColumn - firstColumn > 2
    if (++this.stamp === 0x3fffffff) {
      stamps.fill(0)
      this.stamp = 1
    }
    const { stamp } = this
    let count = 0
    for (let row = firstRow; row <= lastRow; row++) {
      if (long) this.spanRow(probe, row)
      const end = starts[(long ? this.lastCell : row * columns + lastColumn) + 1]
      for (let entry = starts[long ? this.firstCell : row * columns + firstColumn]; entry < end; entry++) {
        const capsule = entries[entry]
        const at = capsule * STRIDE
        const apartX =
          Math.abs(capsules[at] + capsules[at + 2] - 2 * middleX) - Math.abs(capsules[at] - capsules[at + 2])
        const apartY =
          Math.abs(capsules[at + 1] + capsules[at + 3] - 2 * middleY) - Math.abs(capsules[at + 1] - capsules[at + 3])
        const slack = capsules[at + 4] + this.cellSize * 1e-9
        // This has no branch, because the processor cannot predict whether a box overlaps.
        const overlaps =
          +(apartX <= 2 * (reachX + slack)) & +(apartY <= 2 * (reachY + slack)) & +(stamps[capsule] !== stamp)
        stamps[capsule] = stamp
        if (count < found.length) found[count] = capsule
        count += overlaps
      }
    }
    return count
  }
}
