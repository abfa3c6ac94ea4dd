import { removeEntity } from 'bitecs'
import { defineBehavior, defineMachine, onEvent, restore, send, snapshot, stateHash } from 'prowl-ecs'
import { inspect } from 'prowl-ecs/debug'
import { goTo, navigation } from 'prowl-ecs/navigation'
import {
  action,
  defineTree,
  during,
  parallel,
  RUNNING,
  sequence,
  startTree,
  SUCCESS,
  timeout,
  wait,
  walkTo,
} from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { box, makeAi, run, runUntil, spawn, walker } from '../../../support/world'

const DEPOT = { x: 800, y: 0 }
const ASIDE = { x: 100, y: 250 }

const home = defineBehavior({
  name: 'home',
  priority: 400,
  data: { x: 'f32', y: 'f32' },
  goal: (_, goal, { x, y }) => void Object.assign(goal, { x, y }),
})
const WAYS = {
  goTo: (a, point) => goTo(a, point),
  arrive: (a, point) => a.steer.arrive(point),
  followPath: (a, point) => a.steer.followPath([point]),
  custom: (a, point) => a.steer.use(home, point),
}
const PAIRS = Object.keys(WAYS).flatMap((first) => Object.keys(WAYS).map((second) => [first, second]))

function start({ machine, trees = [], ...options }) {
  const ai = makeAi({ machines: machine ? [machine] : [], extensions: [navigation(), home, ...trees], ...options })
  const a = walker(ai, 0, 0, {}, { machine })
  for (const tree of trees) startTree(a, tree)
  const signals = []
  onEvent(ai, (event) => event.type === 'signal' && signals.push(`${event.owner} ${event.signal}`))
  return { ai, a, signals }
}

const walk = (name, way, point) =>
  action(name, {
    enter: (a) => way(a, point),
    update: (_, signal) => (signal ? (signal === 'ARRIVED' ? SUCCESS : 'failure') : RUNNING),
  })
const rest = action('rest', { update: () => RUNNING })

describe.each(PAIRS)('a courier on %s that is sent aside by %s delivers at the depot', (first, second) => {
  const [go, dodge] = [WAYS[first], WAYS[second]]
  function expectDelivery(setUp, tickRate = 60) {
    const [places, visited] = [[], []]
    const job = sequence(
      walk('go', go, DEPOT),
      action('deliver', { enter: (a) => places.push(a.distanceTo(DEPOT)) }),
      rest,
    )
    const { ai, a, meddle } = setUp(job, (options) => start({ tickRate, ...options }))
    run(ai, tickRate)
    meddle?.()
    run(ai, 20 * tickRate, () => visited.push(a.distanceTo(ASIDE)))
    expect(Math.min(...visited)).toBeLessThan(1)
    expect(places).toEqual([expect.closeTo(0, 0)])
  }

  test.each([10, 60])('from a parallel branch, at %i Hz', (tickRate) =>
    expectDelivery(
      (job, begin) =>
        begin({
          trees: [defineTree({ name: 'job', root: parallel(sequence(wait(1), walk('dodge', dodge, ASIDE)), job) })],
        }),
      tickRate,
    ),
  )

  test('from another tree', () =>
    expectDelivery((job, begin) =>
      begin({
        trees: [
          defineTree({ name: 'nerves', root: sequence(wait(1), walk('dodge', dodge, ASIDE), rest) }),
          defineTree({ name: 'job', root: job }),
        ],
      }),
    ))

  test('from a state', () =>
    expectDelivery((job, begin) => {
      const states = {
        Calm: { transitions: [{ after: 1, to: 'Dodge' }] },
        Dodge: { enter: (a) => dodge(a, ASIDE), on: { ARRIVED: { to: 'Done' } } },
        Done: {},
      }
      return begin({
        machine: defineMachine({ name: 'm', initial: 'Calm', states }),
        trees: [defineTree({ name: 'job', root: job })],
      })
    }))

  test('from the host, whose order replaces a state’s and is answered to the host alone', () => {
    const states = {
      Go: { enter: (a) => go(a, DEPOT), on: { ARRIVED: { to: 'Deliver' }, UNREACHABLE: { to: 'Lost' } } },
      Deliver: {},
      Lost: { on: { ARRIVED: { to: 'Deliver' } } },
    }
    const { ai, a, signals } = start({ machine: defineMachine({ name: 'm', initial: 'Go', states }) })
    run(ai, 60)
    dodge(a, ASIDE)
    run(ai, 600)
    expect([a.state, Math.round(a.distanceTo(ASIDE)), ...signals]).toEqual([
      'Lost',
      0,
      'state UNREACHABLE',
      'host ARRIVED',
    ])
  })

  test('from an inner state, while the outer one repeats its order in every tick, and across a restore', () => {
    const inner = {
      Calm: { transitions: [{ after: 1, to: 'Dodge' }] },
      Dodge: { enter: (a) => dodge(a, ASIDE), transitions: [{ after: 4, to: 'Done' }] },
      Done: {},
    }
    const states = {
      Go: { update: (a) => go(a, DEPOT), on: { ARRIVED: { to: 'Deliver' } }, initial: 'Calm', states: inner },
      Deliver: {},
    }
    const machine = defineMachine({ name: 'm', initial: 'Go', states })
    const { ai, a, signals } = start({ machine })
    run(ai, 290)
    expect(a.distanceTo(ASIDE)).toBeLessThan(1)
    expect(inspect(ai, a.self).waitingOrders).toHaveLength(1)
    const twin = makeAi({ machines: [machine], extensions: [navigation(), home] })
    restore(twin, snapshot(ai))
    for (const world of [ai, twin]) run(world, 600)
    expect([a.state, Math.round(a.distanceTo(DEPOT)), ...signals]).toEqual([
      'Deliver',
      0,
      'state ARRIVED',
      'state ARRIVED',
    ])
    expect(stateHash(twin)).toBe(stateHash(ai))
  })
})

