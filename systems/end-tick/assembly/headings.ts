// AssemblyScript. The twin of ../headings.ts.
import { Flag } from '../../../components/flags'
import { combine, has, length, read, word, write } from '../../kernels/assembly/blocks'
import { Block } from '../../kernels/layout'
import { CREEP, SHARP_TURN, SLOW, USUAL_SIZE } from '../kernel-constants'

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
    const isAgent = v128.andnot(f32x4.gt(radius, f32x4.splat(0)), has(flags, Flag.Asleep))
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
