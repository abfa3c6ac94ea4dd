import { moveObstacle, addObstacle, restore, snapshot, stateHash, step } from 'prowl-ecs'
import {
  distanceLeft,
  findPath,
  goTo,
  goToTogether,
  navigation,
  navigatorOf,
  prepare,
  wouldBlock,
} from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { SITUATIONS } from '../../../../bench/frame-situations.mjs'
import { randomObstacles } from '../../../support/plain-geometry'
import { box, circle, makeAi, range, run, seeded, walker } from '../../../support/world'

test.each(Object.keys(SITUATIONS))('what could freeze a game comes to its end: %s', (name) => {
  const { ai, play, isDone } = SITUATIONS[name](1 / 4)
  let frame = 0
  do {
    play(frame++)
    step(ai)
  } while (!isDone(frame) && frame < 2000)
  expect(frame).toBeLessThan(2000)
})

describe.each(range(12))('with a small budget, seed %i', (seed) => {
  const SIDE = 1500
  const blank = () => makeAi({ extensions: [navigation({ budget: 60 + 40 * (seed % 4) })] })

  function setUp() {
    const draw = seeded(seed)
    const bounds = seed % 3 ? { x: 0, y: 0, width: SIDE, height: SIDE } : undefined
    const level = { bounds, obstacles: [...randomObstacles(draw, 12, SIDE), box(700, -10, 20, seed % 2 ? 1200 : 1600)] }
    const ai = makeAi({ level, extensions: [navigation({ budget: 60 + 40 * (seed % 4) })] })
    const all = range(24, (index) => walker(ai, draw(0, SIDE), draw(0, SIDE), {}, { radius: index % 3 ? 2 : 3.3 }))
    for (const a of all.slice(0, 12))
      goTo(a, a.self % 4 ? { x: draw(0, SIDE), y: draw(0, SIDE) } : all[20].self, { orNearest: a.self % 2 === 0 })
    goToTogether(all.slice(12), { x: 1100, y: 300 })
    return ai
  }
  function play(ai) {
    if (ai.tick % 37 === 20) addObstacle(ai, circle(100 + 4 * ai.tick, 700, 30))
    step(ai)
  }

  test('it makes no difference what has been built: by questions, or before a restore', () => {
    const [plain, asked, rewound] = range(3, setUp)
    const draw = seeded(seed + 100)
    const anywhere = () => ({ x: draw(0, SIDE), y: draw(0, SIDE) })
    let reopened = setUp()
    for (let tick = 0; tick < 160; tick++) {
      if (tick % 5 === 0) findPath(navigatorOf(asked, tick % 2 ? 2 : 3.3), anywhere(), anywhere())
      if (tick % 9 === 0)
        wouldBlock(asked, box(draw(0, SIDE), 0, 30, 900), { from: anywhere(), to: anywhere(), radius: 2 })
      if (tick % 23 === 3) restore((reopened = blank()), snapshot(plain))
      if (tick % 19 === 15) {
        const saved = snapshot(rewound)
        range(8, () => play(rewound))
        restore(rewound, saved)
      }
      for (const ai of [plain, asked, rewound, reopened]) play(ai)
      expect([asked, rewound, reopened].map(stateHash), `tick ${tick}`).toEqual(range(3, () => stateHash(plain)))
    }
  })
})

test('prepared ground gives a path in the first tick, also in a world that a save of it was loaded into', () => {
  const level = { bounds: { x: 0, y: 0, width: 4000, height: 4000 }, obstacles: randomObstacles(seeded(1), 60, 4000) }
  const ticksToPath = (isPrepared) => {
    const [first, ai] = [level, {}].map((each) => makeAi({ level: each, extensions: [navigation({ budget: 300 })] }))
    if (isPrepared) prepare(navigatorOf(first, 4))
    restore(ai, snapshot(first))
    const a = walker(ai, 10, 10, {}, { radius: 4 })
    goTo(a, { x: 3990, y: 3990 }, { orNearest: true })
    while (distanceLeft(a) === Infinity && ai.tick < 500) run(ai, 1)
    return ai.tick
  }
  expect(ticksToPath(true)).toBe(1)
  expect(ticksToPath(false)).toBeGreaterThan(3)
  expect(ticksToPath(false)).toBeLessThan(100)
})

test('obstacles that move in every tick do not keep an agent from its path', () => {
  const carts = range(10, (id) => circle(400 + 350 * id, 400 + 350 * id, 10, { id }))
  const ticksToPath = (areMoving) => {
    const obstacles = [...randomObstacles(seeded(1), 60, 4000), ...carts]
    const ai = makeAi({ level: { obstacles }, extensions: [navigation({ budget: 100 })] })
    const a = walker(ai, 10, 10, {}, { radius: 4 })
    goTo(a, { x: 3990, y: 3990 }, { orNearest: true })
    while (distanceLeft(a) === Infinity && ai.tick < 2000) {
      for (const { id } of areMoving ? carts : []) moveObstacle(ai, id, { dx: ai.tick % 2 ? 1 : -1, dy: 0 })
      step(ai)
    }
    return ai.tick
  }
  expect(ticksToPath(true)).toBeLessThan(1.5 * ticksToPath(false))
})
