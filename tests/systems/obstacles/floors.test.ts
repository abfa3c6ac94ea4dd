import { addDoor, canStand, configure, hasLineOfSight, restore, snapshot, stateHash } from 'prowl-ecs'
import { startAudit } from 'prowl-ecs/debug'
import { createNavigator, findPath, goTo, goToTogether, navigation, roomAt, triggers } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { box, corners, makeAi, range, record, run, runUntil, seeded, spawn } from '../../support/world'

const bounds = { x: 0, y: 0, width: 900, height: 600 }
const RIVER = [box(400, 0, 100, 600)]
const bridge = (inset = 0) => ({
  bounds,
  grounds: [{ floor: 1, points: corners(250, 250, 400, 100) }],
  joins: [250 + inset, 650 - inset].map((x) => ({
    points: [
      [x, 250],
      [x, 350],
    ],
    floors: [0, 1],
  })),
})
const world = (level, options) => makeAi({ level, extensions: [navigation(), triggers], ...options })
const body = (ai, x, y, floor, rest) => spawn(ai, { x, y, floor, solid: true, steering: {}, ...rest })

test.each(['simd', 'js'])('agents on different floors do not touch, avoid, flock or see (%s)', (kernels) => {
  const play = (floors) => {
    const ai = world({ bounds }, { kernels })
    const always = { avoidAgents: true, separate: true, align: true, cohere: true }
    const groups = floors.map((floor) =>
      range(40, (index) =>
        body(ai, 300 + 14 * (index % 8) + floor, 200 + 15 * (index >> 3), floor, {
          perception: {},
          steering: { always },
        }),
      ),
    )
    for (const a of groups.flat()) a.steer.arrive({ x: 500 - 300 * a.floor, y: a.y })
    run(ai, 30)
    expect(
      groups[0].flatMap((a) => [...a.near(500), ...a.memories().map(({ who }) => who)]).every((ref) => ref <= 40),
    ).toBe(true)
    return groups[0].map(({ x, y }) => [x, y])
  }
  expect(play([0, 1]).flat()).toEqual(
    play([0])
      .flat()
      .map((value) => expect.closeTo(value, 0)),
  )
})

test('sound passes between floors, muffled, and is remembered with its floor', () => {
  const ai = world({ bounds })
  const [beside, above] = [0, 1].map((floor) => body(ai, 100, 100, floor, { perception: { watches: 0 } }))
  body(ai, 200, 100, 0).makeSound({ range: 400 })
  run(ai, 1)
  expect(above.memories()[0]).toMatchObject({ floor: 0, strength: beside.memories()[0].strength / 2 })
})

test.each([
  [10, 0],
  [60, 0],
  [240, 0],
  [60, 3],
])('a bridge is walked over at %i Hz, with joins %i inside its ends', (tickRate, inset) => {
  const ai = world({ ...bridge(inset), obstacles: RIVER }, { tickRate })
  const a = body(ai, 100, 100, 0)
  const floors = []
  goTo(a, { x: 800, y: 500 })
  runUntil(
    ai,
    () => a.arrived,
    12,
    () => floors.at(-1) !== a.floor && floors.push(a.floor),
  )
  expect(floors).toEqual([0, 1, 0])
})

test('a bridge and the road under it do not cut each other', () => {
  const level = { ...bridge(), rooms: [{ id: 'deck', floor: 1, points: corners(250, 250, 400, 100) }] }
  const navigator = createNavigator(level, { radius: 8 })
  const [ai, middle] = [world(level), { x: 450, y: 300 }]
  expect(findPath(navigator, { x: 450, y: 50 }, { x: 450, y: 550 }).length).toBe(500)
  expect(findPath(navigator, middle, { ...middle, floor: 1 }).length).toBeGreaterThan(400)
  expect([0, 1].map((floor) => roomAt(navigator, { ...middle, floor }))).toEqual([undefined, 'deck'])
  expect([0, 1].map((floor) => canStand(ai, { x: 450, y: 255, floor }, 8))).toEqual([true, false])
  expect(hasLineOfSight(ai, middle, { x: 460, y: 300, floor: 1 })).toBe(false)
  expect(hasLineOfSight(ai, { x: 100, y: 300 }, { ...middle, floor: 1 })).toBe(true)
})

