// AssemblyScript. The twins are in the behaviours' own files, under ../../steering/behaviors.
import { Flag } from '../../../components/flags'
import {
  ALIGN_GAIN,
  Bit,
  COHERE_GAIN,
  GroupLane,
  Lane,
  SEPARATE_GAIN,
  SumField,
  WANDER_RESPONSE_SECONDS,
  WanderLane,
} from '../layout'
import { has, length, read, spend, write } from './lanes'
import { RECORD_BYTES } from './neighbors'

/** Turns four fields of four records in a row into four columns, at address 0. */
// @inline
function transpose(records: usize): void {
  const first = v128.load(records)
  const second = v128.load(records + RECORD_BYTES)
  const third = v128.load(records + 2 * RECORD_BYTES)
  const fourth = v128.load(records + 3 * RECORD_BYTES)
  const lowFront = f32x4.shuffle(first, second, 0, 4, 1, 5)
  const lowBack = f32x4.shuffle(third, fourth, 0, 4, 1, 5)
  const highFront = f32x4.shuffle(first, second, 2, 6, 3, 7)
  const highBack = f32x4.shuffle(third, fourth, 2, 6, 3, 7)
  v128.store(0, f64x2.shuffle(lowFront, lowBack, 0, 2))
  v128.store(16, f64x2.shuffle(lowFront, lowBack, 1, 3))
  v128.store(32, f64x2.shuffle(highFront, highBack, 0, 2))
  v128.store(48, f64x2.shuffle(highFront, highBack, 1, 3))
}

export function spendGroup(sums: usize, extent: i32): void {
  const tiny = f32x4.splat(1e-30)
  for (let entity = 0; entity < extent; entity += 4) {
    const records = sums + <usize>entity * RECORD_BYTES
    transpose(records + 16)
    const count = load<v128>(16 * (SumField.Count - 4))
    const headingX = load<v128>(16 * (SumField.HeadingX - 4))
    const headingY = load<v128>(16 * (SumField.HeadingY - 4))
    transpose(records)
    const accompanied = i32x4.gt_s(count, i32x4.splat(0))
    const maxForce = read(Lane.MaxForce, entity)

    const separateGain = f32x4.mul(f32x4.mul(f32x4.splat(<f32>SEPARATE_GAIN), maxForce), read(GroupLane.Radius, entity))
    spend(
      entity,
      Bit.Separate,
      read(GroupLane.Separate, entity),
      separateGain,
      load<v128>(16 * SumField.AwayX),
      load<v128>(16 * SumField.AwayY),
      accompanied,
    )

    const neighbors = f32x4.convert_i32x4_s(count)
    const turnX = f32x4.sub(f32x4.div(headingX, neighbors), read(Lane.HeadingX, entity))
    const turnY = f32x4.sub(f32x4.div(headingY, neighbors), read(Lane.HeadingY, entity))
    spend(
      entity,
      Bit.Align,
      read(GroupLane.Align, entity),
      f32x4.mul(f32x4.splat(<f32>ALIGN_GAIN), maxForce),
      turnX,
      turnY,
      accompanied,
    )

    const offsetX = load<v128>(16 * SumField.OffsetX)
    const offsetY = load<v128>(16 * SumField.OffsetY)
    const reach = f32x4.div(read(Lane.MaxSpeed, entity), f32x4.add(length(offsetX, offsetY), tiny))
    const pullX = f32x4.sub(f32x4.mul(offsetX, reach), read(Lane.VelocityX, entity))
    const pullY = f32x4.sub(f32x4.mul(offsetY, reach), read(Lane.VelocityY, entity))
    const pull = f32x4.add(length(pullX, pullY), tiny)
    spend(
      entity,
      Bit.Cohere,
      read(GroupLane.Cohere, entity),
      f32x4.mul(f32x4.splat(<f32>COHERE_GAIN), maxForce),
      f32x4.div(pullX, pull),
      f32x4.div(pullY, pull),
      accompanied,
    )
  }
}

/** The twin of `scramble` in ../../math/random.ts. */
// @inline
function scramble(bits: v128): v128 {
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x21f0aaad))
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x735a2d97))
  return v128.xor(bits, i32x4.shr_u(bits, 15))
}

export function spendWander(extent: i32, kept: f32, joltScale: f32): void {
  const response = f32x4.splat(<f32>WANDER_RESPONSE_SECONDS)
  for (let entity = 0; entity < extent; entity += 4) {
    const wanders = v128.andnot(
      has(read(Lane.Active, entity), Bit.Wander),
      has(read(Lane.Flags, entity), Flag.Sidelined),
    )
    const stream = i32x4.add(read(WanderLane.Random, entity), i32x4.splat(<i32>0x9e3779b9))
    write(WanderLane.Random, entity, stream, wanders)
    const draw = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(scramble(stream), 8)), f32x4.splat(1.0 / 0x1000000))
    const jolt = f32x4.mul(f32x4.sub(draw, f32x4.splat(0.5)), f32x4.splat(joltScale))
    const turning = f32x4.add(f32x4.mul(read(WanderLane.Turning, entity), f32x4.splat(kept)), jolt)
    write(WanderLane.Turning, entity, turning, wanders)

    const sideways = f32x4.mul(f32x4.mul(turning, read(WanderLane.TurnRate, entity)), response)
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
    spend(
      entity,
      Bit.Wander,
      read(WanderLane.Strength, entity),
      f32x4.div(read(WanderLane.Mass, entity), response),
      x,
      y,
      wanders,
    )
  }
}
