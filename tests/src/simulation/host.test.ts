import { execFileSync } from 'node:child_process'
import {
  addEntity,
  addPrefab,
  createEntityIndex,
  createWorld,
  entityExists,
  hasComponent,
  observe,
  onRemove,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs'
import {
  agent,
  attach,
  configure,
  createAi,
  defineExtension,
  defineMachine,
  destroyAi,
  detach,
  endTick,
  fsmSystem,
  integrationSystem,
  messagingSystem,
  NONE,
  perceptionSystem,
  refOf,
  restore,
  send,
  snapshot,
  stateHash,
  steeringSystem,
  step,
} from 'prowl-ecs'
import { checkMachines, startReport } from 'prowl-ecs/debug'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { circle, makeAi, record, run, spawn, walker } from '../../support/world'

test('an ai shows its documented members and no others', () => {
  const ai = makeAi()
  const documented =
    'agentCount asleepCount components droppedMessages kernels level pendingMessages seed tick tickRate world'
  expect(Reflect.ownKeys(ai).sort()).toEqual(documented.split(' '))
  expect(Reflect.ownKeys(Object.getPrototypeOf(ai))).toEqual(['constructor'])
})

test.each([
  ['off', (a) => a.steer.off('wander')],
  ['clear', (a) => a.steer.clear()],
  ['configure', (a) => configure(a.ai, a.self, { steering: { always: { wander: false } } })],
])('what a state has switched off stays off if the host then says so by %s', (_, switchOff) => {
  const states = { Still: { enter: (a) => a.steer.off('wander') }, Free: {} }
  const machine = defineMachine({ name: 'm', initial: 'Still', states })
  const ai = makeAi({ machines: [machine] })
  const [told, untold] = [0, 1].map(() => walker(ai, 0, 0, { always: { wander: true } }, { machine }))
  step(ai)
  switchOff(told)
  for (const a of [told, untold]) a.forceState('Free')
  expect({ told: told.steer.isOn('wander'), untold: untold.steer.isOn('wander') }).toEqual({
    told: false,
    untold: true,
  })
})

describe('when the host removes a component, that system lets the agent go', () => {
  const machine = defineMachine({
    name: 'm',
    initial: 'Run',
    messages: ['LATER'],
    data: { updates: 'i32' },
    states: {
      Run: {
        maxSpeed: 50,
        enter(a) {
          a.steer.seek({ x: 900, y: 0 })
          a.send(a.self, 'LATER', { delay: 9, scope: 'state' })
        },
        update: (a) => a.data.updates++,
      },
    },
  })

  function without(name) {
    const ai = makeAi({ machines: [machine] })
    const a = walker(ai, 0, 0, { always: { separate: true } }, { machine, perception: { attention: {} } })
    const other = spawn(ai, { x: 100, y: 50 })
    run(ai, 40)
    removeComponent(ai.world, a.entity, ai.components[name])
    const { x } = a
    restore(ai, snapshot(ai))
    run(ai, 5)
    expect(hasComponent(ai.world, a.entity, ai.components[name])).toBe(false)
    return { ai, a, other, moved: a.x !== x }
  }

  test('Steering', () => {
    const { ai, a, moved } = without('Steering')
    expect({ moved, seeks: a.steer.isOn('seek'), updates: a.data.updates }).toEqual({
      moved: false,
      seeks: false,
      updates: 45,
    })
    configure(ai, a.self, { steering: {} })
    expect([...query(ai.world, [ai.components.Steering])]).toEqual([a.entity])
    expect(a.maxSpeed).toBe(50)
  })

  test('Perception', () => {
    const { a, other, moved } = without('Perception')
    expect({ moved, sees: a.sees(other.self), memories: a.memories(), alert: a.alert }).toEqual({
      moved: true,
      sees: false,
      memories: [],
      alert: false,
    })
  })

  test('FSMState, whose states’ steering, speed and messages end with it', () => {
    const { ai, a } = without('FSMState')
    expect({ state: a.state, maxSpeed: a.maxSpeed, pending: ai.pendingMessages }).toEqual({
      state: '',
      maxSpeed: 140,
      pending: 0,
    })
    expect({ seeks: a.steer.isOn('seek'), separates: a.steer.isOn('separate') }).toEqual({
      seeks: false,
      separates: true,
    })
  })

  test.each(['enter', 'update', 'exit'])('FSMState, from the agent’s own %s hook', (hook) => {
    const quit = (a) => removeComponent(a.ai.world, a.entity, a.ai.components.FSMState)
    const states = {
      A: { [hook]: quit, transitions: [{ after: 0.05, to: 'B' }] },
      B: { enter: (a) => a.steer.wander() },
    }
    const quitter = defineMachine({ name: 'quitter', initial: 'A', states })
    const ai = makeAi({ machines: [quitter] })
    const a = walker(ai, 0, 0, {}, { machine: quitter })
    run(ai, 10)
    expect({ alive: a.alive, state: a.state, wanders: a.steer.isOn('wander') }).toEqual({
      alive: true,
      state: '',
      wanders: false,
    })
  })
})

test('refOf gives the Ref in the host’s onRemove observers, and NONE afterwards', () => {
  const ai = makeAi()
  const seen = []
  observe(ai.world, onRemove(ai.components.Body), (entity) => void seen.push(refOf(ai, entity)))
  const [removed, detached] = [spawn(ai), spawn(ai)].map(({ self, entity }) => ({ self, entity }))
  removeEntity(ai.world, removed.entity)
  detach(ai, detached.self)
  expect(seen).toEqual([removed.self, detached.self])
  expect({ reused: refOf(ai, addEntity(ai.world)), detached: refOf(ai, detached.entity) }).toEqual({
    reused: NONE,
    detached: NONE,
  })
})

test('a prefab and another world’s entity are refused, with nothing changed', () => {
  const index = createEntityIndex()
  const ai = createAi(createWorld(index))
  const before = stateHash(ai)
  expect(() => attach(ai, addPrefab(ai.world))).toThrow(/is a prefab/)
  expect(() => attach(ai, addEntity(createWorld(index)))).toThrow(/another world/)
  expect(stateHash(ai)).toBe(before)
})

describe('a tick of the host’s own', () => {
  const SYSTEMS = {
    perception: perceptionSystem,
    fsm: fsmSystem,
    messaging: messagingSystem,
    steering: steeringSystem,
    integration: integrationSystem,
    endTick,
  }
  const names = Object.keys(SYSTEMS)

  test.each(
    [
      ...names.slice(0, -1).map((left) => names.filter((name) => name !== left)),
      ['endTick'],
      ['steering', 'fsm', 'endTick'],
    ].map((order) => [order]),
  )('runs every extension once, in order, with the systems %j', (order) => {
    const ran = []
    const extensions = names.map((after) =>
      defineExtension({ name: `after ${after}`, after, run: () => ran.push(after) }),
    )
    const ai = makeAi({ extensions })
    for (const name of [...order, ...order]) SYSTEMS[name](ai)
    expect(ran).toEqual([...names, ...names])
  })

  test('has goTo work without messagingSystem', () => {
    const ai = makeAi({ extensions: [navigation()], level: { obstacles: [circle(100, 0, 30)] } })
    const a = walker(ai, 0, 0)
    goTo(a, { x: 200, y: 0 })
    while (ai.tick < 300) for (const system of [steeringSystem, integrationSystem, endTick]) system(ai)
    expect(a.x).toBeCloseTo(200, 0)
  })
})

describe('destroyAi', () => {
  test('keeps the entities, takes Prowl’s components off them, and leaves the world fit for another', () => {
    const ai = makeAi()
    const { world, components } = ai
    const a = walker(ai, 0, 0)
    const [{ entity }, events] = [a, record(ai, 'removed')]
    destroyAi(ai)
    destroyAi(ai)
    expect({
      exists: entityExists(world, entity),
      steers: hasComponent(world, entity, components.Steering),
      alive: a.alive,
      events,
    }).toEqual({ exists: true, steers: false, alive: false, events: [] })
    expect(() => step(ai)).toThrow(/has been destroyed/)
    expect(() => a.x).toThrow(/has been removed/)
    const next = createAi(world)
    attach(next, entity, { x: 1, y: 1 })
    removeEntity(world, entity)
    expect(next.agentCount).toBe(0)
  })

  test('frees the memory of a hundred, one after another on one world', () => {
    const program = `import { addEntity, createWorld } from 'bitecs'; import * as p from 'prowl-ecs'
      const [world, kept] = [createWorld(), []]
      const entity = addEntity(world)
      const used = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().external)
      const before = used()
      for (let round = 0; round < 100; round++) {
        const ai = p.createAi(world)
        p.attach(ai, entity, { steering: { always: { wander: true } }, perception: {} })
        p.step(ai)
        p.destroyAi(kept[round] = ai)
      }
      console.log((used() - before) / 2 ** 20, kept.length)`
    const output = execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', program], {
      encoding: 'utf8',
    })
    expect(parseFloat(output)).toBeLessThan(5)
  })
})

