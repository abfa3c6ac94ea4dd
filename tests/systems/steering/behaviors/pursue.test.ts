import { expect, test } from 'vitest'
import { forceOf, makeAi, run, spawn, walker } from '../../../support/world'

const CAREFUL = { always: { avoidObstacles: true, avoidAgents: true } }

test('pursuing a still target with no speed gives no NaN', () => {
  const ai = makeAi()
  const a = walker(ai, 0, 0, { maxSpeed: 0, ...CAREFUL })
  a.steer.pursue(spawn(ai, { x: 50 }).self)
  run(ai, 5)
  expect(a.x).toBe(0)
  expect(a.y).toBe(0)
  expect(Math.abs(forceOf(a).x)).toBe(0)
})
