// AssemblyScript: queries of the level's index. The twins are in the folder above.
import { Segment } from '../../../components/flags'
import { givenWord, read, start, word } from '../../kernels/assembly/blocks'
import { Block, Given } from '../../kernels/layout'

/** What is asked of the segments near a line. */
const enum Question {
  /** Whether any may come within the line's berth. */
  Near,
  /** Whether one blocks sight along it. */
  Opaque,
}

/** The cells that a box touches, both as left, top, right, bottom. The margin covers all rounding. */
// @inline
function cellsUnder(box: v128): v128 {
  const corner = load<v128>(Given.LevelCorner << 2)
  const margin = f32x4.mul(f32x4.add(f32x4.abs(box), f32x4.abs(corner)), f32x4(-1e-6, -1e-6, 1e-6, 1e-6))
  const cells = f32x4.mul(f32x4.add(f32x4.sub(box, corner), margin), v128.load32_splat(Given.LevelScale << 2))
  return i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.pmin(f32x4.pmax(cells, f32x4.splat(-1e9)), f32x4.splat(1e9))))
}

function crosses(capsule: usize, fromX: f64, fromY: f64, toX: f64, toY: f64): bool {
  const isForward = fromX < toX || (fromX == toX && fromY < toY)
  const x = select<f64>(fromX, toX, isForward)
  const y = select<f64>(fromY, toY, isForward)
  const runX = select<f64>(toX, fromX, isForward) - x
  const runY = select<f64>(toY, fromY, isForward) - y
  const startX = load<f64>(capsule) - x
  const startY = load<f64>(capsule, 8) - y
  const radius = load<f64>(capsule, 32)
  const aside = runX * startY - runY * startX
  if (radius > 0) {
    const runSquared = runX * runX + runY * runY
    if (aside * aside > radius * radius * runSquared) return false
    const fraction = runSquared > 0 ? (startX * runX + startY * runY) / runSquared : 0
    const along = fraction < 0 ? 0 : fraction > 1 ? 1 : fraction
    const missX = startX - runX * along
    const missY = startY - runY * along
    return missX * missX + missY * missY < radius * radius
  }
  const endX = load<f64>(capsule, 16) - x
  const endY = load<f64>(capsule, 24) - y
  if (aside > 0 == runX * endY - runY * endX > 0) return false
  return (startX * endY - startY * endX) * ((startX - runX) * (endY - runY) - (startY - runY) * (endX - runX)) <= 0
}

/** The twin of `isOpaque` and `crosses`. */
// @inline
function hides(segment: i32, x: f32, y: f32, toX: f32, toY: f32, seer: i32, seen: i32): bool {
  const owner = word(Block.SegmentOwners, segment)
  if (!(word(Block.SegmentFlags, segment) & Segment.Opaque)) return false
  if (owner > 0 && (owner == word(Block.Ref, seer) || owner == word(Block.Ref, seen))) return false
  return crosses(start(Block.Capsules) + <usize>segment * 48, x, y, toX, toY)
}

/** Four discs round segments are tried at a time, without a branch. `seer` and `seen` are entities. */
// @inline
function ask(question: Question, x: f32, y: f32, toX: f32, toY: f32, berth: f32, seer: i32, seen: i32): bool {
  const from = f32x4(x, y, x, y)
  const to = f32x4(toX, toY, toX, toY)
  const ends = f32x4.shuffle(f32x4.pmin(from, to), f32x4.pmax(from, to), 0, 1, 4, 5)
  const cells = cellsUnder(f32x4.add(ends, f32x4.mul(f32x4(-1, -1, 1, 1), f32x4.splat(berth))))
  const runX = f32x4.splat(toX - x)
  const runY = f32x4.splat(toY - y)
  const runSquared = (toX - x) * (toX - x) + (toY - y) * (toY - y)
  const inverse = f32x4.splat(1 / (runSquared + 1e-30))
  const slack = f32x4.splat(berth + (abs(toX - x) + abs(toY - y)) * 1e-4)
  const columnMask = givenWord(Given.LevelMasks)
  const rowMask = givenWord(Given.LevelMasks + 1)
  const left = i32x4.extract_lane(cells, 0)
  const right = min(i32x4.extract_lane(cells, 2), left + columnMask)
  const bottom = min(i32x4.extract_lane(cells, 3), i32x4.extract_lane(cells, 1) + rowMask)
  for (let row = i32x4.extract_lane(cells, 1); row <= bottom; row++) {
    const first = (row & rowMask) * (columnMask + 2)
    let column = left
    do {
      const end = word(Block.SegmentStarts, first + (min(right, column | columnMask) & columnMask) + 1)
      let entry = word(Block.SegmentStarts, first + (column & columnMask))
      do {
        const offsetX = f32x4.sub(read(Block.DiscsX, entry), f32x4.splat(x))
        const offsetY = f32x4.sub(read(Block.DiscsY, entry), f32x4.splat(y))
        const ahead = f32x4.mul(f32x4.add(f32x4.mul(offsetX, runX), f32x4.mul(offsetY, runY)), inverse)
        const along = f32x4.pmin(f32x4.pmax(ahead, f32x4.splat(0)), f32x4.splat(1))
        const missX = f32x4.sub(offsetX, f32x4.mul(along, runX))
        const missY = f32x4.sub(offsetY, f32x4.mul(along, runY))
        const limit = f32x4.add(read(Block.DiscRadii, entry), slack)
        const isNear = f32x4.le(f32x4.add(f32x4.mul(missX, missX), f32x4.mul(missY, missY)), f32x4.mul(limit, limit))
        for (let near = i32x4.bitmask(isNear) & ((1 << min(end - entry, 4)) - 1); near; near &= near - 1) {
          if (question == Question.Near) return true
          if (hides(word(Block.SegmentEntries, entry + ctz(near)), x, y, toX, toY, seer, seen)) return true
        }
        entry += 4
      } while (entry < end)
      column = (column | columnMask) + 1
    } while (column <= right)
  }
  return false
}

/** False only if no segment comes within `berth` of a line. */
export function mayBeNear(x: f32, y: f32, toX: f32, toY: f32, berth: f32): bool {
  return ask(Question.Near, x, y, toX, toY, berth, 0, 0)
}

/** The line runs from one entity to another, whose own obstacles do not count. */
export function sightBlocked(x: f32, y: f32, toX: f32, toY: f32, seer: i32, seen: i32): bool {
  return ask(Question.Opaque, x, y, toX, toY, 0, seer, seen)
}
