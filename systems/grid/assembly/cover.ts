// AssemblyScript. The twins are `Grid.cover` and its kin. A box, and the cells under it, are left, top, right and bottom.
import { givenWord, word } from '../../kernels/assembly/blocks'
import { Block, Given } from '../../kernels/layout'

// @inline
function givenFour(name: i32): v128 {
  return load<v128>((<usize>name) << 2)
}

// @inline
export function isWrapped(): bool {
  return load<f32>(Given.Seam << 2) < Infinity
}

/** The twin of `shortWay`, for four offsets along one axis: 0 for x, and 1 for y. */
// @inline
export function shortWays(offsets: v128, axis: i32): v128 {
  const half = v128.load32_splat((Given.Seam + axis) << 2)
  const turn = v128.bitselect(offsets, f32x4.add(half, half), f32x4.splat(-0.0))
  return f32x4.sub(offsets, v128.and(turn, f32x4.gt(f32x4.abs(offsets), half)))
}

// @inline
export function shortWay(offset: f64, axis: i32): f64 {
  const half = <f64>load<f32>((Given.Seam + axis) << 2)
  return abs(offset) > half ? offset - copysign(2 * half, offset) : offset
}

/** Where a coordinate is, as seen from another by the short way. */
// @inline
export function nearestImage(from: f32, to: f32, axis: i32): f32 {
  return <f32>(<f64>from + shortWay(<f64>to - <f64>from, axis))
}

/** The cells that a box touches, in a grid that is not folded. The margin covers all rounding. */
// @inline
export function cellsUnder(box: v128): v128 {
  const corner = givenFour(Given.Corner)
  const margin = f32x4.mul(f32x4.add(f32x4.abs(box), f32x4.abs(corner)), f32x4(-1e-6, -1e-6, 1e-6, 1e-6))
  const cells = f32x4.mul(f32x4.add(f32x4.sub(box, corner), margin), givenFour(Given.Scale))
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(cells, f32x4.splat(0)), givenFour(Given.LastCell)))
}

/** A mask of the sides of a box that reach across the seam. */
// @inline
export function sidesAcross(box: v128): v128 {
  const signs = f32x4(-0.0, -0.0, 0, 0)
  return f32x4.gt(v128.xor(box, signs), v128.xor(givenFour(Given.Inland), signs))
}

/** Widens the cells under a box to those that it touches across the seam too. */
export function crossSeam(box: v128, cells: v128): v128 {
  const sides = sidesAcross(box)
  const across = i32x4.bitmask(sides) & 5
  const down = i32x4.bitmask(sides) & 10
  const ends = cellsUnder(f32x4.add(box, v128.and(f32x4.mul(givenFour(Given.Seam), f32x4(2, 2, -2, -2)), sides)))
  const columns = givenWord(Given.Columns)
  const isFolded = givenWord(Given.Folded)
  let left = i32x4.extract_lane(across ? ends : cells, 0)
  let top = i32x4.extract_lane(down ? ends : cells, 1)
  let right = i32x4.extract_lane(across ? ends : cells, 2)
  let bottom = i32x4.extract_lane(down ? ends : cells, 3)
  if (across != 5 && right < left && !isFolded) {
    right += columns
    top--
  } else if (across) {
    left = 0
    right = columns - 1
  }
  if (down && (down == 10 || bottom >= top || isFolded)) {
    top = -1
    bottom = givenWord(Given.Rows) - 1
  }
  return i32x4(left, top, right, bottom)
}

// @inline
export function firstRow(top: i32, bottom: i32): i32 {
  return select<i32>(-1, top, top > bottom)
}

// @inline
export function lastRow(top: i32, bottom: i32): i32 {
  return select<i32>(givenWord(Given.Rows) - 1, bottom, top > bottom)
}

// @inline
export function rowAfter(row: i32, top: i32, bottom: i32): i32 {
  return select<i32>(top, row + 1, (<i32>(row == bottom)) & (<i32>(top > row)))
}

/** The place at which the members of a cell begin. */
// @inline
export function placeAt(row: i32, column: i32): i32 {
  const columns = givenWord(Given.Columns)
  return word(Block.Starts, min(max(row * columns + column, 0), givenWord(Given.Rows) * columns))
}
