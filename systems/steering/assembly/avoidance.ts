// AssemblyScript. `isWayClear` has no twin: it only passes over agents for whom ../avoidance/swerver.ts would surely change nothing.
import { BehaviorBit, Flag } from '../../../components/flags'
import { Block, Result } from '../../kernels/layout'
import {
  BRAKING_FACTOR,
  LONGEST_BRAKING_SECONDS,
  REACTION_SECONDS,
  ROAMING_BERTH,
  ROOM_IN_RADII,
} from '../kernel-constants'
import { avoiding, inspected } from './blend'
import { avoidAgents } from './sidestepper'
import { byte, float, result, setWord, word } from '../../kernels/assembly/blocks'
import { mayBeNear } from '../../obstacles/assembly/level'

/** It covers the difference between float32 and the float64 of the real test. */
const MARGIN: f32 = 1.01

// @inline
function isWayClear(entity: i32, box: v128, isBoxSolid: i32): bool {
  const active = word(Block.Active, entity)
  const led = byte(Block.Led, entity) != 0
  const wishX = float(Block.IntentX, entity) + select<f32>(0, float(Block.MotionX, entity), led)
  const wishY = float(Block.IntentY, entity) + select<f32>(0, float(Block.MotionY, entity), led)
  const size = sqrt<f32>(wishX * wishX + wishY * wishY)
  const speed = min<f32>(size, float(Block.SpeedLimit, entity))
  const radius = float(Block.Radius, entity)
  const weights =
    active & BehaviorBit.AvoidObstacles
      ? Block.AvoidObstacles
      : active & BehaviorBit.AvoidWalls
        ? Block.AvoidWalls
        : Block.KeepInBounds
  const braking =
    (<f32>BRAKING_FACTOR * speed * speed * float(Block.Mass, entity)) / (float(Block.MaxForce, entity) + 1e-30)
  const reach =
    MARGIN *
    float(weights, entity) *
    (min<f32>(braking, <f32>LONGEST_BRAKING_SECONDS * speed) +
      <f32>REACTION_SECONDS * speed +
      <f32>ROOM_IN_RADII * radius)
  const x = float(Block.X, entity)
  const y = float(Block.Y, entity)
  const berth = MARGIN * <f32>ROAMING_BERTH * radius + (abs(x) + abs(y) + reach) * 1e-5
  // Where the intent and the velocity nearly cancel, rounding decides the direction.
  if (!(size > 0.01 * (abs(float(Block.MotionX, entity)) + abs(float(Block.MotionY, entity))))) return false
  const aheadX = wishX / size
  const aheadY = wishY / size
  if (isBoxSolid || active & BehaviorBit.KeepInBounds) {
    const goal = float(Block.IntentDistance, entity)
    const farthest = led && goal < Infinity ? max<f32>(reach, MARGIN * goal) : reach
    const from = f32x4(-x, -y, x, y)
    const to = f32x4.add(from, f32x4.mul(f32x4(-aheadX, -aheadY, aheadX, aheadY), f32x4.splat(farthest)))
    if (!i32x4.all_true(f32x4.lt(f32x4.add(f32x4.pmax(from, to), f32x4.splat(berth)), box))) return false
  }
  return weights == Block.KeepInBounds || !mayBeNear(x, y, x + aheadX * reach, y + aheadY * reach, berth)
}

/**
 * Lists in `Left` the agents with avoidance that may have something of the level in their way, and returns how many. Most of
 * the others it has sidestep each other. `settled` are the bits of the behaviours that it may settle so. It also gives the
 * result `Avoiders`.
 */
export function listAvoiders(
  count: i32,
  roaming: i32,
  sparing: i32,
  settled: i32,
  left: f32,
  top: f32,
  right: f32,
  bottom: f32,
  isBoxSolid: i32,
): i32 {
  const box = f32x4(-left, -top, right, bottom)
  let listed = 0
  let avoiders = 0
  for (let index = 0; index < count; index++) {
    const entity = word(Block.Roster, index)
    const active = word(Block.Active, entity)
    const flags = word(Block.Flags, entity)
    if (!((active & avoiding) | word(Block.Others, entity)) || flags & Flag.Sidelined) continue
    avoiders++
    if (flags & (Flag.Yielding | Flag.CrowdedOut)) continue
    const swerves = (active & avoiding & ~BehaviorBit.AvoidAgents) != 0
    const stands = flags & Flag.StopsWhenIdle && !(active & roaming) && !byte(Block.Led, entity)
    let isDone = !stands && !((active & avoiding & ~settled) | word(Block.Others, entity))
    if (isDone && swerves) isDone = !(float(Block.AreaWidth, entity) > 0) && isWayClear(entity, box, isBoxSolid)
    if (isDone && active & BehaviorBit.AvoidAgents) {
      const isPlain =
        (active & ~avoiding) != 0 && entity != inspected && !(swerves && load<i32>(result(Result.HasBystanders)))
      isDone = isPlain && avoidAgents(entity, sparing)
    }
    setWord(Block.Left, listed, entity)
    listed += <i32>!isDone
  }
  store<i32>(result(Result.Avoiders), avoiders)
  return listed
}
