import type { Agents } from '../core/index.js'
import { livingEntities } from '../core/index.js'
import { Probe } from '../math/index.js'
import type { NearIndex } from './nearby.js'

/** Agents in order of x. It is a tenth the size of the grid, for a world of machines alone, which has no seam. */
export class StripIndex implements NearIndex {
  found: Int32Array = new Int32Array(0)
  private sorted = this.found
  private places: number[] = []

  constructor(private readonly agents: Agents) {}

  build(): void {
    const {
      roster,
      Position: { x },
    } = this.agents
    this.sorted = livingEntities(roster.active)
      .filter((entity) => isFinite(x[entity]))
      .sort((first, second) => x[first] - x[second])
    this.places = Array.from(this.sorted, (entity) => x[entity])
  }

  gather({ x, radius }: Probe): number {
    // The margin covers rounding.
    const reach = 1.0001 * radius + 2e-7 * Math.abs(x) + 1e-9
    return (this.found = this.sorted.subarray(this.countUpTo(x - reach), this.countUpTo(x + reach))).length
  }

  private countUpTo(x: number): number {
    let count = 0
    for (let stride = 1 << 24; stride > 0; stride >>= 1) if (this.places[count + stride - 1] <= x) count += stride
    return count
  }
}
