import type { Corner, Soup, Triangle } from './reading.js'

/* Geometry as it is seen from above. */

/** How near corners have to be to count as one: in plan, and in height. */
export interface Tolerances {
  readonly weld: number
  readonly step: number
}

export function distanceBetween(from: Corner, to: Corner): number {
  return Math.sqrt((to[0] - from[0]) * (to[0] - from[0]) + (to[1] - from[1]) * (to[1] - from[1]))
}

/** How far a point is to the left of a line, which is where a triangle's inside is. */
export function asideOf(from: Corner, to: Corner, [x, y]: Corner): number {
  return ((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])) / distanceBetween(from, to)
}

/** The share of a line at which it is nearest to a point. It may be beyond either end. */
export function shareOf(from: Corner, to: Corner, [x, y]: Corner): number {
  const [runX, runY] = [to[0] - from[0], to[1] - from[1]]
  return (runX * (x - from[0]) + runY * (y - from[1])) / (runX * runX + runY * runY)
}

export function between(from: Corner, to: Corner, share: number): Corner {
  return from.map((value, axis) => value + (to[axis] - value) * share) as Corner
}

export function sidesOf([first, second, third]: Triangle): [number, number][] {
  return [
    [first, second],
    [second, third],
    [third, first],
  ]
}

/** The triangles by their sides. */
export class Sides {
  private readonly owners = new Map<number, number[]>()
  private readonly count: number

  constructor({ corners, triangles }: Soup) {
    this.count = corners.length
    triangles.forEach((triangle, place) => {
      for (const [from, to] of sidesOf(triangle)) this.owners.set(from * this.count + to, [...this.of(from, to), place])
    })
  }

  /** Those that have a side from one corner to another. */
  of(from: number, to: number): readonly number[] {
    return this.owners.get(from * this.count + to) ?? []
  }
}
