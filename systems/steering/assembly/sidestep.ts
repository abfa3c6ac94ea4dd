// AssemblyScript. The twin is in ../avoidance/sidestepping.ts, which explains the geometry.
import { firstRow, isWrapped, lastRow, placeAt, rowAfter, shortWays } from '../../grid/assembly/cover'
import { Block } from '../../kernels/layout'
import { address, float, has, length, start, word } from '../../kernels/assembly/blocks'
import {
  BERTH,
  CrowdField,
  LEAST_SHARE,
  MAX_LIMITS,
  NEAR,
  Scratch,
  SIDE_BIAS,
  Sidestep,
  SOLVER_PASSES,
} from '../kernel-constants'
import { fieldAt, giants, scratch } from './crowd'

// @inline
function given(part: i32): v128 {
  return v128.load32_splat(scratch(part))
}

// @inline
function dot(x: v128, y: v128, otherX: v128, otherY: v128): v128 {
  return f32x4.add(f32x4.mul(x, otherX), f32x4.mul(y, otherY))
}

/** Lists those of four places that matter. `counts` has how many are in range so far << 8, and how many are listed. */
// @inline
function scanFour(own: usize, first: i32, wanted: v128, counts: i32): i32 {
  const others = address(Block.Records, first)
  let offsetX = f32x4.sub(v128.load(others), v128.load32_splat(own))
  let offsetY = f32x4.sub(v128.load(fieldAt(others, CrowdField.Y)), v128.load32_splat(fieldAt(own, CrowdField.Y)))
  if (isWrapped()) {
    offsetX = shortWays(offsetX, 0)
    offsetY = shortWays(offsetY, 1)
  }
  const distanceSquared = dot(offsetX, offsetY, offsetX, offsetY)
  const radius = v128.load(fieldAt(others, CrowdField.Radius))
  const reach = f32x4.add(given(Scratch.Range), radius)
  const inRange = v128.and(wanted, f32x4.le(distanceSquared, f32x4.mul(reach, reach)))
  const near = f32x4.mul(f32x4.splat(<f32>NEAR), f32x4.add(given(Scratch.Radius), radius))
  const leaving = dot(
    v128.load(fieldAt(others, CrowdField.VelocityX)),
    v128.load(fieldAt(others, CrowdField.VelocityY)),
    offsetX,
    offsetY,
  )
  const coming = f32x4.pmax(
    dot(given(Scratch.VelocityX), given(Scratch.VelocityY), offsetX, offsetY),
    dot(given(Scratch.WishX), given(Scratch.WishY), offsetX, offsetY),
  )
  const gained = f32x4.mul(f32x4.sub(coming, leaving), given(Scratch.Horizon))
  const matters = v128.or(
    f32x4.lt(distanceSquared, f32x4.mul(near, near)),
    f32x4.gt(gained, f32x4.mul(f32x4.splat(0.25), distanceSquared)),
  )
  const kept = i32x4.bitmask(v128.and(inRange, matters))
  const listed = scratch(Scratch.Places, counts & 255)
  store<i32>(listed, first)
  store<i32>(listed + ((kept & 1) << 2), first + 1)
  store<i32>(listed + (popcnt(kept & 3) << 2), first + 2)
  store<i32>(listed + (popcnt(kept & 7) << 2), first + 3)
  return counts + popcnt(kept) + (popcnt(i32x4.bitmask(inRange)) << 8)
}

/** Four words, from so many bytes after an address. */
// @inline
function gather(from: usize, first: usize, second: usize, third: usize, fourth: usize): v128 {
  const front = v128.load32_lane(from + second, v128.load32_zero(from + first), 1)
  return v128.load32_lane(from + fourth, v128.load32_lane(from + third, front, 2), 3)
}

// @inline
function gatherListed(from: usize, list: usize): v128 {
  return gather(
    from,
    load<usize>(list) << 2,
    load<usize>(list, 4) << 2,
    load<usize>(list, 8) << 2,
    load<usize>(list, 12) << 2,
  )
}

// @inline
function listedField(field: i32, index: i32): v128 {
  return gatherListed(fieldAt(start(Block.Records), field), scratch(Scratch.Places, index))
}

