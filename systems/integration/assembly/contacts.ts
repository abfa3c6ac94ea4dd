// AssemblyScript. The twins, of the same names, are in ../contacts.
import { Flag } from '../../../components/flags'
import { placeAt, sidesAcross } from '../../grid/assembly/cover'
import { givenWord, double, float, read, setFloat, setWord, word } from '../../kernels/assembly/blocks'
import { Block, Given } from '../../kernels/layout'
import { FAST, MAX_PAIRS_EACH, WATCH_MARGIN } from '../kernel-constants'

/** It lists them in `Left`. */
export function listFast(members: i32, tickRate: f64): i32 {
  let count = 0
  for (let member = 0; member < members; member++) {
    const entity = word(Block.Members, member)
    const moved =
      abs(double(Block.X, entity) - double(Block.StartX, entity)) +
      abs(double(Block.Y, entity) - double(Block.StartY, entity))
    const least = FAST * double(Block.Radius, entity)
    if (!(moved > least) || (word(Block.Flags, entity) & (Flag.Steers | Flag.Held)) != Flag.Steers) continue
    const x = double(Block.VelocityX, entity)
    const y = double(Block.VelocityY, entity)
    if (sqrt(x * x + y * y) / tickRate > least) setWord(Block.Left, count++, entity)
  }
  return count
}

/** Writes the discs in cell order, and lists in `Left` the places of all that may have to look round by themselves. */
export function listUnswept(members: i32, cellSize: f64): i32 {
  const listed = placeAt(givenWord(Given.Rows), 0)
  let count = 0
  for (let member = 0; member < members; member++)
    setWord(Block.Observers, word(Block.Places, member), word(Block.Cells, member))
  for (let place = 0; place < members; place++) {
    const entity = word(Block.Sorted, place)
    const x = float(Block.X, entity)
    const y = float(Block.Y, entity)
    const size = WATCH_MARGIN * double(Block.Radius, entity)
    const reach = <f32>(2.001 * size)
    const isSwept = 2 * size <= cellSize && !(word(Block.Flags, entity) & Flag.Carried)
    setFloat(Block.TargetsX, place, x)
    setFloat(Block.TargetsY, place, y)
    setFloat(Block.Distances, place, isSwept ? <f32>size : NaN)
    setWord(Block.Left, count, place)
    count += <i32>(
      (!isSwept || place >= listed || v128.any_true(sidesAcross(f32x4(x - reach, y - reach, x + reach, y + reach))))
    )
  }
  return count
}

/** Adds the pairs of one place with a run of others. `length` counts words, and never passes `limit`. */
// @inline
function sweepRun(place: i32, first: i32, end: i32, length: i32, limit: i32): i32 {
  const one = word(Block.Sorted, place)
  for (; first < end; first += 4) {
    const offsetX = f32x4.sub(read(Block.TargetsX, first), f32x4.splat(float(Block.TargetsX, place)))
    const offsetY = f32x4.sub(read(Block.TargetsY, first), f32x4.splat(float(Block.TargetsY, place)))
    const reach = f32x4.add(read(Block.Distances, first), f32x4.splat(float(Block.Distances, place)))
    const isNear = f32x4.le(
      f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY)),
      f32x4.mul(reach, reach),
    )
    for (
      let near = i32x4.bitmask(isNear) & ((1 << min(end - first, 4)) - 1);
      near && length < limit;
      near &= near - 1
    ) {
      const other = word(Block.Sorted, first + ctz(near))
      // Floats that are not negative compare as their bits do.
      const larger = word(Block.Radius, one) - word(Block.Radius, other)
      const isFirst = <i32>((larger ? larger : word(Block.Ref, one) - word(Block.Ref, other)) > 0)
      setWord(Block.Records, length + 1 - isFirst, one)
      setWord(Block.Records, length + isFirst, other)
      length += 2
    }
  }
  return length
}

/** The twin of `sweep`. It lists them in `Records`, and returns how many words that took, or -1 if there is not room for them. */
export function listPairs(listed: i32, room: i32): i32 {
  const lastColumn = givenWord(Given.Columns) - 1
  let length = 0
  for (let place = 0; place < listed; place++) {
    const limit = length + 2 * MAX_PAIRS_EACH
    if (limit > room) return -1
    const row = word(Block.Observers, place) >> 16
    const column = word(Block.Observers, place) & 0xffff
    const beyond = min(column + 1, lastColumn) + 1
    length = sweepRun(place, place + 1, placeAt(row, beyond), length, limit)
    length = sweepRun(place, placeAt(row + 1, max(column - 1, 0)), placeAt(row + 1, beyond), length, limit)
  }
  return length
}
