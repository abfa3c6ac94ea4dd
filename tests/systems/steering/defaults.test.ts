import { $internal, addEntity, createWorld, removeEntity } from 'bitecs'
import * as prowl from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { corners, makeAi, range, record, run, runUntil, spawn, walker } from '../../support/world'

const { attach, configure, createAi, defineBehavior, defineMachine, step } = prowl

/** Enough agents for the kernels to run, too far off to matter. */
const addBystanders = (ai) => range(40, (index) => walker(ai, 1e4, 99 * index))

describe.each([
  [10, 8],
  [60, 8],
  [240, 0.3],
])('at %i Hz, with a radius of %d, an agent that nothing asks to go anywhere', (tickRate, radius) => {
  const shy = (name) => defineBehavior({ name, priority: 900, avoid: () => {} })
  const dozy = defineBehavior({ name: 'dozy', priority: 400, velocity: () => false })
  const extensions = [dozy, ...range(12, (index) => shy(`shy${index}`))]

  test.each([
    {},
    { separate: true },
    { avoidAgents: true, avoidObstacles: true },
    { shy0: true },
    { shy11: true },
    { dozy: true },
  ])('brakes, with %o', (always) => {
    const states = {
      Roam: { enter: (a) => a.steer.wander(), transitions: [{ after: 2, to: 'Sleep' }] },
      Sleep: { enter: (a) => a.steer.face({ x: 0, y: 0 }) },
    }
    const machine = defineMachine({ name: 'm', initial: 'Roam', states })
    const ai = makeAi({ machines: [machine], extensions, tickRate })
    const a = spawn(ai, { radius, machine, steering: { always } })
    addBystanders(ai)
    run(ai, 2 * tickRate)
    expect(a.speed).toBeGreaterThan(10 * radius)
    run(ai, 0.6 * tickRate)
    expect(a.speed).toBe(0)
  })

  test('comes to rest in a huddle that separates', () => {
    const ai = makeAi({ tickRate })
    const huddle = range(20, (index) =>
      spawn(ai, {
        x: radius * (index % 5),
        y: radius * (index >> 2),
        radius,
        steering: { always: { separate: true } },
      }),
    )
    run(ai, 20 * tickRate)
    expect(Math.max(...huddle.map((a) => a.speed))).toBeLessThan(radius / 16)
    expect(Math.max(...huddle.map((a) => a.distanceTo({ x: 0, y: 0 })))).toBeLessThan(30 * radius)
  })
})

test.each([{ idle: 'coast' }, { always: { align: true } }, { always: { cohere: true } }])(
  'an agent with %o goes on',
  (steering) => {
    const a = walker(makeAi(), 0, 0, steering, { vx: 50 })
    run(a.ai, 60)
    expect(a.speed).toBe(50)
  },
)

test.each([
  [{}, { maxSpeed: 400 }, 400 / 0.35],
  [{}, { maxSpeed: () => 400 }, 400 / 0.35],
  [{}, { maxSpeed: 10 }, 50 / 0.35],
  [{ speedScale: 2 }, {}, 100 / 0.35],
  [{ maxForce: 90 }, { maxSpeed: 400 }, 90],
  [{}, { maxSpeed: 400, maxForce: 70 }, 70],
  [{}, { maxForce: () => 70 }, 70],
])('the force of an agent with %o in a state with %o', (steering, limits, force) => {
  const states = {
    Dash: { ...limits, initial: 'In', states: { In: { enter: (a) => a.steer.seek({ x: 1e5, y: 0 }) } } },
    Calm: {},
  }
  const machine = defineMachine({ name: 'm', initial: 'Dash', states })
  const ai = makeAi({ machines: [machine] })
  const a = spawn(ai, { machine, steering: { maxSpeed: 50, ...steering } })
  step(ai)
  expect(a.speed * 60).toBeCloseTo(force, 1)
  a.forceState('Calm')
  configure(ai, a.self, { steering: { speedScale: 1 } })
  expect(ai.components.Steering.maxForce[a.entity]).toBeCloseTo(steering.maxForce ?? 50 / 0.35, 1)
})

