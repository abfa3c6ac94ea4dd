import type { Point } from '../../../../components/body.js'
import type { Agents } from '../../../core/index.js'
import { Probe } from '../../../math/index.js'
import type { Desire } from '../../blending/desire.js'

/** Two spots are at least this many times their agents' radii apart, and a spot that is taken moves in steps of so many radii. */
const BERTH = 1.25
const STEP_RADII = 2.6
const MOST_STEPS = 5
export const QUEUE_RADII = STEP_RADII * MOST_STEPS

/** The spots that hiding agents have taken in this tick, the oldest agent's first. */
export class Hideouts {
  /** x, y and radius of each spot. */
  private spots = new Float64Array(0)
  /** A hash table of cells, each with its latest spot plus 1. `earlier` leads to the rest. */
  private latest = new Int32Array(0)
  private earlier = new Int32Array(0)
  private count = 0
  /** Cells fit the first agent that hides. They are looked through as far as the largest needs. */
  private cellSize = NaN
  private largest = NaN

  clear(agents: number): void {
    if (this.earlier.length < agents) {
      this.earlier = new Int32Array(2 * agents)
      this.spots = new Float64Array(6 * agents)
      this.latest = new Int32Array(4 * agents)
    }
    this.latest.fill(0)
    this.count = this.largest = 0
  }

  take({ Body }: Agents, entity: number, spot: Desire): void {
    const radius = Body.radius[entity]
    if (this.count === this.earlier.length) return
    if (this.count === 0) this.cellSize = 4 * STEP_RADII * radius
    this.largest = Math.max(this.largest, radius)
    const place = this.placeOf(Math.floor(spot.x / this.cellSize) | 0, Math.floor(spot.y / this.cellSize) | 0)
    this.spots[3 * this.count] = spot.x
    this.spots[3 * this.count + 1] = spot.y
    this.spots[3 * this.count + 2] = radius
    this.earlier[this.count] = this.latest[place]
    this.latest[place] = ++this.count
  }

  /** Moves the probe along the shadow, away from a hunter, until it is on no spot that is taken. False if that is too far. */
  findRoom(hunter: Point, probe: Probe): boolean {
    for (let step = 0; step < MOST_STEPS; step++) {
      if (!this.isTaken(probe)) return true
      const awayX = probe.x - hunter.x
      const awayY = probe.y - hunter.y
      const scale = (STEP_RADII * probe.size) / Math.sqrt(awayX * awayX + awayY * awayY)
      probe.x += awayX * scale
      probe.y += awayY * scale
    }
    return false
  }

  private placeOf(column: number, row: number): number {
    return ((Math.imul(column, 0x2c1b3c6d) ^ Math.imul(row, 0x297a2d39)) >>> 2) % this.latest.length
  }

  private isTaken({ x, y, size }: Probe): boolean {
    const { spots, cellSize } = this
    const reach = Math.min(BERTH * (size + this.largest), 4 * cellSize)
    if (this.count === 0 || !(Math.abs(x) + Math.abs(y) < 2 ** 30 * cellSize)) return false
    for (let column = Math.floor((x - reach) / cellSize) | 0; column * cellSize <= x + reach; column++) {
      for (let row = Math.floor((y - reach) / cellSize) | 0; row * cellSize <= y + reach; row++) {
        for (let next = this.latest[this.placeOf(column, row)]; next !== 0; next = this.earlier[next - 1]) {
          const offsetX = spots[3 * next - 3] - x
          const offsetY = spots[3 * next - 2] - y
          const berth = BERTH * (size + spots[3 * next - 1])
          if (offsetX * offsetX + offsetY * offsetY < berth * berth) return true
        }
      }
    }
    return false
  }
}
