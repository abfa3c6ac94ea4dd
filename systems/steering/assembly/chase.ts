// AssemblyScript. The twin of `pursue` and `evade` followed by `blend`. Like them, it works in float64 until it spends.
import { BehaviorBit, Flag, Others } from '../../../components/flags'
import { BATCH_AREA, BATCH_BYTES, Block } from '../../kernels/layout'
import { CRAWLING, FULL_FORCE_ERROR, HEAD_ON } from '../kernel-constants'
import {
  byte,
  double,
  everyLane,
  findEntity,
  setByte,
  setFloat,
  setWord,
  start,
  word,
} from '../../kernels/assembly/blocks'
import { affordableShare, grant } from './budget'

/** One agent's work, in bytes. A batch goes through each step in turn, so that many agents' square roots overlap. */
const enum Chase {
  Entity = 0,
  Other = 4,
  /** The offset to aim at, and then the velocity wanted: NaN for none. */
  X = 8,
  Y = 16,
  Size = 24,
}

// @inline
function length(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y)
}

/** The twin of `lead`. False, with nothing changed, if the agent is stuck or about to be. */
// @inline
function lead(entity: i32, wantedX: f64, wantedY: f64, stuckTicks: f64): bool {
  if (byte(Block.Led, entity)) return true
  const velocityX = double(Block.MotionX, entity)
  const velocityY = double(Block.MotionY, entity)
  const idleTicks = start(Block.IdleTicks) + ((<usize>entity) << 1)
  if (velocityX * velocityX + velocityY * velocityY < CRAWLING * (wantedX * wantedX + wantedY * wantedY)) {
    if (<f64>load<u16>(idleTicks) + 1 >= stuckTicks) return false
    store<u16>(idleTicks, load<u16>(idleTicks) + 1)
  } else {
    store<u16>(idleTicks, 0)
    setWord(Block.Flags, entity, word(Block.Flags, entity) & ~Flag.Stuck)
  }
  setByte(Block.Led, entity, 1)
  return true
}

// @inline
function spend(entity: i32, askedX: f64, askedY: f64): void {
  const x = f32x4.splat(<f32>askedX)
  const y = f32x4.splat(<f32>askedY)
  const forceX = everyLane(Block.ForceX, entity)
  const forceY = everyLane(Block.ForceY, entity)
  const share = affordableShare(x, y, forceX, forceY, everyLane(Block.MaxForce, entity), everyLane(Block.Flags, entity))
  setFloat(Block.ForceX, entity, f32x4.extract_lane(grant(forceX, x, share), 0))
  setFloat(Block.ForceY, entity, f32x4.extract_lane(grant(forceY, y, share), 0))
}

// @inline
function aim(chase: usize, evades: bool): void {
  const entity = load<i32>(chase, Chase.Entity)
  const other = load<i32>(chase, Chase.Other)
  let x = double(Block.X, other) - double(Block.X, entity)
  let y = double(Block.Y, other) - double(Block.Y, entity)
  const headOn =
    !evades &&
    double(Block.HeadingX, entity) * double(Block.HeadingX, other) +
      double(Block.HeadingY, entity) * double(Block.HeadingY, other) <
      HEAD_ON &&
    x * double(Block.HeadingX, entity) + y * double(Block.HeadingY, entity) > 0
  if (!headOn) {
    const velocityX = double(Block.MotionX, other)
    const velocityY = double(Block.MotionY, other)
    const closing = double(Block.SpeedLimit, entity) + length(velocityX, velocityY)
    const seconds = closing > 0 ? length(x, y) / closing : 0
    x += velocityX * seconds
    y += velocityY * seconds
  }
  store<f64>(chase, x, Chase.X)
  store<f64>(chase, y, Chase.Y)
}

// @inline
function headAtFullSpeed(chase: usize, evades: bool): void {
  const entity = load<i32>(chase, Chase.Entity)
  let x = load<f64>(chase, Chase.X)
  let y = load<f64>(chase, Chase.Y)
  let distance = length(x, y)
  if (evades) {
    if (distance > double(Block.EvadeRange, entity)) x = NaN
    else if (x == 0 && y == 0) {
      x = double(Block.HeadingX, entity)
      y = double(Block.HeadingY, entity)
      distance = length(x, y)
    } else {
      x = -x
      y = -y
    }
  }
  const scale = distance > 0 ? double(Block.SpeedLimit, entity) / distance : 0
  store<f64>(chase, x * scale, Chase.X)
  store<f64>(chase, y * scale, Chase.Y)
}

/** False, with nothing changed, if the twin has to do it. */
// @inline
function blend(chase: usize, bit: i32, tickRate: f64, stuckTicks: f64): bool {
  const entity = load<i32>(chase, Chase.Entity)
  const x = load<f64>(chase, Chase.X)
  const y = load<f64>(chase, Chase.Y)
  let gain = double(bit == BehaviorBit.Evade ? Block.Evade : Block.Pursue, entity)
  if (!(abs(x) + abs(y) < Infinity) || gain == 0) return true
  if (!lead(entity, x, y, stuckTicks)) return false
  if (!(word(Block.Raw, entity) & bit)) {
    const usual =
      (gain * double(Block.MaxForce, entity)) / (FULL_FORCE_ERROR * double(Block.SpeedLimit, entity) + 1e-30)
    const exact = double(Block.Mass, entity) * tickRate
    gain = exact < usual ? exact : usual
  }
  spend(entity, (x - double(Block.MotionX, entity)) * gain, (y - double(Block.MotionY, entity)) * gain)
  return true
}

/**
 * Runs pursue or evade, whichever `bit` names. It leaves to the twin those who avoid, turn slowly, are solid, stop
 * short, get stuck or are inspected: it lists them in `Left`, and returns how many they are.
 */
export function spendChase(count: i32, bit: i32, tickRate: f64, stuckTicks: f64, avoiding: i32, inspected: i32): i32 {
  const evades = bit == BehaviorBit.Evade
  let left = 0
  for (let index = 0; index < count;) {
    let end: usize = BATCH_AREA
    for (; index < count && end + Chase.Size <= <usize>(BATCH_AREA + BATCH_BYTES); index++) {
      const entity = word(Block.Roster, index)
      if (!(word(Block.Active, entity) & bit) || word(Block.Flags, entity) & Flag.Sidelined) continue
      const other = findEntity(word(evades ? Block.Evaded : Block.Pursued, entity))
      if (other == 0) {
        if (!evades && double(Block.PursueWithin, entity) > 0) setWord(Block.Left, left++, entity)
        continue
      }
      store<i32>(end, entity, Chase.Entity)
      store<i32>(end, other, Chase.Other)
      end += Chase.Size
    }
    for (let chase: usize = BATCH_AREA; chase < end; chase += Chase.Size) aim(chase, evades)
    for (let chase: usize = BATCH_AREA; chase < end; chase += Chase.Size) headAtFullSpeed(chase, evades)
    for (let chase: usize = BATCH_AREA; chase < end; chase += Chase.Size) {
      const entity = load<i32>(chase, Chase.Entity)
      const avoids = word(Block.Active, entity) & avoiding || word(Block.Others, entity) & Others.Avoid
      const stops = !evades && double(Block.PursueWithin, entity) > 0
      const special = avoids || stops || word(Block.Flags, entity) & (Flag.TurnLimited | Flag.Solid)
      if (special || entity == inspected || !blend(chase, bit, tickRate, stuckTicks))
        setWord(Block.Left, left++, entity)
    }
  }
  return left
}
