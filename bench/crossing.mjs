/** Below this share of its top speed, an agent that has not arrived is standing still. */
const STILL = 0.05

/** The pairs that overlap by over a tenth of the smaller radius, each as one number. */
function findOverlaps(positions, radii) {
  const order = positions.map((_, index) => index).sort((first, second) => positions[first].x - positions[second].x)
  const reach = 2 * Math.max(...radii)
  const pairs = []
  order.forEach((first, at) => {
    for (let next = at + 1; next < order.length && positions[order[next]].x - positions[first].x < reach; next++) {
      const second = order[next]
      const [x, y] = [positions[first].x - positions[second].x, positions[first].y - positions[second].y]
      const least = radii[first] + radii[second] - 0.1 * Math.min(radii[first], radii[second])
      if (x * x + y * y < least * least)
        pairs.push(Math.min(first, second) * positions.length + Math.max(first, second))
    }
  })
  return pairs
}

/** Follows a crowd tick by tick at 60 Hz: who is at their goal, how many stand still on average, and the longest overlap. */
export function judgeCrossing(walks, arrivalRadii = 1, maxSpeed = 140) {
  const radii = walks.map(({ radius = 8 }) => radius)
  const verdict = { arrived: 0, standing: 0, longestOverlapSeconds: 0 }
  const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y)
  let [overlapping, before, ticks] = [new Map(), walks.map(({ from }) => from), 0]
  return {
    verdict,
    observe(positions) {
      const away = walks.flatMap(({ to }, index) =>
        apart(positions[index], to) > arrivalRadii * radii[index] ? index : [],
      )
      const standing = away.filter((index) => apart(positions[index], before[index]) * 60 < STILL * maxSpeed).length
      verdict.arrived = walks.length - away.length
      verdict.standing += (standing - verdict.standing) / ++ticks
      overlapping = new Map(findOverlaps(positions, radii).map((pair) => [pair, (overlapping.get(pair) ?? 0) + 1]))
      for (const lasted of overlapping.values())
        verdict.longestOverlapSeconds = Math.max(verdict.longestOverlapSeconds, lasted / 60)
      before = positions
    },
  }
}
