/* A goTo stays right as things change. */
import { addZone, canStand, defineMachine, moveObstacle, removeZone, setZone, step } from 'prowl-ecs'
import { distanceLeft, findPath, goTo, navigation, navigatorOf, triggerId, triggers } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { box, circle, corners, makeAi, range, record, remove, run, runUntil, seeded, walker } from '../../support/world'

const CROWD = { always: { avoidAgents: true, avoidObstacles: true } }
const bounds = { x: 0, y: 0, width: 800, height: 800 }

function world(level, options = {}) {
  const ai = makeAi({ level, extensions: [navigation()], ...options })
  const signals = record(ai, 'signal')
  return { ai, heard: () => signals.map(({ signal }) => signal) }
}

/** A wall down the middle of the bounds, with gaps [from, to]. */
const wallWithGaps = (...gaps) =>
  range(gaps.length + 1, (index) => [gaps[index - 1]?.[1] ?? 0, gaps[index]?.[0] ?? 800]).map(([top, bottom]) =>
    box(390, top, 20, bottom - top),
  )

test('an agent that has begun a detour takes a gate that is slid open', () => {
  const gate = box(390, 60, 20, 80, { id: 'gate' })
  const { ai } = world({ bounds, obstacles: [...wallWithGaps([60, 140], [720, 780]), gate] })
  const a = walker(ai, 340, 100)
  goTo(a, { x: 460, y: 100 })
  run(ai, 20)
  run(ai, 20, () => moveObstacle(ai, 'gate', { dx: 0, dy: 4 }))
  expect(runUntil(ai, () => a.arrived, 3)).toBeGreaterThan(0.5)
})

test.each(range(12))('ten against ten all get through a door 40 wide (seed %i)', (seed) => {
  const draw = seeded(seed)
  const { ai } = world({ bounds, obstacles: wallWithGaps([380, 420]) })
  const all = range(20, (index) => {
    const [x, y] = [250 + 40 * ((index % 4) >> 1) + draw(-8, 8), 300 + 45 * (index >> 2) + draw(-8, 8)]
    const a = walker(ai, index % 2 ? x : 800 - x, y, CROWD, { solid: true })
    goTo(a, { x: index % 2 ? 900 - x : x - 100, y })
    return a
  })
  expect(runUntil(ai, () => all.every((a) => a.arrived), 60)).toBeGreaterThan(2)
})

test('a goal that creeps while it is in range gives one ARRIVED', () => {
  const { ai, heard } = world({ bounds })
  const a = walker(ai, 100, 100)
  run(ai, 300, () => goTo(a, { x: 120 + 0.01 * ai.tick, y: 100 }, { within: 30 }))
  expect(heard()).toEqual(['ARRIVED'])
})

test('within 40 of the centre of a tree is reached on the near side', () => {
  const { ai, heard } = world({ bounds, obstacles: [circle(400, 400, 16)] })
  const a = walker(ai, 200, 400)
  goTo(a, { x: 400, y: 400 }, { within: 40 })
  run(ai, 300)
  expect(heard()).toEqual(['ARRIVED'])
  expect({ x: a.x, y: a.y }).toEqual({ x: expect.closeTo(360.5, 0), y: expect.closeTo(400, 0) })
})

test.each([false, true])('within 100 of a point across a river is reached on the bank (orNearest: %s)', (orNearest) => {
  const { ai, heard } = world({ bounds, obstacles: wallWithGaps() })
  const [a, goal] = [walker(ai, 100, 200), { x: 440, y: 400 }]
  goTo(a, goal, { within: 100, orNearest })
  run(ai, 400)
  expect(heard()).toEqual(['ARRIVED'])
  expect(a.distanceTo(goal)).toBeLessThanOrEqual(100)
})

test.each([
  [31, false],
  [31.9, false],
  [32, true],
  [32.1, true],
  [34, true],
])('the planner, canStand and movement agree on a gap of %d for a radius of 16', (gap, fits) => {
  const { ai } = world({ bounds, obstacles: wallWithGaps([384, 384 + gap]) })
  const [middle, goal] = [400, 600].map((x) => ({ x, y: 384 + gap / 2 }))
  const [sent, pushing] = range(2, () => walker(ai, 200, middle.y, {}, { radius: 16 }))
  goTo(sent, goal)
  pushing.steer.arrive(goal)
  run(ai, 600)
  expect({
    planned: findPath(navigatorOf(ai, 16), { x: 200, y: 400 }, goal).reached,
    stands: canStand(ai, middle, 16),
    sent: sent.arrived,
    pushed: pushing.x > 420,
  }).toEqual({ planned: fits, stands: fits, sent: fits, pushed: fits })
})

