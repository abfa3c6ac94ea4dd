import { removeEntity } from 'bitecs'
import {
  agent,
  configure,
  defineBehavior,
  defineExtension,
  defineMachine,
  detach,
  entityOf,
  listAgents,
  restore,
  send,
  snapshot,
  stateHash,
  step,
} from 'prowl-ecs'
import { inspect, watchForces } from 'prowl-ecs/debug'
import { describe, expect, test } from 'vitest'
import { forceOf, makeAi, range, record, run, runUntil, seeded, spawn, walker, wall } from '../../support/world'

const FADE = 0.995

/** Those with an odour leave a trail of x, y and strength. Those who sniff note the strongest spot within reach. */
const scent = defineExtension({
  name: 'scent',
  after: 'perception',
  agentData: { odour: 'f32', reach: 'f32', smelt: 'f32', x: 'f32', y: 'f32' },
  worldData: { trail: 'list' },
  run(ai) {
    const [noses, world, { Position }] = [scent.agents(ai), scent.world(ai), ai.components]
    const entities = listAgents(ai).map((ref) => entityOf(ai, ref))
    const spots = range(world.trail.length / 3, (spot) => world.trail.slice(spot * 3, spot * 3 + 3))
      .map(([x, y, strength]) => [x, y, strength * FADE])
      .filter(([, , strength]) => strength > 0.01)
    for (const entity of entities) {
      const [ownX, ownY] = [Position.x[entity], Position.y[entity]]
      if (noses.odour[entity] > 0 && ai.tick % 10 === 0) spots.push([ownX, ownY, noses.odour[entity]])
      const near = spots.filter(([x, y]) => Math.abs(x - ownX) + Math.abs(y - ownY) < noses.reach[entity])
      ;[noses.x[entity], noses.y[entity], noses.smelt[entity]] = near.sort((a, b) => b[2] - a[2])[0] ?? [0, 0, 0]
    }
    world.trail = spots.flat()
  },
})

const track = defineBehavior({
  name: 'track',
  priority: 400,
  data: { within: 'f32' },
  goal(a, goal, data) {
    const { smelt, x, y } = scent.agents(a.ai)
    Object.assign(goal, { x: x[a.entity], y: y[a.entity], within: data.within })
    return smelt[a.entity] > 0
  },
})

const hound = defineMachine({
  name: 'hound',
  initial: 'Track',
  messages: ['HEEL', 'WAIT'],
  states: {
    Track: {
      enter(a) {
        scent.set(a, { reach: 500 })
        a.steer.use(track, { within: 20 })
      },
      on: { ARRIVED: { to: 'Found' }, STUCK: { to: 'Baffled' }, HEEL: { to: 'Idle' }, WAIT: { push: 'Wait' } },
    },
    Wait: { transitions: [{ after: 0.1, pop: true }] },
    Found: {},
    Baffled: {},
    Idle: {},
  },
})

function kennel(obstacles = []) {
  const ai = makeAi({ machines: [hound], extensions: [scent, track], level: { obstacles } })
  const fox = spawn(ai, { x: 300, y: 0, extensions: { scent: { odour: 1 } } })
  return { ai, fox, dog: walker(ai, 0, 0, {}, { machine: hound, extensions: { scent: { reach: 5 } } }) }
}

const smellOf = (a) => inspect(a.ai, a.self).extensions.scent

