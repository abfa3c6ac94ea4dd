import { readFileSync } from 'node:fs'
import { addObstacle, defineMachine, isDoorOpen, removeObstacle, setDoorOpen, step } from 'prowl-ecs'
import {
  createNavigator,
  findPath,
  findRoomRoute,
  goTo,
  navigation,
  navigatorOf,
  nearestReachable,
  randomReachable,
  roomAt,
  triggers,
} from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { describeWith } from '../support/environment'
import { gapAlong, gapTo, randomObstacles } from '../support/plain-geometry'
import { ringOfRooms } from '../support/rooms'
import {
  box,
  circle,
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
} from '../support/world'

const legsOf = (points) => points.slice(1).map((point, index) => [points[index], point].map(({ x, y }) => [x, y]))
const clearanceOf = (obstacles, points) =>
  Math.min(...legsOf(points).flatMap((leg) => obstacles.map((obstacle) => gapAlong(obstacle, leg))))

/** Dijkstra over every pair of points that can see each other: eight round each corner. */
function bruteForce(obstacles, radius, isFree) {
  const isClear = (from, to) => {
    const [left, right, top, bottom] = [
      Math.min(from.x, to.x),
      Math.max(from.x, to.x),
      Math.min(from.y, to.y),
      Math.max(from.y, to.y),
    ]
    const isFar = ({ points }) =>
      points &&
      (points.every(([x]) => x < left - radius) ||
        points.every(([x]) => x > right + radius) ||
        points.every(([, y]) => y < top - radius) ||
        points.every(([, y]) => y > bottom + radius))
    return obstacles.every(
      (obstacle) =>
        isFar(obstacle) ||
        gapAlong(obstacle, [
          [from.x, from.y],
          [to.x, to.y],
        ]) >=
          radius * 0.999,
    )
  }
  const round = (x, y, reach, sides) =>
    range(sides, (side) => ({
      x: x + (Math.cos(((side + 0.5) * 2 * Math.PI) / sides) * reach) / Math.cos(Math.PI / sides),
      y: y + (Math.sin(((side + 0.5) * 2 * Math.PI) / sides) * reach) / Math.cos(Math.PI / sides),
    }))
  const nodes = obstacles
    .flatMap(
      (obstacle) =>
        obstacle.points?.flatMap(([x, y]) => round(x, y, radius, 8)) ??
        round(obstacle.x, obstacle.y, obstacle.radius + radius, 16),
    )
    .filter(isFree)
  const cost = (from, to) => (isClear(from, to) ? Math.hypot(from.x - to.x, from.y - to.y) : Infinity)
  const links = []
  return (from, to) => {
    const best = nodes.map((node) => cost(from, node))
    let shortest = cost(from, to)
    for (const open = new Set(nodes.keys()); open.size > 0;) {
      const next = [...open].reduce((least, index) => (best[index] < best[least] ? index : least))
      if (best[next] >= shortest) break
      open.delete(next)
      if (best[next] + Math.hypot(nodes[next].x - to.x, nodes[next].y - to.y) >= shortest) continue
      shortest = Math.min(shortest, best[next] + cost(nodes[next], to))
      links[next] ??= nodes.map((node) => cost(nodes[next], node))
      for (const index of open) best[index] = Math.min(best[index], best[next] + links[next][index])
    }
    return shortest
  }
}

test.each(range(12))('paths keep clear and are as short as brute force finds (seed %i)', (seed) => {
  const draw = seeded(seed)
  const [obstacles, radius] = [randomObstacles(draw, 12, 500), draw(2, 14)]
  const isFree = (point) => gapTo(obstacles, point) >= radius * 0.999
  const [navigator, shortest] = [createNavigator({ obstacles }, { radius }), bruteForce(obstacles, radius, isFree)]
  const places = range(16, () => ({ x: draw(0, 500), y: draw(0, 500) })).filter(isFree)
  for (const [from, to] of places.slice(1).map((place, index) => [places[index], place])) {
    const { points, reached, length } = findPath(navigator, from, to)
    expect(clearanceOf(obstacles, points)).toBeGreaterThan(radius * 0.999)
    expect(reached ? length : Infinity).toBeLessThanOrEqual(shortest(from, to) * 1.02)
  }
})

