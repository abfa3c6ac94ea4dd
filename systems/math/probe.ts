import { A_FRACTION } from './fractions.js'

/** A disc that moves from one point to another, and what it met. */
export class Probe {
  x = A_FRACTION
  y = A_FRACTION
  toX = A_FRACTION
  toY = A_FRACTION
  radius = A_FRACTION
  /** The agent's true radius, which decides what it passes under. */
  size = A_FRACTION
  /** The agent's ways of moving, which decide what stops it. */
  moves = 1
  /** The floor of its start, and for a line of sight or a sound that of its end. */
  floor = 0
  toFloor = 0
  /** The Refs of up to two agents whose own obstacles do not count.  */
  owner = 0
  otherOwner = 0
  /** Results: the fraction travelled, the distance to a surface, and that surface's outward normal. */
  time = A_FRACTION
  gap = A_FRACTION
  normalX = A_FRACTION
  normalY = A_FRACTION
}
