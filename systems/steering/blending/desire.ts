import { Aim } from '../../../components/flags.js'
import { A_FRACTION } from '../../math/index.js'

export const enum Want {
  Nothing,
  /** `x, y` is a force, to be multiplied by `gain`. */
  Force,
  /** `x, y` is a velocity to lean towards. */
  Velocity,
  /** `x, y` is a velocity to reach as soon as the force allows. */
  ExactVelocity,
}

/**
 * What a behaviour asks for. Hot code passes fractions through objects like this one,
 * because V8 allocates a box for each that is passed to or returned from a call.
 */
export class Desire {
  x = A_FRACTION
  y = A_FRACTION
  /** The default gain of a `Want.Force`. */
  gain = A_FRACTION
  /** Distance to the point it is making for, beyond which obstacles do not matter. */
  distance = Infinity
  /** Distance left to a fixed goal, which should keep shrinking; Infinity without such a goal. */
  remaining = Infinity
  /** What the point at `distance` is to it. */
  aim = Aim.Goal
  /** Whether the way ends at an agent, which may be leaving faster than this one can follow. */
  isChase = false
  /** With `Aim.Waypoint`, where the way ends. */
  endX = A_FRACTION
  endY = A_FRACTION
  /** Given to the behaviour: the share of the agent's force that it can plan with. */
  effort = A_FRACTION
}
