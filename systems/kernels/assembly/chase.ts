// AssemblyScript. The twin of `pursue` and `evade` followed by `blend`, in ../../steering, and like them in float64.
import { Flag } from '../../../components/flags'
import { BATCH_AREA, BATCH_BYTES, Bit, CRAWLING, FULL_FORCE_ERROR, HEAD_ON, Lane } from '../layout'
import { byte, double, findEntity, setByte, setFloat, setWord, start, word } from './lanes'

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
  if (byte(Lane.Led, entity)) return true
  const velocityX = double(Lane.VelocityX, entity)
  const velocityY = double(Lane.VelocityY, entity)
  const idleTicks = start(Lane.IdleTicks) + ((<usize>entity) << 1)
  if (velocityX * velocityX + velocityY * velocityY < CRAWLING * (wantedX * wantedX + wantedY * wantedY)) {
    if (<f64>load<u16>(idleTicks) + 1 >= stuckTicks) return false
    store<u16>(idleTicks, load<u16>(idleTicks) + 1)
  } else {
    store<u16>(idleTicks, 0)
    setWord(Lane.Flags, entity, word(Lane.Flags, entity) & ~Flag.Stuck)
  }
  setByte(Lane.Led, entity, 1)
  return true
}

// @inline
function spend(entity: i32, x: f64, y: f64): void {
  const forceX = double(Lane.ForceX, entity)
  const forceY = double(Lane.ForceY, entity)
  const asked = length(x, y)
  if (!(asked < 1e30)) return
  let left = double(Lane.MaxForce, entity)
  if (word(Lane.Flags, entity) & Flag.BlendsBySum) left = asked
  else if (forceX != 0 || forceY != 0) left -= length(forceX, forceY)
  // As vectors, because those have a minimum and a maximum without a branch. 0 / 0 gives 1.
  const ratio = f64x2.pmax(f64x2.splat(left / asked), f64x2.splat(0))
  const share = f64x2.extract_lane(f64x2.pmin(f64x2.splat(1), ratio), 0)
  setFloat(Lane.ForceX, entity, <f32>(forceX + x * share))
  setFloat(Lane.ForceY, entity, <f32>(forceY + y * share))
}

// @inline
function aim(chase: usize, evades: bool): void {
  const entity = load<i32>(chase, Chase.Entity)
  const other = load<i32>(chase, Chase.Other)
  let x = double(Lane.X, other) - double(Lane.X, entity)
  let y = double(Lane.Y, other) - double(Lane.Y, entity)
  const headOn =
    !evades &&
    double(Lane.HeadingX, entity) * double(Lane.HeadingX, other) +
      double(Lane.HeadingY, entity) * double(Lane.HeadingY, other) <
      HEAD_ON &&
    x * double(Lane.HeadingX, entity) + y * double(Lane.HeadingY, entity) > 0
  if (!headOn) {
    const velocityX = double(Lane.VelocityX, other)
    const velocityY = double(Lane.VelocityY, other)
    const closing = double(Lane.MaxSpeed, entity) + length(velocityX, velocityY)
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
    if (distance > double(Lane.EvadeRange, entity)) x = NaN
    else if (x == 0 && y == 0) {
      x = double(Lane.HeadingX, entity)
      y = double(Lane.HeadingY, entity)
      distance = length(x, y)
    } else {
      x = -x
      y = -y
    }
  }
  const scale = distance > 0 ? double(Lane.MaxSpeed, entity) / distance : 0
  store<f64>(chase, x * scale, Chase.X)
  store<f64>(chase, y * scale, Chase.Y)
}

/** False, with nothing changed, if the twin has to do it. */
// @inline
function blend(chase: usize, bit: i32, tickRate: f64, stuckTicks: f64): bool {
  const entity = load<i32>(chase, Chase.Entity)
  const x = load<f64>(chase, Chase.X)
  const y = load<f64>(chase, Chase.Y)
  let gain = double(bit == Bit.Evade ? Lane.Evade : Lane.Pursue, entity)
  if (!(abs(x) + abs(y) < Infinity) || gain == 0) return true
  if (!lead(entity, x, y, stuckTicks)) return false
  if (!(word(Lane.Raw, entity) & bit)) {
    const usual = (gain * double(Lane.MaxForce, entity)) / (FULL_FORCE_ERROR * double(Lane.MaxSpeed, entity) + 1e-30)
    const exact = double(Lane.Mass, entity) * tickRate
    gain = exact < usual ? exact : usual
  }
  spend(entity, (x - double(Lane.VelocityX, entity)) * gain, (y - double(Lane.VelocityY, entity)) * gain)
  return true
}

/**
 * Runs pursue or evade, whichever `bit` names. It leaves to the twin those who avoid, turn slowly, get stuck or are
 * inspected: it lists them in `Sorted`, and returns how many they are.
 */
export function spendChase(count: i32, bit: i32, tickRate: f64, stuckTicks: f64, avoiding: i32, inspected: i32): i32 {
  const evades = bit == Bit.Evade
  let left = 0
  for (let index = 0; index < count;) {
    let end: usize = BATCH_AREA
    for (; index < count && end + Chase.Size <= <usize>(BATCH_AREA + BATCH_BYTES); index++) {
      const entity = word(Lane.Roster, index)
      if (!(word(Lane.Active, entity) & bit) || word(Lane.Flags, entity) & Flag.Sidelined) continue
      const other = findEntity(word(evades ? Lane.Evaded : Lane.Pursued, entity))
      if (other == 0) continue
      store<i32>(end, entity, Chase.Entity)
      store<i32>(end, other, Chase.Other)
      end += Chase.Size
    }
    for (let chase: usize = BATCH_AREA; chase < end; chase += Chase.Size) aim(chase, evades)
    for (let chase: usize = BATCH_AREA; chase < end; chase += Chase.Size) headAtFullSpeed(chase, evades)
    for (let chase: usize = BATCH_AREA; chase < end; chase += Chase.Size) {
      const entity = load<i32>(chase, Chase.Entity)
      const special = word(Lane.Active, entity) & avoiding || word(Lane.Flags, entity) & Flag.TurnLimited
      if (special || entity == inspected || !blend(chase, bit, tickRate, stuckTicks))
        setWord(Lane.Sorted, left++, entity)
    }
  }
  return left
}
