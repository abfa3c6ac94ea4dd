// AssemblyScript. The twins are in the folder above.
import { Flag } from '../../../components/flags'
import { Block } from '../../kernels/layout'
import { CREEP, SHARP_TURN, SLOW, STOPPED, USUAL_SIZE } from '../kernel-constants'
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
import { mayBeNearSegment } from '../../spatial/assembly/level'

/** Returns all the agents' flags combined. */
export function accelerate(groups: i32, seconds: f32, moves: i32): i32 {
  const tick = f32x4.splat(seconds)
  const zero = f32x4.splat(0)
  let allFlags = zero
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const flags = read(Block.Flags, entity)
    allFlags = v128.or(allFlags, flags)
    const step = f32x4.div(tick, read(Block.Mass, entity))
    const changeX = f32x4.mul(read(Block.ForceX, entity), step)
    const changeY = f32x4.mul(read(Block.ForceY, entity), step)
    const nextX = f32x4.add(read(Block.VelocityX, entity), changeX)
    const nextY = f32x4.add(read(Block.VelocityY, entity), changeY)
    const speed = length(nextX, nextY)
    const steers = v128.and(
      v128.andnot(has(flags, Flag.Steers), has(flags, Flag.Carried | Flag.Knocked)),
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
 * Moves the agents that are strictly inside a box and that nothing can stop. It lists the others that steer in `Sorted`,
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
    if ((word(Block.Flags, entity) & (Flag.Steers | Flag.Carried | Flag.Wedged)) != Flag.Steers) continue
    const x = double(Block.X, entity)
    const y = double(Block.Y, entity)
    const moveX = double(Block.VelocityX, entity) * seconds
    const moveY = double(Block.VelocityY, entity) * seconds
    const reach = 1.01 * (double(Block.Radius, entity) + abs(moveX) + abs(moveY)) + (abs(x) + abs(y)) * 1e-6
    if (
      !(reach < 1e11 && x > left && y > top && x - left < width && y - top < height) ||
      (hasPolygons && (float(Block.SettledX, entity) != x || float(Block.SettledY, entity) != y || x == 0)) ||
      mayBeNearSegment(<f32>x, <f32>y, <f32>reach)
    ) {
      setWord(Block.Sorted, others++, entity)
      continue
    }
    setFloat(Block.X, entity, <f32>(x + moveX))
    setFloat(Block.Y, entity, <f32>(y + moveY))
    if (!hasPolygons) continue
    setFloat(Block.SettledX, entity, float(Block.X, entity))
    setFloat(Block.SettledY, entity, float(Block.Y, entity))
  }
  return others
}

/** Turns the agents that are not unusual. Returns nonzero if there may be others, which are left to the twin. */
export function turnHeadings(groups: i32, tick: i32, steadyingEnd: i32, halfStep: f32): i32 {
  const one = f32x4.splat(1)
  let others = f32x4.splat(0)
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    let x = read(Block.VelocityX, entity)
    let y = read(Block.VelocityY, entity)
    let speed = length(x, y)
    const radius = read(Block.Radius, entity)
    const flags = read(Block.Flags, entity)
    const headingX = read(Block.HeadingX, entity)
    const headingY = read(Block.HeadingY, entity)
    const isAgent = f32x4.gt(radius, f32x4.splat(0))
    const size = f32x4.add(speed, f32x4.add(f32x4.abs(read(Block.X, entity)), f32x4.abs(read(Block.Y, entity))))
    const usual = v128.and(
      isAgent,
      v128.andnot(f32x4.lt(size, f32x4.splat(<f32>USUAL_SIZE)), has(flags, Flag.UnusualHeading)),
    )
    const turns = v128.andnot(
      v128.and(usual, f32x4.gt(speed, f32x4.mul(f32x4.splat(<f32>CREEP), radius))),
      has(flags, Flag.HeadingSet),
    )
    const ahead = f32x4.add(f32x4.mul(x, headingX), f32x4.mul(y, headingY))
    const sharp = v128.and(turns, f32x4.lt(ahead, f32x4.mul(f32x4.splat(<f32>SHARP_TURN), speed)))
    others = v128.or(others, v128.andnot(isAgent, usual))
    if (v128.any_true(v128.or(sharp, has(flags, Flag.SpecialHeading)))) {
      const unsettled = v128.and(sharp, has(flags, Flag.Steers))
      const isOver = v128.and(has(flags, Flag.Unsteady), i32x4.ge_s(i32x4.splat(tick), read(Block.Steadying, entity)))
      const changes = v128.or(unsettled, v128.and(usual, isOver))
      write(Block.Steadying, entity, v128.and(unsettled, i32x4.splat(steadyingEnd)), changes)
      const cleared = v128.andnot(
        flags,
        v128.or(i32x4.splat(Flag.HeadingSet), v128.and(changes, i32x4.splat(Flag.Unsteady))),
      )
      write(Block.Flags, entity, v128.or(cleared, v128.and(unsettled, i32x4.splat(Flag.Unsteady))), usual)

      const pace = f32x4.pmin(one, f32x4.div(speed, f32x4.mul(f32x4.splat(<f32>SLOW), read(Block.MaxSpeed, entity))))
      const tangent = f32x4.mul(f32x4.splat(halfStep), pace)
      const square = f32x4.mul(tangent, tangent)
      const along = f32x4.sub(one, square)
      const isFar = f32x4.lt(f32x4.mul(ahead, f32x4.add(one, square)), f32x4.mul(along, speed))
      const lags = v128.and(isFar, has(flags, Flag.Unsteady | Flag.Hindered))
      const isLeft = f32x4.lt(f32x4.mul(headingX, y), f32x4.mul(headingY, x))
      const across = f32x4.mul(tangent, v128.bitselect(f32x4.splat(-2), f32x4.splat(2), isLeft))
      x = v128.bitselect(f32x4.sub(f32x4.mul(headingX, along), f32x4.mul(headingY, across)), x, lags)
      y = v128.bitselect(f32x4.add(f32x4.mul(headingY, along), f32x4.mul(headingX, across)), y, lags)
      speed = length(x, y)
    }
    write(Block.HeadingX, entity, f32x4.div(x, speed), turns)
    write(Block.HeadingY, entity, f32x4.div(y, speed), turns)
  }
  return combine(others)
}

/** Lists in `Sorted` the agents that steer and whose positions are not strictly inside a box, and returns how many. */
export function listOutside(groups: i32, left: f32, top: f32, right: f32, bottom: f32): i32 {
  let count = 0
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const x = read(Block.X, entity)
    const y = read(Block.Y, entity)
    const across = v128.and(f32x4.gt(x, f32x4.splat(left)), f32x4.lt(x, f32x4.splat(right)))
    const down = v128.and(f32x4.gt(y, f32x4.splat(top)), f32x4.lt(y, f32x4.splat(bottom)))
    const strays = v128.andnot(has(read(Block.Flags, entity), Flag.Steers), v128.and(across, down))
    for (let outside = i32x4.bitmask(strays); outside; outside &= outside - 1)
      setWord(Block.Sorted, count++, entity + ctz(outside))
  }
  return count
}
