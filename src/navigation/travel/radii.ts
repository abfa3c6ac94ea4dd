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
  /** How many of those who are awake have each radius, and each rounded one. They are counted once in a tick, if need be. */
  private readonly exact = new Map<number, number>()
  private readonly rounded = new Map<number, number>()
  private isCounted = false

  constructor(
    private readonly traffic: Traffic,
    private readonly atlas: { readonly shapes: LevelShapes },
  ) {}

  beginTick(): void {
    this.isCounted = false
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
    if (!this.isCounted) this.count()
    const same = this.exact.get(radius) ?? 0
    return same >= COMMON_COUNT || same >= COMMON_SHARE * (this.rounded.get(roundUp(radius)) ?? 0)
  }

  private count(): void {
    const { exact, rounded } = this
    const { bodies, components } = this.traffic
    exact.clear()
    rounded.clear()
    for (let place = 0; place < bodies.awakeCount; place++) {
      const radius = components.Body.radius[bodies.awakeAt(place)]
      if (radius > 0) exact.set(radius, (exact.get(radius) ?? 0) + 1)
    }
    for (const [radius, count] of exact) rounded.set(roundUp(radius), (rounded.get(roundUp(radius)) ?? 0) + count)
    this.isCounted = true
  }
}
