// AssemblyScript. The twin of `Sidestepper`, with `readWish` before it and `overrideForce` after, for an agent that has a drive.
import { BehaviorBit, Flag } from '../../../components/flags'
import { cellsUnder, crossSeam, sidesAcross } from '../../grid/assembly/cover'
import { byte, double, float, result, setFloat, setWord, word } from '../../kernels/assembly/blocks'
import { Block, Result } from '../../kernels/layout'
import {
  LIMIT_TOLERANCE,
  LONGEST_HORIZON_SECONDS,
  MOST_PUSHY,
  PATIENCE_SECONDS,
  Scratch,
  Sidestep,
  SPARE_SECONDS,
} from '../kernel-constants'
import { idleTicksOf, length, tickRate } from './blend'
import { scratch } from './crowd'
import { sidestep } from './sidestep'

// @inline
function give(part: i32, value: f64): void {
  store<f32>(scratch(part), <f32>value)
}

/** In a crush there are too many, so it looks less and less far. */
// @inline
function solve(entity: i32, range: f64): i32 {
  const flags = word(Block.Flags, entity)
  const isAtRest = (flags & (Flag.Arrived | Flag.Solid)) == (Flag.Arrived | Flag.Solid)
  const ignored =
    (isAtRest ? Flag.Arrived | Flag.CrowdedOut : 0) | (word(Block.ClaimedSince, entity) ? Flag.Yielding : 0)
  const x = float(Block.X, entity)
  const y = float(Block.Y, entity)
  let outcome: i32 = Sidestep.TooMany
  for (; outcome == Sidestep.TooMany; range /= 2) {
    give(Scratch.Range, range)
    const reach = (<f32>range + load<f32>(result(Result.UsualRadius))) * 1.0001
    const box = f32x4(x - reach, y - reach, x + reach, y + reach)
    const cells = v128.any_true(sidesAcross(box)) ? crossSeam(box, cellsUnder(box)) : cellsUnder(box)
    outcome = sidestep(
      word(Block.Candidates, entity),
      i32x4.extract_lane(cells, 0),
      i32x4.extract_lane(cells, 1),
      i32x4.extract_lane(cells, 2),
      i32x4.extract_lane(cells, 3),
      word(Block.NeighborKinds, entity),
      ignored,
    )
    if (!(range > 2 * double(Block.Radius, entity))) break
  }
  return outcome
}

// @inline
function overrideForce(entity: i32, x: f64, y: f64): void {
  const gain = double(Block.Mass, entity) * tickRate
  const forceX = (x - double(Block.MotionX, entity)) * gain
  const forceY = (y - double(Block.MotionY, entity)) * gain
  const size = length(forceX, forceY)
  if (!(size < Infinity)) return
  const share = size > double(Block.MaxForce, entity) ? double(Block.MaxForce, entity) / size : 1
  setFloat(Block.ForceX, entity, <f32>(forceX * share))
  setFloat(Block.ForceY, entity, <f32>(forceY * share))
}

/**
 * False, with nothing changed, if the twin has to do it: in a crush, or near a goal that an agent may be standing on.
 * `sparing` has the bits of the orders for which one may be.
 */
// @inline
export function avoidAgents(entity: i32, sparing: i32): bool {
  const limit = double(Block.SpeedLimit, entity)
  const stopSeconds = (limit * double(Block.Mass, entity)) / (double(Block.MaxForce, entity) + 1e-30)
  let horizon =
    double(Block.AvoidAgents, entity) * min(max(SPARE_SECONDS + stopSeconds, 2 / tickRate), LONGEST_HORIZON_SECONDS)
  const range = double(Block.Radius, entity) * 2 + limit * horizon
  const active = word(Block.Active, entity)
  const maySpare = active & sparing || (active & BehaviorBit.FollowPath && word(Block.PathTarget, entity))
  if (!(horizon > 0) || (maySpare && !(double(Block.Closest, entity) > 2 * range))) return false

  const led = byte(Block.Led, entity) != 0
  let x = double(Block.IntentX, entity) + (led ? 0 : double(Block.MotionX, entity))
  let y = double(Block.IntentY, entity) + (led ? 0 : double(Block.MotionY, entity))
  let speed = length(x, y)
  const excess = speed / limit
  if (excess > 1) speed = length((x /= excess), (y /= excess))
  if (speed > 0 && led) horizon = min(max(double(Block.IntentDistance, entity) / speed, horizon / 4), horizon)
  give(Scratch.WishX, x)
  give(Scratch.WishY, y)
  give(Scratch.VelocityX, double(Block.MotionX, entity))
  give(Scratch.VelocityY, double(Block.MotionY, entity))
  give(Scratch.Radius, double(Block.Radius, entity))
  give(Scratch.Horizon, horizon)
  give(Scratch.Rate, 1 / horizon)
  give(Scratch.Tolerance, LIMIT_TOLERANCE * limit)
  store<i32>(scratch(Scratch.Spared), 0)
  const outcome = solve(entity, range)
  if (outcome != Sidestep.Needed) return outcome == Sidestep.None

  let clearX = <f64>load<f32>(scratch(Scratch.WishX))
  let clearY = <f64>load<f32>(scratch(Scratch.WishY))
  const haste = max<f64>(1, length(clearX, clearY) / limit)
  clearX /= haste
  clearY /= haste
  const idleSeconds = led ? <f64>load<u16>(idleTicksOf(entity)) / tickRate : 0
  const pushiness = min(max<f64>(idleSeconds / PATIENCE_SECONDS - 1, 0), MOST_PUSHY)
  setWord(Block.Flags, entity, word(Block.Flags, entity) | Flag.Hindered)
  overrideForce(entity, clearX + (x - clearX) * pushiness, clearY + (y - clearY) * pushiness)
  return true
}