// @inline
function shareOfFour(own: usize, index: i32, ignored: i32): v128 {
  v128.store(0, listedField(CrowdField.Entity, index))
  const mass = gatherListed(start(Block.Mass), 0)
  const ownMass = f32x4.splat(float(Block.Mass, load<i32>(fieldAt(own, CrowdField.Entity))))
  const rank = listedField(CrowdField.Rank, index)
  const ownRank = v128.load32_splat(fieldAt(own, CrowdField.Rank))
  const share = v128.bitselect(f32x4.splat(1), f32x4.div(mass, f32x4.add(ownMass, mass)), f32x4.lt(ownRank, rank))
  const isSpared = v128.or(
    i32x4.eq(v128.load(0), given(Scratch.Spared)),
    has(gatherListed(start(Block.Flags), 0), ignored),
  )
  return v128.andnot(share, v128.or(f32x4.gt(ownRank, rank), isSpared))
}

// @inline
function limitFour(own: usize, place: i32, index: i32, ignored: i32): void {
  const zero = f32x4.splat(0)
  const one = f32x4.splat(1)
  const places = v128.load(scratch(Scratch.Places, index))
  const offsetX = shortWays(f32x4.sub(listedField(CrowdField.X, index), v128.load32_splat(own)), 0)
  const offsetY = shortWays(
    f32x4.sub(listedField(CrowdField.Y, index), v128.load32_splat(fieldAt(own, CrowdField.Y))),
    1,
  )
  const otherX = listedField(CrowdField.VelocityX, index)
  const otherY = listedField(CrowdField.VelocityY, index)
  const closingX = f32x4.sub(given(Scratch.VelocityX), otherX)
  const closingY = f32x4.sub(given(Scratch.VelocityY), otherY)
  const wishedX = f32x4.sub(given(Scratch.WishX), otherX)
  const wishedY = f32x4.sub(given(Scratch.WishY), otherY)
  const reach = f32x4.mul(
    f32x4.add(given(Scratch.Radius), listedField(CrowdField.Radius, index)),
    f32x4.splat(<f32>BERTH),
  )
  const distanceSquared = dot(offsetX, offsetY, offsetX, offsetY)
  const distance = f32x4.sqrt(distanceSquared)
  const tangent = f32x4.sqrt(f32x4.pmax(f32x4.sub(distanceSquared, f32x4.mul(reach, reach)), zero))
  const towards = dot(wishedX, wishedY, offsetX, offsetY)
  const onCourse = v128.and(
    f32x4.gt(f32x4.mul(towards, given(Scratch.Horizon)), f32x4.mul(f32x4.sub(distance, reach), distance)),
    f32x4.gt(towards, f32x4.mul(tangent, length(wishedX, wishedY))),
  )
  const rate = given(Scratch.Rate)
  const cutX = f32x4.sub(closingX, f32x4.mul(offsetX, rate))
  const cutY = f32x4.sub(closingY, f32x4.mul(offsetY, rate))
  const cut = length(cutX, cutY)
  const touches = f32x4.eq(tangent, zero)
  const isBehind = f32x4.gt(f32x4.neg(dot(cutX, cutY, offsetX, offsetY)), f32x4.mul(reach, cut))
  const slows = v128.andnot(isBehind, v128.or(onCourse, touches))
  const leanX = f32x4.add(closingX, f32x4.mul(wishedX, f32x4.splat(0.25)))
  const leanY = f32x4.add(closingY, f32x4.mul(wishedY, f32x4.splat(0.25)))
  const bias = f32x4.mul(f32x4.mul(f32x4.splat(<f32>SIDE_BIAS), reach), length(leanX, leanY))
  const isLeft = f32x4.gt(f32x4.add(dot(offsetX, f32x4.neg(offsetY), leanY, leanX), bias), zero)
  const aside = v128.bitselect(tangent, f32x4.neg(tangent), isLeft)

  let x = v128.bitselect(cutX, f32x4.neg(dot(offsetY, offsetX, aside, reach)), slows)
  let y = v128.bitselect(cutY, dot(offsetX, f32x4.neg(offsetY), aside, reach), slows)
  let size = v128.bitselect(cut, distanceSquared, slows)
  if (v128.any_true(touches)) {
    const coincides = f32x4.eq(distance, zero)
    const sign = v128.bitselect(one, f32x4.neg(one), i32x4.lt_s(i32x4.splat(place), places))
    x = v128.bitselect(v128.bitselect(sign, f32x4.neg(offsetX), coincides), x, touches)
    y = v128.bitselect(f32x4.neg(offsetY), y, touches)
    size = v128.bitselect(v128.bitselect(one, distance, coincides), size, touches)
  }
  x = f32x4.div(x, size)
  y = f32x4.div(y, size)
  const room = f32x4.mul(v128.bitselect(reach, v128.and(f32x4.sub(reach, distance), touches), slows), rate)
  const shortfall = f32x4.sub(room, v128.bitselect(cut, dot(closingX, closingY, x, y), slows))
  const share = shareOfFour(own, index, ignored)
  const least = f32x4.add(dot(given(Scratch.VelocityX), given(Scratch.VelocityY), x, y), f32x4.mul(share, shortfall))
  const isVoid = v128.or(f32x4.lt(share, f32x4.splat(<f32>LEAST_SHARE)), i32x4.eq(places, i32x4.splat(place)))
  v128.store(scratch(Scratch.NormalsX, index), x)
  v128.store(scratch(Scratch.NormalsY, index), y)
  v128.store(scratch(Scratch.Least, index), v128.bitselect(f32x4.splat(-Infinity), least, isVoid))
}

