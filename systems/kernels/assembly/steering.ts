// AssemblyScript. The twins are in the behaviours' own files, under ../../steering/behaviors.
import { Flag } from '../../../components/flags'
import {
  ALIGN_GAIN,
  BATCH_AREA,
  BATCH_BYTES,
  Bit,
  COHERE_GAIN,
  Lane,
  SEPARATE_GAIN,
  SumField,
  WANDER_RESPONSE_SECONDS,
} from '../layout'
import { address, combine, has, length, read, start, write } from './lanes'
import { column, RECORD_BYTES } from './neighbors'

/**
 * Clears every force. Leaves at address 0 all the behaviours that are on, and then their users' flags.
 * Returns nonzero if some agent may be, or have been, sidelined: that is left to the twin.
 */
export function clearForces(extent: i32): i32 {
  const zero = f32x4.splat(0)
  let inUse = zero
  let allFlags = zero
  let unusual = zero
  for (let entity = 0; entity < extent; entity += 4) {
    const active = read(Lane.Active, entity)
    const flags = read(Lane.Flags, entity)
    const size = f32x4.add(f32x4.abs(read(Lane.X, entity)), f32x4.abs(read(Lane.Y, entity)))
    const lost = v128.andnot(read(Lane.Ref, entity), f32x4.lt(size, f32x4.splat(1e17)))
    unusual = v128.or(unusual, v128.or(lost, has(flags, Flag.Carried | Flag.Sidelined)))
    inUse = v128.or(inUse, active)
    allFlags = v128.or(allFlags, v128.andnot(flags, i32x4.eq(active, zero)))
    v128.store(address(Lane.ForceX, entity), zero)
    v128.store(address(Lane.ForceY, entity), zero)
  }
  memory.fill(start(Lane.Led), 0, extent)
  store<i32>(0, combine(inUse))
  store<i32>(4, combine(allFlags))
  return combine(unusual)
}

/** The twin of `finishBlend`, where nobody blends by sum. */
export function forgetHindrances(extent: i32): void {
  for (let entity = 0; entity < extent; entity += 4) {
    const flags = read(Lane.Flags, entity)
    const steers = v128.andnot(has(read(Lane.Active, entity), -1), has(flags, Flag.Sidelined))
    write(Lane.Flags, entity, v128.andnot(flags, i32x4.splat(Flag.Hindered)), steers)
  }
}

/** Where `spend` finds each agent's textbook force, its default gain, and whether it has one at all. */
const enum Asked {
  X,
  Y,
  Gain,
  Mask,
}

/** Agents at a time. */
const BATCH = BATCH_BYTES / 16

// @inline
function asked(part: i32, entity: i32): usize {
  return BATCH_AREA + ((<usize>(entity & (BATCH - 1))) << 4) + ((<usize>part) << 4)
}

// @inline
function ask(entity: i32, x: v128, y: v128, gain: v128, mask: v128): void {
  v128.store(asked(Asked.X, entity), x)
  v128.store(asked(Asked.Y, entity), y)
  v128.store(asked(Asked.Gain, entity), gain)
  v128.store(asked(Asked.Mask, entity), mask)
}

/** The twin of `spendRounded`. A loop of its own lets many agents' square roots overlap in the processor. */
function spend(first: i32, end: i32, bit: i32, strengths: i32): void {
  const one = f32x4.splat(1)
  for (let entity = first; entity < end; entity += 4) {
    const flags = read(Lane.Flags, entity)
    const usual = v128.load(asked(Asked.Gain, entity))
    const gain = f32x4.mul(read(strengths, entity), v128.bitselect(one, usual, has(read(Lane.Raw, entity), bit)))
    const x = f32x4.mul(v128.load(asked(Asked.X, entity)), gain)
    const y = f32x4.mul(v128.load(asked(Asked.Y, entity)), gain)
    const forceX = read(Lane.ForceX, entity)
    const forceY = read(Lane.ForceY, entity)
    const size = length(x, y)
    const left = f32x4.pmax(f32x4.sub(read(Lane.MaxForce, entity), length(forceX, forceY)), f32x4.splat(0))
    const share = v128.bitselect(
      one,
      f32x4.div(left, size),
      v128.or(f32x4.le(size, left), has(flags, Flag.BlendsBySum)),
    )
    const wanted = v128.and(v128.load(asked(Asked.Mask, entity)), has(read(Lane.Active, entity), bit))
    const spends = v128.andnot(v128.and(wanted, f32x4.lt(size, f32x4.splat(Infinity))), has(flags, Flag.Sidelined))
    write(Lane.ForceX, entity, f32x4.add(forceX, f32x4.mul(x, share)), spends)
    write(Lane.ForceY, entity, f32x4.add(forceY, f32x4.mul(y, share)), spends)
  }
}

