// AssemblyScript. The twins, of the same names, are in ../blending. Like them, these work in float64 until they spend.
import { Aim, Flag, Others } from '../../../components/flags'
import {
  address,
  byte,
  double,
  everyLane,
  setByte,
  setFloat,
  setWord,
  start,
  word,
} from '../../kernels/assembly/blocks'
import { Block } from '../../kernels/layout'
import {
  CIRCLING_PATIENCE,
  CRAWLING,
  FLOAT32_HALF_STEP,
  FULL_FORCE_ERROR,
  INTENT_SECONDS,
  STRIDE_WHEN_STUCK,
  STUCK_SECONDS,
  USUAL_STRIDE,
} from '../kernel-constants'
import { affordableShare, grant } from './budget'

let now = 0
export let tickRate: f64 = 0
/** The bits of the behaviours that avoid, and the entity whose forces are being recorded. */
export let avoiding = 0
export let inspected = 0

export function setBlending(tick: i32, rate: f64, avoidingBits: i32, inspectedEntity: i32): void {
  now = tick
  tickRate = rate
  avoiding = avoidingBits
  inspected = inspectedEntity
}

// @inline
export function length(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y)
}

// @inline
export function idleTicksOf(entity: i32): usize {
  return start(Block.IdleTicks) + ((<usize>entity) << 1)
}

// @inline
function isCirclingCounted(entity: i32, aim: i32): bool {
  if (aim != Aim.Stop || word(Block.Flags, entity) & Flag.Arrived) return false
  const stopSeconds = (double(Block.SpeedLimit, entity) * double(Block.Mass, entity)) / double(Block.MaxForce, entity)
  const period = ceil(CIRCLING_PATIENCE * max<f64>(1, stopSeconds))
  return period > 0 && now % <i32>min<f64>(period, i32.MAX_VALUE) == 0
}

/** False, with nothing changed, if the agent may be about to signal STUCK. */
// @inline
function trackProgress(entity: i32, wantedSquared: f64, remaining: f64, aim: i32): bool {
  const velocityX = double(Block.MotionX, entity)
  const velocityY = double(Block.MotionY, entity)
  const flags = word(Block.Flags, entity)
  const crawling = velocityX * velocityX + velocityY * velocityY < CRAWLING * wantedSquared
  let advancing = !crawling
  if (remaining < Infinity && wantedSquared > 0) {
    const closest = double(Block.Closest, entity)
    const stride =
      (flags & Flag.Stuck ? STRIDE_WHEN_STUCK : USUAL_STRIDE) *
      min(double(Block.Radius, entity), double(Block.SpeedLimit, entity))
    const grain = FLOAT32_HALF_STEP * tickRate
    const isLost =
      abs(velocityX) < grain * abs(double(Block.X, entity)) + 1e-30 &&
      abs(velocityY) < grain * abs(double(Block.Y, entity)) + 1e-30
    advancing = closest == 0 || remaining < closest - stride
    if (advancing) setFloat(Block.Closest, entity, <f32>remaining)
    else if (!crawling && !isLost && !(flags & Flag.Hindered) && !isCirclingCounted(entity, aim)) return true
  }
  const idleTicks = advancing ? 0 : min(<i32>load<u16>(idleTicksOf(entity)) + 1, 0xffff)
  if (advancing) setWord(Block.Flags, entity, flags & ~Flag.Stuck)
  else if (<f64>idleTicks >= STUCK_SECONDS * tickRate && !(flags & Flag.Stuck)) return false
  store<u16>(idleTicksOf(entity), idleTicks)
  if (remaining == Infinity) setFloat(Block.Closest, entity, 0)
  return true
}

