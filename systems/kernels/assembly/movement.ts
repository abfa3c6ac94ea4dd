// AssemblyScript. The twins are in ../../integration.
import { Flag } from '../../../components/flags'
import { CREEP, Lane, MoveLane, STOPPED, TurnLane } from '../layout'
import { combine, has, length, read, write } from './lanes'

/** Returns all the agents' flags combined. */
export function accelerate(extent: i32, seconds: f32, moves: i32): i32 {
  const tick = f32x4.splat(seconds)
  const zero = f32x4.splat(0)
  let allFlags = zero
  for (let entity = 0; entity < extent; entity += 4) {
    const flags = read(Lane.Flags, entity)
    allFlags = v128.or(allFlags, flags)
    const step = f32x4.div(tick, read(MoveLane.Mass, entity))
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
    write(MoveLane.X, entity, f32x4.add(read(MoveLane.X, entity), f32x4.mul(velocityX, tick)), steers)
    write(MoveLane.Y, entity, f32x4.add(read(MoveLane.Y, entity), f32x4.mul(velocityY, tick)), steers)
  }
  return combine(allFlags)
}

/** Turns the ordinary agents. Returns nonzero if there may be others, which are left to the twin. */
export function turnHeadings(extent: i32): i32 {
  let others = f32x4.splat(0)
  for (let entity = 0; entity < extent; entity += 4) {
    const velocityX = read(Lane.VelocityX, entity)
    const velocityY = read(Lane.VelocityY, entity)
    const speed = length(velocityX, velocityY)
    const radius = read(TurnLane.Radius, entity)
    const isAgent = f32x4.gt(radius, f32x4.splat(0))
    const size = f32x4.add(speed, f32x4.add(f32x4.abs(read(TurnLane.X, entity)), f32x4.abs(read(TurnLane.Y, entity))))
    const ordinary = v128.andnot(f32x4.lt(size, f32x4.splat(1e17)), has(read(Lane.Flags, entity), Flag.TurnsApart))
    others = v128.or(others, v128.andnot(isAgent, ordinary))
    const turns = v128.and(v128.and(isAgent, ordinary), f32x4.gt(speed, f32x4.mul(f32x4.splat(<f32>CREEP), radius)))
    write(Lane.HeadingX, entity, f32x4.div(velocityX, speed), turns)
    write(Lane.HeadingY, entity, f32x4.div(velocityY, speed), turns)
  }
  return combine(others)
}

/** Lists the entity ids whose positions are not strictly inside a box, and returns how many. */
export function listOutside(list: usize, extent: i32, left: f32, top: f32, right: f32, bottom: f32): i32 {
  let count: usize = 0
  for (let entity = 0; entity < extent; entity += 4) {
    const x = read(MoveLane.X, entity)
    const y = read(MoveLane.Y, entity)
    const across = v128.and(f32x4.gt(x, f32x4.splat(left)), f32x4.lt(x, f32x4.splat(right)))
    const down = v128.and(f32x4.gt(y, f32x4.splat(top)), f32x4.lt(y, f32x4.splat(bottom)))
    for (let outside = i32x4.bitmask(v128.and(across, down)) ^ 15; outside; outside &= outside - 1)
      store<i32>(list + (count++ << 2), entity + ctz(outside))
  }
  return <i32>count
}