describe('a global row whose guard goes on holding', () => {
  const mortal = (reenter) =>
    defineMachine({
      name: 'mortal',
      initial: 'Alive',
      messages: ['HIT'],
      guards: { dead: () => true },
      global: { transitions: [{ when: 'dead', to: 'Dying', reenter }], on: { HIT: { to: 'Dying', reenter } } },
      states: {
        Alive: {},
        Dying: { initial: 'Fall', states: { Fall: { transitions: [{ after: 0.1, to: 'Lie' }] }, Lie: {} } },
      },
    })

  test.each([
    [undefined, { state: 'Dying.Fall', warnings: ['Dying'], reported: ['Dying.Fall'] }],
    [true, { state: 'Dying.Fall', warnings: [], reported: [] }],
    [false, { state: 'Dying.Lie', warnings: [], reported: [] }],
  ])('with reenter: %s', (reenter, expected) => {
    const machine = mortal(reenter)
    const ai = makeAi({ machines: [machine] })
    const [a, report] = [spawn(ai, { machine }), startReport(ai)]
    send(ai, a.self, 'HIT', { delay: 0.45 })
    run(ai, 30)
    expect({
      state: a.state,
      warnings: checkMachines(machine).flatMap(({ type, name }) => (type === 'reenters' ? name : [])),
      reported: report.read().reentries.map(({ state }) => state),
    }).toEqual(expected)
  })
})

test('settings are checked against what the agent has, and arguments by their type', () => {
  const ai = makeAi()
  const [a, other] = [spawn(ai, { perception: { attention: { alertAbove: 0.9 } } }), spawn(ai, { x: 100, y: 0 })]
  configure(ai, a.self, { perception: { attention: { calmBelow: 0.6 } } })
  expect(() => configure(ai, a.self, { perception: { attention: { calmBelow: 0.95 } } })).toThrow(/no higher/)
  a.annoy(0.95)
  a.annoy(-0.4)
  expect(a.alert).toBe(false)
  expect(() => a.touches(other.self, '3')).toThrow(/margin must be/)
  expect(() => a.touches(String(other.self))).toThrow(/must be a Ref/)
  expect(() => agent(ai, a.self).sees('2')).toThrow(/must be a Ref/)
})
