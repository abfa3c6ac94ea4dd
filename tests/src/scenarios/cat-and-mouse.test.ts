import { configure, listAgents, send, step } from 'prowl-ecs'
import { countEntries, inspect } from 'prowl-ecs/debug'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { put, stage } from '../../support/scenario'
import { circle, range, run, runUntil } from '../../support/world'

/** Cats on the left and mice far off to the right, all facing east. Agents named in `still` cannot move. */
function arena({ obstacles = [], ...parameters } = {}) {
  const scene = stage(
    'cat-and-mouse',
    { mice: 2, ...parameters },
    { bounds: { x: 0, y: 0, width: 3000, height: 1000 }, obstacles },
  )
  scene.all.forEach((a, index) => put(a, a.kind === 1 ? 500 : 2500, 500 + index * 60))
  const [cat, mouse, other] = scene.all
  return {
    ...scene,
    cat,
    mouse,
    other,
    behaviorsOf: (a) =>
      inspect(scene.ai, a.self).behaviors.filter(
        (name) => !['avoidObstacles', 'keepInBounds', 'separate'].includes(name),
      ),
  }
}

const pin = (...agents) => agents.forEach((a) => configure(a.ai, a.self, { steering: { maxForce: 0 } }))
const deliveries = (messages, type) =>
  messages.filter(({ message, status }) => message === type && status === 'delivered').map(({ tick }) => tick)

test('both wander at their wander speeds', () => {
  const { ai, cat, mouse, behaviorsOf } = arena()
  step(ai)
  expect([cat, mouse].map((a) => [a.state, a.maxSpeed, behaviorsOf(a)])).toEqual([
    ['CatWander', 105, ['wander']],
    ['MouseWander', 55, ['wander']],
  ])
})

test('a cat pursues the nearest mouse it sees, which gets AFTER_YOU 30 ticks later and evades', () => {
  const { ai, cat, mouse, other, messages, movesOf, behaviorsOf } = arena()
  put(mouse, 900, 500)
  put(other, 850, 520)
  step(ai)
  expect(cat.state).toBe('ChaseMouse')
  expect(cat.maxSpeed).toBe(185)
  expect(cat.target).toEqual(other.self)
  expect(behaviorsOf(cat)).toEqual(['pursue'])
  run(ai, 30)
  expect(deliveries(messages, 'AFTER_YOU')).toEqual([30])
  expect(movesOf(other).map(({ to, tick }) => [to, tick])).toEqual([['EvadeCat', 30]])
  expect(other.maxSpeed).toBe(115)
  expect(mouse.state).toBe('MouseWander')
})

test('out of sight, it seeks the last known place, clamped into its domain, and then wanders', () => {
  const { ai, cat, mouse, behaviorsOf, movesOf } = arena()
  put(cat, 500, 150)
  put(mouse, 700, 10)
  step(ai)
  put(mouse, 2500, 500)
  step(ai)
  expect(cat.state).toBe('SeekMouse')
  expect(cat.maxSpeed).toBe(140)
  expect(behaviorsOf(cat)).toEqual(['arrive'])
  runUntil(ai, () => cat.state === 'CatWander', 3)
  expect(cat.distanceTo({ x: 700, y: 54 }) < 30).toBe(true)
  expect(movesOf(cat).at(-1).reason).toBe('when atLastKnown')
})

test('a seeking cat chases a mouse that it sees, and gives up a seek that cannot succeed', () => {
  const { ai, cat, mouse, movesOf } = arena()
  pin(cat)
  for (const x of [800, 2500, 800, 2500]) {
    put(mouse, x, 500)
    step(ai)
  }
  run(ai, 400)
  expect(movesOf(cat).map(({ to, tick }) => to + tick)).toEqual([
    'ChaseMouse0',
    'SeekMouse1',
    'ChaseMouse2',
    'SeekMouse3',
    'CatWander363',
  ])
})

test('a chase ends when the mouse stays outside the domain, which the cat does not leave', () => {
  const { ai, cat, mouse, movesOf } = arena()
  put(cat, 500, 150)
  put(mouse, 600, 8)
  pin(mouse)
  run(ai, 240, () => expect(cat.y).toBeGreaterThan(40))
  expect(movesOf(cat).map(({ to }) => to)).toEqual(['ChaseMouse', 'CatWander'])
})

test('a kill stops the cat; the mouse is dead at once and gone after 30 ticks; NEXT_MOUSE comes after 120', () => {
  const { ai, run: game, cat, mouse, movesOf } = arena()
  put(mouse, 560, 500)
  runUntil(ai, () => cat.state === 'KillMouse', 5)
  const killedAt = ai.tick - 1
  expect(cat.speed).toBe(0)
  expect(mouse.state).toBe('Dead')
  expect(mouse.speed).toBe(0)
  expect(inspect(ai, mouse.self).behaviors).toEqual([])
  expect(game.stats().kills).toBe(1)
  step(ai)
  expect(cat.sees(mouse.self)).toBe(false)
  runUntil(ai, () => !mouse.alive, 1)
  expect(ai.tick - 1).toBe(killedAt + 30)
  run(ai, 100)
  expect(movesOf(cat).at(-1)).toMatchObject({ to: 'CatWander', tick: killedAt + 120 })
})

