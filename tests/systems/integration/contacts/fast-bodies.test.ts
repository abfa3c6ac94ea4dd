import { expect, test } from 'vitest'
import { box, makeAi, range, run, seeded, walker } from '../../../support/world'

const SOLID = { solid: true }

test.each([10, 20, 60, 240].flatMap((tickRate) => [1200, 6000].map((speed) => [tickRate, speed])))(
  'at %i Hz, an impulse of %i never throws one agent through another in single file',
  (tickRate, speed) => {
    const passed = range(20).filter((place) => {
      const ai = makeAi({ tickRate, level: { obstacles: [box(-100, 10, 1e5, 50), box(-100, -60, 1e5, 50)] } })
      const [thrown, ahead] = [0, 60 + 7 * place].map((x) => walker(ai, x, 0, {}, SOLID))
      thrown.impulse({ x: speed, y: 0 })
      let hasPassed = false
      run(ai, tickRate, () => (hasPassed ||= thrown.x > ahead.x))
      return hasPassed
    })
    expect(passed).toEqual([])
  },
)

test('a fast agent that misses another is not held back, and nor is one that the host puts beyond it', () => {
  const [past, free] = [17, 500].map((y) => {
    const ai = makeAi({ tickRate: 10 })
    const [thrown] = [walker(ai, 0, 0, {}, SOLID), walker(ai, 60, y, {}, SOLID)]
    thrown.impulse({ x: 1200, y: 0 })
    run(ai, 3)
    thrown.teleport({ x: -500, y: 2 * y })
    run(ai, 1)
    return thrown.x
  })
  expect(past).toBe(free)
})

test.each([10, 20])('of 400 that seek one point at %i Hz, none overlaps another by a radius', (tickRate) => {
  const [ai, draw] = [makeAi({ tickRate }), seeded(3)]
  const all = range(400, (index) =>
    walker(ai, 24 * (index % 20) - 230 + draw(), 24 * Math.floor(index / 20) - 230, {}, SOLID),
  )
  for (const a of all) a.steer.seek({ x: 0, y: 0 })
  for (let second = 0; second < 6; second++) {
    run(ai, tickRate)
    expect(all.filter((a) => a.near(8).length > 0)).toHaveLength(0)
  }
})