test('walkTo lets the host’s order be carried out, and then goes on to its own goal', () => {
  const places = []
  const root = sequence(
    walkTo('go', DEPOT),
    action('deliver', { enter: (a) => places.push(a.distanceTo(DEPOT)) }),
    rest,
  )
  const { ai, a, signals } = start({ trees: [defineTree({ name: 'job', root })] })
  run(ai, 60)
  goTo(a, ASIDE)
  runUntil(ai, () => places.length > 0, 20)
  expect([Math.round(places[0]), ...signals]).toEqual([0, 'tree UNREACHABLE', 'host ARRIVED', 'tree ARRIVED'])
})

describe.each(Object.keys(WAYS))('%s', (name) => {
  const go = WAYS[name]

  test('is answered for each owner that asks, though the agent is there already, and once', () => {
    const states = {
      Outer: {
        update: (a) => go(a, { x: 0, y: 0 }),
        initial: 'Wait',
        states: {
          Wait: { transitions: [{ after: 1, to: 'Again' }] },
          Again: { enter: (a) => go(a, { x: 0, y: 0 }), transitions: [{ after: 1, to: 'Done' }] },
          Done: {},
        },
      },
    }
    const { ai, signals } = start({ machine: defineMachine({ name: 'm', initial: 'Outer', states }) })
    run(ai, 300)
    expect(signals).toEqual(['state ARRIVED', 'state ARRIVED'])
  })

  test('comes back after it has arrived and been covered, without arriving again', () => {
    const { ai, a, signals } = start({
      trees: [defineTree({ name: 'job', root: sequence(wait(4), walkTo('go', DEPOT), rest) })],
    })
    go(a, ASIDE)
    run(ai, 1200)
    expect([Math.round(a.distanceTo(ASIDE)), ...signals]).toEqual([0, 'host ARRIVED', 'tree ARRIVED'])
  })
})

test('an action hears of its own order or of its `during`’s, and a bystander or the machine of neither', () => {
  const heard = []
  const listener = (name) => action(name, { update: (_, signal) => (signal && heard.push(name), RUNNING) })
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    global: { on: { ARRIVED: { run: () => heard.push('machine') } } },
    states: { A: {} },
  })
  const root = parallel(listener('bystander'), during('trip', { enter: (a) => goTo(a, ASIDE) }, listener('inside')))
  const { ai, a } = start({ machine, trees: [defineTree({ name: 'job', root })] })
  run(ai, 300)
  expect(heard).toEqual(['inside'])
  goTo(a, DEPOT)
  run(ai, 600)
  expect(heard).toEqual(['inside', 'machine'])
})

