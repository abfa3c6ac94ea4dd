import { A_FRACTION, length } from '../math/index.js'

/** Values per capsule: both ends, a radius, and one that is the owner's to use. The radius of a free slot is NaN. */
export const STRIDE = 6

const CELLS_PER_CAPSULE = 4
const FEWEST_A_SIDE = 8
/** Cells are made finer while the usual capsule shares its cell with more than so many. */
const CROWDED = 24
const SAMPLES = 31
/** It keeps the numbers of cells small integers in every engine. */
const FARTHEST_CELL = 1e9

function sideFor(cells: number): number {
  return Math.max(FEWEST_A_SIDE, 1 << (31 - Math.clz32(1.4 * cells + 1)))
}

/**
 * Square cells that cover the whole plane, and fall onto a table that repeats. So a level can be of any extent, and can
 * move on for ever, and one far or huge shape does not coarsen the cells of the rest. No result depends on it.
 */
export class Tiling {
  left = A_FRACTION
  top = A_FRACTION
  cellSize = A_FRACTION
  scale = A_FRACTION
  /** Each is a power of two. */
  columns = FEWEST_A_SIDE
  rows = FEWEST_A_SIDE

  /** Chooses cells for some capsules: first by their bounding box, and then finer ones if they are bunched within it. */
  fit(capsules: Float64Array, slots: readonly number[]): void {
    const box = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity)
    for (const slot of slots) {
      for (let at = slot * STRIDE, end = 0; end < 4; end++) {
        box[end & 1] = Math.min(box[end & 1], capsules[at + end] - capsules[at + 4])
        box[2 + (end & 1)] = Math.max(box[2 + (end & 1)], capsules[at + end] + capsules[at + 4])
      }
    }
    const [left, top, right, bottom] = slots.length > 0 ? box : [0, 0, 0, 0]
    const [width, height, cells] = [right - left, bottom - top, slots.length * CELLS_PER_CAPSULE + 1]
    const size = Math.max(Math.sqrt((width * height) / cells), Math.max(width, height) / cells) || 1
    this.left = left
    this.top = top
    this.columns = sideFor(width / size)
    this.rows = sideFor(height / size)
    this.scale = 1 / (1.001 * Math.max(width / this.columns, height / this.rows) || 1)

    const finest = this.usualLength(capsules, slots)
    for (let crowding; this.scale * finest < 1 && (crowding = this.crowding(capsules, slots)) > CROWDED;) {
      this.columns = this.rows = sideFor(Math.sqrt(cells))
      this.scale = Math.min(this.scale * Math.sqrt(crowding), 1.001 / finest)
    }
    this.cellSize = 1 / this.scale
  }

  columnAt(x: number): number {
    return Math.floor(Math.min(Math.max((x - this.left) * this.scale, -FARTHEST_CELL), FARTHEST_CELL)) | 0
  }

  rowAt(y: number): number {
    return Math.floor(Math.min(Math.max((y - this.top) * this.scale, -FARTHEST_CELL), FARTHEST_CELL)) | 0
  }

  /** Cells that are smaller than the usual capsule would only list it more often. */
  private usualLength(capsules: Float64Array, slots: readonly number[]): number {
    const lengths = Float64Array.from({ length: SAMPLES }, (_, sample) => {
      const at = slots[Math.floor((sample * slots.length) / SAMPLES)] * STRIDE
      return length(capsules[at + 2] - capsules[at], capsules[at + 3] - capsules[at + 1]) + 2 * capsules[at + 4]
    })
    return lengths.sort()[SAMPLES >> 1] || Infinity
  }

  private crowding(capsules: Float64Array, slots: readonly number[]): number {
    const { columns, rows } = this
    const counts = new Int32Array(columns * rows)
    let sum = 0
    for (const slot of slots) {
      const row = this.rowAt(capsules[slot * STRIDE + 1]) & (rows - 1)
      sum += 2 * counts[row * columns + (this.columnAt(capsules[slot * STRIDE]) & (columns - 1))]++ + 1
    }
    return sum / slots.length
  }
}
