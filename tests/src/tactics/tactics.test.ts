import { canStand, claimsOn, hasLineOfSight, NONE, restore, setDoorOpen, snapshot, stateHash } from 'prowl-ecs'
import { inspect, startAudit } from 'prowl-ecs/debug'
import { findPath, goTo, navigation, navigatorOf, nearestByPath } from 'prowl-ecs/navigation'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { findSpot, hasClearShot, lookFor, searchFor, suspects, walkToNearest, walkToSpot } from 'prowl-ecs/tactics'
import { action, defineTree, selector, sequence, startTree, wait } from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { randomObstacles } from '../../support/plain-geometry'
import {
  box,
  corners,
  makeAi,
  range,
  record,
  remove,
  run,
  runUntil,
  seeded,
  spawn,
  walker,
  wall,
} from '../../support/world'

const bounds = { x: 0, y: 0, width: 800, height: 600 }
const world = (level, ...extensions) =>
  makeAi({ level: { bounds, ...level }, extensions: [navigation(), ...extensions] })
const signalsOf = (heard, a) => heard.filter(({ agent }) => agent === a.self).map(({ signal }) => signal)

function randomWorld(seed) {
  const draw = seeded(seed)
  const ai = world({
    obstacles: randomObstacles(draw, 16, 700),
    zones: seed % 2 ? [{ id: 'mud', points: corners(300, 100, 150, 300), cost: 3 }] : [],
  })
  const somewhere = () => {
    const point = { x: Math.fround(draw(0, 800)), y: Math.fround(draw(0, 600)) }
    return canStand(ai, point, 10) ? point : somewhere()
  }
  const costOf = (from, to) => {
    const { reached, cost } = findPath(navigatorOf(ai, 8), from, to)
    return reached ? cost : Infinity
  }
  return { ai, somewhere, costOf }
}

describe('nearestByPath', () => {
  test.each(range(8))('agrees with a path to each (seed %i)', (seed) => {
    const { ai, somewhere, costOf } = randomWorld(seed)
    const jobs = range(12, () => spawn(ai, { ...somewhere(), kind: 2 }))
    for (let round = 0; round < 20; round++) {
      const [a, limit, filter] = [spawn(ai, somewhere()), round % 3 ? Infinity : 150, (ref) => ref % 4 !== round % 4]
      const least = Math.min(...jobs.filter(({ self }) => filter(self)).map((job) => costOf(a, job)))
      const found = jobs.find(({ self }) => self === nearestByPath(a, 2, { limit, filter }))
      if (least > 1.03 * limit || least === Infinity) expect(found).toBeUndefined()
      else if (least < 0.97 * limit) expect(costOf(a, found) / least).toBeLessThan(1.03)
    }
  })

  test('goes by one-way links, floors and `within`', () => {
    const drop = { id: 'drop', from: { x: 50, y: 50, floor: 1 }, to: { x: 50, y: 50 }, oneWay: true }
    const ai = world({ links: [drop], obstacles: [box(300, 0, 200, 200)] })
    const [upstairs, downstairs, walledIn] = [
      { x: 60, y: 60, floor: 1 },
      { x: 60, y: 500 },
      { x: 320, y: 60, kind: 2 },
    ].map((place) => spawn(ai, place))
    expect([nearestByPath(upstairs, 1), nearestByPath(downstairs, 1)]).toEqual([downstairs.self, NONE])
    expect([nearestByPath(downstairs, 2), nearestByPath(downstairs, 2, { within: 30 })]).toEqual([NONE, walledIn.self])
    expect(() => nearestByPath(upstairs, 1, { limit: -1 })).toThrow(/limit/)
  })
})

test('findPath stops `within`: on foot, or in a straight line where there is no way', () => {
  const navigator = navigatorOf(world({ obstacles: [wall([400, 0], [400, 600])] }), 8)
  const pathTo = (x, within) => findPath(navigator, { x: 100, y: 100 }, { x, y: 100 }, { within })
  expect(
    [pathTo(300, 50), pathTo(450, 100), pathTo(450, 20)].map(({ length, reached }) => [Math.round(length), reached]),
  ).toEqual([
    [150, true],
    [250, true],
    [292, false],
  ])
})