describeWith('PROWL_TEST_DATA', process.env.PROWL_TEST_DATA, 'the Moving AI arena', () => {
  test('all 160 routes are found, clear, and near the shortest', () => {
    const linesOf = (name) =>
      readFileSync(`${process.env.PROWL_TEST_DATA}/movingai/${name}`, 'utf8').trim().split(/\r?\n/)
    const rows = linesOf('arena.map').slice(4)
    const tiles = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === '.' ? [] : box(x, y, 1, 1))))
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(/[^.]+/g)].map((match) => box(match.index, y, match[0].length, 1)),
    )
    const navigator = createNavigator(
      { bounds: { x: 0, y: 0, width: 49, height: 49 }, obstacles: tiles },
      { radius: 0.4 },
    )
    const shortest = bruteForce(
      runs,
      0.4,
      (point) => rows[Math.floor(point.y)]?.[Math.floor(point.x)] === '.' && gapTo(runs, point) > 0.401,
    )
    const ratios = linesOf('arena.map.scen')
      .slice(1)
      .map((line) => {
        const [fromX, fromY, toX, toY, published] = line.split('\t').slice(4).map(Number)
        const [from, to] = [
          { x: fromX + 0.5, y: fromY + 0.5 },
          { x: toX + 0.5, y: toY + 0.5 },
        ]
        const { points, reached, length } = findPath(navigator, from, to)
        expect(reached).toBe(true)
        expect(clearanceOf(runs, points) >= 0.4).toBe(true)
        expect(length <= published * 1.05).toBe(true)
        return length / shortest(from, to)
      })
    expect(ratios.length).toBe(160)
    expect(Math.abs(ratios.reduce((sum, ratio) => sum + ratio) / 160 - 1)).toBeLessThan(0.02)
  })
})

test('a small agent goes under furniture; a large one goes round, and gets only as near as it can', () => {
  const level = { obstacles: [box(100, -100, 100, 200, { clearance: 5 })] }
  const [small, large] = [5, 10].map((radius) => createNavigator(level, { radius }))
  const [from, beyond, under] = [0, 300, 190].map((x) => ({ x, y: 0 }))
  expect(findPath(small, from, beyond).length).toBe(300)
  expect(findPath(large, from, beyond).length > 380).toBe(true)
  expect(findPath(large, from, under).reached).toBe(false)
  expect(nearestReachable(large, from, under)).toEqual({ x: expect.closeTo(210, 0), y: expect.closeTo(0) })
})

test('closed doors cut rooms off, unless they may be opened', () => {
  const level = ringOfRooms()
  for (const door of level.doors) door.open = !door.id.includes('C')
  const navigator = createNavigator(level, { radius: 10 })
  const [from, to] = [
    { x: 50, y: 50 },
    { x: 450, y: 340 },
  ]
  expect(findPath(navigator, from, to).reached).toBe(false)
  expect(findPath(navigator, from, to, { openDoors: true }).reached).toBe(true)
  expect(nearestReachable(navigator, from, to)).toEqual({ x: expect.closeTo(450), y: expect.closeTo(290, 0) })
  expect(findRoomRoute(navigator, 'A', 'C')).toBe(undefined)
  expect(findRoomRoute(navigator, 'A', 'C', { openDoors: true })).toEqual({
    rooms: ['A', 'B', 'C'],
    doors: ['AB', 'BC'],
  })
  const random = seeded(1)
  const points = range(40, () => randomReachable(navigator, from, { x: 520, y: 270 }, { within: 80, random }))
  expect(new Set(points.map((point) => roomAt(navigator, point)))).toEqual(new Set(['B']))
  expect(new Set(points.map(({ x }) => x)).size > 30).toBe(true)
})

function traveller(options) {
  const ai = makeAi({ level: ringOfRooms(), extensions: [navigation(options)] })
  const signals = record(ai, 'signal')
  return { ai, a: walker(ai, 250, 100), heard: () => signals.map(({ signal }) => signal) }
}

const GOAL = { x: 500, y: 400 }

test('an agent hears UNREACHABLE once, sets off when a door opens, and hears ARRIVED', () => {
  const { ai, a, heard } = traveller()
  for (const door of ['BC', 'CD']) setDoorOpen(ai, door, false)
  run(ai, 60, () => goTo(a, GOAL))
  expect(heard()).toEqual(['UNREACHABLE'])
  expect(a.x).toBe(250)
  setDoorOpen(ai, 'CD', true)
  run(ai, 600)
  expect(heard()).toEqual(['UNREACHABLE', 'ARRIVED'])
  expect(a.distanceTo(GOAL) < 0.1).toBe(true)
  expect(isDoorOpen(ai, 'BC')).toBe(false)
})

