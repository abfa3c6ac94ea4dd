import type { Vertex } from '../../components/level.js'

const { sqrt } = Math

/**
 * Short enough that V8 inlines it, which a call with fractions must be, or it makes garbage. V8 does not inline in a
 * branch that is seldom taken, so hot code spells the root out there.
 */
export function length(x: number, y: number): number {
  return sqrt(x * x + y * y)
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value
}

/** How far along the run, from 0 to 1, it comes closest to a point at `offset` from its start. */
export function closestFraction(offsetX: number, offsetY: number, runX: number, runY: number): number {
  const runSquared = runX * runX + runY * runY
  return runSquared > 0 ? clamp((offsetX * runX + offsetY * runY) / runSquared, 0, 1) : 0
}

/** Even-odd rule, so the polygon may be concave and wound either way. */
export function polygonContains(points: readonly Vertex[], x: number, y: number): boolean {
  let inside = false
  let from = points[points.length - 1]
  for (const to of points) {
    if (from[1] > y !== to[1] > y && x < from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]))
      inside = !inside
    from = to
  }
  return inside
}

/** The length as float32 arithmetic gives it, for the twins of SIMD kernels. */
export function roundedLength(x: number, y: number): number {
  return Math.fround(Math.sqrt(Math.fround(Math.fround(x * x) + Math.fround(y * y))))
}

export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

/** The smallest box that holds some points. With none, it holds nothing. */
export function boxRound(points: readonly Vertex[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  for (const point of points) {
    box.left = Math.min(box.left, point[0])
    box.top = Math.min(box.top, point[1])
    box.right = Math.max(box.right, point[0])
    box.bottom = Math.max(box.bottom, point[1])
  }
  return box
}
