// AssemblyScript. The TypeScript twin, and the record layouts, are in ../neighbors.ts.

const RECORD_BYTES: usize = 32

// @ts-expect-error: an AssemblyScript decorator
@inline
function column(records: usize, offset: usize): v128 {
  let lanes = v128.load32_zero(records + offset)
  lanes = v128.load32_lane(records + offset + RECORD_BYTES, lanes, 1)
  lanes = v128.load32_lane(records + offset + 2 * RECORD_BYTES, lanes, 2)
  return v128.load32_lane(records + offset + 3 * RECORD_BYTES, lanes, 3)
}

/** Writes four columns as the same four fields of four records. */
// @ts-expect-error: an AssemblyScript decorator
@inline
function storeRows(records: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const lowFront = f32x4.shuffle(first, second, 0, 4, 1, 5)
  const lowBack = f32x4.shuffle(third, fourth, 0, 4, 1, 5)
  const highFront = f32x4.shuffle(first, second, 2, 6, 3, 7)
  const highBack = f32x4.shuffle(third, fourth, 2, 6, 3, 7)
  v128.store(records, f64x2.shuffle(lowFront, lowBack, 0, 2))
  v128.store(records + RECORD_BYTES, f64x2.shuffle(lowFront, lowBack, 1, 3))
  v128.store(records + 2 * RECORD_BYTES, f64x2.shuffle(highFront, highBack, 0, 2))
  v128.store(records + 3 * RECORD_BYTES, f64x2.shuffle(highFront, highBack, 1, 3))
}

/** Four agents share the lanes, so each one's sum is sequential and equals the twin's. */
export function sumNeighbors(agents: usize, sums: usize, starts: usize, count: i32, columns: i32, rows: i32, cellScale: f32): void {
  const zero = f32x4.splat(0)
  const tiny = f32x4.splat(1e-30)
  let place = 0
  while (place < count) {
    const group = agents + <usize>place * RECORD_BYTES
    const firstCell = load<i32>(group, 28)
    let lastCell = firstCell
    let widest = load<f32>(group, 16)
    let size = 1
    // Lanes share their candidates, so only agents in nearby cells of one row are worth grouping.
    for (; size < 4 && place + size < count; size++) {
      const cell = load<i32>(group + <usize>size * RECORD_BYTES, 28)
      if (cell < lastCell || cell > firstCell + 8) break
      lastCell = cell
      const radiusSquared = load<f32>(group + <usize>size * RECORD_BYTES, 16)
      widest = select<f32>(radiusSquared, widest, radiusSquared > widest)
    }
    const result = sums + <usize>place * RECORD_BYTES
    place += size
    if (widest < 0) continue

    const reach = <i32>min<f32>(sqrt<f32>(widest) * cellScale * 1.0005, 32767) + 1
    const firstColumn = max((firstCell & 0xffff) - reach, 0)
    const endColumn = min((lastCell & 0xffff) + reach + 1, columns)
    const endRow = min((firstCell >> 16) + reach + 1, rows)
    const x = column(group, 0)
    const y = column(group, 4)
    const radiusSquared = column(group, 16)
    const kinds = column(group, 24)
    let awayX = zero
    let awayY = zero
    let offsetSumX = zero
    let offsetSumY = zero
    let headingX = zero
    let headingY = zero
    let neighbors = zero
    let coincident = zero
    for (let row = max((firstCell >> 16) - reach, 0); row < endRow; row++) {
      const end = agents + <usize>load<i32>(starts + (<usize>(row * columns + endColumn) << 2)) * RECORD_BYTES
      let other = agents + <usize>load<i32>(starts + (<usize>(row * columns + firstColumn) << 2)) * RECORD_BYTES
      for (; other < end; other += RECORD_BYTES) {
        const offsetX = f32x4.sub(v128.load32_splat(other), x)
        const offsetY = f32x4.sub(v128.load32_splat(other, 4), y)
        const distanceSquared = f32x4.add(f32x4.mul(offsetX, offsetX), f32x4.mul(offsetY, offsetY))
        const ignored = i32x4.eq(v128.and(v128.load32_splat(other, 20), kinds), zero)
        const near = v128.andnot(f32x4.le(distanceSquared, radiusSquared), ignored)
        const nearX = v128.and(offsetX, near)
        const nearY = v128.and(offsetY, near)
        const divisor = f32x4.add(distanceSquared, tiny)
        awayX = f32x4.sub(awayX, f32x4.div(nearX, divisor))
        awayY = f32x4.sub(awayY, f32x4.div(nearY, divisor))
        offsetSumX = f32x4.add(offsetSumX, nearX)
        offsetSumY = f32x4.add(offsetSumY, nearY)
        headingX = f32x4.add(headingX, v128.and(v128.load32_splat(other, 8), near))
        headingY = f32x4.add(headingY, v128.and(v128.load32_splat(other, 12), near))
        neighbors = i32x4.sub(neighbors, near)
        coincident = i32x4.sub(coincident, v128.and(f32x4.eq(distanceSquared, zero), near))
      }
    }
    // Lanes beyond the group hold nonsense, which the next group overwrites or nobody reads.
    storeRows(result, awayX, awayY, offsetSumX, offsetSumY)
    storeRows(result + 16, headingX, headingY, neighbors, coincident)
  }
}
