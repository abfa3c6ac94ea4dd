// AssemblyScript. The twins are in ../../integration.
import { Flag } from '../../../components/flags'
import { CREEP, Lane, STOPPED } from '../layout'
import { combine, double, float, has, length, read, setFloat, setWord, word, write } from './lanes'
import { mayBeNearPiece } from './level'

/** Returns all the agents' flags combined. */
export function accelerate(extent: i32, seconds: f32, moves: i32): i32 {
  const tick = f32x4.splat(seconds)
  const zero = f32x4.splat(0)
  let allFlags = zero
  for (let entity = 0; entity < extent; entity += 4) {
    const flags = read(Lane.Flags, entity)
    allFlags = v128.or(allFlags, flags)
    const step = f32x4.div(tick, read(Lane.Mass, entity))
    const changeX = f32x4.mul(read(Lane.ForceX, entity), step)
    const changeY = f32x4.mul(read(Lane.ForceY, entity), step)
    const nextX = f32x4.add(read(Lane.VelocityX, entity), changeX)
    const nextY = f32x4.add(read(Lane.VelocityY, entity), changeY)
    const speed = length(nextX, nextY)
    const steers = v128.and(
      v128.andnot(has(flags, Flag.Steers), has(flags, Flag.Carried)),
      f32x4.lt(speed, f32x4.splat(Infinity)),
    )
    const limit = read(Lane.MaxSpeed, entity)
    const stopped = f32x4.le(
      speed,
      f32x4.mul(f32x4.splat(<f32>STOPPED), f32x4.add(f32x4.abs(changeX), f32x4.abs(changeY))),
    )
    const scale = v128.andnot(v128.bitselect(f32x4.div(limit, speed), f32x4.splat(1), f32x4.gt(speed, limit)), stopped)
    const velocityX = f32x4.add(f32x4.mul(nextX, scale), zero)
    const velocityY = f32x4.add(f32x4.mul(nextY, scale), zero)
    write(Lane.VelocityX, entity, velocityX, steers)
    write(Lane.VelocityY, entity, velocityY, steers)
    if (!moves) continue
    write(Lane.X, entity, f32x4.add(read(Lane.X, entity), f32x4.mul(velocityX, tick)), steers)
    write(Lane.Y, entity, f32x4.add(read(Lane.Y, entity), f32x4.mul(velocityY, tick)), steers)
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
    const entity = word(Lane.Roster, index)
    if ((word(Lane.Flags, entity) & (Flag.Steers | Flag.Carried)) != Flag.Steers) continue
    const x = double(Lane.X, entity)
    const y = double(Lane.Y, entity)
    const moveX = double(Lane.VelocityX, entity) * seconds
    const moveY = double(Lane.VelocityY, entity) * seconds
    const reach = 1.01 * (double(Lane.Radius, entity) + abs(moveX) + abs(moveY)) + (abs(x) + abs(y)) * 1e-6
    if (
      !(reach < 1e11 && x > left && y > top && x - left < width && y - top < height) ||
      (hasPolygons && (float(Lane.SettledX, entity) != x || float(Lane.SettledY, entity) != y || x == 0)) ||
      mayBeNearPiece(<f32>x, <f32>y, <f32>reach)
    ) {
      setWord(Lane.Sorted, others++, entity)
      continue
    }
    setFloat(Lane.X, entity, <f32>(x + moveX))
    setFloat(Lane.Y, entity, <f32>(y + moveY))
    if (!hasPolygons) continue
    setFloat(Lane.SettledX, entity, float(Lane.X, entity))
    setFloat(Lane.SettledY, entity, float(Lane.Y, entity))
  }
  return others
}

/** Turns the ordinary agents. Returns nonzero if there may be others, which are left to the twin. */
export function turnHeadings(extent: i32): i32 {
  let others = f32x4.splat(0)
  for (let entity = 0; entity < extent; entity += 4) {
    const velocityX = read(Lane.VelocityX, entity)
    const velocityY = read(Lane.VelocityY, entity)
    const speed = length(velocityX, velocityY)
    const radius = read(Lane.Radius, entity)
    const isAgent = f32x4.gt(radius, f32x4.splat(0))
    const size = f32x4.add(speed, f32x4.add(f32x4.abs(read(Lane.X, entity)), f32x4.abs(read(Lane.Y, entity))))
    const ordinary = v128.andnot(f32x4.lt(size, f32x4.splat(1e17)), has(read(Lane.Flags, entity), Flag.TurnsApart))
    others = v128.or(others, v128.andnot(isAgent, ordinary))
    const turns = v128.and(v128.and(isAgent, ordinary), f32x4.gt(speed, f32x4.mul(f32x4.splat(<f32>CREEP), radius)))
    write(Lane.HeadingX, entity, f32x4.div(velocityX, speed), turns)
    write(Lane.HeadingY, entity, f32x4.div(velocityY, speed), turns)
  }
  return combine(others)
}

/** Lists in `Sorted` the entity ids whose positions are not strictly inside a box, and returns how many. */
export function listOutside(extent: i32, left: f32, top: f32, right: f32, bottom: f32): i32 {
  let count = 0
  for (let entity = 0; entity < extent; entity += 4) {
    const x = read(Lane.X, entity)
    const y = read(Lane.Y, entity)
    const across = v128.and(f32x4.gt(x, f32x4.splat(left)), f32x4.lt(x, f32x4.splat(right)))
    const down = v128.and(f32x4.gt(y, f32x4.splat(top)), f32x4.lt(y, f32x4.splat(bottom)))
    for (let outside = i32x4.bitmask(v128.and(across, down)) ^ 15; outside; outside &= outside - 1)
      setWord(Lane.Sorted, count++, entity + ctz(outside))
  }
  return count
}
