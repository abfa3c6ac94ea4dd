// AssemblyScript. The twins are in the folder above.
import { Flag } from '../../../components/flags'
import { Block } from '../../kernels/layout'
import { STOPPED } from '../kernel-constants'
import {
  combine,
  double,
  float,
  has,
  length,
  read,
  setFloat,
  setWord,
  word,
  write,
} from '../../kernels/assembly/blocks'
import { mayBeNear } from '../../obstacles/assembly/level'

/** Returns all the agents' flags combined. */
export function accelerate(groups: i32, seconds: f32, moves: i32): i32 {
  const tick = f32x4.splat(seconds)
  const zero = f32x4.splat(0)
  let allFlags = zero
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const flags = read(Block.Flags, entity)
    allFlags = v128.or(allFlags, v128.andnot(flags, has(flags, Flag.Asleep)))
    const step = f32x4.div(tick, read(Block.Mass, entity))
    const changeX = f32x4.mul(read(Block.ForceX, entity), step)
    const changeY = f32x4.mul(read(Block.ForceY, entity), step)
    const nextX = f32x4.add(read(Block.VelocityX, entity), changeX)
    const nextY = f32x4.add(read(Block.VelocityY, entity), changeY)
    const speed = length(nextX, nextY)
    const steers = v128.and(
      v128.andnot(has(flags, Flag.Steers), has(flags, Flag.Held | Flag.Knocked)),
      f32x4.lt(speed, f32x4.splat(Infinity)),
    )
    const limit = read(Block.SpeedLimit, entity)
    const stopped = f32x4.le(
      speed,
      f32x4.mul(f32x4.splat(<f32>STOPPED), f32x4.add(f32x4.abs(changeX), f32x4.abs(changeY))),
    )
    const scale = v128.andnot(v128.bitselect(f32x4.div(limit, speed), f32x4.splat(1), f32x4.gt(speed, limit)), stopped)
    const velocityX = f32x4.add(f32x4.mul(nextX, scale), zero)
    const velocityY = f32x4.add(f32x4.mul(nextY, scale), zero)
    write(Block.VelocityX, entity, velocityX, steers)
    write(Block.VelocityY, entity, velocityY, steers)
    if (!moves) continue
    write(Block.X, entity, f32x4.add(read(Block.X, entity), f32x4.mul(velocityX, tick)), steers)
    write(Block.Y, entity, f32x4.add(read(Block.Y, entity), f32x4.mul(velocityY, tick)), steers)
  }
  return combine(allFlags)
}

/**
 * Moves the agents that are strictly inside a box and that nothing can stop. It lists the others that steer in `Left`,
 * for the twin, and returns how many they are.
 */
export function moveInTheOpen(
  count: i32,
  seconds: f64,
  hasPolygons: i32,
  left: f64,
  top: f64,
  width: f64,
  height: f64,
): i32 {
  let others = 0
  for (let index = 0; index < count; index++) {
    const entity = word(Block.Roster, index)
    if ((word(Block.Flags, entity) & (Flag.Steers | Flag.Held | Flag.Wedged)) != Flag.Steers) continue
    const x = double(Block.X, entity)
    const y = double(Block.Y, entity)
    const moveX = double(Block.VelocityX, entity) * seconds
    const moveY = double(Block.VelocityY, entity) * seconds
    const reach = 1.01 * (double(Block.Radius, entity) + abs(moveX) + abs(moveY)) + (abs(x) + abs(y)) * 1e-6
    if (
      !(reach < 1e11 && x > left && y > top && x - left < width && y - top < height) ||
      (hasPolygons && (float(Block.ClearX, entity) != x || float(Block.ClearY, entity) != y || x == 0)) ||
      mayBeNear(<f32>x, <f32>y, <f32>x, <f32>y, <f32>reach)
    ) {
      setWord(Block.Left, others++, entity)
      continue
    }
    setFloat(Block.X, entity, <f32>(x + moveX))
    setFloat(Block.Y, entity, <f32>(y + moveY))
    if (!hasPolygons) continue
    setFloat(Block.ClearX, entity, float(Block.X, entity))
    setFloat(Block.ClearY, entity, float(Block.Y, entity))
  }
  return others
}

/** Lists in `Left` the agents that steer and whose positions are not strictly inside a box, and returns how many. */
export function listOutside(groups: i32, left: f32, top: f32, right: f32, bottom: f32): i32 {
  let count = 0
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const x = read(Block.X, entity)
    const y = read(Block.Y, entity)
    const flags = read(Block.Flags, entity)
    const across = v128.and(f32x4.gt(x, f32x4.splat(left)), f32x4.lt(x, f32x4.splat(right)))
    const down = v128.and(f32x4.gt(y, f32x4.splat(top)), f32x4.lt(y, f32x4.splat(bottom)))
    const strays = v128.andnot(has(flags, Flag.Steers), v128.or(has(flags, Flag.Asleep), v128.and(across, down)))
    for (let outside = i32x4.bitmask(strays); outside; outside &= outside - 1)
      setWord(Block.Left, count++, entity + ctz(outside))
  }
  return count
}
