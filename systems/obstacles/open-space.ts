import { Probe } from '../math/index.js'
import type { SegmentIndex } from './segment-index.js'
import { measureGap } from './sweep.js'

/** Its cells are this many times finer than the index's, and each looks this many of its own widths around it. */
const FINENESS = 4
const REACH = 6
/** Of a cell whose side is 1, rounded up. */
const HALF_DIAGONAL = 0.71

/**
 * For each small cell, a distance within which there is surely no segment. Most agents are in the open
 * most of the time, and this tells them so in one look-up. A cell is worked out when it is first asked about.
 */
export class OpenSpace {
  private readonly columns: number
  private readonly rows: number
  private readonly scale: number
  private readonly probe = new Probe()
  /** 0 until known. */
  private gaps = new Float32Array(0)

  constructor(private readonly segments: SegmentIndex) {
    this.columns = segments.columns * FINENESS
    this.rows = segments.rows * FINENESS
    this.scale = segments.scale * FINENESS
  }

  /** Sets the probe's `gap` to a distance that no segment comes within of its start. It may be far too small. */
  measure(probe: Probe): void {
    const across = (probe.x - this.segments.left) * this.scale
    const down = (probe.y - this.segments.top) * this.scale
    probe.gap = -1
    if (!(across >= 0 && down >= 0 && across < this.columns && down < this.rows)) return
    const cell = (down | 0) * this.columns + (across | 0)
    if (this.gaps.length === 0) this.gaps = new Float32Array(this.columns * this.rows)
    if (this.gaps[cell] === 0) this.survey(cell)
    probe.gap = this.gaps[cell]
  }

  private survey(cell: number): void {
    const { probe, segments, scale } = this
    probe.x = probe.toX = segments.left + ((cell % this.columns) + 0.5) / scale
    probe.y = probe.toY = segments.top + (Math.floor(cell / this.columns) + 0.5) / scale
    probe.radius = REACH / scale
    measureGap(segments.capsules, segments.found, segments.gather(probe), probe)
    // Less half the cell's diagonal, and less the skin that a sweep adds far from the origin.
    const gap =
      Math.min(probe.gap, probe.radius) - HALF_DIAGONAL / scale - (Math.abs(probe.x) + Math.abs(probe.y)) * 1e-6
    this.gaps[cell] = gap > 1e-30 ? gap : -1
  }
}
