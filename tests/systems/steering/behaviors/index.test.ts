import { defineBehavior, defineFlowField, steeringSystem } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { distanceToSegment, gapTo } from '../../../support/plain-geometry'
import { forceOf, makeAi, range, remove, run, runUntil, spawn, walker, wall } from '../../../support/world'

const SQUARE = [
  { x: 0, y: 0 },
  { x: 200, y: 0 },
  { x: 200, y: 200 },
  { x: 0, y: 200 },
]

test.each([
  ['once', '0123'],
  ['loop', '01230123'],
  ['backAndForth', '01232101'],
])('followPath %s visits every waypoint in order', (mode, order) => {
  const a = walker(makeAi(), -50, 0)
  let visited = ''
  a.steer.followPath(SQUARE, { mode })
  run(a.ai, 1200, () => {
    const near = SQUARE.findIndex((point) => a.distanceTo(point) <= 8)
    if (near >= 0 && !visited.endsWith(near)) visited += near
  })
  expect(visited.slice(0, 8)).toBe(order)
})

test('stayOnPath keeps a wanderer in its corridor', () => {
  const ai = makeAi()
  const all = range(8, () => walker(ai, 50, 0, { maxSpeed: 80, always: { wander: true } }))
  const legs = SQUARE.map((point, index) => [point, SQUARE.at(index - 1)].map(({ x, y }) => [x, y]))
  for (const a of all) a.steer.stayOnPath(SQUARE, { width: 50, closed: true })
  run(ai, 1200, () =>
    expect(
      Math.max(...all.map((a) => Math.min(...legs.map((leg) => distanceToSegment([a.x, a.y], leg))))),
    ).toBeLessThan(25),
  )
  expect(Math.max(...all.map((a) => a.distanceTo({ x: 50, y: 0 })))).toBeGreaterThan(100)
})

test('interpose, offsetPursuit and matchVelocity keep station on movers', () => {
  const ai = makeAi()
  const [first, second] = [0, 200].map((x) => walker(ai, x, 0, { idle: 'coast' }, { vy: 50 }))
  const [between, wing, copy] = range(3, () => walker(ai, -90, -90))
  between.steer.interpose(first.self, second.self)
  wing.steer.offsetPursuit(first.self, { x: -30, y: 20 })
  copy.steer.matchVelocity(first.self)
  run(ai, 360)
  expect([between.x, between.y, wing.x, wing.y, copy.vx, copy.vy]).toEqual(
    [100, 300, -20, 270, 0, 50].map((value) => expect.closeTo(value, 0)),
  )
})

test.each([
  [
    'line',
    [
      [0, 30],
      [0, -30],
      [0, 60],
      [0, -60],
    ],
  ],
  [
    'wedge',
    [
      [-30, 30],
      [-30, -30],
      [-60, 60],
      [-60, -60],
    ],
  ],
  [
    'circle',
    [
      [30, 0],
      [0, 30],
      [-30, 0],
      [0, -30],
    ],
  ],
  [
    [
      { x: 9, y: 50 },
      { x: -40, y: 5 },
    ],
    [
      [9, 50],
      [-40, 5],
      [-70, 5],
      [-100, 5],
    ],
  ],
])('a formation takes its shape and refills a slot: %j', (shape, slots) => {
  const ai = makeAi()
  const leader = spawn(ai)
  const members = range(4, (index) => walker(ai, 100, 50 * index))
  const placeOf = (a) => [Math.round(a.x) + 0, Math.round(a.y) + 0]
  for (const a of members) a.steer.joinFormation(leader.self, { shape, spacing: 30 })
  run(ai, 240)
  expect(members.map(placeOf)).toEqual(slots)
  remove(ai, members[0].self)
  run(ai, 240)
  expect(placeOf(members[3])).toEqual(slots[0])
})