describe.each([
  [60, 60],
  [60, 144],
  [60, 25],
  [240, 30],
  [10, 60],
])('a player moved by Position alone, at %i Hz and %i frames a second,', (tickRate, frameRate) => {
  function chase(writesVelocity) {
    const ai = makeAi({ tickRate })
    const { Position, Velocity } = ai.components
    const [player, hunter] = [spawn(ai, { x: 300, y: 0 }), walker(ai, 0, 0)]
    addBystanders(ai)
    hunter.steer.pursue(player.self)
    while (hunter.distanceTo(player) > 20) {
      Position.y[player.entity] += 100 / frameRate
      if (writesVelocity) Velocity.y[player.entity] = 100
      prowl.advance(ai, 1 / frameRate)
    }
    return { ai, player }
  }

  test('is led as if its Velocity were written, and faces where it goes', () => {
    const { ai, player } = chase(false)
    expect(ai.tick).toBeLessThan(1.1 * chase(true).ai.tick)
    expect(Math.abs(player.vy - 100)).toBeLessThan(15)
    expect([player.heading, ai.components.Velocity.y[player.entity]]).toEqual([{ x: 0, y: 1 }, 0])
  })

  test('has no speed from a jump, and none once it stands', () => {
    const { ai, player } = chase(false)
    ai.components.Position.x[player.entity] += 500
    run(ai, 0.5 * tickRate, () => expect(player.vx).toBe(0))
    ai.components.Position.x[player.entity] += 30
    run(ai, 2, () => expect(player.speed).toBe(0))
  })
})

test('an entity without the Velocity component does not take on a dead one’s', () => {
  const [world, Velocity] = [createWorld(), { x: [], y: [] }]
  const ai = createAi(world, { Velocity })
  const { entity } = spawn(ai, { vx: 90, steering: {} })
  removeEntity(world, entity)
  attach(ai, addEntity(world), { steering: {} })
  expect(Velocity.x[entity]).toBe(0)
})

test.each(['js', 'simd'])('under a host’s physics, the force keeps agents to the limit, in %s', (kernels) => {
  const ai = makeAi({ kernels, level: { zones: [{ id: 'mud', points: corners(-1e4, -1e4, 2e4, 2e4), speed: 0.5 }] } })
  const crowd = range(40, (index) =>
    walker(ai, index % 7, index / 7, { maxSpeed: 100, always: { separate: true, wander: true } }),
  )
  const { Position, Velocity, Steering } = ai.components
  for (let tick = 0; tick < 120; tick++) {
    prowl.steeringSystem(ai)
    for (const { entity } of crowd) {
      Position.x[entity] += (Velocity.x[entity] += Steering.forceX[entity] / 60) / 60
      Position.y[entity] += (Velocity.y[entity] += Steering.forceY[entity] / 60) / 60
      expect([Steering.speedLimit[entity], Steering.wantedX[entity]]).toEqual([
        50,
        expect.closeTo(Velocity.x[entity], 3),
      ])
    }
    prowl.endTick(ai)
    expect(Math.max(...crowd.map((a) => a.speed))).toBeLessThan(50.001)
  }
})

describe.each([
  ['goTo its Ref', (a, spot) => goTo(a, spot.self)],
  ['goTo its place', (a, spot) => goTo(a, spot)],
  ['arrive', (a, spot) => a.steer.arrive(spot)],
  ['pursue', (a, spot) => a.steer.pursue(spot.self, { within: 2 })],
])('a spot that is an agent is reached by %s', (_, go) => {
  test.each([
    [{ separate: true }, 60],
    [{ separate: 4 }, 10],
    [{ separate: true, avoidAgents: true }, 60],
  ])('with %o at %i Hz', (always, tickRate) => {
    const ai = makeAi({ extensions: [navigation()], tickRate })
    const [spot, a] = [spawn(ai, { x: 200, y: 30 }), walker(ai, 0, 0, { always })]
    const signals = record(ai, 'signal')
    a.claim(spot.self)
    go(a, spot)
    runUntil(ai, () => a.arrived, 2.5)
    run(ai, 3 * tickRate)
    expect(a.distanceTo(spot)).toBeLessThan(4.1)
    expect(signals.map(({ signal }) => signal)).toEqual(['ARRIVED'])
  })
})

test('createAi and destroyAi leave no query behind', () => {
  const world = createWorld()
  for (let round = 0; round < 5; round++) {
    const ai = createAi(world)
    spawn(ai, { steering: {}, perception: {} })
    prowl.destroyAi(ai)
  }
  expect(world[$internal].queries.size).toBe(0)
})
