import { expect, test } from 'vitest'
import { makeAi, range, record, run, walker } from '../../../support/world'

test.each([20, 60, 240])('arrive stops exactly and holds its heading at %i Hz', (tickRate) => {
  const ai = makeAi({ tickRate })
  const a = walker(ai, 0, 0)
  a.steer.arrive({ x: 180, y: 240 })
  run(ai, 4 * tickRate, () => expect(Math.hypot(a.x, a.y)).toBeLessThan(300.1))
  const { heading, x } = a
  run(ai, 10 * tickRate)
  expect(a.speed).toBe(0)
  expect(a.heading).toEqual(heading)
  expect(a.x).toEqual(x)
  expect(heading.x).toEqual(expect.closeTo(0.6, 2))
  expect(a.distanceTo({ x: 180, y: 240 })).toBeLessThan(0.01)
})

test('three targets in turn give three arrival signals, however often they are set', () => {
  const ai = makeAi()
  const a = walker(ai, 0, 0)
  const signals = record(ai, 'signal')
  for (const [index, goal] of [
    { x: 100, y: 0 },
    { x: 100, y: 100 },
    { x: 0, y: 0 },
  ].entries()) {
    run(ai, 200, () => a.steer.arrive(goal))
    expect(signals.map(({ signal }) => signal)).toEqual(range(index + 1, () => 'ARRIVED'))
  }
})
