import type { Point } from '../../components/body.js'

const FULL_TURN = 2 * Math.PI

/** A series, because engines disagree on the last bits of `Math.cos`. Good to about 1e-15. */
export function cosine(radians: number): number {
  const angle = radians - FULL_TURN * Math.round(radians / FULL_TURN)
  let sum = 1
  for (let power = 28; power > 0; power -= 2) sum = 1 - (sum * angle * angle) / (power * (power - 1))
  return sum
}

export function sine(radians: number): number {
  return cosine(radians - Math.PI / 2)
}

/** The unit vector at an angle in radians, with the same bits in every JavaScript engine. */
export function directionOf(radians: number): Point {
  return { x: cosine(radians), y: sine(radians) }
}
