import fc from 'fast-check'
import { configure, defineMachine, makeSound, NONE, perceptionSystem, setDoorOpen, step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { isBlocked, randomObstacles } from '../../support/plain-geometry'
import { corners, makeAi, range, run, seeded, spawn, wall } from '../../support/world'

test('sight agrees with brute force on random worlds', () => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom('simd', 'js'),
    fc.constantFrom(0, 1e6),
    (seed, kernels, outlier) => {
      const draw = seeded(seed)
      const obstacles = randomObstacles(draw, 9, 500)
      const ai = makeAi({ kernels, level: { obstacles } })
      const settings = range(90, (index) => ({
        x: draw(0, 500) + (index ? 0 : outlier),
        y: draw(0, 500),
        kind: 1 << (index % 3),
        heading: { x: draw(-1, 1), y: draw(-1, 1) },
        perception: { range: draw(20, 400), fov: draw(0.2, 6.28), watches: Math.floor(draw(1, 8)) },
      }))
      const all = settings.map((options) => spawn(ai, options))
      perceptionSystem(ai)
      all.forEach((a, index) => {
        const { range: reach, fov, watches } = settings[index].perception
        const angleTo = (other) =>
          Math.acos(((other.x - a.x) * a.heading.x + (other.y - a.y) * a.heading.y) / a.distanceTo(other))
        const visible = all.filter(
          (other) =>
            other !== a &&
            other.kind & watches &&
            a.distanceTo(other) <= reach &&
            angleTo(other) <= fov / 2 &&
            !isBlocked(obstacles, a, other),
        )
        expect(all.filter((other) => a.sees(other.self)).map(({ self }) => self)).toEqual(
          visible.map(({ self }) => self),
        )
        visible.sort((first, second) => a.distanceTo(first) - a.distanceTo(second))
        for (const kinds of [1, 2, 4, 7])
          expect(a.nearestSeen(kinds)).toBe(visible.find(({ kind }) => kind & kinds)?.self ?? NONE)
      })
    },
  )
  fc.assert(property, { seed: 1, numRuns: 20 })
})

test('a target is lost a little farther out than it is found', () => {
  const ai = makeAi()
  const [a, target] = [spawn(ai, { perception: { range: 100 } }), spawn(ai)]
  const seenAt = (x) => {
    target.teleport({ x, y: 0 })
    step(ai)
    return a.sees(target.self)
  }
  expect([105, 99, 105, 111, 105].map(seenAt)).toEqual([false, true, true, false, false])
})

test('a target that flickers is kept until 2 s after the last sighting', () => {
  const ai = makeAi()
  const [a, target] = [spawn(ai, { perception: { range: 100, memorySeconds: 2 } }), spawn(ai)]
  for (let tick = 0; tick <= 53 + 120; tick++) {
    target.teleport({ x: tick < 60 && tick % 12 < 6 ? 50 : 500, y: 0 })
    step(ai)
    expect(a.lastKnown(target.self)?.x).toBe(50)
  }
  step(ai)
  expect(a.lastKnown(target.self)).toBeUndefined()
})

test('the memory of the current target is never evicted', () => {
  const ai = makeAi({ memorySlots: 2 })
  const [a, target] = [spawn(ai, { perception: { range: 100 } }), spawn(ai, { x: 90 })]
  a.target = target.self
  step(ai)
  target.teleport({ x: 500, y: 0 })
  const crowd = range(9, (index) => spawn(ai, { x: 10 + index }))
  run(ai, 30, () => makeSound(ai, { x: 0, y: 0, range: 99, strength: 9 }))
  expect(a.lastKnown(target.self)?.x).toBe(90)
  expect(a.nearestSeen()).toEqual(crowd[0].self)
  expect(a.sees(crowd[8].self)).toBe(true)
})

test('senseEvery looks on every Nth tick only', () => {
  const ai = makeAi()
  const [a, target] = [spawn(ai, { perception: { senseEvery: 5 } }), spawn(ai, { x: 9 })]
  const looks = new Set()
  run(ai, 15, () => looks.add(a.lastKnown(target.self)?.tick))
  configure(ai, a.self, { perception: { senseEvery: 1 } })
  run(ai, 1, () => looks.add(a.lastKnown(target.self).tick))
  expect([...looks]).toEqual([undefined, 4, 9, 14, 15])
})

test('a noise behind a door is fainter when it is closed, and only then is sight blocked', () => {
  const rooms = [
    { id: 'a', points: corners(-99, -99, 149, 198) },
    { id: 'b', points: corners(50, -99, 149, 198) },
  ]
  const ai = makeAi({
    level: {
      rooms,
      doors: [
        {
          id: 'd',
          points: [
            [50, -20],
            [50, 20],
          ],
          rooms: ['a', 'b'],
        },
      ],
      obstacles: [wall([50, 20], [50, 99])],
    },
  })
  const [a, other] = [spawn(ai, { perception: {} }), spawn(ai, { x: 100 })]
  const sense = (open) => {
    setDoorOpen(ai, 'd', open)
    a.forget()
    other.makeSound({ range: 400 })
    step(ai)
    return [a.memories().find((memory) => memory.sense === 'sound').strength, a.sees(other.self)]
  }
  expect([true, false].map(sense)).toEqual([
    [0.75, true],
    [0.375, false],
  ])
})

test('memories rank by strength faded by age, the newest winning a tie, and a sound signals HEARD', () => {
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    data: { heard: 'i32' },
    states: { A: { on: { HEARD: { run: (a) => a.data.heard++ } } } },
  })
  const ai = makeAi({ machines: [machine], tickRate: 7 })
  const a = spawn(ai, { machine, perception: { memorySeconds: 1 } })
  makeSound(ai, { x: 0, y: 0, range: 9, strength: 1 })
  run(ai, 2)
  makeSound(ai, { x: 0, y: 0, range: 9, strength: 0.5 })
  run(ai, 3)
  expect(a.memories().map((memory) => memory.strength)).toEqual([1, 0.5])
  step(ai)
  expect(a.memories().map(({ strength, rank }) => [strength, rank])).toEqual([
    [0.5, 0.25],
    [1, 0.25],
  ])
  expect(a.data.heard).toBe(2)
})

test('attention has two thresholds, and anger holds it up for a time', () => {
  const ai = makeAi()
  const a = spawn(ai, { perception: { attention: { decayRate: 0.1, angrySeconds: 2 } } })
  a.annoy(0.4)
  expect(a.alert).toBe(false)
  a.annoy(0.6)
  run(ai, 119)
  expect(a.attention).toBe(1)
  expect(a.angry).toBe(true)
  run(ai, 7 * 60)
  expect(a.attention).toEqual(expect.closeTo(0.3, 2))
  expect(a.alert).toBe(true)
  expect(a.angry).toBe(false)
  run(ai, 70)
  expect(a.alert).toBe(false)
})
