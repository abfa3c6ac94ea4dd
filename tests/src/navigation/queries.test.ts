import { readFileSync } from 'node:fs'
import { addObstacle, addZone, canStand, moveObstacle, removeObstacle, removeZone, setZone, stateHash } from 'prowl-ecs'
import {
  createNavigator,
  findPath,
  findRoomRoute,
  navigatorOf,
  nearestReachable,
  prepare,
  randomReachable,
  roomAt,
  wouldBlock,
} from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { describeWith } from '../../support/environment'
import { gapTo, randomObstacles } from '../../support/plain-geometry'
import { readMap, spread, touchesWall } from '../../../bench/moving-ai.mjs'
import { clearanceOf, costAlong, plainPlanner } from '../../support/plain-planner'
import { ringOfRooms } from '../../support/rooms'
import { box, circle, corners, makeAi, range, seeded, wall } from '../../support/world'

const randomPlace = (draw) => ({ x: draw(0, 500), y: draw(0, 500) })
const randomZone = (draw, id) => ({
  id,
  points: corners(draw(0, 350), draw(0, 350), draw(30, 250), draw(30, 250)),
  cost: [3, 8, 0.5, 1.5][Math.floor(draw(0, 4))],
})

/** A world whose random level has been through random edits, with paths found in between so that its mesh has too. */
function editedWorld(draw, radius, zoneCount) {
  const ai = makeAi({ level: draw() < 0.5 ? { bounds: { x: 0, y: 0, width: 500, height: 500 } } : {} })
  const ids = randomObstacles(draw, 15, 500).map((obstacle) => addObstacle(ai, obstacle))
  const zones = range(zoneCount, (index) => `zone ${index}`)
  const edits = [
    ...zones.map((id) => () => addZone(ai, randomZone(draw, id))),
    ...ids.slice(0, 4).map((id) => () => moveObstacle(ai, id, { dx: draw(-80, 80), dy: draw(-80, 80) })),
    ...ids.slice(2, 5).map((id) => () => removeObstacle(ai, id)),
    ...zones.slice(0, 1).map((id) => () => removeZone(ai, id)),
    ...zones.slice(1, 2).map((id) => () => setZone(ai, id, { cost: 4 })),
  ]
  for (const edit of edits) {
    findPath(navigatorOf(ai, radius), randomPlace(draw), randomPlace(draw))
    wouldBlock(ai, circle(draw(0, 500), draw(0, 500), 40), { from: randomPlace(draw), to: randomPlace(draw), radius })
    edit()
  }
  return ai
}

test.each([...range(8, (seed) => [seed, 0, 1.03]), ...[...range(6), 11, 31].map((seed) => [seed, 4, 1.1])])(
  'on an edited level, paths are those of a fresh mesh, and close to a plain planner’s (seed %i, %i zones)',
  (seed, zoneCount, tolerance) => {
    const draw = seeded(seed)
    const radius = Math.fround(draw(2, 14))
    const ai = editedWorld(draw, radius, zoneCount)
    const { obstacles, zones } = ai.level
    const isFree = (point) => canStand(ai, point, radius * 0.999) && gapTo(obstacles, point) >= radius * 0.999
    const fresh = createNavigator(ai.level, { radius })
    const leastCost = plainPlanner(ai.level, radius, isFree)
    const places = range(14, () => randomPlace(draw)).filter(isFree)
    prepare(fresh)
    for (const [from, to] of places.slice(1).map((place, index) => [places[index], place])) {
      const path = findPath(navigatorOf(ai, radius), from, to)
      const { points, reached, cost } = path
      const legCosts = points.slice(1).map((point, index) => costAlong(zones, points[index], point))
      expect(path).toEqual(findPath(fresh, from, to))
      expect(clearanceOf(obstacles, points)).toBeGreaterThan(radius * 0.999)
      expect(reached).toBe(leastCost(from, to) < Infinity)
      if (!reached) continue
      expect(cost / legCosts.reduce((sum, leg) => sum + leg)).toBeCloseTo(1, 2)
      expect(cost).toBeLessThanOrEqual(leastCost(from, to) * tolerance)
    }
  },
)

test.each(range(6))('wouldBlock agrees with building the obstacle, and changes nothing (seed %i)', (seed) => {
  const draw = seeded(seed)
  const ai = makeAi({
    level: { ...ringOfRooms(), obstacles: [...ringOfRooms().obstacles, wall([0, 300], [300, 300])] },
  })
  const [from, to] = [
    { x: 50, y: 50 },
    { x: 50, y: 500 },
  ]
  const gateways = [
    [300, 150],
    [450, 300],
    [300, 450],
    [150, 150],
  ]
  const answers = range(40, (index) => {
    const [x, y] = gateways[index % 4]
    const tower = box(x + draw(-50, 10), y + draw(-50, 10), 40, 40)
    const before = [stateHash(ai), findPath(navigatorOf(ai, 8), from, to)]
    const answer = wouldBlock(ai, tower, { from, to, radius: 8 })
    expect([stateHash(ai), findPath(navigatorOf(ai, 8), from, to)]).toEqual(before)
    const id = addObstacle(ai, tower)
    expect(answer).toBe(!findPath(navigatorOf(ai, 8), from, to).reached)
    removeObstacle(ai, id)
    return answer
  })
  expect(new Set(answers)).toEqual(new Set([true, false]))
})

test('a path goes round mud, until the mud is cheaper than the way round', () => {
  const ai = makeAi({ level: { zones: [{ id: 'mud', points: corners(100, -100, 100, 200), speed: 0.25 }] } })
  const across = () => findPath(navigatorOf(ai, 8), { x: 0, y: 0 }, { x: 300, y: 0 })
  expect(across().cost).toBeCloseTo(100 + 200 * Math.SQRT2, 0)
  setZone(ai, 'mud', { cost: 1.5 })
  expect(across()).toMatchObject({ length: expect.closeTo(300, 1), cost: expect.closeTo(350, 1) })
})

describeWith('PROWL_TEST_DATA', process.env.PROWL_TEST_DATA, 'the Moving AI arena', () => {
  test.each(['arena2', 'Cauldron'])('no path on %s touches a wall, even along one', (map) => {
    const { rows, level, routes } = readMap(map)
    const navigator = createNavigator(level, { radius: 6 })
    expect(
      spread(routes, 60, 0.5).filter(({ from, to }) => touchesWall(rows, findPath(navigator, from, to).points, 6)),
    ).toEqual([])
  })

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
    const shortest = plainPlanner(
      { obstacles: runs },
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
