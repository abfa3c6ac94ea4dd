// AssemblyScript. The twin is in ../sight.ts.
import { Query } from '../layout'

/** Tests four targets at a time against one observer, and packs those that pass without a branch. */
export function listCandidates(firstRow: i32, lastRow: i32, firstColumn: i32, lastColumn: i32): i32 {
  const x = v128.load32_splat(Query.X * 4)
  const y = v128.load32_splat(Query.Y * 4)
  const headingX = v128.load32_splat(Query.HeadingX * 4)
  const headingY = v128.load32_splat(Query.HeadingY * 4)
  const cone = v128.load32_splat(Query.Cone * 4)
  const innerSquared = v128.load32_splat(Query.InnerSquared * 4)
  const outerSquared = v128.load32_splat(Query.OuterSquared * 4)
  const columns = load<i32>(Query.Columns * 4)
  const starts = load<usize>(Query.Starts * 4)
  const targetsX = load<usize>(Query.TargetsX * 4)
  const targetsY = load<usize>(Query.TargetsY * 4)
  const places = load<usize>(Query.Places * 4)
  const distances = load<usize>(Query.Distances * 4)
  const laneNumbers = i32x4(0, 1, 2, 3)
  let found: usize = 0
  for (let row = firstRow; row <= lastRow; row++) {
    const end = load<i32>(starts + ((<usize>(row * columns + lastColumn + 1)) << 2))
    const ends = i32x4.splat(end)
    for (let place = load<i32>(starts + ((<usize>(row * columns + firstColumn)) << 2)); place < end; place += 4) {
      const lanePlaces = i32x4.add(i32x4.splat(place), laneNumbers)
      const offsetX = f32x4.sub(v128.load(targetsX + ((<usize>place) << 2)), x)
      const offsetY = f32x4.sub(v128.load(targetsY + ((<usize>place) << 2)), y)
      const distanceSquared = f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY))
      const ahead = f32x4.add(f32x4.mul(offsetX, headingX), f32x4.mul(offsetY, headingY))
      const inCone = f32x4.ge(f32x4.mul(ahead, f32x4.abs(ahead)), f32x4.mul(cone, distanceSquared))
      const inRing = v128.and(f32x4.gt(distanceSquared, innerSquared), f32x4.le(distanceSquared, outerSquared))
      const passed = i32x4.bitmask(v128.and(v128.and(inCone, inRing), i32x4.lt_s(lanePlaces, ends)))
      const packing = v128.load((<usize>passed) << 4, 64)
      v128.store(places + (found << 2), i8x16.swizzle(lanePlaces, packing))
      v128.store(distances + (found << 2), i8x16.swizzle(distanceSquared, packing))
      found += popcnt(passed)
    }
  }
  return <i32>found
}
