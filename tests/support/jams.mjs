// Opposed groups in close quarters, laid out by seed.
import { goTo, navigation } from 'prowl-ecs/navigation'
import { box, makeAi, range, run, seeded, walker } from './world'

export const CROWD = { always: { avoidAgents: true, avoidObstacles: true } }
const WIDTH = 1200

export function randomJam(seed) {
  const draw = seeded(seed)
  const pick = (list) => list[Math.floor(draw(0, list.length))]
  const largest = pick([6, 8, 8, 12])
  return {
    seed,
    largest,
    smallest: pick([largest, largest, largest * 0.6]),
    width: largest * draw(2.6, 7),
    depth: pick([8, 20, 60, 200]),
    counts: [0, 1].map(() => pick([1, 2, 5, 12, 20])),
    tickRate: pick([10, 20, 30, 60, 60, 120, 240]),
    steering: pick([CROWD, CROWD, {}]),
    byPlanner: draw() < 0.7,
  }
}

/** Returns what went wrong, and how long it took until all had arrived. */
export function playJam(
  { seed, largest, smallest, width, depth, counts, tickRate, steering, byPlanner },
  seconds = 90,
) {
  const draw = seeded(seed + 1000)
  const [left, right] = [(WIDTH - depth) / 2, (WIDTH + depth) / 2]
  const obstacles = [box(left, 0, depth, 400 - width / 2), box(left, 400 + width / 2, depth, 400 - width / 2)]
  const ai = makeAi({
    tickRate,
    level: { bounds: { x: 0, y: 0, width: WIDTH, height: 800 }, obstacles },
    extensions: [navigation()],
  })
  const all = counts.flatMap((count, side) =>
    range(count, (index) => {
      const [back, y] = [100 + 45 * (index >> 2) + draw(-8, 8), 330 + 45 * (index % 4) + draw(-8, 8)]
      const a = walker(ai, side ? right + back : left - back, y, steering, {
        solid: true,
        radius: draw(smallest, largest),
      })
      const goal = { x: side ? left - back - 100 : right + back + 100, y }
      const mouths = [left - 2 * largest, right + 2 * largest].map((x) => ({ x, y: 400 }))
      if (byPlanner) goTo(a, goal)
      else a.steer.followPath([...(side ? mouths.reverse() : mouths), goal])
      return a
    }),
  )
  const faults = new Set()
  let overlapTicks = 0
  while (ai.tick < seconds * tickRate && !all.every((a) => a.arrived)) {
    run(ai, 1)
    if (all.some((a) => a.x > left && a.x < right && Math.abs(a.y - 400) > width / 2)) faults.add('in a wall')
    const overlaps = (a) => all.some((b) => b !== a && Math.hypot(a.x - b.x, a.y - b.y) < 0.85 * (a.radius + b.radius))
    if (ai.tick % Math.ceil(tickRate / 10) === 0) overlapTicks = all.some(overlaps) ? overlapTicks + 1 : 0
    if (overlapTicks > 10) faults.add('a lasting overlap')
  }
  if (!all.every((a) => a.arrived)) faults.add('a jam')
  return { faults: [...faults], seconds: ai.tick / tickRate, all }
}