test('followFlow moves as its field says', () => {
  const field = defineFlowField({ name: 'bend', sample: (x, _y, flow) => void (flow[x < 100 ? 'x' : 'y'] = 0.5) })
  const a = walker(makeAi({ extensions: [field] }), 0, 0)
  a.steer.followFlow(field)
  run(a.ai, 240)
  expect(a.vx).toEqual(expect.closeTo(0))
  expect(a.vy).toEqual(expect.closeTo(70))
})

test('face turns the heading at its rate, whichever way the agent moves', () => {
  const a = walker(makeAi(), 0, 0, { idle: 'coast' }, { vx: 1 })
  a.steer.face({ x: 0, y: 1e6 }, { turnRate: 1 })
  run(a.ai, 60)
  expect(Math.atan2(a.heading.y, a.heading.x)).toBeCloseTo(1, 3)
  run(a.ai, 60)
  expect(a.heading.y).toEqual(expect.closeTo(1))
  expect(a.vx).toBe(1)
})

test.each([
  [-200, 0],
  [10, 40],
  [0, -9],
])('with a limited turn rate it still arrives at (%i, %i), without orbiting', (x, y) => {
  const a = walker(makeAi(), 0, 0, { maxTurnRate: 2 }, { vx: 140 })
  let last = a.heading
  a.steer.arrive({ x, y })
  runUntil(
    a.ai,
    () => a.arrived,
    6,
    () => {
      expect(Math.abs(last.x * a.heading.y - last.y * a.heading.x)).toBeLessThan(2.001 / 60)
      expect(Math.abs(a.vx * a.heading.y - a.vy * a.heading.x)).toBeLessThan(0.01)
      last = a.heading
    },
  )
})

test('avoidWalls and keepInBounds turn wanderers before they get there', () => {
  const obstacles = [wall([0, 0], [400, 0], [400, 300], [0, 300], [0, 0])]
  const ai = makeAi({ level: { obstacles } })
  const inside = range(6, () => walker(ai, 200, 150, { always: { wander: true, avoidWalls: true } }))
  const penned = range(6, () =>
    walker(ai, 1200, 150, {
      always: { wander: true, keepInBounds: { area: { x: 1000, y: 0, width: 400, height: 300 } } },
    }),
  )
  let touching = 0
  let speeds = 0
  run(ai, 1800, () => {
    touching += inside.filter((a) => gapTo(obstacles, a) < 8.05).length
    speeds += inside.reduce((sum, a) => sum + a.speed, 0)
    expect(penned.filter((a) => Math.abs(a.x - 1200) > 200 || Math.abs(a.y - 150) > 150).length).toBe(0)
  })
  expect(touching / (6 * 1800)).toBeLessThan(0.01)
  expect(speeds / (6 * 1800)).toBeGreaterThan(100)
})

test('avoidAgents alone lets two pass head-on without touching', () => {
  const ai = makeAi()
  const [left, right] = [-200, 200].map((x) => walker(ai, x, 0, { always: { avoidAgents: true } }))
  for (const a of [left, right]) a.steer.arrive({ x: -a.x, y: 0 })
  runUntil(
    ai,
    () => left.arrived && right.arrived,
    4.5,
    () => expect(left.distanceTo(right)).toBeGreaterThan(16),
  )
})

test.each([
  [900, 'priority', [300, 100]],
  [100, 'priority', [0, 400]],
  [900, 'sum', [240, 320]],
])('a custom behaviour at priority %i blends by %s', (priority, blend, expected) => {
  const wind = defineBehavior({
    name: 'wind',
    priority,
    data: { push: 'f32' },
    steer: (_a, force, data) => void (force.x = data.push),
  })
  const a = walker(makeAi({ extensions: [wind] }), 0, 0, { maxSpeed: 400, blend })
  a.steer.use(wind, { push: 150, weight: 2 })
  a.steer.seek({ x: 0, y: 99 }, { gain: 1 })
  steeringSystem(a.ai)
  expect([...Object.values(forceOf(a)), a.x, a.vx]).toEqual([...expected, 0, 0])
})