test.each([{}, CROWD])('a doorway that a solid agent plugs is given up for the other (%o)', (steering) => {
  const { ai } = world({ bounds, obstacles: wallWithGaps([385, 415], [600, 640]) })
  walker(ai, 400, 400, { maxSpeed: 0, mass: 1e9 }, { solid: true, radius: 12 })
  const a = walker(ai, 250, 400, steering, { solid: true })
  goTo(a, { x: 550, y: 400 })
  expect(runUntil(ai, () => a.arrived, 15)).toBeGreaterThan(4)
})

test('a thin trigger is signalled however fast it is crossed', () => {
  const ai = makeAi({
    level: { triggers: [{ id: 'line', points: corners(100, -50, 4, 100) }] },
    extensions: [triggers],
  })
  const signals = record(ai, 'signal')
  for (const start of range(20)) walker(ai, start / 2, 0, { maxSpeed: 600 }, { vx: 600 })
  run(ai, 30)
  const count = (name) =>
    signals.filter(({ signal, value }) => signal === name && triggerId(ai, value) === 'line').length
  expect({ entered: count('AREA_ENTERED'), left: count('AREA_LEFT') }).toEqual({ entered: 20, left: 20 })
})

test('a patrol that is pushed and popped goes on to the waypoint that it was heading for', () => {
  const route = corners(0, 0, 200, 200).map(([x, y]) => ({ x, y }))
  const machine = defineMachine({
    name: 'guard',
    initial: 'Patrol',
    messages: ['HALT'],
    states: {
      Patrol: { enter: (a) => a.steer.followPath(route, { mode: 'loop' }), on: { HALT: { push: 'Look' } } },
      Look: { enter: (a) => a.stop(), transitions: [{ after: 0.5, pop: true }] },
    },
  })
  const a = walker(makeAi({ machines: [machine] }), 0, 0, {}, { machine })
  runUntil(a.ai, () => a.y > 100, 5)
  a.send(a.self, 'HALT')
  run(a.ai, 60)
  expect(a.state).toBe('Patrol')
  expect(a.x).toBeGreaterThan(190)
  expect(a.vy).toBeGreaterThan(50)
})

test('an agent keeps after another round a wall, and hears UNREACHABLE when that one is gone', () => {
  const { ai, heard } = world({ bounds, obstacles: wallWithGaps([700, 760]) })
  const [chaser, quarry] = [walker(ai, 300, 100), walker(ai, 500, 100, {}, { vx: 15, vy: 10 })]
  goTo(chaser, quarry.self, { within: 20 })
  expect(runUntil(ai, () => chaser.distanceTo(quarry.self) < 30, 15)).toBeGreaterThan(7)
  remove(ai, quarry.self)
  run(ai, 30)
  expect(heard().filter((signal) => signal !== 'ARRIVED')).toEqual(['UNREACHABLE'])
})

test('distanceLeft is the length of the way, and falls to nothing', () => {
  const { ai } = world({ bounds, obstacles: wallWithGaps([700, 760]) })
  const [a, goal] = [walker(ai, 300, 100), { x: 500, y: 100 }]
  expect(distanceLeft(a)).toBe(Infinity)
  goTo(a, goal)
  step(ai)
  expect(distanceLeft(a)).toBeCloseTo(findPath(navigatorOf(ai, 8), a, goal).length, 0)
  runUntil(ai, () => a.arrived, 12)
  expect(distanceLeft(a)).toBeLessThan(1)
})

test.each(['simd', 'js'])('a zone slows an agent that has no navigation, and can change (%s)', (kernels) => {
  const ai = makeAi({ kernels, level: { zones: [{ id: 'mud', points: corners(0, -50, 5000, 100), speed: 0.5 }] } })
  const all = range(200, () => walker(ai, 10, 0))
  for (const a of all) a.steer.seek({ x: 1e4, y: 0 })
  const speedAfter = (change) => (change(), run(ai, 90), Math.round(all[199].speed))
  expect(speedAfter(() => {})).toBe(70)
  expect(speedAfter(() => setZone(ai, 'mud', { speed: 0.25 }))).toBe(35)
  expect(speedAfter(() => removeZone(ai, 'mud'))).toBe(140)
})

test('an agent turns aside when mud appears on its way', () => {
  const { ai } = world({ bounds })
  const a = walker(ai, 50, 400)
  goTo(a, { x: 750, y: 400 })
  run(ai, 30)
  addZone(ai, { id: 'mud', points: corners(350, 340, 100, 200), speed: 0.1 })
  runUntil(ai, () => a.x > 400, 4)
  expect(a.y).toBeLessThan(341)
})
