import { goTo, navigation } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { makeAi, range, runUntil, walker } from '../../../support/world'

/** A road 60 wide with two bends, which is quicker than the straight way over the field. */
const ROAD = [
  [-100, -30],
  [430, -30],
  [430, 270],
  [900, 270],
  [900, 330],
  [370, 330],
  [370, 30],
  [-100, 30],
]
const isOnRoad = ({ x, y }) =>
  (x < 430 && Math.abs(y) < 30) || (Math.abs(x - 400) < 30 && y > 0 && y < 300) || (x > 370 && Math.abs(y - 300) < 30)

test.each([
  [1, 60, {}, 0.99],
  [1, 10, {}, 0.97],
  [20, 60, {}, 0.95],
  [20, 60, { always: { avoidAgents: true } }, 0.9],
])('%i walkers keep to a cheap road at %i Hz, with %j', (count, tickRate, steering, share) => {
  const ai = makeAi({
    tickRate,
    level: { zones: [{ id: 'road', points: ROAD, cost: 0.2 }] },
    extensions: [navigation()],
  })
  const all = range(count, (index) =>
    walker(ai, 60 - 20 * Math.floor(index / 3), 18 * ((index + 1) % 3) - 18, steering, { solid: true }),
  )
  for (const a of all) goTo(a, { x: 880, y: 300 })
  const samples = []
  runUntil(
    ai,
    () => all.every((a) => a.x > 700),
    15,
    () => samples.push(...all.filter((a) => a.x < 700).map(isOnRoad)),
  )
  expect(samples.filter(Boolean).length / samples.length).toBeGreaterThan(share)
})
