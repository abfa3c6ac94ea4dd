import { advance } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, walker } from '../../support/world'

test('a frame of 5 s is capped, and the time dropped is reported', () => {
  const ai = makeAi()
  const a = walker(ai, 0, 0)
  a.steer.arrive({ x: 5, y: 0 })
  expect(advance(ai, 5 + 0.5 / 60)).toEqual({ ticks: 15, droppedSeconds: 4.75, fraction: expect.closeTo(0.5) })
  expect(a.x).toBeLessThan(5.01)
})
