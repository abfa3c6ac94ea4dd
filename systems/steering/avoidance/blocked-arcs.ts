import { A_FRACTION } from '../../math/index.js'
import { STRIDE } from '../../obstacles/index.js'

/** An arc is the direction where it starts and the one where it ends, as two vectors of any length. It spans at most half a turn. */
const ARC = 4
/** A direction is turned this many radians beyond an arc, so that it is clear in the next tick too. */
const NUDGE = 0.004
/** The cosine of the widest detour, 165 degrees. */
const WIDEST = -0.966

/** The directions in which a disc cannot move for some distance without touching a capsule. */
export class BlockedArcs {
  /** The disc, and the distance. Set them before `list`. */
  x = A_FRACTION
  y = A_FRACTION
  berth = A_FRACTION
  reach = A_FRACTION
  /** A unit vector, which `findBlocker` tests and `turnClear` turns. */
  aheadX = A_FRACTION
  aheadY = A_FRACTION
  private arcs = new Float64Array(0)
  private end = 0

  list(capsules: Float64Array, count: number): void {
    if (this.arcs.length < 3 * ARC * count) this.arcs = new Float64Array(6 * ARC * count)
    this.end = 0
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      this.addEnd(capsules, at, 0)
      if (capsules[at] === capsules[at + 2] && capsules[at + 1] === capsules[at + 3]) continue
      this.addEnd(capsules, at, 2)
      this.addSide(capsules, at)
    }
  }

  private addEnd(capsules: Float64Array, at: number, end: number): void {
    const { arcs, reach } = this
    const offsetX = capsules[at + end] - this.x
    const offsetY = capsules[at + end + 1] - this.y
    const radius = capsules[at + 4] + this.berth
    const distanceSquared = offsetX * offsetX + offsetY * offsetY
    if (!(distanceSquared < (radius + reach) * (radius + reach))) return
    // The arc ends at the tangents or, if they are out of reach, where the tip of the move just touches.
    const tangentSquared = Math.max(0, distanceSquared - radius * radius)
    const along =
      tangentSquared <= reach * reach ? Math.sqrt(tangentSquared) : (tangentSquared + reach * reach) / (2 * reach)
    const across = Math.sqrt(distanceSquared - along * along)
    if (!(across > 0)) return
    arcs[this.end++] = offsetX * along + offsetY * across
    arcs[this.end++] = offsetY * along - offsetX * across
    arcs[this.end++] = offsetX * along - offsetY * across
    arcs[this.end++] = offsetY * along + offsetX * across
  }

  /** The part of a segment's near side that is within reach. */
  private addSide(capsules: Float64Array, at: number): void {
    const { arcs, reach } = this
    const offsetX = capsules[at] - this.x
    const offsetY = capsules[at + 1] - this.y
    const edgeX = capsules[at + 2] - capsules[at]
    const edgeY = capsules[at + 3] - capsules[at + 1]
    const edge = Math.sqrt(edgeX * edgeX + edgeY * edgeY)
    const height = (offsetX * edgeY - offsetY * edgeX) / edge
    const depth = Math.abs(height) - this.berth
    if (!(depth > 0 && depth < reach)) return
    // This way along the segment is the way that arcs run.
    const alongX = (height < 0 ? -edgeX : edgeX) / edge
    const alongY = (height < 0 ? -edgeY : edgeY) / edge
    const start = offsetX * alongX + offsetY * alongY - (height < 0 ? edge : 0)
    const half = Math.sqrt(reach * reach - depth * depth)
    const first = Math.max(start, -half)
    const last = Math.min(start + edge, half)
    if (!(first < last)) return
    arcs[this.end++] = alongY * depth + alongX * first
    arcs[this.end++] = -alongX * depth + alongY * first
    arcs[this.end++] = alongY * depth + alongX * last
    arcs[this.end++] = -alongX * depth + alongY * last
  }

  /** Returns where an arc that holds the direction is, or -1. */
  findBlocker(): number {
    const { arcs, aheadX, aheadY } = this
    for (let at = 0; at < this.end; at += ARC)
      if (+(arcs[at] * aheadY > arcs[at + 1] * aheadX) & +(aheadX * arcs[at + 3] > aheadY * arcs[at + 2])) return at
    return -1
  }

  /** Turns the direction to one side, 1 or -1, past an arc and then past each that it meets. False if it is never clear. */
  turnClear(blocker: number, side: number): boolean {
    const { arcs, aheadX, aheadY } = this
    for (let at = blocker; at >= 0; at = this.findBlocker()) {
      const edgeX = arcs[at + 1 + side]
      const edgeY = arcs[at + 2 + side]
      const x = edgeX - edgeY * NUDGE * side
      const y = edgeY + edgeX * NUDGE * side
      const scale = 1 / Math.sqrt(x * x + y * y)
      this.aheadX = x * scale
      this.aheadY = y * scale
      if (!((aheadX * y - aheadY * x) * side > 0 && (aheadX * x + aheadY * y) * scale > WIDEST)) return false
    }
    return true
  }
}