test('agents on either side of a join mind each other', () => {
  const ai = world(bridge())
  const [foot, top] = [body(ai, 200, 300, 0), body(ai, 256, 300, 1, { steering: undefined })]
  foot.steer.seek({ x: 256, y: 300 })
  run(ai, 120, () => expect(foot.distanceTo(top.self)).toBeGreaterThan(15))
})

test('a goal without a floor is on the asker’s, and stays there when it is repeated', () => {
  const ai = world({ ...bridge(), obstacles: RIVER })
  const a = body(ai, 100, 300, 0)
  runUntil(
    ai,
    () => a.arrived,
    12,
    () => goTo(a, { x: 600, y: 300 }),
  )
  expect(a.floor).toBe(0)
})

test('one who is beneath its target has not arrived, and follows it by a ladder', () => {
  const ladder = { id: 'ladder', from: { x: 50, y: 50 }, to: { x: 50, y: 50, floor: 2 }, seconds: 1 }
  const ai = world({
    bounds,
    links: [ladder],
    triggers: [{ id: 'loft', floor: 2, points: corners(250, 250, 100, 100) }],
  })
  const heard = record(ai, 'signal')
  const [a, target] = [body(ai, 300, 280, 0), body(ai, 300, 300, 0)]
  goTo(a, target.self)
  runUntil(ai, () => a.arrived, 2)
  configure(ai, target.self, { floor: 2 })
  run(ai, 2)
  expect(runUntil(ai, () => a.arrived, 12)).toBeGreaterThan(5)
  expect(heard.filter(({ agent }) => agent === a.self).map(({ signal }) => signal)).toEqual([
    'ARRIVED',
    'LINK_ENTERED',
    'LINK_LEFT',
    'AREA_ENTERED',
    'ARRIVED',
  ])
})

test('a host that moves an agent across a join changes its floor', () => {
  const ai = world(bridge())
  const player = spawn(ai, { x: 200, y: 300 })
  run(ai, 20, () => (ai.components.Position.x[player.entity] += 5))
  expect(player.floor).toBe(1)
})

test('a join that lacks ground is refused', () => {
  expect(() => world(bridge(-5))).toThrow(/join from \(245, 250\).*floor 1/)
})

test.each(range(4))(
  'crowds cross, gather and meet a door on a bridge, with a clean audit and exact restores (seed %i)',
  (seed) => {
    const draw = seeded(seed)
    const level = { ...bridge(), obstacles: [box(400, 0, 100, 200)] }
    const options = { tickRate: [10, 30, 60, 60][seed] }
    const ai = world(level, options)
    const audit = startAudit(ai)
    const somewhere = () =>
      draw() < 0.4
        ? { x: draw(280, 620), y: draw(270, 330), floor: 1 }
        : { x: draw(30, 870), y: draw(400, 570), floor: 0 }
    const all = range(36, () =>
      spawn(ai, { ...somewhere(), radius: draw(5, 10), solid: true, steering: { always: { avoidAgents: true } } }),
    )
    goToTogether(all.slice(0, 8), { x: 450, y: 300, floor: 1 })
    for (let round = 0; round < 4; round++) {
      if (round === 2)
        addDoor(ai, {
          id: 'gate',
          floor: 1,
          points: [
            [350, 250],
            [350, 350],
          ],
          closeAfter: 1,
        })
      const goals = all.slice(8).map(somewhere)
      all.slice(8).forEach((a, index) => goTo(a, goals[index], { openDoors: true, within: 30 }))
      run(ai, ai.tickRate)
      const copy = world(level, { ...options, kernels: 'js' })
      restore(copy, snapshot(ai))
      for (const each of [ai, copy]) run(each, 14 * ai.tickRate)
      expect(stateHash(copy)).toBe(stateHash(ai))
      expect(all.slice(8).filter((a, index) => !a.arrived || a.floor !== goals[index].floor).length).toBeLessThan(2)
    }
    expect(all.slice(0, 8).map((a) => a.floor)).toEqual(range(8, () => 1))
    expect(audit.findings()).toEqual([])
  },
)
