import type { Vertex } from '../../components/level.js'
import { grownTo } from '../../systems/core/index.js'

/** Lists of corners, packed. As arrays, those of a large map would fill the heap before they were merged. */
export class Outlines {
  count = 0
  /** x, y, x, y... */
  private values: Float64Array = new Float64Array(64)
  /** Where each outline starts in `values`, and so where the one before it ends. */
  private starts: Int32Array = new Int32Array(16)

  get corners(): number {
    return this.starts[this.count] / 2
  }

  add(points: readonly Vertex[]): void {
    let at = this.starts[this.count++]
    if (at + 2 * points.length > this.values.length) this.values = grownTo(this.values, 2 * (at + 2 * points.length))
    if (this.count === this.starts.length) this.starts = grownTo(this.starts, 2 * this.count)
    for (const point of points) {
      this.values[at++] = point[0]
      this.values[at++] = point[1]
    }
    this.starts[this.count] = at
  }

  get(index: number): Vertex[] {
    const { values, starts } = this
    const points = new Array<Vertex>((starts[index + 1] - starts[index]) / 2)
    for (let corner = 0, at = starts[index]; corner < points.length; corner++, at += 2)
      points[corner] = [values[at], values[at + 1]]
    return points
  }

  /** The x or the y of an outline's first corner. */
  startOf(index: number, axis: number): number {
    return this.values[this.starts[index] + axis]
  }
}