test('with no mouse left it resets, and leaves no message or memory behind', () => {
  const { ai, run: game, cat, mouse } = arena({ mice: 1 })
  put(mouse, 520, 500)
  send(ai, cat.self, 'AFTER_YOU', { delay: 9 })
  runUntil(ai, () => game.stats().rounds === 1, 3)
  expect(listAgents(ai)).toEqual([3, 4])
  expect(ai.pendingMessages).toBe(0)
  expect(inspect(ai, 3).memories).toEqual([])
})

test('two cats cannot count one mouse', () => {
  const { ai, run: game, all } = arena({ cats: 2 })
  put(all[0], 490, 500)
  put(all[1], 510, 500, -1)
  put(all[2], 500, 500)
  run(ai, 60)
  expect(game.stats().kills).toBe(1)
})

test('a catch is not missed when the two cross within a tick', () => {
  const { ai, cat, mouse } = arena({ catChaseSpeed: 1000, mouseEvadeSpeed: 1000, catFov: 6.3 })
  put(mouse, 502, 520.9, -1)
  configure(ai, cat.self, { x: 490, vx: 1000 })
  configure(ai, mouse.self, { x: 507, vx: -1000 })
  step(ai)
  expect(cat.distanceTo(mouse)).toBeGreaterThan(cat.radius + mouse.radius)
  step(ai)
  expect(mouse.state).toBe('Dead')
})

test.each([
  [101, 'hide'],
  [99, 'evade'],
])('a mouse that sees a cat %i away will %s', (distance, behavior) => {
  const { ai, mouse, behaviorsOf } = arena()
  put(mouse, 500 + distance, 500, -1)
  step(ai)
  expect(mouse.state).toBe('EvadeCat')
  expect(behaviorsOf(mouse)).toEqual([behavior])
})

test.each([
  [[], 1, 0],
  [[circle(650, 620, 30)], 0, 1],
])('a hiding mouse runs for cover, or with none straight away', (obstacles, east, south) => {
  const { ai, cat, mouse } = arena({ obstacles })
  put(mouse, 650, 500, -1)
  pin(cat)
  run(ai, 40)
  expect(mouse.heading.x * east + mouse.heading.y * south).toBeGreaterThan(0.8)
})

test('one SAFE_HERE is pending while the cat cannot see it, and is cancelled when it can', () => {
  const { ai, cat, mouse, messages, movesOf } = arena({ noticeDelay: 10 })
  pin(cat, mouse)
  const hold = (ticks, facing) => range(ticks, () => (put(cat, 500, 500, facing), step(ai)))
  put(mouse, 650, 500, -1)
  hold(40, -1)
  expect(ai.pendingMessages).toBe(1)
  hold(5, 1)
  hold(61, -1)
  expect(deliveries(messages, 'SAFE_HERE')).toMatchObject([105])
  expect(movesOf(mouse)[1]).toMatchObject({ to: 'MouseWander', tick: 105 })
})

test.each([[['AFTER_YOU', 'DIE']], [['DIE', 'AFTER_YOU']], [['AFTER_YOU', 'SAFE_HERE', 'AFTER_YOU', 'DIE']]])(
  '%j on one tick leaves the mouse Dead, with nothing pending',
  (types) => {
    const { ai, cat, mouse } = arena()
    for (const type of types) cat.send(mouse.self, type)
    step(ai)
    expect(mouse.state).toBe('Dead')
    expect(ai.pendingMessages).toBe(0)
  },
)

test.each(range(20, (index) => index + 1))('seed %i enters all seven states and completes a round in 300 s', (seed) => {
  const game = startScenario(scenarios['cat-and-mouse'], { seed })
  runUntil(
    game.ai,
    () => game.ai.tick % 60 === 0 && game.stats().rounds > 0 && Object.keys(countEntries(game.ai)).length === 7,
    300,
  )
  expect(game.stats().kills).toBeGreaterThanOrEqual(8)
})

test('with 20 cats and 1,000 mice the arena grows, and the cats keep catching', () => {
  const game = startScenario(scenarios['cat-and-mouse'], { parameters: { cats: 20, mice: 1000 } })
  const kills = range(3, () => (run(game.ai, 600), game.stats().kills))
  expect(game.ai.level.bounds.width).toBeGreaterThan(9000)
  expect(Math.min(kills[0], kills[1] - kills[0], kills[2] - kills[1])).toBeGreaterThan(10)
})
