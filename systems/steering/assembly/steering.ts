// AssemblyScript. The twins are in the behaviours' own files, under ../behaviors.
import { BehaviorBit, Flag, Others } from '../../../components/flags'
import { BATCH_AREA, BATCH_BYTES, Block, Result } from '../../kernels/layout'
import { ALIGN_GAIN, COHERE_GAIN, SEPARATE_GAIN, SumField, WANDER_RESPONSE_SECONDS } from '../kernel-constants'
import { address, combine, has, length, read, result, setWord, start, word, write } from '../../kernels/assembly/blocks'
import { affordableShare, grant } from './budget'
import { column, RECORD_BYTES } from './neighbors'

/**
 * Clears every force, and copies velocities to `Motion`. It gives three results, from `BehaviorsInUse` on.
 * Returns nonzero if some agent may be, or have been, sidelined: that is left to the twin.
 */
export function clearForces(groups: i32): i32 {
  const zero = f32x4.splat(0)
  let inUse = zero
  let allFlags = zero
  let others = zero
  let unusual = zero
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const flags = read(Block.Flags, entity)
    const isAsleep = has(flags, Flag.Asleep)
    const active = v128.andnot(read(Block.Active, entity), isAsleep)
    const kinds = v128.andnot(read(Block.Others, entity), isAsleep)
    const size = f32x4.add(f32x4.abs(read(Block.X, entity)), f32x4.abs(read(Block.Y, entity)))
    const lost = v128.andnot(read(Block.Ref, entity), f32x4.lt(size, f32x4.splat(1e17)))
    unusual = v128.or(unusual, v128.andnot(v128.or(lost, has(flags, Flag.Carried | Flag.Sidelined)), isAsleep))
    inUse = v128.or(inUse, active)
    others = v128.or(others, kinds)
    allFlags = v128.or(allFlags, v128.andnot(flags, i32x4.eq(v128.or(active, kinds), zero)))
    v128.store(address(Block.ForceX, entity), zero)
    v128.store(address(Block.ForceY, entity), zero)
    v128.store(address(Block.MotionX, entity), v128.andnot(read(Block.VelocityX, entity), isAsleep))
    v128.store(address(Block.MotionY, entity), v128.andnot(read(Block.VelocityY, entity), isAsleep))
    store<i32>(start(Block.Led) + <usize>entity, 0)
  }
  store<i32>(result(Result.BehaviorsInUse), combine(inUse))
  store<i32>(result(Result.MemberFlags), combine(allFlags))
  store<i32>(result(Result.MemberOthers), combine(others))
  return combine(unusual)
}

/** The twin of `finishBlend`, where nobody blends by sum. */
export function forgetHindrances(groups: i32): void {
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const flags = read(Block.Flags, entity)
    const anyOn = has(v128.or(read(Block.Active, entity), read(Block.Others, entity)), -1)
    const steers = v128.andnot(anyOn, has(flags, Flag.Sidelined))
    write(Block.Flags, entity, v128.andnot(flags, i32x4.splat(Flag.Hindered)), steers)
  }
}

/** The twin has the same name. */
export function countForcesAsIntent(groups: i32, seconds: f32): void {
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const scale = f32x4.div(f32x4.splat(seconds), read(Block.Mass, entity))
    const steers = has(read(Block.Flags, entity), Flag.Steers)
    write(
      Block.IntentX,
      entity,
      f32x4.add(read(Block.IntentX, entity), f32x4.mul(read(Block.ForceX, entity), scale)),
      steers,
    )
    write(
      Block.IntentY,
      entity,
      f32x4.add(read(Block.IntentY, entity), f32x4.mul(read(Block.ForceY, entity), scale)),
      steers,
    )
  }
}

/** Where `spend` finds each agent's textbook force, its default gain, and whether it has one at all. */
const enum Asked {
  X,
  Y,
  Gain,
  Mask,
}

/** Groups at a time. */
const BATCH = BATCH_BYTES / 64

// @inline
function asked(part: i32, group: i32): usize {
  return BATCH_AREA + ((<usize>(group & (BATCH - 1))) << 6) + ((<usize>part) << 4)
}

// @inline
function ask(group: i32, x: v128, y: v128, gain: v128, mask: v128): void {
  v128.store(asked(Asked.X, group), x)
  v128.store(asked(Asked.Y, group), y)
  v128.store(asked(Asked.Gain, group), gain)
  v128.store(asked(Asked.Mask, group), mask)
}

