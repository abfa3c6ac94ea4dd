import { Flag } from '../../components/flags.js'
import { turnHeading, useStore } from '../core/index.js'
import { CREEP, SHARP_TURN } from './kernel-constants.js'
import type { Mover } from './mover.js'

/** After a sharp turn, an agent turns gradually until it has not needed another for this long. */
const STEADYING_SECONDS = 0.3
/** Gradually means this many radians a second, and at most so many in a tick, which is less than a right angle. */
const STEADY_RATE = 12
const STEADY_STEP = 1.2
/** Below this share of its top speed, it turns more slowly still. */
const SLOW = 0.3

/**
 * Turns an agent along its velocity: at once as a rule, and gradually if it is being jostled or has just turned round.
 * So contacts and near-zero speeds do not spin it.
 */
export function turnAlongVelocity(mover: Mover, entity: number): void {
  const { Body, Velocity, Heading, Steering, clock } = mover
  const x = Velocity.x[entity]
  const y = Velocity.y[entity]
  const speed = Math.sqrt(x * x + y * y)
  const isUnsteady = (Body.flags[entity] & Flag.Unsteady) !== 0
  const isGradual = isUnsteady || (Body.flags[entity] & Flag.Hindered) !== 0
  const isTurning = !(Body.flags[entity] & Flag.HeadingSet) && speed > CREEP * Body.radius[entity]
  if (
    isTurning &&
    Body.flags[entity] & Flag.Steers &&
    x * Heading.x[entity] + y * Heading.y[entity] < SHARP_TURN * speed
  ) {
    useStore(mover.steadying).until[entity] = clock.tick + Math.ceil(STEADYING_SECONDS * clock.tickRate)
    Body.flags[entity] |= Flag.Unsteady
  } else if (isUnsteady && clock.tick >= mover.steadying.columns.until[entity]) {
    mover.steadying.columns.until[entity] = 0
    Body.flags[entity] &= ~Flag.Unsteady
  }
  if (!isTurning) return
  const pace = Math.min(1, speed / (SLOW * Steering.maxSpeed[entity]))
  const { turn } = mover
  turn.x = x
  turn.y = y
  // Four radians in a tick is as good as no limit.
  turn.rate = isGradual ? pace * Math.min(STEADY_RATE, STEADY_STEP * clock.tickRate) : 4 * clock.tickRate
  if (Steering.maxTurnRate[entity] > 0) turn.rate = Math.min(turn.rate, Steering.maxTurnRate[entity])
  turnHeading(mover, entity, turn)
}