describe('goTo with inSight', () => {
  test.each(range(6))('stops in range, with a line of fire, and again after the target has moved (seed %i)', (seed) => {
    const { ai, somewhere, costOf } = randomWorld(seed)
    const [archer, foe] = [walker(ai, 0, 0, {}, somewhere()), spawn(ai, somewhere())]
    goTo(archer, foe.self, { within: 150, inSight: true })
    for (let round = 0; round < 6; round++, foe.teleport(somewhere())) {
      run(ai, 14 * 60)
      if (costOf(archer, foe) < Infinity)
        expect([archer.arrived, archer.distanceTo(foe.self) <= 150.5, hasLineOfSight(ai, archer, foe)]).toEqual([
          true,
          true,
          true,
        ])
    }
  })

  test('shoots across a river, and goes round when a door closes', () => {
    const ai = world({
      obstacles: [box(380, 0, 40, 600, { blocksSight: false })],
      doors: [
        {
          id: 'shutter',
          points: [
            [430, 200],
            [430, 400],
          ],
        },
      ],
    })
    const heard = record(ai, 'signal')
    const archer = walker(ai, 100, 300)
    goTo(archer, { x: 500, y: 300 }, { within: 200, inSight: true })
    run(ai, 300)
    expect(archer.x).toBeCloseTo(304, -1)
    setDoorOpen(ai, 'shutter', false)
    run(ai, 60)
    expect(signalsOf(heard, archer)).toEqual(['ARRIVED', 'UNREACHABLE'])
  })
})

describe('findSpot', () => {
  test.each(range(8))('passes its tests, and is about as near as the best of a fine grid (seed %i)', (seed) => {
    const { ai, somewhere, costOf } = randomWorld(seed)
    for (let round = 0; round < 8; round++) {
      const [a, eye] = [spawn(ai, somewhere()), somewhere()]
      const options = round % 2 ? { hiddenFrom: eye, max: 180 } : { around: eye, seenFrom: eye, min: 80, max: 180 }
      const { around = a, min = 0 } = options
      const isFit = (point, room) => {
        const away = Math.hypot(point.x - around.x, point.y - around.y)
        const isInMud = seed % 2 && point.x > 300 && point.x < 450 && point.y > 100 && point.y < 400
        return (
          away >= min &&
          away <= 180 &&
          !isInMud &&
          canStand(ai, point, room) &&
          hasLineOfSight(ai, eye, point) === !options.hiddenFrom
        )
      }
      const grid = range(31 * 31, (at) => ({
        x: around.x + 12 * ((at % 31) - 15),
        y: around.y + 12 * (Math.floor(at / 31) - 15),
      }))
      const least = Math.min(...grid.filter((point) => isFit(point, 12)).map((point) => costOf(a, point)))
      const spot = findSpot(a, options)
      if (spot) expect(isFit(spot, 8)).toBe(true)
      if (least < Infinity) expect(costOf(a, spot)).toBeLessThan(1.1 * least + 40)
    }
  })

  test('goes by a score, and keeps held spots apart, also after a restore', () => {
    const ai = world({ obstacles: [wall([400, 200], [400, 400])] })
    const all = range(5, () => spawn(ai, { x: 430, y: 300 }))
    const options = { hiddenFrom: { x: 100, y: 300 }, apart: 40 }
    const spots = all.slice(0, 4).map((a) => [findSpot(a, options), findSpot(a, options)][1])
    restore(ai, snapshot(ai))
    spots.push(findSpot(all[4], options))
    expect(
      Math.min(
        ...spots.flatMap((one, index) =>
          spots.slice(0, index).map((other) => Math.hypot(one.x - other.x, one.y - other.y)),
        ),
      ),
    ).toBeGreaterThanOrEqual(40)
    expect(all.map((a) => inspect(ai, a.self).claims.length)).toEqual([1, 1, 1, 1, 1])
    expect(findSpot(all[0], { score: ({ x }) => x }).x).toBeCloseTo(630, 0)
    expect(findSpot(all[0], { score: () => -Infinity })).toBeUndefined()
  })

  test.each([
    [{ min: 5, max: 1 }, /min of 5/],
    [{ apart: 0 }, /apart/],
    [{ hiddenFrom: 'foe' }, /hiddenFrom/],
    [{ score: () => NaN }, /score/],
    [{ near: 1 }, /near/],
  ])('refuses %j', (options, message) =>
    expect(() => findSpot(spawn(world(), { x: 50, y: 50 }), options)).toThrow(message),
  )
})

