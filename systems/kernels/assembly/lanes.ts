// AssemblyScript: what the kernels that work on four entity ids at a time share. See ../lanes.ts.
import { Flag } from '../../../components/flags'
import { Lane } from '../layout'

let base: usize = 0
let stride: usize = 0

export function setLanes(firstColumn: usize, columnBytes: usize): void {
  base = firstColumn
  stride = columnBytes
}

// @inline
export function address(slot: i32, entity: i32): usize {
  return base + <usize>slot * stride + ((<usize>entity) << 2)
}

// @inline
export function read(slot: i32, entity: i32): v128 {
  return v128.load(address(slot, entity))
}

/** Writes the lanes that the mask has. */
// @inline
export function write(slot: i32, entity: i32, values: v128, mask: v128): void {
  v128.store(address(slot, entity), v128.bitselect(values, read(slot, entity), mask))
}

// @inline
export function has(bits: v128, wanted: i32): v128 {
  return i32x4.ne(v128.and(bits, i32x4.splat(wanted)), i32x4.splat(0))
}

// @inline
export function length(x: v128, y: v128): v128 {
  return f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)))
}

// @inline
export function combine(bits: v128): i32 {
  return (
    i32x4.extract_lane(bits, 0) |
    i32x4.extract_lane(bits, 1) |
    i32x4.extract_lane(bits, 2) |
    i32x4.extract_lane(bits, 3)
  )
}

/** The twin of `spendRounded`, with the gain chosen by the behaviour's raw bit. */
// @inline
export function spend(
  entity: i32,
  bit: i32,
  strength: v128,
  defaultGain: v128,
  textbookX: v128,
  textbookY: v128,
  mask: v128,
): void {
  const gain = f32x4.mul(strength, v128.bitselect(f32x4.splat(1), defaultGain, has(read(Lane.Raw, entity), bit)))
  const x = f32x4.mul(textbookX, gain)
  const y = f32x4.mul(textbookY, gain)
  const forceX = read(Lane.ForceX, entity)
  const forceY = read(Lane.ForceY, entity)
  const asked = length(x, y)
  const left = f32x4.pmax(f32x4.sub(read(Lane.MaxForce, entity), length(forceX, forceY)), f32x4.splat(0))
  const whole = v128.or(f32x4.le(asked, left), has(read(Lane.Flags, entity), Flag.BlendsBySum))
  const share = v128.bitselect(f32x4.splat(1), f32x4.div(left, asked), whole)
  const spends = v128.and(v128.and(mask, has(read(Lane.Active, entity), bit)), f32x4.lt(asked, f32x4.splat(Infinity)))
  write(Lane.ForceX, entity, f32x4.add(forceX, f32x4.mul(x, share)), spends)
  write(Lane.ForceY, entity, f32x4.add(forceY, f32x4.mul(y, share)), spends)
}
