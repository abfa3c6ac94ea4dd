// AssemblyScript. The twin of `pursue` and `evade` followed by `blend`. Like them, it works in float64 until it spends.
import { Aim, BehaviorBit, Flag } from '../../../components/flags'
import { shortWay } from '../../grid/assembly/cover'
import { byte, double, findEntity, setWord, word } from '../../kernels/assembly/blocks'
import { BATCH_AREA, BATCH_BYTES, Block } from '../../kernels/layout'
import { HEAD_ON } from '../kernel-constants'
import { blend, length } from './blend'

/** One agent's work, in bytes. A batch goes through each step in turn, so that many agents' square roots overlap. */
const enum Chase {
  Entity = 0,
  Other = 4,
  /** The offset to aim at, and then the velocity wanted: NaN for none. */
  X = 8,
  Y = 16,
  Distance = 24,
  Size = 32,
}

// @inline
function aim(chase: usize, evades: bool): void {
  const entity = load<i32>(chase, Chase.Entity)
  const other = load<i32>(chase, Chase.Other)
  let x = shortWay(double(Block.X, other) - double(Block.X, entity), 0)
  let y = shortWay(double(Block.Y, other) - double(Block.Y, entity), 1)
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
  store<f64>(chase, evades ? Infinity : distance, Chase.Distance)
}

/**
 * Runs pursue or evade, whichever `bit` names. It leaves to the twin those who turn slowly, stop
 * short, are between two threats, get stuck or are inspected: it lists them in `Left`, and returns how many they are.
 */
export function spendChase(count: i32, bit: i32): i32 {
  const evades = bit == BehaviorBit.Evade
  let left = 0
  for (let index = 0; index < count;) {
    let end: usize = BATCH_AREA
    for (; index < count && end + Chase.Size <= <usize>(BATCH_AREA + BATCH_BYTES); index++) {
      const entity = word(Block.Roster, index)
      if (!(word(Block.Active, entity) & bit) || word(Block.Flags, entity) & Flag.Sidelined) continue
      const other = findEntity(word(evades ? Block.Evaded : Block.Pursued, entity))
      if (other == 0 || byte(Block.Absent, other)) {
        if (other != 0 || (!evades && double(Block.PursueWithin, entity) > 0)) setWord(Block.Left, left++, entity)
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

      const isInvolved = evades ? byte(Block.IsTorn, entity) != 0 : double(Block.PursueWithin, entity) > 0
      const isRaw = (word(Block.Raw, entity) & bit) != 0
      const strength = double(evades ? Block.Evade : Block.Pursue, entity)
      const other = load<i32>(chase, Chase.Other)
      const isFixed = !evades && double(Block.MotionX, other) == 0 && double(Block.MotionY, other) == 0
      const x = load<f64>(chase, Chase.X)
      const y = load<f64>(chase, Chase.Y)
      const distance = load<f64>(chase, Chase.Distance)
      if (isInvolved || !blend(entity, isRaw, strength, x, y, distance, isFixed, Aim.Goal))
        setWord(Block.Left, left++, entity)
    }
  }
  return left
}
