import { expect, test } from 'vitest'
import { makeAi, runUntil, walker } from '../../../support/world'

test('a path with a corner ends within 8 s, with no overshoot anywhere', () => {
  const ai = makeAi()
  const a = walker(ai, 0, 0)
  a.steer.followPath([
    { x: 0, y: 0 },
    { x: 300, y: 0 },
    { x: 300, y: 300 },
  ])
  runUntil(
    ai,
    () => a.arrived,
    8,
    () => expect(Math.max(a.x, a.y)).toBeLessThan(301),
  )
  expect(a.speed).toBe(0)
  expect(a.x).toEqual(expect.closeTo(300, 1))
  expect(a.y).toEqual(expect.closeTo(300, 1))
})