// @inline
function greatest(values: v128): v128 {
  values = i32x4.max_s(values, i32x4.shuffle(values, values, 2, 3, 0, 1))
  return i32x4.max_s(values, i32x4.shuffle(values, values, 1, 0, 3, 2))
}

// @inline
function solve(count: i32): i32 {
  let x = given(Scratch.WishX)
  let y = given(Scratch.WishY)
  let pass = 0
  for (; pass < SOLVER_PASSES; pass++) {
    let missing = given(Scratch.Tolerance)
    // Indices are negated, so that the greatest is the first.
    let indices = i32x4(0, -1, -2, -3)
    let worst = indices
    for (let index = 0; index < count; index += 4) {
      const along = dot(x, y, v128.load(scratch(Scratch.NormalsX, index)), v128.load(scratch(Scratch.NormalsY, index)))
      const shortfall = f32x4.sub(v128.load(scratch(Scratch.Least, index)), along)
      worst = v128.bitselect(indices, worst, f32x4.gt(shortfall, missing))
      missing = f32x4.pmax(missing, shortfall)
      indices = i32x4.sub(indices, i32x4.splat(4))
    }
    // Floats that are not negative sort as their bits do.
    const most = greatest(missing)
    if (i32x4.extract_lane(most, 0) == load<i32>(scratch(Scratch.Tolerance))) break
    const at = -i32x4.extract_lane(greatest(v128.bitselect(worst, indices, i32x4.eq(missing, most))), 0)
    x = f32x4.add(x, f32x4.mul(given(Scratch.NormalsX + at), most))
    y = f32x4.add(y, f32x4.mul(given(Scratch.NormalsY + at), most))
  }
  v128.store32_lane(scratch(Scratch.WishX), x, 0)
  v128.store32_lane(scratch(Scratch.WishY), y, 0)
  return pass > 0 ? Sidestep.Needed : Sidestep.None
}

/** Corrects the wish of the agent at a place, among the agents in a block of cells and the giants. */
export function sidestep(place: i32, left: i32, top: i32, right: i32, bottom: i32, kinds: i32, ignored: i32): i32 {
  const own = address(Block.Records, place)
  const lanes = i32x4(0, 1, 2, 3)
  const tooMany = (MAX_LIMITS + 1) << 8
  let counts = 0
  for (let row = firstRow(top, bottom); row <= lastRow(top, bottom); row = rowAfter(row, top, bottom)) {
    const end = placeAt(row, right + 1)
    for (let first = placeAt(row, left); first < end; first += 4) {
      const places = i32x4.add(i32x4.splat(first), lanes)
      const others = v128.andnot(i32x4.gt_s(i32x4.splat(end), places), i32x4.eq(places, i32x4.splat(place)))
      const isWanted = has(v128.load(fieldAt(address(Block.Records, first), CrowdField.Kind)), kinds)
      counts = scanFour(own, first, v128.and(others, isWanted), counts)
      if (counts >= tooMany) return Sidestep.TooMany
    }
  }
  for (let giant = 0; giant < giants; giant++) {
    const other = load<i32>(scratch(Scratch.Giants, giant))
    const entity = load<i32>(fieldAt(address(Block.Records, other), CrowdField.Entity))
    if (other != place && word(Block.Kind, entity) & kinds) counts = scanFour(own, other, i32x4(-1, 0, 0, 0), counts)
    if (counts >= tooMany) return Sidestep.TooMany
  }
  const count = counts & 255
  // The agent itself fills the last lanes, and sets no limit.
  v128.store(scratch(Scratch.Places, count), i32x4.splat(place))
  for (let index = 0; index < count; index += 4) limitFour(own, place, index, ignored)
  return solve(count)
}
