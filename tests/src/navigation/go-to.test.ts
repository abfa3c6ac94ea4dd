import { addObstacle, defineMachine, isDoorOpen, removeObstacle, setDoorOpen, step } from 'prowl-ecs'
import { goTo, navigation, navigatorOf, prepare, roomAt, triggers } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { ringOfRooms } from '../../support/rooms'
import { circle, corners, makeAi, range, record, remove, run, runUntil, spawn, walker, wall } from '../../support/world'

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
  const { ai } = traveller({ budget: 20 })
  prepare(navigatorOf(ai, 8))
  const all = range(30, () => walker(ai, 100, 100))
  all.forEach((a, index) => goTo(a, { x: 500, y: 400 + index }))
  step(ai)
  expect(all.map((a) => +(a.speed > 0)).join('')).toMatch(/^1{2,5}0+$/)
  run(ai, 15)
  expect(all.filter((a) => a.speed === 0)).toEqual([])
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
  walker(ai, 0, 0, { idle: 'coast' }, { vx: 60 })
  run(ai, 40)
  expect(signals.map(({ signal, value, tick }) => [signal, value, tick])).toEqual([
    ['AREA_ENTERED', 1, 9],
    ['AREA_LEFT', 1, 19],
  ])
})

test('a carried agent goes along, and is put down if its carrier is removed', () => {
  const ai = makeAi()
  const [carrier, load] = [
    walker(ai, 0, 0, { idle: 'coast' }, { vx: 60 }),
    spawn(ai, { steering: { always: { wander: true } } }),
  ]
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

test.each([10, 20, 60].flatMap((tickRate) => [16, 30].map((within) => [tickRate, within])))(
  'at %i Hz a wolf at 140 comes within %i of a sheep at 100 in about 5 s',
  (tickRate, within) => {
    const ai = makeAi({ tickRate, extensions: [navigation()] })
    const [sheep, wolf] = [walker(ai, 200, 0, { maxSpeed: 100 }), walker(ai, 0, 0)]
    sheep.steer.seek({ x: 1e4, y: 0 })
    goTo(wolf, sheep.self, { within })
    runUntil(ai, () => wolf.arrived, 5.5)
    expect(wolf.distanceTo(sheep)).toBeLessThan(within + 2)
  },
)
