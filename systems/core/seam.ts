import type { Point } from '../../components/body.js'
import type { Bounds } from '../../components/level.js'

/**
 * Where a wrapped world joins itself. Every offset between two places is taken the short way round. In a world that does
 * not wrap both halves are infinite, and the short way is the plain one.
 */
export class Seam {
  halfWidth = Infinity
  halfHeight = Infinity

  /** The sizes are rounded to float32, so that kernels and their twins agree on them. */
  follow(bounds: Bounds | undefined): void {
    this.halfWidth = bounds?.edge === 'wrap' ? Math.fround(bounds.width / 2) : Infinity
    this.halfHeight = bounds?.edge === 'wrap' ? Math.fround(bounds.height / 2) : Infinity
  }

  /** Turns an offset into the short one, in place. */
  shorten(offset: Point): void {
    if (this.halfWidth === Infinity) return
    offset.x = shortWay(offset.x, this.halfWidth)
    offset.y = shortWay(offset.y, this.halfHeight)
  }
}

/** One axis of an offset, the short way round a world that is twice `half` across. */
export function shortWay(offset: number, half: number): number {
  return offset > half ? offset - 2 * half : offset < -half ? offset + 2 * half : offset
}
