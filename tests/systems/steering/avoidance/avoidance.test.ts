import { expect, test } from 'vitest'
import { gapTo } from '../../../support/plain-geometry'
import { circle, makeAi, range, run, runUntil, spawn, walker, wall } from '../../../support/world'

const CAREFUL = { always: { avoidObstacles: true, avoidAgents: true } }

test('a rock and its mirror image give mirrored paths that never touch it', () => {
  const [left, right] = [1, -1].map((side) => {
    const obstacles = [circle(200, 5 * side, 40)]
    const a = walker(makeAi({ level: { obstacles } }), 0, 0, { always: { avoidObstacles: true } })
    const path = []
    a.steer.arrive({ x: 400, y: 0 })
    runUntil(
      a.ai,
      () => a.arrived,
      5,
      () => path.push([a.x, a.y * side + 0, gapTo(obstacles, a)]),
    )
    return path
  })
  expect(left).toEqual(right)
  expect(Math.min(...left.map(([, , gap]) => gap))).toBeGreaterThan(8.1)
})

test.each([
  [CAREFUL, true],
  [{ always: { separate: true } }, false],
  [{}, true],
])('30 agents round an L-shaped corridor 48 wide: %j', (steering, solid) => {
  const obstacles = [wall([-300, 0], [348, 0], [348, 400]), wall([-300, 48], [300, 48], [300, 400])]
  const ai = makeAi({ level: { obstacles } })
  const all = range(30, (index) => walker(ai, -10 - 18 * (index >> 1), 13 + 22 * (index & 1), steering, { solid }))
  all.forEach((a, index) =>
    a.steer.followPath([
      { x: 324, y: 24 },
      { x: 324, y: 420 },
      { x: 240 + 30 * (index % 6), y: 700 - 30 * Math.floor(index / 6) },
    ]),
  )
  expect(
    runUntil(
      ai,
      () => all.every((a) => a.y > 400),
      30,
      () => expect(Math.min(...all.map((a) => gapTo(obstacles, a)))).toBeGreaterThan(7.99),
    ),
  ).toBeLessThan(30)
})

test.each([[CAREFUL], [{}], [undefined]])('an agent gets past one that idles 18 from the wall: %j', (steering) => {
  for (const y of [8.5, 12, 18]) {
    const ai = makeAi({ level: { obstacles: [wall([-99, 0], [499, 0])] } })
    spawn(ai, { x: 150, y: 18, solid: true, steering })
    const a = walker(ai, 0, y, CAREFUL, { solid: true })
    a.steer.arrive({ x: 300, y })
    expect(runUntil(ai, () => a.arrived, 5)).toBeLessThan(5)
  }
})

test('the same scene in metres and in pixels takes the same course', () => {
  const [pixels, metres] = [1, 1 / 64].map((scale) => {
    const ai = makeAi({
      level: {
        bounds: { x: 0, y: 0, width: 600 * scale, height: 400 * scale },
        obstacles: [circle(300 * scale, 210 * scale, 50 * scale)],
      },
    })
    const always = { separate: true, align: true, cohere: true, wander: true, avoidObstacles: true, avoidAgents: true }
    const all = range(8, (index) =>
      spawn(ai, {
        x: (50 + 7 * index) * scale,
        y: (100 + 25 * index) * scale,
        radius: 8 * scale,
        solid: true,
        steering: { always },
      }),
    )
    all[0].steer.arrive({ x: 550 * scale, y: 300 * scale })
    all[1].steer.pursue(all[0].self)
    all[2].steer.hide(all[1].self)
    run(ai, 400)
    return all.flatMap((a) => [a.x / scale, a.y / scale])
  })
  expect(metres).toEqual(pixels.map((value) => expect.closeTo(value, 2)))
})
