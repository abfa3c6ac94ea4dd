import {
  addObstacle,
  agent,
  broadcast,
  configure,
  defineExtension,
  defineMachine,
  listAgents,
  restore,
  send,
  snapshot,
  stateHash,
} from 'prowl-ecs'
import { inspect, startAudit } from 'prowl-ecs/debug'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { action, cooldown, defineTree, repeat, sequence, startTree, wait } from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { box, circle, makeAi, range, record, remove, run, runUntil, seeded, spawn, walker } from '../../support/world'

const napper = defineMachine({
  name: 'napper',
  initial: 'Roam',
  messages: ['POKE'],
  data: { pokes: 'i32' },
  global: { on: { POKE: { run: (a) => void a.data.pokes++ } } },
  states: {
    Roam: { enter: (a) => a.steer.wander(), transitions: [{ after: [0.5, 1], to: 'Rest' }] },
    Rest: { transitions: [{ after: 0.4, to: 'Roam' }] },
  },
})
const counter = defineTree({
  name: 'counter',
  data: { count: 'i32' },
  root: repeat(Infinity, sequence(cooldown(0.7, action('count', { enter: (a) => void a.data.count++ })), wait(0.2))),
})

test('an agent that has slept goes on just as one that has not', () => {
  const lifeOf = (nap) => {
    const ai = makeAi({ machines: [napper], extensions: [counter] })
    const a = walker(ai, 0, 0, {}, { machine: napper, perception: { range: 60, memorySeconds: 2 } })
    spawn(ai, { x: 0, y: 30 })
    startTree(a, counter)
    const life = []
    const note = () =>
      life.push([
        a.x,
        a.y,
        a.state,
        a.timeInState,
        counter.agents(ai).count[a.entity],
        a.memories().map(({ age }) => age),
      ])
    run(ai, 25, note)
    if (nap) {
      const { x, y, state, timeInState } = a
      a.sleep()
      run(ai, 777)
      expect(a).toMatchObject({ x, y, state, timeInState, speed: 0, asleep: true })
      expect([ai.asleepCount, inspect(ai, a.self).secondsAsleep]).toEqual([1, 777 / 60])
      a.wake()
    }
    run(ai, 300, note)
    return life
  }
  expect(lifeOf(true)).toEqual(lifeOf(false))
})

test.each([
  ['a message', (a) => send(a.ai, a.self, 'POKE')],
  ['a broadcast', (a) => broadcast(a.ai, 'POKE', { around: { x: 0, y: 0 }, radius: 10 })],
  ['an impulse', (a) => a.impulse({ x: 10, y: 0 })],
  ['an order', (a) => a.steer.arrive({ x: 50, y: 0 })],
  ['a goTo', (a) => goTo(a, { x: 50, y: 0 })],
  ['teleport', (a) => a.teleport({ x: 5, y: 5 })],
  ['configure', (a) => configure(a.ai, a.self, { radius: 5 })],
  ['forceState', (a) => a.forceState('Rest')],
  ['being picked up', (a) => spawn(a.ai).carry(a.self)],
])('%s wakes it', (_, disturb) => {
  const ai = makeAi({ machines: [napper], extensions: [navigation()] })
  const a = walker(ai, 0, 0, {}, { machine: napper })
  a.sleep()
  run(ai, 5)
  disturb(a)
  run(ai, 1)
  expect([a.asleep, ai.asleepCount]).toEqual([false, 0])
})

test('a delayed message wakes it when it is due, and a pause within a sleep stops the clock only once', () => {
  const ai = makeAi({ machines: [napper] })
  const a = walker(ai, 0, 0, {}, { machine: napper })
  run(ai, 6)
  a.sleep()
  a.paused = true
  run(ai, 60)
  a.paused = false
  send(ai, a.self, 'POKE', { delay: 1 })
  expect(runUntil(ai, () => !a.asleep, 2)).toBeCloseTo(1, 1)
  expect(agent(ai, a.self, napper).data.pokes).toBe(1)
  expect(a.timeInState).toBeCloseTo(7 / 60, 5)
})

describe.each([{}, { bounds: { x: -300, y: -300, width: 600, height: 600, edge: 'wrap' } }])(
  'in a level of %j',
  (level) => {
    test('a sleeper is seen, found, chased and in the way, and is not moved and hears nothing', () => {
      const ai = makeAi({ level })
      const sleeper = walker(ai, 280, 0, {}, { solid: true, perception: {} })
      const a = walker(ai, -250, 0, { mass: 50 }, { solid: true, perception: { range: 100 } })
      const signals = record(ai, 'signal')
      sleeper.sleep()
      run(ai, 1)
      expect(a.near(600)).toEqual([sleeper.self])
      expect(a.sees(sleeper.self)).toBe(level.bounds !== undefined)
      a.steer.pursue(sleeper.self, { within: 10 })
      run(ai, 1200, () => {
        a.makeSound({ range: 100 })
        expect(a.distanceTo(sleeper)).toBeGreaterThan(15.5)
      })
      expect([a.sees(sleeper.self), a.touches(sleeper.self, 1)]).toEqual([true, true])
      expect(sleeper).toMatchObject({ x: 280, y: 0, asleep: true })
      expect(signals.filter(({ signal }) => signal === 'HEARD')).toEqual([])
    })
  },
)

