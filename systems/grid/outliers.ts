import type { Agents } from '../core/index.js'

/** A box round a grid's members. */
export interface Extent {
  left: number
  top: number
  right: number
  bottom: number
}

const SAMPLES = 24
/** So many of the samples at each end may be strays themselves. */
const SPARED_SAMPLES = 2
/** Strays share the cells at a grid's edge, so they have to stay well within a cell's cap. */
const MOST_STRAYS = 96
/** The golden ratio's fraction, by which samples never fall into step with a pattern in the order of spawning. */
const SAMPLE_STEP = 0.6180339887498949

/** Finds the few agents that are far from all the rest, so that a grid need not stretch to them. */
export class Outliers {
  private readonly xs = new Float32Array(SAMPLES)
  private readonly ys = new Float32Array(SAMPLES)
  /** Left, top, right and bottom: of where most agents are, with a margin, and then of the agents in there. */
  private readonly boxes = new Float32Array(8)

  constructor(private readonly agents: Agents) {}

  /** Shrinks the box round some members to leave out any strays. */
  trim(box: Extent, list: Int32Array, count: number): void {
    if (count < 2 * SAMPLES) return
    const { xs, ys, boxes } = this
    const { x, y } = this.agents.Position
    for (let sample = 0; sample < SAMPLES; sample++) {
      const entity = list[Math.floor((((sample + 1) * SAMPLE_STEP) % 1) * count)]
      xs[sample] = x[entity]
      ys[sample] = y[entity]
    }
    xs.sort()
    ys.sort()
    const last = SAMPLES - 1 - SPARED_SAMPLES
    const margin = 0.6 * Math.max(xs[last] - xs[SPARED_SAMPLES], ys[last] - ys[SPARED_SAMPLES])
    boxes[0] = xs[SPARED_SAMPLES] - margin
    boxes[1] = ys[SPARED_SAMPLES] - margin
    boxes[2] = xs[last] + margin
    boxes[3] = ys[last] + margin
    if (box.left >= boxes[0] && box.top >= boxes[1] && box.right <= boxes[2] && box.bottom <= boxes[3]) return
    if (this.countStrays(list, count) > Math.min(MOST_STRAYS, count >> 3)) return
    box.left = boxes[4]
    box.top = boxes[5]
    box.right = boxes[6]
    box.bottom = boxes[7]
  }

  private countStrays(list: Int32Array, count: number): number {
    const { boxes } = this
    const { Position } = this.agents
    let strays = 0
    boxes[4] = boxes[5] = Infinity
    boxes[6] = boxes[7] = -Infinity
    for (let index = 0; index < count && strays <= MOST_STRAYS; index++) {
      const x = Math.fround(Position.x[list[index]])
      const y = Math.fround(Position.y[list[index]])
      if (x < boxes[0] || y < boxes[1] || x > boxes[2] || y > boxes[3]) {
        strays++
        continue
      }
      if (x < boxes[4]) boxes[4] = x
      if (y < boxes[5]) boxes[5] = y
      if (x > boxes[6]) boxes[6] = x
      if (y > boxes[7]) boxes[7] = y
    }
    return strays
  }
}
