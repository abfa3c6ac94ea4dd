// AssemblyScript. The twin of `Grid`, where it is not folded.
import { BehaviorBit, Flag } from '../../../components/flags'
import { Block, Result } from '../../kernels/layout'
import { address, double, float, result, setWord, start, word } from '../../kernels/assembly/blocks'

/**
 * The twin of `Grid.select` and of `chooseCellSize`. Returns how many members there are. It also gives the
 * results from `BoxLeft` to `LargestRadius`.
 */
export function selectAgents(count: i32, kinds: i32, flags: i32): i32 {
  const signs = f32x4(-0.0, -0.0, 0, 0)
  let box = f32x4.splat(-Infinity)
  // Floats that are not negative compare as their bits do.
  let widest = 0
  let total: f64 = 0
  let flockers = 0
  let members = 0
  let totalRadius: f64 = 0
  let largest = 0
  for (let index = 0; index < count; index++) {
    const entity = word(Block.Roster, index)
    if ((kinds != -1 && !(word(Block.Kind, entity) & kinds)) || ~word(Block.Flags, entity) & flags) continue
    if (!(abs(double(Block.X, entity)) + abs(double(Block.Y, entity)) < 1e18)) continue
    const place = v128.load32_lane(address(Block.Y, entity), v128.load32_zero(address(Block.X, entity)), 1)
    box = f32x4.pmax(box, v128.xor(f64x2.shuffle(place, place, 0, 0), signs))
    setWord(Block.Members, members++, entity)
    totalRadius += float(Block.Radius, entity)
    largest = max(largest, word(Block.Radius, entity))
    if (!(word(Block.Active, entity) & BehaviorBit.Flocking) || word(Block.Flags, entity) & Flag.Sidelined) continue
    widest = max(widest, word(Block.NeighborRadius, entity))
    total += float(Block.NeighborRadius, entity)
    flockers++
  }
  v128.store(result(Result.BoxLeft), box)
  store<f64>(result(Result.TotalRadius), totalRadius)
  store<i32>(result(Result.LargestRadius), largest)
  const mean = total / <f64>flockers
  store<f64>(
    result(Result.CellSize),
    reinterpret<f32>(widest) <= 1.5 * mean ? <f64>reinterpret<f32>(widest) * 1.001 : mean * 1.05,
  )
  return members
}

/**
 * The twin of `Grid.sort` and `Grid.list`. Returns how many members are within their cells' caps.
 * It is twice as fast in five passes as in three, because loads wait for an earlier store whose address is still being worked out.
 */
export function sortAgents(
  members: i32,
  columnScale: f64,
  rowScale: f64,
  originColumn: f64,
  originRow: f64,
  columns: i32,
  rows: i32,
  cap: i32,
): i32 {
  const starts = start(Block.Starts)
  const end = starts + ((<usize>(columns * rows + 1)) << 2)
  const scale = f64x2(columnScale, rowScale)
  const origin = f64x2(originColumn, originRow)
  const last = i32x4(columns - 1, rows - 1, 0, 0)
  memory.fill(starts, 0, end - starts)
  for (let member = 0; member < members; member++) {
    const entity = word(Block.Members, member)
    const place = v128.load32_lane(address(Block.Y, entity), v128.load32_zero(address(Block.X, entity)), 1)
    const unbounded = i32x4.trunc_sat_f64x2_s_zero(
      f64x2.sub(f64x2.floor(f64x2.mul(f64x2.promote_low_f32x4(place), scale)), origin),
    )
    const cell = i32x4.min_s(i32x4.max_s(unbounded, i32x4.splat(0)), last)
    setWord(Block.Cells, member, (i32x4.extract_lane(cell, 1) << 16) | i32x4.extract_lane(cell, 0))
  }
  for (let member = 0; member < members; member++) {
    const cell = word(Block.Cells, member)
    const counter = starts + ((<usize>((cell >> 16) * columns + (cell & 0xffff))) << 2)
    const rank = load<i32>(counter)
    store<i32>(counter, rank + 1)
    setWord(Block.Places, member, rank)
  }
  let total = 0
  for (let counter = starts; counter < end; counter += 4) {
    const size = min(load<i32>(counter), cap)
    store<i32>(counter, total)
    total += size
  }
  const listed = total
  for (let member = 0; member < members; member++) {
    const cell = word(Block.Cells, member)
    const rank = word(Block.Places, member)
    const place = rank < cap ? word(Block.Starts, (cell >> 16) * columns + (cell & 0xffff)) + rank : total++
    setWord(Block.Places, member, place)
  }
  for (let member = 0; member < members; member++)
    setWord(Block.Sorted, word(Block.Places, member), word(Block.Members, member))
  return listed
}
