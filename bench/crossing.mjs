const RADIUS = 8

/** Follows a crowd tick by tick: who is at their goal, and how long any pair overlaps by over a tenth of a radius. */
export function judgeCrossing(walks) {
  let overlapping = new Map()
  const verdict = { arrived: 0, longestOverlapSeconds: 0 }
  return {
    verdict,
    observe(positions) {
      verdict.arrived = positions.filter(
        ({ x, y }, index) => Math.hypot(x - walks[index].to.x, y - walks[index].to.y) <= RADIUS,
      ).length
      const order = positions.map((_, index) => index).sort((first, second) => positions[first].x - positions[second].x)
      const still = new Map()
      order.forEach((first, at) => {
        for (
          let next = at + 1;
          next < order.length && positions[order[next]].x - positions[first].x < 2 * RADIUS;
          next++
        ) {
          const second = order[next]
          if (Math.abs(positions[first].y - positions[second].y) > 2 * RADIUS) continue
          if (
            Math.hypot(positions[first].x - positions[second].x, positions[first].y - positions[second].y) >=
            1.9 * RADIUS
          )
            continue
          const pair = Math.min(first, second) * positions.length + Math.max(first, second)
          still.set(pair, (overlapping.get(pair) ?? 0) + 1)
          verdict.longestOverlapSeconds = Math.max(verdict.longestOverlapSeconds, still.get(pair) / 60)
        }
      })
      overlapping = still
    },
  }
}
