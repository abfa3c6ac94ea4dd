import { expect, test } from 'vitest'
import { makeAi, range, run, walker } from '../../../support/world'

test('wander turns alike at 30 Hz and at 240 Hz', () => {
  const [slow, fast] = [30, 240].map((tickRate) => {
    const ai = makeAi({ tickRate })
    const all = range(60, () => walker(ai, 0, 0, { always: { wander: true } }, { vx: 140 }))
    let turned = 0
    for (let half = 0; half < 40; half++) {
      const before = all.map((a) => a.heading)
      run(ai, tickRate / 2)
      turned += all.reduce(
        (sum, a, index) => sum + Math.acos(Math.min(1, a.heading.x * before[index].x + a.heading.y * before[index].y)),
        0,
      )
    }
    return turned / 60 / 20
  })
  expect(slow).toBeGreaterThan(0.3)
  expect(Math.abs(fast / slow - 1)).toBeLessThan(0.1)
})