/** The twin is in ../crowds/goals.ts. */
// @inline
function noteAim(entity: i32, x: f64, y: f64, distance: f64, aim: i32): void {
  const speed = length(x, y)
  const kind = speed == 0 ? Aim.Nowhere : distance < Infinity ? aim : Aim.Onward
  const ahead = kind >= Aim.Goal ? distance : 0
  setByte(Block.Jostled, entity, <i32>((word(Block.Flags, entity) & Flag.Hindered) != 0))
  setByte(Block.AimKind, entity, kind)
  setFloat(Block.AimX, entity, <f32>(speed > 0 ? x / speed : 0))
  setFloat(Block.AimY, entity, <f32>(speed > 0 ? y / speed : 0))
  setFloat(Block.GoalX, entity, <f32>(double(Block.X, entity) + double(Block.AimX, entity) * ahead))
  setFloat(Block.GoalY, entity, <f32>(double(Block.Y, entity) + double(Block.AimY, entity) * ahead))
}

// @inline
function addToIntent(entity: i32, x: f64, y: f64): void {
  setFloat(Block.IntentX, entity, <f32>(double(Block.IntentX, entity) + x))
  setFloat(Block.IntentY, entity, <f32>(double(Block.IntentY, entity) + y))
}

/**
 * Spends the force for a wanted velocity, which leads to a point at some distance. With `Aim.Stop` the velocity is
 * exact. False, with nothing changed, if the twin has to do it.
 */
// @inline
export function blend(
  entity: i32,
  isRaw: bool,
  strength: f64,
  x: f64,
  y: f64,
  distance: f64,
  isFixed: bool,
  aim: i32,
): bool {
  const flags = word(Block.Flags, entity)
  if (flags & Flag.TurnLimited || entity == inspected) return false
  if (!(abs(x) + abs(y) < Infinity) || strength == 0) return true
  const leads = !byte(Block.Led, entity)
  const avoids = ((word(Block.Active, entity) & avoiding) | (word(Block.Others, entity) & Others.Avoid)) != 0
  if (leads) {
    if (!trackProgress(entity, x * x + y * y, isFixed ? distance : Infinity, aim)) return false
    setByte(Block.Led, entity, 1)
    if (flags & Flag.Solid) noteAim(entity, x, y, distance, aim)
    if (avoids) {
      addToIntent(entity, x, y)
      setFloat(Block.IntentDistance, entity, <f32>distance)
    }
  }

  const mass = double(Block.Mass, entity)
  const most = strength * double(Block.MaxForce, entity)
  const isStopping = (x == 0 && y == 0) || distance < double(Block.Radius, entity)
  let gain = mass * tickRate
  if (isRaw) gain = strength
  else if (aim != Aim.Stop) gain = min(gain, most / (FULL_FORCE_ERROR * double(Block.SpeedLimit, entity) + 1e-30))
  x = (x - double(Block.MotionX, entity)) * gain
  y = (y - double(Block.MotionY, entity)) * gain
  if (!isRaw && aim == Aim.Stop) {
    if (isStopping) {
      x -= double(Block.ForceX, entity)
      y -= double(Block.ForceY, entity)
    }
    const excess = length(x, y) / most
    if (excess > 1) {
      x /= excess
      y /= excess
    }
  }

  const askedX = f32x4.splat(<f32>x)
  const askedY = f32x4.splat(<f32>y)
  const forceX = everyLane(Block.ForceX, entity)
  const forceY = everyLane(Block.ForceY, entity)
  const share = affordableShare(askedX, askedY, forceX, forceY, everyLane(Block.MaxForce, entity), i32x4.splat(flags))
  v128.store32_lane(address(Block.ForceX, entity), grant(forceX, askedX, share), 0)
  v128.store32_lane(address(Block.ForceY, entity), grant(forceY, askedY, share), 0)
  if (leads || !avoids) return true
  const grantedX = <f64>f32x4.extract_lane(grant(f32x4.splat(0), askedX, share), 0)
  const grantedY = <f64>f32x4.extract_lane(grant(f32x4.splat(0), askedY, share), 0)
  addToIntent(entity, (grantedX * INTENT_SECONDS) / mass, (grantedY * INTENT_SECONDS) / mass)
  return true
}
