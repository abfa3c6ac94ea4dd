import fc from 'fast-check'
import { step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { gapTo, isBlocked, randomObstacles } from '../../../support/plain-geometry'
import { forceOf, makeAi, range, run, seeded, spawn, wall } from '../../../support/world'

test('on random levels nobody tunnels, is in a wall, out of bounds, over a limit, or NaN', () => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom(5, 30, 60, 240),
    fc.constantFrom(30, 300, 20_000),
    (seed, tickRate, speed) => {
      const draw = seeded(seed)
      const obstacles = randomObstacles(draw, 12, 500)
      const ai = makeAi({ seed, tickRate, level: { bounds: { x: 0, y: 0, width: 500, height: 500 }, obstacles } })
      const somewhere = () => ({ x: draw(-50, 550), y: draw(-50, 550) })
      const all = range(14, (index) => {
        const steering = {
          maxSpeed: draw(0.2, 1) * speed,
          maxForce: draw(0.5, 20) * speed,
          maxTurnRate: index % 5 ? Infinity : 3,
          always: { wander: true, separate: true, avoidObstacles: index % 3 === 0, avoidAgents: index % 4 === 0 },
        }
        return spawn(ai, { ...somewhere(), radius: draw(1, 14), solid: seed % 2 === 0 && index > 6, steering })
      })
      step(ai)
      for (let tick = 0; tick < 100; tick++) {
        const a = all[tick % all.length]
        ;[
          () => a.steer.seek(somewhere()),
          () => a.steer.arrive(somewhere()),
          () => a.steer.hide(all[0].self),
          () => a.steer.followPath(range(3, somewhere)),
        ][tick % 4]()
        const before = all.map(({ x, y }) => ({ x, y }))
        step(ai)
        all.forEach((each, index) => {
          const room = Math.min(gapTo(obstacles, each), each.x, each.y, 500 - each.x, 500 - each.y)
          const { x, y } = forceOf(each)
          const straight = each.distanceTo(before[index]) > each.radius || !isBlocked(obstacles, before[index], each)
          const fine =
            // One that is pinched between two surfaces squeezes by a five-hundredth, so as to get through an exact gap.
            room >= each.radius * 0.998 - 1e-3 &&
            each.speed <= each.maxSpeed * 1.00001 &&
            Math.hypot(x, y) <= ai.components.Steering.maxForce[each.entity] * 1.00001 &&
            straight
          if (!fine)
            expect({
              tick,
              index,
              room,
              radius: each.radius,
              speed: each.speed / each.maxSpeed,
              straight,
            }).toBeUndefined()
        })
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true })
})

test('nothing gets out of a thin-walled pen at any speed', () => {
  const ai = makeAi({ level: { obstacles: [wall([0, 0], [200, 0], [20, 30], [0, 200], [0, 0])] } })
  const all = range(20, (index) =>
    spawn(ai, {
      x: 10,
      y: 12,
      radius: 0.5 + index / 5,
      solid: true,
      steering: { maxSpeed: 10 ** (2 + index / 5), always: { wander: true } },
    }),
  )
  run(ai, 600)
  expect(all.filter((a) => isBlocked(ai.level.obstacles, a, { x: 5, y: 5 })).length).toBe(0)
})