describe('searchFor', () => {
  const house = {
    obstacles: [
      wall([270, 0], [270, 250]),
      wall([270, 300], [270, 600]),
      wall([540, 0], [540, 80]),
      wall([540, 130], [540, 600]),
      wall([540, 400], [740, 400]),
      box(100, 400, 60, 60),
    ],
  }
  const guard = (ai, y) =>
    walker(ai, 400, y, {}, { solid: true, kind: 1, perception: { range: 160, fov: 2, watches: 2 } })

  test.each([
    [20, 20],
    [580, 580],
    [130, 480],
    [780, 20],
    [255, 585],
  ])('finds one who hides at (%i, %i)', (x, y) => {
    const ai = world(house)
    const heard = record(ai, 'signal')
    const [a, thief] = [guard(ai, 300), spawn(ai, { x, y, kind: 2 })]
    a.remember({ who: thief.self, x: 400, y: 200 })
    searchFor(a, thief.self)
    runUntil(ai, () => a.arrived, 90)
    expect([a.sees(thief.self), signalsOf(heard, a)]).toEqual([true, ['ARRIVED']])
  })

  test('searchers share the ground, give up once each when none is left, and can be restored meanwhile', () => {
    const secondsFor = (count) => {
      const [ai, copy] = range(2, () => world(house))
      const [heard, audit] = [record(ai, 'signal'), startAudit(ai)]
      const [all, ghost] = [
        range(count, (index) => guard(ai, 250 + 30 * index)),
        spawn(ai, { x: 20, y: 20, kind: 2, visibility: 0 }),
      ]
      for (const a of all) searchFor(a, ghost.self)
      run(ai, 200)
      restore(copy, snapshot(ai))
      for (const each of [ai, copy]) run(each, 200)
      expect(stateHash(copy)).toBe(stateHash(ai))
      runUntil(
        ai,
        () => heard.filter(({ signal }) => signal === 'UNREACHABLE').length === count,
        120,
        () => all.forEach((a) => searchFor(a, ghost.self)),
      )
      const seconds = ai.tick / 60
      run(ai, 600)
      expect(heard.filter(({ signal }) => signal !== 'STUCK').length).toBe(count)
      expect(audit.findings()).toEqual([])
      return seconds
    }
    expect(secondsFor(3)).toBeLessThan(0.6 * secondsFor(1))
  })

  test('takes a ladder, and ends when its target is gone', () => {
    const ai = world({
      links: [{ id: 'ladder', from: { x: 450, y: 300 }, to: { x: 450, y: 300, floor: 1 }, seconds: 1 }],
      grounds: [{ floor: 1, points: corners(400, 250, 350, 100) }],
    })
    const heard = record(ai, 'signal')
    const [a, thief] = [guard(ai, 300), spawn(ai, { x: 730, y: 300, floor: 1, kind: 2 })]
    searchFor(a, thief.self, { within: 500 })
    runUntil(ai, () => a.arrived, 90)
    remove(ai, thief.self)
    run(ai, 30)
    expect(signalsOf(heard, a).slice(-2)).toEqual(['ARRIVED', 'UNREACHABLE'])
    expect(() => searchFor(walker(ai, 0, 0), a.self)).toThrow(/perception/)
  })
})

test('the ready nodes take a job each, take cover, search, and tell when there is a shot', () => {
  const done = []
  const note = (text) => action(text, { enter: (a) => void done.push(`${a.self} ${text}`) })
  const tree = defineTree({
    name: 'worker',
    root: sequence(
      walkToNearest('job', 4, {}, sequence(note('works'), wait(1))),
      walkToSpot(
        'cover',
        { hiddenFrom: 1, max: 400, apart: 30 },
        selector(
          hasClearShot('shot', () => 1),
          note('hides'),
        ),
      ),
      lookFor('search', () => 1),
      suspects('wary', 0.001),
      hasClearShot('aim', () => 1),
      note('fires'),
      wait(1000),
    ),
  })
  const ai = world({ obstacles: [box(380, 200, 40, 200)] }, tree)
  spawn(ai, { x: 700, y: 300, kind: 2 })
  const jobs = [100, 500].map((y) => spawn(ai, { x: 450, y, kind: 4 }))
  const all = range(2, () => walker(ai, 100, 100, {}, { perception: { watches: 2, suspicion: {} } }))
  for (const a of all) startTree(a, tree)
  run(ai, 2)
  expect(jobs.map(({ self }) => claimsOn(ai, self))).toEqual(all.map(({ self }) => [self]))
  runUntil(ai, () => done.length === 6, 90)
  expect(done.filter((text) => text.startsWith('4'))).toEqual(['4 works', '4 hides', '4 fires'])
})

