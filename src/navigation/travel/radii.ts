import type { LevelShapes } from '../mesh/level-shapes.js'
import type { Traffic } from './traffic.js'

/** A radius is in common use if so many agents have it, or if at least this share of those who round alike do. */
const COMMON_COUNT = 8
const COMMON_SHARE = 1 / 4
/** Radii are rounded up to one of this many steps from each power of two to the next. */
const STEPS = 8

/** To one of so many steps from each power of two to the next. */
export function roundUp(value: number, steps = STEPS): number {
  if (value === 0) return 0
  let step = 1
  while (step * steps > value) step /= 2
  while (step * steps * 2 <= value) step *= 2
  return Math.ceil(value / step) * step
}

/**
 * Chooses the radii that agents plan with. Agents of many slightly different sizes round theirs up, so as to share meshes,
 * but never so far that they would no longer pass under something.
 */
export class Radii {
  /** The radii of those who are awake, in order. They are listed once in a tick, if need be. */
  private sorted = new Float64Array(0)
  private isListed = false

  constructor(
    private readonly traffic: Traffic,
    private readonly atlas: { readonly shapes: LevelShapes },
  ) {}

  beginTick(): void {
    this.isListed = false
  }

  /** An agent that has one keeps it. */
  choose(entity: number): void {
    const { travellers, components } = this.traffic
    const radius = components.Body.radius[entity]
    if (travellers.radius[entity] === radius && travellers.meshRadius[entity] !== 0) return
    const isExact = Number.isInteger(radius) || this.isCommon(radius)
    travellers.radius[entity] = radius
    travellers.meshRadius[entity] = isExact ? radius : Math.min(roundUp(radius), this.atlas.shapes.largestAlike(radius))
  }

  private isCommon(radius: number): boolean {
    if (!this.isListed) this.list()
    const rounded = roundUp(radius)
    const same = this.countWhile((other) => other <= radius) - this.countWhile((other) => other < radius)
    const alike = this.countWhile((other) => other <= rounded) - this.countWhile((other) => roundUp(other) < rounded)
    return same >= COMMON_COUNT || same >= COMMON_SHARE * alike
  }

  /** How many of the smallest radii pass a test, found by halving. */
  private countWhile(passes: (radius: number) => boolean): number {
    let low = 0
    for (let high = this.sorted.length; low < high;) {
      const middle = (low + high) >> 1
      if (passes(this.sorted[middle])) low = middle + 1
      else high = middle
    }
    return low
  }

  private list(): void {
    const { bodies, components } = this.traffic
    if (this.sorted.length !== bodies.awakeCount) this.sorted = new Float64Array(bodies.awakeCount)
    const { sorted } = this
    for (let place = 0; place < sorted.length; place++) sorted[place] = components.Body.radius[bodies.awakeAt(place)]
    sorted.sort()
    this.isListed = true
  }
}