describe('a sense and a goal-seeking behaviour of a user’s own', () => {
  test('lead an agent to its goal, where it signals ARRIVED', () => {
    const { ai, dog } = kennel()
    runUntil(ai, () => dog.state === 'Found', 5)
    expect(dog.x).toBeCloseTo(280, 0)
  })

  test('signal STUCK behind a wall', () => {
    const { ai, dog } = kennel([wall([100, -900], [100, 900])])
    runUntil(ai, () => dog.state === 'Baffled', 5)
    expect(dog.x).toBeCloseTo(92, 0)
  })

  test('the scent fades once its source has gone', () => {
    const { ai, dog, fox } = kennel()
    run(ai, 2)
    detach(ai, fox.self)
    run(ai, 50)
    expect(smellOf(dog).smelt).toBeCloseTo(FADE ** 51, 5)
  })

  test('are shown by inspect', () => {
    const { ai, dog } = kennel()
    run(ai, 5)
    expect(inspect(ai, dog.self)).toMatchObject({
      behaviors: ['track'],
      behaviorData: { track: { within: 20, 'goal.x': 300 } },
      extensions: { scent: { reach: 500, x: 300, y: 0 } },
    })
  })

  test('are undone when their state exits or is suspended', () => {
    const { ai, dog } = kennel()
    const now = () => ({ reach: smellOf(dog).reach, tracks: dog.steer.isOn(track) })
    send(ai, dog.self, 'WAIT')
    step(ai)
    expect(now()).toEqual({ reach: 5, tracks: false })
    run(ai, 10)
    expect(now()).toEqual({ reach: 500, tracks: true })
    send(ai, dog.self, 'HEEL')
    step(ai)
    expect(now()).toEqual({ reach: 5, tracks: false })
  })

  test('keep what the host sets while a state has them', () => {
    const { ai, dog } = kennel()
    step(ai)
    configure(ai, dog.self, { extensions: { scent: { reach: 77 } } })
    dog.forceState('Idle')
    expect(smellOf(dog).reach).toBe(77)
  })

  test('are saved and hashed, with what their state has yet to undo', () => {
    const [{ ai, dog }, other] = [kennel(), makeAi({ machines: [hound], extensions: [track, scent] })]
    run(ai, 30)
    restore(other, snapshot(ai))
    for (const each of [ai, other]) run(each, 300)
    expect(stateHash(other)).toBe(stateHash(ai))
    expect({ state: agent(other, dog.self).state, ...smellOf(agent(other, dog.self)) }).toMatchObject({
      state: 'Found',
      reach: 5,
    })
    scent.set(dog, { odour: 2 })
    expect(stateHash(other)).not.toBe(stateHash(ai))
  })

  test('refuse bad options, and change nothing', () => {
    const { ai, dog } = kennel()
    const before = stateHash(ai)
    expect(() => configure(ai, dog.self, { radius: 3, extensions: { sent: {} } })).toThrow(/"sent". Allowed: scent/)
    expect(() => configure(ai, dog.self, { radius: 3, extensions: { scent: { raech: 1 } } })).toThrow(/"raech"/)
    expect(() => scent.set(dog, { odour: 1, reach: 'far' })).toThrow(/reach must be/)
    expect(stateHash(ai)).toBe(before)
  })
})

test('an extension gives defaults, and cleans up while the agent’s data can still be read', () => {
  const bank = defineExtension({
    name: 'bank',
    agentData: { gold: 'i32' },
    worldData: { unclaimed: 'i32' },
    defaults: { gold: 7 },
    onRemove(ai, entity) {
      bank.world(ai).unclaimed += bank.agents(ai).gold[entity]
      removeEntity(ai.world, entity)
    },
  })
  const ai = makeAi({ extensions: [bank] })
  const [poor, rich] = [spawn(ai), spawn(ai, { extensions: { bank: { gold: 100 } } })]
  detach(ai, rich.self)
  removeEntity(ai.world, poor.entity)
  expect({ unclaimed: bank.world(ai).unclaimed, agents: ai.agentCount }).toEqual({ unclaimed: 107, agents: 0 })
})