test('a door off its way changes nothing', () => {
  const [plain, disturbed] = [false, true].map((toggles) => {
    const { ai, a } = traveller()
    const course = []
    goTo(a, GOAL)
    run(ai, 200, () => course.push(a.x, a.y, toggles && setDoorOpen(ai, 'CD', ai.tick % 20 < 10) && 0))
    return course.filter((value) => typeof value === 'number')
  })
  expect(disturbed).toEqual(plain)
})

test('it replans when an obstacle comes and goes', () => {
  const { ai, a, heard } = traveller()
  goTo(a, GOAL)
  step(ai)
  const id = addObstacle(ai, wall([310, 100], [310, 200]))
  run(ai, 40)
  expect(a.x).toBeLessThan(240)
  removeObstacle(ai, id)
  runUntil(ai, () => roomAt(navigatorOf(ai, 8), a) === 'B', 3)
  runUntil(ai, () => a.arrived, 5)
  expect(heard()).toEqual(['ARRIVED'])
})

test('many requests are spread over ticks in order', () => {
  const { ai } = traveller({ budget: 100 })
  const all = range(30, () => walker(ai, 100, 100))
  for (const a of all) goTo(a, GOAL)
  step(ai)
  expect(all.map((a) => +(a.speed > 0)).join('')).toMatch(/^1{2,5}0+$/)
  run(ai, 15)
  expect(all.every((a) => a.speed > 0)).toBe(true)
})

test('trigger areas signal entering and leaving', () => {
  const ai = makeAi({
    level: {
      triggers: [
        { id: 'far', points: corners(900, 0, 9, 9) },
        { id: 'mat', points: corners(9.5, -5, 10, 10) },
      ],
    },
    extensions: [triggers],
  })
  const signals = record(ai, 'signal')
  walker(ai, 0, 0, {}, { vx: 60 })
  run(ai, 40)
  expect(signals.map(({ signal, value, tick }) => [signal, value, tick])).toEqual([
    ['AREA_ENTERED', 1, 9],
    ['AREA_LEFT', 1, 19],
  ])
})

test('a carried agent goes along, and is put down if its carrier is removed', () => {
  const ai = makeAi()
  const [carrier, load] = [walker(ai, 0, 0, {}, { vx: 60 }), spawn(ai, { steering: { always: { wander: true } } })]
  carrier.carry(load.self)
  expect(() => load.carry(carrier.self)).toThrow(/cannot carry/)
  run(ai, 10)
  remove(ai, carrier.self)
  step(ai)
  expect(load.x).toBe(10)
  expect(load.carriedBy).toBe(0)
})

test('a parent state’s errand is taken up again when its child’s ends', () => {
  const states = { Detour: { enter: (a) => goTo(a, GOAL), on: { ARRIVED: { to: 'Idle' } } }, Idle: {} }
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    states: { A: { enter: (a) => goTo(a, { x: 50, y: 50 }), initial: 'Detour', states } },
  })
  const a = walker(
    makeAi({ level: ringOfRooms(), machines: [machine], extensions: [navigation()] }),
    250,
    100,
    {},
    { machine },
  )
  run(a.ai, 900)
  expect(a.state).toBe('A.Idle')
  expect(a.distanceTo({ x: 50, y: 50 }) < 0.1).toBe(true)
})

test('the same goal is planned again if the options or the agent’s place have changed', () => {
  const { ai, a, heard } = traveller()
  for (const within of [60, 0, 0]) {
    if (heard().length === 2) a.teleport({ x: 50, y: 50 })
    run(ai, 480, () => goTo(a, GOAL, { within }))
  }
  expect(heard()).toEqual(['ARRIVED', 'ARRIVED', 'ARRIVED'])
  expect(a.distanceTo(GOAL) < 0.1).toBe(true)
})

test('avoidance does not keep an agent out of a gap that its path goes through', () => {
  const level = {
    bounds: { x: 0, y: 0, width: 600, height: 600 },
    obstacles: [circle(300, 100, 200), circle(300, 518, 200)],
  }
  const a = walker(makeAi({ level, extensions: [navigation()] }), 50, 100, { always: { avoidObstacles: true } })
  goTo(a, { x: 550, y: 100 })
  expect(runUntil(a.ai, () => a.arrived, 8)).toBeGreaterThan(4)
})

test('a polygon that crosses itself can be walked round', () => {
  const navigator = createNavigator(
    {
      obstacles: [
        {
          shape: 'polygon',
          points: [
            [0, 0],
            [100, 100],
            [100, 0],
            [0, 100],
          ],
        },
      ],
    },
    { radius: 8 },
  )
  expect(findPath(navigator, { x: 150, y: 50 }, { x: -50, y: 50 }).reached).toBe(true)
})