test('an answer that was on its way when its state was pushed aside is not delivered after the pop', () => {
  const states = {
    Go: {
      enter: (a) => a.steer.arrive(ASIDE),
      transitions: [{ when: 'startled', push: 'Flee', run: (a) => (a.data.fled = true) }],
      on: { ARRIVED: { to: 'Deliver' } },
    },
    Flee: { enter: (a) => a.steer.flee(ASIDE), transitions: [{ after: 2, pop: true }] },
    Deliver: {},
  }
  const { ai, a } = start({
    machine: defineMachine({
      name: 'm',
      initial: 'Go',
      data: { fled: 'bool' },
      guards: { startled: (a) => a.arrived && !a.data.fled },
      states,
    }),
  })
  runUntil(ai, () => a.state === 'Deliver', 20)
  expect([a.data.fled, Math.round(a.distanceTo(ASIDE))]).toEqual([true, 0])
})

test('an owner whose goal moves at a walk keeps waiting, at 10 Hz too', () => {
  const states = {
    Follow: {
      update: (a) => goTo(a, { x: 12 * a.ai.tick, y: 0 }),
      initial: 'Calm',
      states: { Calm: { transitions: [{ after: 1, to: 'Dodge' }] }, Dodge: { enter: (a) => goTo(a, ASIDE) } },
    },
  }
  const { ai, a } = start({ machine: defineMachine({ name: 'm', initial: 'Follow', states }), tickRate: 10 })
  run(ai, 50)
  expect(a.distanceTo(ASIDE)).toBeLessThan(1)
})

test('an order that has no way says so once, however often it is covered', () => {
  const root = sequence(wait(0.5), timeout(0.5, walk('dodge', WAYS.goTo, ASIDE)))
  const { ai, a, signals } = start({
    trees: [defineTree({ name: 'job', root })],
    level: { obstacles: [box(700, -100, 200, 200)] },
  })
  goTo(a, DEPOT)
  run(ai, 300)
  expect(signals.filter((signal) => signal.startsWith('host'))).toEqual(['host UNREACHABLE'])
})

test('pursue with `within` signals UNREACHABLE once when its target is gone', () => {
  const { ai, a, signals } = start({})
  const target = spawn(ai, DEPOT)
  a.steer.pursue(target.self, { within: 20 })
  run(ai, 10)
  removeEntity(ai.world, target.entity)
  run(ai, 60)
  expect(signals).toEqual(['host UNREACHABLE'])
})

test('an order that wants nothing lets the one beneath it go on', () => {
  const machine = defineMachine({
    name: 'm',
    initial: 'Hunt',
    messages: ['GO'],
    states: { Hunt: { enter: (a) => a.steer.pursueNearest(2) } },
  })
  const ai = makeAi({ machines: [machine] })
  const a = walker(ai, 0, 0, {}, { machine, perception: { range: 300 } })
  a.steer.arrive(DEPOT)
  send(ai, a.self, 'GO')
  run(ai, 60)
  expect(a.x).toBeGreaterThan(100)
  const prey = spawn(ai, { ...ASIDE, kind: 2 })
  runUntil(ai, () => a.touches(prey.self), 5)
  removeEntity(ai.world, prey.entity)
  runUntil(ai, () => a.arrived, 10)
  expect(a.distanceTo(DEPOT)).toBeLessThan(1)
})

test('the host’s later trip covers its own earlier one, whichever behaviours they are', () => {
  const { ai, a } = start({})
  for (const [way, point] of [
    [WAYS.arrive, ASIDE],
    [WAYS.goTo, DEPOT],
    [WAYS.arrive, ASIDE],
    [WAYS.goTo, DEPOT],
  ]) {
    way(a, point)
    runUntil(ai, () => a.arrived, 10)
    expect(a.distanceTo(point)).toBeLessThan(1)
  }
})
