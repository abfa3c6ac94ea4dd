import type { Agent } from '../../index.js'
import { type House, housesOf } from './house.js'

export const data = {
  house: 'i32',
  cat: 'ref',
  gameEndsAt: 'i32',
  /** Its place in the patrol order, and the interest point there. */
  stop: 'i32',
  point: 'i32',
  /** Where its patrol was interrupted, and whether it has yet to get back there. */
  leftX: 'f32',
  leftY: 'f32',
  away: 'bool',
  /** The stimulus that it searches round. */
  focusX: 'f32',
  focusY: 'f32',
  focusTick: 'i32',
  /** Its place in the house's list, or -1 if none can be reached. */
  cage: 'i32',
  ignoreUntil: 'i32',
  /** The first keeper of its house has 0 and keeps the clock. Its helpers have the Refs that follow its own. */
  rank: 'i32',
} as const

export type Keeper = Agent<typeof data>

export function houseOf(a: Agent<{ house: 'i32' }>): House {
  return housesOf(a.ai)[a.data.house]
}

/** Faces one way and then another. */
export function lookAround(a: Keeper): void {
  if (a.timeInState % 1 > 0) return
  const { x, y } = a.heading
  const side = a.random() < 0.5 ? 1 : -1
  a.steer.face({ x: a.x + (x * 0.4 - y * side) * 100, y: a.y + (y * 0.4 + x * side) * 100 }, { turnRate: 2 })
}

export function standStill(a: Agent): void {
  a.steer.matchVelocity({ x: 0, y: 0 })
}
