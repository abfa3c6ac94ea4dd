import { expect, test } from 'vitest'
import { makeAi, range, run, walker } from '../../../support/world'

test('a circle of solid followers does not carry off a leader that stands', () => {
  const ai = makeAi()
  const leader = walker(ai, 0, 0, {}, { solid: true })
  for (const a of range(8, (index) => walker(ai, -100 - 20 * index, 5, {}, { solid: true })))
    a.steer.joinFormation(leader.self, { shape: 'circle', spacing: 18 })
  run(ai, 1200)
  expect(leader.distanceTo({ x: 0, y: 0 })).toBeLessThan(16)
})