test('a traveller that sleeps through an edit plans again, and the audit leaves it alone', () => {
  const ai = makeAi({ extensions: [navigation()] })
  const audit = startAudit(ai)
  const a = walker(ai, 0, 0)
  goTo(a, { x: 600, y: 0 })
  run(ai, 30)
  a.sleep()
  addObstacle(ai, box(300, -100, 20, 200))
  run(ai, 1800)
  a.wake()
  const signals = record(ai, 'signal')
  runUntil(ai, () => a.arrived, 6)
  expect([signals.map(({ signal }) => signal), audit.findings()]).toEqual([['ARRIVED'], []])
})

test('extensions hear of each sleep and each waking', () => {
  const heard = []
  const ears = defineExtension({
    name: 'ears',
    onSleep: (_ai, entity) => heard.push([entity]),
    onWake: (_ai, entity, ticks) => heard.push([entity, ticks]),
  })
  const ai = makeAi({ extensions: [ears] })
  const a = spawn(ai)
  range(2, () => a.sleep())
  run(ai, 7)
  range(2, () => a.wake())
  expect(heard).toEqual([[a.entity], [a.entity, 7]])
})

function restlessTown(seed, options = {}) {
  const draw = seeded(seed)
  const side = 900
  const level = {
    obstacles: range(5, () => circle(draw(0, side), draw(0, side), 20)),
    ...(seed % 2 && { bounds: { x: 0, y: 0, width: side, height: side, edge: 'wrap' } }),
  }
  const settings = { machines: [napper], extensions: [counter, navigation()], tickRate: seed % 3 ? 60 : 10, ...options }
  const ai = makeAi({ level, ...settings })
  const add = () => {
    const always = {
      separate: draw() < 0.5,
      align: draw() < 0.2,
      avoidAgents: draw() < 0.4,
      avoidObstacles: draw() < 0.4,
    }
    const a = spawn(ai, {
      x: draw(0, side),
      y: draw(0, side),
      radius: draw() < 0.02 ? 50 : draw(3, 9),
      solid: draw() < 0.6,
      machine: napper,
      visibility: seed > 5 && draw() < 0.1 ? draw(0, 4) : 1,
      steering: { always },
      perception: { range: draw(20, 90), notices: 1, edges: seed === 7 },
    })
    if (draw() < 0.2) startTree(a, counter)
    if (draw() < 0.8) a.sleep()
  }
  range(500, add)
  return { ai, settings }
}

function meddle(ai, draw) {
  const refs = listAgents(ai)
  const pick = () => agent(ai, refs[Math.floor(draw(0, refs.length))])
  range(3, () => pick().sleep())
  pick().wake()
  const deeds = [
    (a) => a.steer.pursue(pick().self),
    (a) => goTo(a, pick().self),
    (a) => a.impulse({ x: draw(-900, 900), y: draw(-900, 900) }),
    (a) => a.teleport({ x: draw(0, 900), y: draw(0, 900) }),
    (a) => send(ai, a.self, 'POKE', { delay: 0.1 }),
    (a) => remove(ai, a.self),
  ]
  deeds[Math.floor(draw(0, deeds.length))](pick())
}

test.each(range(8))(
  'with agents falling asleep and waking, kernels, twins and a restored world agree (seed %i)',
  (seed) => {
    const towns = ['js', 'simd'].map((kernels) => restlessTown(seed, { kernels }))
    const play = (ai, from) => {
      const draw = seeded(from)
      run(ai, 60, () => meddle(ai, draw))
    }
    for (const { ai } of towns) play(ai, 1)
    const copy = makeAi(towns[0].settings)
    restore(copy, snapshot(towns[1].ai))
    expect(copy.asleepCount).toBe(towns[0].ai.asleepCount)
    for (const ai of [towns[0].ai, towns[1].ai, copy]) play(ai, 2)
    expect([towns[1].ai, copy].map(stateHash)).toEqual(range(2, () => stateHash(towns[0].ai)))
  },
)

test.each(range(8))(
  'those who are awake find and see sleepers as they would agents that only stand (seed %i)',
  (seed) => {
    const [{ ai }, { ai: plain }] = range(2, () => restlessTown(seed))
    const awake = listAgents(ai).filter((ref) => !agent(ai, ref).asleep)
    const reportOf = (world) => {
      const before = awake.map((ref) => agent(world, ref).near(70))
      run(world, 1)
      return [before, awake.map((ref) => agent(world, ref).nearestSeen())]
    }
    for (const ref of listAgents(plain)) agent(plain, ref).wake()
    expect(reportOf(ai)).toEqual(reportOf(plain))
  },
)
