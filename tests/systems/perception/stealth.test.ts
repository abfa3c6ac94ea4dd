import { addObstacle, configure, hasLineOfSight, makeSound, setZone, stateHash, step } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { randomObstacles } from '../../support/plain-geometry'
import { box, circle, corners, makeAi, range, record, run, seeded, spawn, walker, wall } from '../../support/world'

function watch(ai, target, perception = {}, place = { x: 0, y: 0 }) {
  const guard = spawn(ai, { ...place, perception: { range: 200, ...perception } })
  const other = spawn(ai, target)
  step(ai)
  const views = [guard.sees(other.self), guard.nearestSeen() === other.self, guard.lastKnown(other.self) !== undefined]
  expect(new Set(views).size, 'sees, nearestSeen and memory agree').toBe(1)
  return { guard, other, sees: views[0] }
}

test.each([
  [0.3, 59, true],
  [0.3, 61, false],
  [0, 1, false],
  [3, 590, true],
])('with visibility %f, at a distance of %i, an agent is seen: %s', (visibility, x, sees) =>
  expect(watch(makeAi(), { x, y: 0, visibility }).sees).toBe(sees),
)

test('a zone’s visibility multiplies an agent’s, scales attention, and can change', () => {
  const ai = makeAi({ level: { zones: [{ id: 'grass', points: corners(20, -50, 200, 100), visibility: 0.5 }] } })
  const { guard, other } = watch(ai, { x: 40, y: 0, visibility: 0.5 }, { attention: {} })
  run(ai, 59)
  expect(guard.attention).toBeCloseTo(0.25)
  setZone(ai, 'grass', { visibility: 0.2 })
  step(ai)
  expect(guard.sees(other.self)).toBe(false)
})

test('one veiled agent that nobody watches changes nothing for the rest', () => {
  const hashes = [1, 0.5].map((visibility) => {
    const { ai } = startScenario(scenarios.hunt, { parameters: { agents: 200 } })
    const odd = spawn(ai, { x: -9000, y: 0, kind: 2, visibility })
    run(ai, 60)
    configure(ai, odd.self, { visibility: 1 })
    return stateHash(ai)
  })
  expect(hashes[1]).toBe(hashes[0])
})

test('sight past a corner is the same both ways', () => {
  const ai = makeAi({ level: { obstacles: [box(32, 32, 32, 32)] } })
  const places = range(49, (index) => ({ x: 16 * (index % 7), y: 16 * Math.floor(index / 7) }))
  const all = places.map((place) => spawn(ai, { ...place, perception: { notices: 64 } }))
  step(ai)
  const lopsided = all.flatMap((one) =>
    all.filter(
      (other) =>
        one.sees(other.self) !== other.sees(one.self) ||
        hasLineOfSight(ai, one, other) !== hasLineOfSight(ai, other, one),
    ),
  )
  expect(lopsided.map(({ self }) => self)).toEqual([])
})

test.each([
  ['behind a pole', [circle(60, 0, 3)], { x: 150, y: 0 }, {}],
  ['through a slit', [wall([60, -99], [60, 9]), wall([60, 9.5], [60, 99])], { x: 150, y: 0 }, {}],
  ['half in range', [], { x: 240, y: 0 }, {}],
  ['half in the cone', [], { x: 100, y: 90 }, { fov: 1 }],
])('a large body %s is seen only with edges', (_, obstacles, place, perception) => {
  const sees = [false, true].map(
    (edges) => watch(makeAi({ level: { obstacles } }), { ...place, radius: 48 }, { ...perception, edges }).sees,
  )
  expect(sees).toEqual([false, true])
})

test('with edges, an agent sees a body whenever it could see some point of its outline', () => {
  const outcomes = range(300, (seed) => {
    const draw = seeded(seed)
    const ai = makeAi({ level: { obstacles: randomObstacles(draw, 5, 300) } })
    const [eye, body] = [
      { x: draw(0, 300), y: draw(0, 300) },
      { x: draw(0, 300), y: draw(0, 300), radius: draw(3, 40) },
    ]
    const { sees } = watch(ai, body, { range: 250, edges: true }, eye)
    const outline = range(720, (step) => ({
      x: body.x + body.radius * Math.cos(step / 114),
      y: body.y + body.radius * Math.sin(step / 114),
    }))
    const isInside = Math.hypot(eye.x - body.x, eye.y - body.y) < body.radius
    return (
      sees ===
      (isInside ||
        outline.some((point) => Math.hypot(point.x - eye.x, point.y - eye.y) < 250 && hasLineOfSight(ai, eye, point)))
    )
  })
  expect(outcomes.filter((agrees) => !agrees).length).toBeLessThanOrEqual(2)
})

test.each([box(-20, -20, 40, 40), circle(0, 0, 20)])(
  'an obstacle neither blinds, hides nor pushes out its owner',
  (shape) => {
    const ai = makeAi()
    const tower = walker(ai, 0, 0, { always: { avoidObstacles: true } }, { perception: {} })
    const [west, east] = [-80, 80].map((x) => spawn(ai, { x, y: 0, perception: {} }))
    addObstacle(ai, { ...shape, owner: tower.self })
    run(ai, 30)
    expect({
      x: tower.x,
      y: tower.y,
      sees: tower.sees(west.self),
      isSeen: west.sees(tower.self),
      across: west.sees(east.self),
    }).toEqual({ x: 0, y: 0, sees: true, isSeen: true, across: false })
  },
)

test('hears picks kinds, but not among sounds that nobody made', () => {
  const ai = makeAi()
  const heard = record(ai, 'signal')
  spawn(ai, { perception: { hears: 4 } })
  const [friend, enemy] = [2, 4].map((kind) => spawn(ai, { x: 9, y: 0, kind }))
  for (const a of [friend, enemy]) a.makeSound({ range: 99 })
  makeSound(ai, { x: 9, y: 0, range: 99 })
  step(ai)
  expect(heard.map(({ ref }) => ref)).toEqual([enemy.self, 0])
})
