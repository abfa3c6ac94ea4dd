// AssemblyScript. The twin of `pursue` and `evade` followed by `blend`, in ../../steering, and like them in float64.
import { Flag } from '../../../components/flags'
import { Bit, CRAWLING, FULL_FORCE_ERROR, HEAD_ON, Lane } from '../layout'
import { byte, double, findEntity, setByte, setFloat, setWord, start, word } from './lanes'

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

/**
 * Runs pursue or evade, whichever `bit` names. It leaves to the twin those who avoid, turn slowly, get stuck or are
 * inspected: it lists them in `Sorted`, and returns how many they are.
 */
export function spendChase(count: i32, bit: i32, tickRate: f64, stuckTicks: f64, avoiding: i32, inspected: i32): i32 {
  const evades = bit == Bit.Evade
  let users = 0
  for (let index = 0; index < count; index++) {
    const entity = word(Lane.Roster, index)
    setWord(Lane.Members, users, entity)
    users += (<i32>((word(Lane.Active, entity) & bit) != 0)) & (<i32>((word(Lane.Flags, entity) & Flag.Sidelined) == 0))
  }
  let left = 0
  for (let index = 0; index < users; index++) {
    const entity = word(Lane.Members, index)
    if (word(Lane.Active, entity) & avoiding || word(Lane.Flags, entity) & Flag.TurnLimited || entity == inspected) {
      setWord(Lane.Sorted, left++, entity)
      continue
    }
    const other = findEntity(word(evades ? Lane.Evaded : Lane.Pursued, entity))
    if (other == 0) continue
    const maxSpeed = double(Lane.MaxSpeed, entity)
    const headingX = double(Lane.HeadingX, entity)
    const headingY = double(Lane.HeadingY, entity)
    let x = double(Lane.X, other) - double(Lane.X, entity)
    let y = double(Lane.Y, other) - double(Lane.Y, entity)
    const headOn =
      !evades &&
      headingX * double(Lane.HeadingX, other) + headingY * double(Lane.HeadingY, other) < HEAD_ON &&
      x * headingX + y * headingY > 0
    if (!headOn) {
      const closing = maxSpeed + length(double(Lane.VelocityX, other), double(Lane.VelocityY, other))
      const seconds = closing > 0 ? length(x, y) / closing : 0
      x += double(Lane.VelocityX, other) * seconds
      y += double(Lane.VelocityY, other) * seconds
    }
    let distance = length(x, y)
    if (evades) {
      if (distance > double(Lane.EvadeRange, entity)) continue
      if (x == 0 && y == 0) {
        x = headingX
        y = headingY
        distance = length(x, y)
      } else {
        x = -x
        y = -y
      }
    }
    const scale = distance > 0 ? maxSpeed / distance : 0
    x *= scale
    y *= scale
    let gain = double(evades ? Lane.Evade : Lane.Pursue, entity)
    if (!(abs(x) + abs(y) < Infinity) || gain == 0) continue
    if (!lead(entity, x, y, stuckTicks)) {
      setWord(Lane.Sorted, left++, entity)
      continue
    }
    if (!(word(Lane.Raw, entity) & bit)) {
      const usual = (gain * double(Lane.MaxForce, entity)) / (FULL_FORCE_ERROR * maxSpeed + 1e-30)
      gain = min(double(Lane.Mass, entity) * tickRate, usual)
    }
    spend(entity, (x - double(Lane.VelocityX, entity)) * gain, (y - double(Lane.VelocityY, entity)) * gain)
  }
  return left
}
