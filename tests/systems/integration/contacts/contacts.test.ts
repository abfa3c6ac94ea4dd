import { expect, test } from 'vitest'
import { box, makeAi, range, record, run, runUntil, seeded, walker, wall } from '../../../support/world'

const CAREFUL = { always: { avoidObstacles: true, avoidAgents: true } }

test.each([...range(8), 42, 53, 57, 90])('10 against 10 get through a door 40 wide within 30 s (seed %i)', (seed) => {
  const draw = seeded(seed)
  const obstacles =
    seed % 2 ? [wall([0, -300], [0, -20]), wall([0, 20], [0, 300])] : [box(-8, -300, 16, 280), box(-8, 20, 16, 280)]
  const ai = makeAi({ level: { obstacles } })
  const all = range(20, (index) => {
    const side = index < 10 ? -1 : 1
    const [x, y] = [side * (100 + 30 * (index % 2)) + draw(-2, 2) * Math.sign(seed), -60 + 30 * ((index % 10) >> 1)]
    const a = walker(ai, x, y, CAREFUL, { solid: true })
    a.steer.followPath(
      seed < 4
        ? [
            { x: 0, y: 0 },
            { x: -x * 1.5, y },
          ]
        : [{ x: -x * 1.5, y: y / 2 }],
    )
    return [a, side]
  })
  expect(runUntil(ai, () => all.every(([a, side]) => a.x * side < -30), 30)).toBeLessThan(30)
})

test.each([[{}], [CAREFUL]])(
  'an agent that truly cannot pass says so once within 2 s, and comes to rest: %j',
  (steering) => {
    const ai = makeAi({
      level: { bounds: { x: -99, y: -99, width: 400, height: 198 }, obstacles: [wall([20, -99], [20, 99])] },
    })
    const a = walker(ai, 0, 0, steering)
    const signals = record(ai, 'signal')
    a.steer.arrive({ x: 200, y: 0 })
    runUntil(ai, () => a.stuck, 2)
    run(ai, 900)
    expect(signals.map(({ signal }) => signal)).toEqual(['STUCK'])
    expect(a.speed).toEqual(expect.closeTo(0, 0))
  },
)
