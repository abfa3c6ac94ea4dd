import fc from 'fast-check'
import { addObstacle, advance, hasLineOfSight, moveObstacle, removeObstacle, stateHash, step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { gapTo, isBlocked, randomObstacles } from '../support/plain-geometry'
import {
  box,
  circle,
  forceOf,
  makeAi,
  range,
  record,
  run,
  runUntil,
  seeded,
  spawn,
  walker,
  wall,
} from '../support/world'

const CAREFUL = { always: { avoidObstacles: true, avoidAgents: true } }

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

test('50 separating agents on one point part within 3 s, the same way each time', () => {
  const hashes = range(2, () => {
    const ai = makeAi()
    const all = range(50, () => walker(ai, 0, 0, { always: { separate: true } }))
    run(ai, 180)
    expect(all.filter((a) => !Number.isFinite(a.x + a.y) || a.near(16).length > 0).length).toBe(0)
    return stateHash(ai)
  })
  expect(hashes[0]).toBe(hashes[1])
})

test('pursuing a still target with no speed gives no NaN', () => {
  const ai = makeAi()
  const a = walker(ai, 0, 0, { maxSpeed: 0, ...CAREFUL })
  a.steer.pursue(spawn(ai, { x: 50 }).self)
  run(ai, 5)
  expect(a.x).toBe(0)
  expect(a.y).toBe(0)
  expect(Math.abs(forceOf(a).x)).toBe(0)
})

test('a frame of 5 s is capped, and the time dropped is reported', () => {
  const ai = makeAi()
  const a = walker(ai, 0, 0)
  a.steer.arrive({ x: 5, y: 0 })
  expect(advance(ai, 5 + 0.5 / 60)).toEqual({ ticks: 15, droppedSeconds: 4.75, fraction: expect.closeTo(0.5) })
  expect(a.x).toBeLessThan(5.01)
})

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

test.each([circle(-100, 120, 30), box(-130, 90, 60, 60), wall([-140, 80], [-60, 160])])(
  'hide gets behind a $shape, not the nearer cover past the hunter',
  (cover) => {
    const ai = makeAi({ level: { obstacles: [cover, circle(90, 0, 20)] } })
    const [a, hunter] = [walker(ai, 0, 0), spawn(ai, { x: 50 })]
    a.steer.hide(hunter.self)
    run(ai, 300, () => expect(a.distanceTo(hunter)).toBeGreaterThan(49))
    expect(hasLineOfSight(ai, hunter, a)).toBe(false)
    expect(a.speed).toBe(0)
    expect(a.x < 0).toBe(true)
  },
)

test('hide evades when the only cover is past the hunter or can be seen through', () => {
  const ai = makeAi({ level: { obstacles: [circle(90, 0, 20), circle(-60, 80, 20, { blocksSight: false })] } })
  const a = walker(ai, 0, 0)
  a.steer.hide(spawn(ai, { x: 50 }).self)
  run(ai, 120)
  expect(a.vx).toEqual(expect.closeTo(-140, 0))
  expect(a.vy).toBe(0)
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

test.each(range(8))('10 against 10 get through a door 40 wide within 30 s (seed %i)', (seed) => {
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
            room >= each.radius - 1e-3 &&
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