test('a behaviour that asks for a velocity reaches it, and one that avoids has its say over the rest', () => {
  const march = defineBehavior({ name: 'march', priority: 400, velocity: (_a, velocity) => void (velocity.x = 90) })
  const fence = defineBehavior({
    name: 'fence',
    priority: 1000,
    data: { x: 'f32' },
    check({ x }) {
      if (x === undefined) throw new Error('fence needs x.')
    },
    avoid: (a, velocity, data) => void (velocity.x = Math.min(velocity.x, (data.x - a.x) * 3)),
  })
  const ai = makeAi({ extensions: [march, fence] })
  const a = walker(ai, 0, 0, { always: { march: true, fence: { x: 200 } } })
  const [forces, signals] = [watchForces(ai, a.self), record(ai, 'signal')]
  expect(() => a.steer.use(fence)).toThrow('fence needs x.')
  run(ai, 60)
  expect(a.vx).toBeCloseTo(90, 1)
  run(ai, 300)
  expect(a.x).toBeCloseTo(200, 0)
  expect(forces.read().map(({ behavior }) => behavior)).toEqual(['march', 'fence'])
  expect(signals.map(({ signal }) => signal)).toEqual(['STUCK'])
})

test('a user’s behaviour takes the name of a built-in, whose method still works', () => {
  const wander = defineBehavior({ name: 'wander', priority: 1, steer: (_a, force) => void (force.y = 5) })
  const ai = makeAi({ extensions: [wander] })
  const [own, builtIn] = [walker(ai, 0, 0, { always: { wander: true } }), walker(ai, 0, 0)]
  builtIn.steer.wander()
  restore(ai, snapshot(ai))
  step(ai)
  expect(forceOf(own)).toEqual({ x: 0, y: 5 })
  expect(forceOf(builtIn).x).toBeGreaterThan(100)
})

describe('a hundred custom behaviours', () => {
  const behaviors = range(100, (index) =>
    defineBehavior({
      name: `b${index}`,
      priority: index % 3,
      data: { push: 'f32' },
      ...(index % 10 === 9
        ? { avoid: (_a, velocity) => void (velocity.y *= 0.5) }
        : { steer: (_a, force, data) => void Object.assign(force, { x: data.push, y: index }) }),
    }),
  )
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    states: {
      A: {
        enter(a) {
          const pick = () => behaviors[Math.floor(a.random() * behaviors.length)]
          for (let count = 0; count < 9; count++) a.steer.use(pick(), { push: 100 * a.random(), gain: 2 })
          a.steer.off(pick())
        },
        transitions: [{ after: [0.05, 0.2], to: 'A' }],
      },
    },
  })

  function populate(extensions, kernels) {
    const [ai, draw] = [makeAi({ extensions, kernels, machines: [machine] }), seeded(1)]
    const always = (index) => ({ [`b${index * 2}`]: { push: draw(-50, 50) }, b99: index % 2 === 0 })
    range(50, (index) => walker(ai, draw(0, 300), draw(0, 300), { always: always(index) }, { machine }))
    walker(ai, 0, 0, { always: { b99: true } }).steer.pursue(1)
    run(ai, 40)
    return ai
  }

  test('each steers by itself, and isOn answers for each', () => {
    const ai = makeAi({ extensions: behaviors })
    const all = behaviors.map(({ name }) => walker(ai, 0, 0, { always: { [name]: true } }))
    step(ai)
    expect(all.map((a) => forceOf(a).y)).toEqual(range(100, (index) => (index % 10 === 9 ? 0 : index)))
    expect(all.map((a) => behaviors.filter((behavior) => a.steer.isOn(behavior)))).toEqual(
      behaviors.map((one) => [one]),
    )
  })

  test('give one hash in any order, on either kind of kernel, and after a restore into another order', () => {
    const reversed = behaviors.toReversed()
    const ai = populate(behaviors, 'simd')
    expect(stateHash(populate(reversed, 'js'))).toBe(stateHash(ai))
    const other = makeAi({ extensions: reversed, machines: [machine] })
    restore(other, snapshot(ai))
    for (const each of [ai, other]) run(each, 40)
    expect(stateHash(other)).toBe(stateHash(ai))
  })
})
