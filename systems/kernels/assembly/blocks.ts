// AssemblyScript: reading and writing the workspace's arrays, one value or four at a time.
import { Flag } from '../../../components/flags'
import { Block, BLOCK_TABLE } from '../layout'

let refShift = 0

export function setRefTable(shift: i32): void {
  refShift = shift
}

// @inline
export function start(block: i32): usize {
  return load<usize>(((<usize>block) << 2) + BLOCK_TABLE)
}

// @inline
export function address(block: i32, index: i32): usize {
  return start(block) + ((<usize>index) << 2)
}

// @inline
export function word(block: i32, index: i32): i32 {
  return load<i32>(address(block, index))
}

// @inline
export function float(block: i32, index: i32): f32 {
  return load<f32>(address(block, index))
}

/** A float32 as TypeScript reads it. */
// @inline
export function double(block: i32, index: i32): f64 {
  return <f64>float(block, index)
}

// @inline
export function byte(block: i32, index: i32): i32 {
  return <i32>load<u8>(start(block) + <usize>index)
}

// @inline
export function setWord(block: i32, index: i32, value: i32): void {
  store<i32>(address(block, index), value)
}

// @inline
export function setFloat(block: i32, index: i32, value: f32): void {
  store<f32>(address(block, index), value)
}

// @inline
export function setByte(block: i32, index: i32, value: i32): void {
  store<u8>(start(block) + <usize>index, value)
}

// @inline
export function read(block: i32, index: i32): v128 {
  return v128.load(address(block, index))
}

/** One value, in all four lanes. */
// @inline
export function everyLane(block: i32, index: i32): v128 {
  return v128.load32_splat(address(block, index))
}

/** Writes the lanes that the mask has. */
// @inline
export function write(block: i32, index: i32, values: v128, mask: v128): void {
  v128.store(address(block, index), v128.bitselect(values, read(block, index), mask))
}

// @inline
export function has(bits: v128, wanted: i32): v128 {
  return i32x4.ne(v128.and(bits, i32x4.splat(wanted)), i32x4.splat(0))
}

// @inline
export function length(x: v128, y: v128): v128 {
  return f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)))
}

export function combine(bits: v128): i32 {
  return (
    i32x4.extract_lane(bits, 0) |
    i32x4.extract_lane(bits, 1) |
    i32x4.extract_lane(bits, 2) |
    i32x4.extract_lane(bits, 3)
  )
}

/** The twin of `findEntity` in ../../core/roster.ts. */
// @inline
export function findEntity(ref: i32): i32 {
  let place = (ref * <i32>0x9e3779b9) >>> refShift
  let entity = word(Block.RefTable, place)
  while (entity != 0 && word(Block.Ref, entity) != ref) {
    place = (place + 1) & (-1 >>> refShift)
    entity = word(Block.RefTable, place)
  }
  return entity
}

/** Fills `Groups` for the agents that are awake in a stretch of entity ids, and returns how many there are. */
export function listGroups(first: i32, extent: i32): i32 {
  let groups = 0
  for (let entity = first; entity < extent; entity += 4) {
    setWord(Block.Groups, groups, entity)
    groups += <i32>v128.any_true(v128.andnot(read(Block.Ref, entity), has(read(Block.Flags, entity), Flag.Asleep)))
  }
  return groups
}

/** The address of a `Result`. */
// @inline
export function result(name: i32): usize {
  return (<usize>name) << 2
}

/** One of the words of `Given`. */
// @inline
export function givenWord(name: i32): i32 {
  return load<i32>((<usize>name) << 2)
}