test('keepers with helpers search together, and their games end', () => {
  const game = startScenario(scenarios['magic-cat'], { parameters: { helpers: 2, keepers: 2 } })
  const audit = startAudit(game.ai)
  let together = 0
  while (game.ai.tick < 200 * 60) {
    game.step()
    if (game.ai.tick % 30 === 0)
      together = Math.max(
        together,
        [2, 3, 4].filter((ref) => inspect(game.ai, ref).extensions.navigation?.searchingFor).length,
      )
  }
  const { catWins, keeperWins } = game.stats()
  expect([together > 1, catWins + keeperWins > 1, audit.findings()]).toEqual([true, true, []])
})

describe('awkward ground', () => {
  test('inSight finds a view from its own bank of a river', () => {
    const ai = world({
      obstacles: [box(380, 0, 40, 600, { blocksSight: false }), { shape: 'circle', x: 450, y: 300, radius: 10 }],
    })
    const [archer, foe] = [spawn(ai, { x: 100, y: 300, steering: {} }), spawn(ai, { x: 480, y: 300 })]
    goTo(archer, foe.self, { within: 300, inSight: true })
    runUntil(ai, () => archer.arrived, 600)
    expect(hasLineOfSight(ai, archer, foe)).toBe(true)
  })

  test('findSpot finds places where all the ground is slow', () => {
    const ai = world({ zones: [{ id: 'snow', points: corners(0, 0, 800, 600), speed: 0.9 }] })
    expect(findSpot(spawn(ai, { x: 300, y: 300, steering: {} }), { min: 50 })).toBeDefined()
  })

  test('a miner whose way is plugged takes the next nearest job', () => {
    const miner = defineTree({ name: 'miner', root: walkToNearest('mine', 4, { within: 20 }, wait(60)) })
    const ai = world({ obstacles: [box(200, 0, 40, 290), box(200, 310, 40, 290)] }, miner)
    const a = spawn(ai, { x: 100, y: 300, solid: true, steering: {} })
    spawn(ai, { x: 300, y: 300, kind: 4 })
    spawn(ai, { x: 220, y: 300, solid: true })
    const other = spawn(ai, { x: 50, y: 30, kind: 4 })
    startTree(a, miner)
    run(ai, 600)
    expect([a.distanceTo(other.self) < 25, claimsOn(ai, other.self)]).toEqual([true, [a.self]])
  })

  test('a short-sighted searcher covers the whole of a large room', () => {
    const ai = world({})
    const a = spawn(ai, { x: 30, y: 30, steering: {}, perception: { range: 60 } })
    const thief = spawn(ai, { x: 770, y: 570 })
    searchFor(a, thief.self, { within: 2000 })
    runUntil(ai, () => a.sees(thief.self), 60 * 120)
    expect(a.distanceTo(thief.self)).toBeLessThan(70)
  })

  test('a searcher who has found its target keeps it in view', () => {
    const ai = world({})
    const a = spawn(ai, { x: 30, y: 30, steering: {}, perception: { range: 90, fov: 2 } })
    const thief = spawn(ai, { x: 300, y: 200 })
    searchFor(a, thief.self)
    runUntil(ai, () => a.arrived, 60 * 60)
    run(ai, 180, () => expect(a.sees(thief.self)).toBe(true))
  })

  test('a thief is suspected beyond more bystanders than memory holds', () => {
    const ai = world({})
    const a = spawn(ai, { x: 100, y: 100, perception: { suspicion: {} } })
    const others = range(14).map((index) => spawn(ai, { x: 120 + 8 * index, y: 100 }))
    run(ai, 30)
    for (const other of others) expect(a.suspicionOf(other.self)).toBeCloseTo(0.5, 5)
  })
})
