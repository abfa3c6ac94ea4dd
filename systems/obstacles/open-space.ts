import { clamp, Probe } from '../math/index.js'
import { SegmentIndex } from './segment-index.js'
import { measureGap } from './sweep.js'
import { STRIDE } from './tiling.js'

/** Its cells are this many times finer than the index's, and each looks this many of its own widths around it. */
const FINENESS = 4
const REACH = 6
/** Of a cell whose side is 1, rounded up. */
const HALF_DIAGONAL = 0.71
const MOST_A_SIDE = 1024
/** Beyond this many cells from the index's corner, nothing is known. */
const FARTHEST = 1e9

/** The words of a place in the table: the cell that it is about, and that cell's gap, which is 0 until known. */
const enum Known {
  Column,
  Row,
  Gap,
  Size,
}

/**
 * For each small cell, a distance within which there is surely no segment. Most agents are in the open most of the time,
 * and this tells them so in one look-up. A cell is worked out when it is first asked about, and kept in a table that repeats.
 */
export class OpenSpace {
  private columns = 0
  private rows = 0
  /** The index's layout that the table follows. */
  private layout: object | undefined = undefined
  private readonly probe = new Probe()
  private cells = new Int32Array(0)
  private gaps = new Float32Array(0)

  constructor(private readonly segments: SegmentIndex) {}

  /** Sets the probe's `gap` to a distance that no segment comes within of its start. It may be far too small. */
  measure(probe: Probe): void {
    const { tiling, starts } = this.segments
    if (this.layout !== starts) this.begin()
    const across = (probe.x - tiling.left) * tiling.scale * FINENESS
    const down = (probe.y - tiling.top) * tiling.scale * FINENESS
    probe.gap = -1
    if (!(Math.abs(across) + Math.abs(down) < FARTHEST)) return
    const column = Math.floor(across) | 0
    const row = Math.floor(down) | 0
    const at = this.placeOf(column, row)
    if (this.gaps[at + Known.Gap] === 0 || this.cells[at] !== column || this.cells[at + Known.Row] !== row)
      this.survey(column, row)
    probe.gap = this.gaps[at + Known.Gap]
  }

  /** For a segment that has just come, or is about to go. */
  forgetRound(slot: number): void {
    const { tiling, starts, capsules } = this.segments
    if (this.layout !== starts) return
    const at = slot * STRIDE
    const [[left, right], [top, bottom]] = [tiling.left, tiling.top].map((origin, axis) =>
      [-1, 1].map((side) => {
        const end = side * (Math.max(side * capsules[at + axis], side * capsules[at + axis + 2]) + capsules[at + 4])
        return clamp(Math.floor((end - origin) * tiling.scale * FINENESS) + side * (REACH + 1), -FARTHEST, FARTHEST)
      }),
    )
    for (let row = top; row <= Math.min(bottom, top + this.rows); row++)
      for (let column = left; column <= Math.min(right, left + this.columns); column++)
        this.gaps[this.placeOf(column, row) + Known.Gap] = 0
  }

  private placeOf(column: number, row: number): number {
    return ((row & (this.rows - 1)) * this.columns + (column & (this.columns - 1))) * Known.Size
  }

  private begin(): void {
    const { tiling, starts } = this.segments
    this.layout = starts
    this.columns = Math.min(tiling.columns * FINENESS, MOST_A_SIDE)
    this.rows = Math.min(tiling.rows * FINENESS, MOST_A_SIDE)
    this.cells = new Int32Array(this.columns * this.rows * Known.Size)
    this.gaps = new Float32Array(this.cells.buffer)
  }

  private survey(column: number, row: number): void {
    const { probe, segments } = this
    const size = segments.tiling.cellSize / FINENESS
    probe.x = probe.toX = segments.tiling.left + (column + 0.5) * size
    probe.y = probe.toY = segments.tiling.top + (row + 0.5) * size
    probe.radius = REACH * size
    probe.size = 0
    measureGap(segments.capsules, segments.found, segments.gather(probe), probe)
    // Less half the cell's diagonal, and less the skin that a sweep adds far from the origin.
    const gap =
      Math.min(probe.gap, probe.radius) - HALF_DIAGONAL * size - (Math.abs(probe.x) + Math.abs(probe.y)) * 1e-6
    const at = this.placeOf(column, row)
    this.cells[at] = column
    this.cells[at + Known.Row] = row
    this.gaps[at + Known.Gap] = gap > 1e-30 ? gap : -1
  }
}
