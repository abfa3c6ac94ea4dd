// AssemblyScript. The twin of `arrive`, whose parts are in ../behaviors/shared/motion.ts.
import { Aim, BehaviorBit, Flag } from '../../../components/flags'
import { shortWay } from '../../grid/assembly/cover'
import { byte, double, setWord, word } from '../../kernels/assembly/blocks'
import { Block } from '../../kernels/layout'
import { ARRIVAL_TOLERANCE, BRAKING_SHARE, FLOAT32_GRAIN } from '../kernel-constants'
import { blend, length, tickRate } from './blend'

/** The test of `approachAndStop`, for an offset within the agent's radius or so. */
// @inline
function isStanding(entity: i32, x: f64, y: f64, distance: f64, braking: f64): bool {
  const radius = double(Block.Radius, entity)
  const grain = (abs(double(Block.X, entity)) + abs(double(Block.Y, entity))) * FLOAT32_GRAIN
  const tolerance = ARRIVAL_TOLERANCE * radius + grain
  const slowest = (grain / 4) * tickRate
  if (distance < radius && 2 * braking * distance < slowest * slowest && distance > 0) return true
  if (!(distance <= tolerance)) return false
  const velocityX = double(Block.MotionX, entity)
  const velocityY = double(Block.MotionY, entity)
  const gaining = (velocityX * x + velocityY * y) / tickRate > 0.1 * distance * distance
  const canStop = length(velocityX, velocityY) * tickRate * BRAKING_SHARE <= braking
  return byte(Block.HasArrived, entity) == 1 || (canStop && (!gaining || distance < 0.01 * tolerance + grain))
}

/** False, with nothing changed that the twin would not change alike, if that has to do it. */
// @inline
function arrive(entity: i32): bool {
  let x = shortWay(double(Block.ArriveX, entity) - double(Block.X, entity), 0)
  let y = shortWay(double(Block.ArriveY, entity) - double(Block.Y, entity), 1)
  let distance = length(x, y)
  const within = double(Block.ArriveWithin, entity)
  if (within > 0) {
    const shortened = distance > within ? 1 - within / distance : 0
    distance = length((x *= shortened), (y *= shortened))
  }
  const strength = double(Block.Arrive, entity)
  const isRaw = (word(Block.Raw, entity) & BehaviorBit.Arrive) != 0
  const effort: f64 = strength < 1 && !isRaw ? strength : 1
  const braking = (BRAKING_SHARE * effort * double(Block.MaxForce, entity)) / double(Block.Mass, entity)
  if (isStanding(entity, x, y, distance, braking)) {
    if (!byte(Block.HasArrived, entity)) return false
    x = y = distance = 0
  }
  if (byte(Block.HasArrived, entity)) setWord(Block.Flags, entity, word(Block.Flags, entity) | Flag.Arrived)
  const halfStep = braking / (2 * tickRate)
  const speed = min(
    min(double(Block.SpeedLimit, entity), sqrt(2 * braking * distance + halfStep * halfStep) - halfStep),
    distance * tickRate,
  )
  const scale = distance > 0 ? speed / distance : 0
  return blend(entity, isRaw, strength, x * scale, y * scale, distance, true, Aim.Stop)
}

/** It lists in `Left` those who are to signal, turn slowly or are inspected, and returns how many they are. */
export function spendArrive(count: i32): i32 {
  let left = 0
  for (let index = 0; index < count; index++) {
    const entity = word(Block.Roster, index)
    if (!(word(Block.Active, entity) & BehaviorBit.Arrive) || word(Block.Flags, entity) & Flag.Sidelined) continue
    if (!arrive(entity)) setWord(Block.Left, left++, entity)
  }
  return left
}