// @inline
function sumOf(entity: i32, field: i32): v128 {
  return column(start(Lane.Sums) + <usize>entity * RECORD_BYTES, field)
}

// @inline
function shareOfForce(entity: i32, share: f64): v128 {
  return f32x4.mul(f32x4.splat(<f32>share), read(Lane.MaxForce, entity))
}

export function spendGroup(extent: i32): void {
  const tiny = f32x4.splat(1e-30)
  for (let first = 0; first < extent; first += BATCH) {
    const end = min(first + BATCH, extent)
    for (let entity = first; entity < end; entity += 4) {
      const gain = f32x4.mul(shareOfForce(entity, SEPARATE_GAIN), read(Lane.Radius, entity))
      const accompanied = i32x4.gt_s(sumOf(entity, SumField.Count), i32x4.splat(0))
      ask(entity, sumOf(entity, SumField.AwayX), sumOf(entity, SumField.AwayY), gain, accompanied)
    }
    spend(first, end, Bit.Separate, Lane.Separate)

    for (let entity = first; entity < end; entity += 4) {
      const neighbors = f32x4.convert_i32x4_s(sumOf(entity, SumField.Count))
      const turnX = f32x4.sub(f32x4.div(sumOf(entity, SumField.HeadingX), neighbors), read(Lane.HeadingX, entity))
      const turnY = f32x4.sub(f32x4.div(sumOf(entity, SumField.HeadingY), neighbors), read(Lane.HeadingY, entity))
      ask(entity, turnX, turnY, shareOfForce(entity, ALIGN_GAIN), v128.load(asked(Asked.Mask, entity)))
    }
    spend(first, end, Bit.Align, Lane.Align)

    for (let entity = first; entity < end; entity += 4) {
      const offsetX = sumOf(entity, SumField.OffsetX)
      const offsetY = sumOf(entity, SumField.OffsetY)
      const reach = f32x4.div(read(Lane.MaxSpeed, entity), f32x4.add(length(offsetX, offsetY), tiny))
      const pullX = f32x4.sub(f32x4.mul(offsetX, reach), read(Lane.VelocityX, entity))
      const pullY = f32x4.sub(f32x4.mul(offsetY, reach), read(Lane.VelocityY, entity))
      const pull = f32x4.add(length(pullX, pullY), tiny)
      const gain = shareOfForce(entity, COHERE_GAIN)
      ask(entity, f32x4.div(pullX, pull), f32x4.div(pullY, pull), gain, v128.load(asked(Asked.Mask, entity)))
    }
    spend(first, end, Bit.Cohere, Lane.Cohere)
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
  for (let entity = first; entity < end; entity += 4) {
    const wanders = v128.andnot(
      has(read(Lane.Active, entity), Bit.Wander),
      has(read(Lane.Flags, entity), Flag.Sidelined),
    )
    const stream = i32x4.add(read(Lane.Random, entity), i32x4.splat(<i32>0x9e3779b9))
    write(Lane.Random, entity, stream, wanders)
    const draw = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(scramble(stream), 8)), f32x4.splat(1.0 / 0x1000000))
    const jolt = f32x4.mul(f32x4.sub(draw, f32x4.splat(0.5)), f32x4.splat(joltScale))
    const turning = f32x4.add(f32x4.mul(read(Lane.Turning, entity), f32x4.splat(kept)), jolt)
    write(Lane.Turning, entity, turning, wanders)

    const sideways = f32x4.mul(f32x4.mul(turning, read(Lane.TurnRate, entity)), response)
    const headingX = read(Lane.HeadingX, entity)
    const headingY = read(Lane.HeadingY, entity)
    const maxSpeed = read(Lane.MaxSpeed, entity)
    const x = f32x4.sub(
      f32x4.mul(f32x4.sub(headingX, f32x4.mul(headingY, sideways)), maxSpeed),
      read(Lane.VelocityX, entity),
    )
    const y = f32x4.sub(
      f32x4.mul(f32x4.add(headingY, f32x4.mul(headingX, sideways)), maxSpeed),
      read(Lane.VelocityY, entity),
    )
    ask(entity, x, y, f32x4.div(read(Lane.Mass, entity), response), wanders)
  }
}

export function spendWander(extent: i32, kept: f32, joltScale: f32): void {
  for (let first = 0; first < extent; first += BATCH) {
    askToWander(first, min(first + BATCH, extent), kept, joltScale)
    spend(first, min(first + BATCH, extent), Bit.Wander, Lane.Wander)
  }
}
