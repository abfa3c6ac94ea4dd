import { Flag } from '../../components/flags.js'
import { turnHeading } from '../core/index.js'
import { roundedLength } from '../math/index.js'
import type { Finisher } from './finisher.js'
import { CREEP, SHARP_TURN, SLOW } from './kernel-constants.js'

/* The twin of `turnHeadings` in assembly/headings.ts. */

const { fround } = Math

/** After a sharp turn, an agent turns gradually until it has not needed another for this long. */
const STEADYING_SECONDS = 0.3

export function steadyingEnd({ clock }: Finisher): number {
  return clock.tick + Math.ceil(STEADYING_SECONDS * clock.tickRate)
}

/**
 * Turns an agent along its velocity: at once as a rule, and gradually if it is being jostled or has just turned round.
 * So contacts and near-zero speeds do not spin it.
 */
export function turnAlongVelocity(finisher: Finisher, entity: number): void {
  const { Body, Heading, limits } = finisher
  const flags = Body.flags[entity]
  let x = fround(finisher.Velocity.x[entity])
  let y = fround(finisher.Velocity.y[entity])
  const headingX = Heading.x[entity]
  const headingY = Heading.y[entity]
  const speed = roundedLength(x, y)
  const ahead = fround(fround(x * headingX) + fround(y * headingY))
  const isTurning = !(flags & Flag.HeadingSet) && speed > fround(CREEP * Body.radius[entity])
  if (isTurning && flags & Flag.Steers && ahead < fround(SHARP_TURN * speed)) {
    finisher.steadying.columns.until[entity] = steadyingEnd(finisher)
    Body.flags[entity] |= Flag.Unsteady
  } else if (flags & Flag.Unsteady && finisher.clock.tick >= finisher.steadying.columns.until[entity]) {
    finisher.steadying.columns.until[entity] = 0
    Body.flags[entity] &= ~Flag.Unsteady
  }
  if (!isTurning) return
  if (flags & (Flag.Unsteady | Flag.Hindered)) {
    const tangent = fround(finisher.halfStep * Math.min(1, fround(speed / fround(SLOW * limits.maxSpeed[entity]))))
    const square = fround(tangent * tangent)
    const along = fround(1 - square)
    if (fround(ahead * fround(1 + square)) < fround(along * speed)) {
      const across = fround(headingX * y) < fround(headingY * x) ? -2 * tangent : 2 * tangent
      x = fround(fround(headingX * along) - fround(headingY * across))
      y = fround(fround(headingY * along) + fround(headingX * across))
    }
  }
  if (flags & Flag.TurnLimited) {
    finisher.turn.x = x
    finisher.turn.y = y
    finisher.turn.rate = limits.maxTurnRate[entity]
    turnHeading(finisher, entity, finisher.turn)
  } else {
    const size = roundedLength(x, y)
    Heading.x[entity] = x / size
    Heading.y[entity] = y / size
  }
}