/** The twin of `applyGain` and `spend`. A loop of its own lets many agents' square roots overlap in the processor. */
function spend(first: i32, end: i32, bit: i32, strengths: i32): void {
  const one = f32x4.splat(1)
  for (let group = first; group < end; group++) {
    const entity = word(Block.Groups, group)
    const flags = read(Block.Flags, entity)
    const usual = v128.load(asked(Asked.Gain, group))
    const gain = f32x4.mul(read(strengths, entity), v128.bitselect(one, usual, has(read(Block.Raw, entity), bit)))
    const x = f32x4.mul(v128.load(asked(Asked.X, group)), gain)
    const y = f32x4.mul(v128.load(asked(Asked.Y, group)), gain)
    const forceX = read(Block.ForceX, entity)
    const forceY = read(Block.ForceY, entity)
    const share = affordableShare(x, y, forceX, forceY, read(Block.MaxForce, entity), flags)
    const wanted = v128.and(v128.load(asked(Asked.Mask, group)), has(read(Block.Active, entity), bit))
    const spends = v128.andnot(wanted, has(flags, Flag.Sidelined))
    write(Block.ForceX, entity, grant(forceX, x, share), spends)
    write(Block.ForceY, entity, grant(forceY, y, share), spends)
  }
}

// @inline
function sumOf(entity: i32, field: i32): v128 {
  return column(start(Block.Sums) + <usize>entity * RECORD_BYTES, field)
}

// @inline
function shareOfForce(entity: i32, share: f64): v128 {
  return f32x4.mul(f32x4.splat(<f32>share), read(Block.MaxForce, entity))
}

export function spendGroup(groups: i32): void {
  const tiny = f32x4.splat(1e-30)
  for (let first = 0; first < groups; first += BATCH) {
    const end = min(first + BATCH, groups)
    for (let group = first; group < end; group++) {
      const entity = word(Block.Groups, group)
      const gain = f32x4.mul(shareOfForce(entity, SEPARATE_GAIN), read(Block.Radius, entity))
      const accompanied = i32x4.gt_s(sumOf(entity, SumField.Count), i32x4.splat(0))
      ask(group, sumOf(entity, SumField.AwayX), sumOf(entity, SumField.AwayY), gain, accompanied)
    }
    spend(first, end, BehaviorBit.Separate, Block.Separate)

    for (let group = first; group < end; group++) {
      const entity = word(Block.Groups, group)
      const neighbors = f32x4.convert_i32x4_s(sumOf(entity, SumField.Count))
      const turnX = f32x4.sub(f32x4.div(sumOf(entity, SumField.HeadingX), neighbors), read(Block.HeadingX, entity))
      const turnY = f32x4.sub(f32x4.div(sumOf(entity, SumField.HeadingY), neighbors), read(Block.HeadingY, entity))
      ask(group, turnX, turnY, shareOfForce(entity, ALIGN_GAIN), v128.load(asked(Asked.Mask, group)))
    }
    spend(first, end, BehaviorBit.Align, Block.Align)

    for (let group = first; group < end; group++) {
      const entity = word(Block.Groups, group)
      const offsetX = sumOf(entity, SumField.OffsetX)
      const offsetY = sumOf(entity, SumField.OffsetY)
      const reach = f32x4.div(read(Block.SpeedLimit, entity), f32x4.add(length(offsetX, offsetY), tiny))
      const pullX = f32x4.sub(f32x4.mul(offsetX, reach), read(Block.MotionX, entity))
      const pullY = f32x4.sub(f32x4.mul(offsetY, reach), read(Block.MotionY, entity))
      const pull = f32x4.add(length(pullX, pullY), tiny)
      const gain = shareOfForce(entity, COHERE_GAIN)
      ask(group, f32x4.div(pullX, pull), f32x4.div(pullY, pull), gain, v128.load(asked(Asked.Mask, group)))
    }
    spend(first, end, BehaviorBit.Cohere, Block.Cohere)
  }
}

/** The twin of `scramble` in ../../math/random.ts. */
// @inline
function scramble(bits: v128): v128 {
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x21f0aaad))
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x735a2d97))
  return v128.xor(bits, i32x4.shr_u(bits, 15))
}

