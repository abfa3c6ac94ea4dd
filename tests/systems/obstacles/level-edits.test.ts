import { addObstacle, moveObstacle, removeObstacle } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { gapTo } from '../../support/plain-geometry'
import { box, makeAi, run, runUntil, walker } from '../../support/world'

test('obstacles can be added, moved and removed while running, and low ones passed under', () => {
  const ai = makeAi()
  const [a, small] = [walker(ai, 0, 0), walker(ai, 0, 0, {}, { radius: 4 })]
  const id = addObstacle(ai, box(-40, -50, 90, 100, { clearance: 4 }))
  run(ai, 120, () => {
    expect(ai.tick === 0 || gapTo(ai.level.obstacles, a) > 7.99).toBe(true)
    moveObstacle(ai, id, { dx: -1, dy: 0 })
  })
  expect(a.x < -160).toBe(true)
  expect(small.x).toBe(0)
  removeObstacle(ai, id)
  a.steer.arrive({ x: 0, y: 0 })
  expect(runUntil(ai, () => a.arrived, 3)).toBeGreaterThan(1)
})