function askToWander(first: i32, end: i32, kept: f32, joltScale: f32): void {
  const response = f32x4.splat(<f32>WANDER_RESPONSE_SECONDS)
  for (let group = first; group < end; group++) {
    const entity = word(Block.Groups, group)
    const wanders = v128.andnot(
      has(read(Block.Active, entity), BehaviorBit.Wander),
      has(read(Block.Flags, entity), Flag.Sidelined),
    )
    const stream = i32x4.add(read(Block.Random, entity), i32x4.splat(<i32>0x9e3779b9))
    write(Block.Random, entity, stream, wanders)
    const draw = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(scramble(stream), 8)), f32x4.splat(1.0 / 0x1000000))
    const jolt = f32x4.mul(f32x4.sub(draw, f32x4.splat(0.5)), f32x4.splat(joltScale))
    const turning = f32x4.add(f32x4.mul(read(Block.Turning, entity), f32x4.splat(kept)), jolt)
    write(Block.Turning, entity, turning, wanders)

    const sideways = f32x4.mul(f32x4.mul(turning, read(Block.TurnRate, entity)), response)
    const headingX = read(Block.HeadingX, entity)
    const headingY = read(Block.HeadingY, entity)
    const maxSpeed = read(Block.SpeedLimit, entity)
    const x = f32x4.sub(
      f32x4.mul(f32x4.sub(headingX, f32x4.mul(headingY, sideways)), maxSpeed),
      read(Block.MotionX, entity),
    )
    const y = f32x4.sub(
      f32x4.mul(f32x4.add(headingY, f32x4.mul(headingX, sideways)), maxSpeed),
      read(Block.MotionY, entity),
    )
    ask(group, x, y, f32x4.div(read(Block.Mass, entity), response), wanders)
  }
}

export function spendWander(groups: i32, kept: f32, joltScale: f32): void {
  for (let first = 0; first < groups; first += BATCH) {
    askToWander(first, min(first + BATCH, groups), kept, joltScale)
    spend(first, min(first + BATCH, groups), BehaviorBit.Wander, Block.Wander)
  }
}

/** The twin is in ../blending/limits.ts. */
export function limitForces(groups: i32, seconds: f32): void {
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const flags = read(Block.Flags, entity)
    const steers = v128.andnot(has(flags, Flag.Steers), has(flags, Flag.Sidelined))
    const step = f32x4.div(f32x4.splat(seconds), read(Block.Mass, entity))
    const motionX = read(Block.MotionX, entity)
    const motionY = read(Block.MotionY, entity)
    const nextX = f32x4.add(motionX, f32x4.mul(read(Block.ForceX, entity), step))
    const nextY = f32x4.add(motionY, f32x4.mul(read(Block.ForceY, entity), step))
    const speed = length(nextX, nextY)
    const limit = read(Block.SpeedLimit, entity)
    const isOver = v128.and(steers, v128.and(f32x4.gt(speed, limit), f32x4.lt(speed, f32x4.splat(Infinity))))
    const scale = v128.bitselect(f32x4.div(limit, speed), f32x4.splat(1), isOver)
    const wantedX = f32x4.mul(nextX, scale)
    const wantedY = f32x4.mul(nextY, scale)
    write(Block.WantedX, entity, wantedX, steers)
    write(Block.WantedY, entity, wantedY, steers)
    if (!v128.any_true(isOver)) continue
    const x = f32x4.div(f32x4.sub(wantedX, motionX), step)
    const y = f32x4.div(f32x4.sub(wantedY, motionY), step)
    const size = length(x, y)
    const most = read(Block.MaxForce, entity)
    const share = v128.bitselect(f32x4.div(most, size), f32x4.splat(1), f32x4.gt(size, most))
    write(Block.ForceX, entity, f32x4.mul(x, share), isOver)
    write(Block.ForceY, entity, f32x4.mul(y, share), isOver)
  }
}

/** Lists in `Left` the idle agents that are to stop and still move, and returns how many. */
export function listGliders(groups: i32, roaming: i32): i32 {
  let count = 0
  for (let group = 0; group < groups; group++) {
    const entity = word(Block.Groups, group)
    const led = i32x4.extend_low_i16x8_u(v128.load8x8_u(start(Block.Led) + <usize>entity))
    const isBusy = v128.or(
      v128.or(has(read(Block.Active, entity), roaming), has(read(Block.Others, entity), Others.Roam)),
      has(led, 1),
    )
    const moves = has(v128.or(read(Block.MotionX, entity), read(Block.MotionY, entity)), 0x7fffffff)
    const glides = v128.andnot(v128.and(moves, has(read(Block.Flags, entity), Flag.StopsWhenIdle)), isBusy)
    for (let lanes = i32x4.bitmask(glides); lanes; lanes &= lanes - 1) setWord(Block.Left, count++, entity + ctz(lanes))
  }
  return count
}
