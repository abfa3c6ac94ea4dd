import { addEntity } from 'bitecs'
import {
  agent,
  attach,
  defineBehavior,
  defineExtension,
  defineMachine,
  defineScenario,
  entityOf,
  redefine,
  restore,
  send,
  snapshot,
  stateHash,
  step,
} from 'prowl-ecs'
import { startTrace, inspect } from 'prowl-ecs/debug'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { playReplay, recordScenario, startScenario } from 'prowl-ecs/scenarios'
import { describe, expect, test } from 'vitest'
import { circle, makeAi, range, record, run, runUntil, spawn, walker } from '../../support/world'

const WOLF = {
  name: 'wolf',
  initial: 'Roam',
  messages: ['HOWL', 'BARK'],
  data: { hp: 'f32', fear: 'f32' },
  states: { Roam: { maxSpeed: 50, enter: (a) => a.steer.wander(), on: { HOWL: { to: 'Hunt' } } }, Hunt: {}, Sleep: {} },
}
const { Roam, Hunt } = WOLF.states

function startWolf(definition = WOLF) {
  const machine = defineMachine(definition)
  const a = walker(makeAi({ machines: [machine] }), 0, 0, {}, { machine, data: { hp: 300 } })
  run(a.ai, 60)
  return a
}

const WAYS = {
  restore(a, definitions, changes) {
    const ai = makeAi(definitions)
    restore(ai, snapshot(a.ai), changes)
    return agent(ai, a.self)
  },
  redefine(a, definitions, changes) {
    redefine(a.ai, { ...definitions, ...changes })
    return agent(a.ai, a.self)
  },
}

describe.each(Object.keys(WAYS))('by %s', (way) => {
  const change = (a, edit, changes) => WAYS[way](a, { machines: [defineMachine({ ...WOLF, ...edit })] }, changes)
  const withRoam = (edit) => ({ states: { ...WOLF.states, Roam: { ...Roam, ...edit } } })
  const secondsUntil = (a, state) => runUntil(a.ai, () => a.state === state, 700) && Math.floor(a.ai.tick / 60)
  const isSteering = (a) => a.ai.components.Steering.active[a.entity] !== 0

  test.each([
    ['constant', 600],
    ['range', [600, 600.5]],
    ['function', () => 600],
  ])("a state's first timed row, a %s, counts from entry", (_, after) => {
    expect(secondsUntil(change(startWolf(), withRoam({ transitions: [{ after, to: 'Sleep' }] })), 'Sleep')).toBe(600)
  })

  test('a drawn timer stays with its row when another is put before it', () => {
    const row = { after: [5, 50], to: 'Sleep' }
    const [unchanged, a] = range(2, () => startWolf({ ...WOLF, ...withRoam({ transitions: [row] }) }))
    const changed = change(a, withRoam({ transitions: [{ after: [60, 70], to: 'Hunt' }, row] }))
    expect(secondsUntil(changed, 'Sleep')).toBe(secondsUntil(unchanged, 'Sleep'))
  })

  test.each([[80], [() => 80]])("a state's new maxSpeed applies (%s)", (maxSpeed) => {
    const a = change(startWolf(), withRoam({ maxSpeed }))
    step(a.ai)
    expect(a.ai.components.Steering.maxSpeed[a.entity]).toBe(80)
  })

  test('values that fit a new type are converted, and others are refused by name', () => {
    expect(change(startWolf(), { data: { hp: 'u16' } }).data.hp).toBe(300)
    expect(() => change(startWolf(), { data: { hp: 'u8' } })).toThrow(/"wolf.hp".*holds 300.*drop/)
    expect(change(startWolf(), { data: { hp: 'u8' } }, { drop: ['field:wolf.hp'] }).data.hp).toBe(0)
  })

  test('an empty state, an unsent message and an all-zero field may go', () => {
    const a = change(startWolf(), { states: { Roam, Hunt }, messages: ['HOWL'], data: { hp: 'f32' } })
    expect({ state: a.state, ...a.data }).toEqual({ state: 'Roam', hp: 300 })
  })

  test('a state that is nested under a new parent keeps its age, and still undoes its steering', () => {
    const edit = { initial: 'Day', states: { Day: { initial: 'Prowl', states: { Prowl: Roam, Hunt } } } }
    expect(() => change(startWolf(), edit)).toThrow(/state "wolf.Roam".*rename: \{ 'wolf.Roam'/)
    const a = change(startWolf(), edit, { rename: { 'wolf.Roam': 'wolf.Day.Prowl' } })
    expect({ state: a.state, age: a.timeInState, steers: isSteering(a) }).toEqual({
      state: 'Day.Prowl',
      age: 1,
      steers: true,
    })
    send(a.ai, a.self, 'HOWL')
    step(a.ai)
    expect({ state: a.state, steers: isSteering(a) }).toEqual({ state: 'Day.Hunt', steers: false })
  })

  test('an agent whose state is dropped starts afresh, with its data', () => {
    const enter = (a) => a.data.fear++
    const a = change(startWolf(), { initial: 'Hunt', states: { Hunt: { enter } } }, { drop: ['wolf.Roam'] })
    step(a.ai)
    expect({ state: a.state, steers: isSteering(a), ...a.data }).toEqual({
      state: 'Hunt',
      steers: false,
      hp: 300,
      fear: 1,
    })
  })

  test('a machine and a message on its way are renamed', () => {
    const a = startWolf()
    send(a.ai, a.self, 'HOWL', { delay: 1 })
    const edit = { name: 'dog', messages: ['YELP'], ...withRoam({ on: { YELP: { to: 'Hunt' } } }) }
    expect(() => change(a, edit, { rename: { wolf: 'dog' } })).toThrow(/rename: \{ 'message:HOWL'/)
    const dog = change(a, edit, { rename: { wolf: 'dog', 'message:HOWL': 'message:YELP' } })
    expect({ seconds: secondsUntil(dog, 'Hunt'), hp: dog.data.hp }).toEqual({ seconds: 2, hp: 300 })
  })

  test('a suspended state is renamed, and resumes with the time that it had left', () => {
    const states = (name) => ({
      [name]: { ...Roam, transitions: [{ after: 3, to: 'Sleep' }], on: { HOWL: { push: 'Hunt' } } },
      Hunt: { transitions: [{ after: 10, pop: true }] },
      Sleep: {},
    })
    const a = startWolf({ ...WOLF, states: states('Roam') })
    send(a.ai, a.self, 'HOWL')
    run(a.ai, 60)
    expect(
      secondsUntil(
        change(a, { initial: 'Prowl', states: states('Prowl') }, { rename: { 'wolf.Roam': 'wolf.Prowl' } }),
        'Sleep',
      ),
    ).toBe(13)
  })

  test('a key that could be a state or a field needs its prefix', () => {
    const a = startWolf({ ...WOLF, data: { hp: 'f32', Hunt: 'u8' } })
    expect(() => change(a, {}, { drop: ['wolf.Hunt'] })).toThrow(/"state:wolf.Hunt" or "field:wolf.Hunt"/)
    expect(change(a, {}, { drop: ['field:wolf.Hunt'] }).state).toBe('Roam')
  })

  test('extensions and custom behaviours are renamed and dropped', () => {
    const make = (name, behavior) => [
      defineExtension({ name, agentData: { gold: 'i32' }, worldData: { tax: 'i32' } }),
      defineBehavior({ name: behavior, priority: 1, steer: (_, force) => void (force.x = 100) }),
    ]
    const start = () => {
      const [purse, drift] = make('purse', 'drift')
      const a = walker(makeAi({ extensions: [purse, drift] }), 0, 0)
      purse.set(a, { gold: 5 })
      purse.world(a.ai).tax = 2
      a.steer.use(drift)
      return a
    }
    const extensions = make('bank', 'slide')
    expect(() => WAYS[way](start(), { extensions })).toThrow(/behaviour "drift"/)
    const a = WAYS[way](start(), { extensions }, { rename: { purse: 'bank', drift: 'slide' } })
    const bare = WAYS[way](start(), { extensions: [] }, { drop: ['purse', 'drift'] })
    for (const { ai } of [a, bare]) step(ai)
    expect({ gold: extensions[0].agents(a.ai).gold[a.entity], tax: extensions[0].world(a.ai).tax }).toEqual({
      gold: 5,
      tax: 2,
    })
    expect({ renamed: a.vx > 0, dropped: bare.vx }).toEqual({ renamed: true, dropped: 0 })
  })
})

test('after redefine, handles, listeners and traces carry on, and the new hooks run', () => {
  const a = startWolf()
  const [moves, trace] = [record(a.ai, 'transition'), startTrace(a.ai)]
  const states = {
    ...WOLF.states,
    Roam: { transitions: [{ after: 2, to: 'Eat' }] },
    Eat: { enter: (wolf) => wolf.data.meals++ },
  }
  redefine(a.ai, { machines: [defineMachine({ ...WOLF, data: { meals: 'u8', hp: 'i32' }, states })] })
  run(a.ai, 70)
  expect({ state: a.state, ...a.data }).toEqual({ state: 'Eat', meals: 1, hp: 300 })
  expect(moves).toMatchObject([{ to: 'Eat', tick: 120 }])
  expect(trace.entries().at(-1)).toMatchObject({ to: 'Eat' })
  expect(inspect(a.ai, a.self).state).toBe('Eat')
})

test('redefining with the same definitions changes nothing, in the middle of a walk too', () => {
  const hashes = [0, 5].map((times) => {
    const ai = makeAi({ extensions: [navigation()], level: { obstacles: [circle(200, 0, 80)] } })
    range(40, (index) => goTo(walker(ai, 0, index * 5), { x: 400, y: 0 }))
    run(ai, 100, () => ai.tick <= times && redefine(ai, {}))
    return stateHash(ai)
  })
  expect(hashes[1]).toBe(hashes[0])
})

test("with keep: false, no living agent is taken for one of another run's", () => {
  const [PLAYER, WILD] = [1, 2]
  const [other, ai] = [makeAi(), makeAi()]
  for (const kind of [WILD, PLAYER]) spawn(other, { kind })
  const [player, wolf] = [PLAYER, WILD].map((kind) => spawn(ai, { kind }))
  const entity = player.entity
  restore(ai, snapshot(other), { keep: false, entityFor: (ref) => (ref === 2 ? entity : addEntity(ai.world)) })
  expect({ entity: entityOf(ai, 2), kind: agent(ai, 2).kind }).toEqual({ entity, kind: PLAYER })
  expect({ player: player.alive, wolf: wolf.alive, agents: ai.agentCount }).toEqual({
    player: false,
    wolf: false,
    agents: 2,
  })
})

describe('a scenario', () => {
  const pack = (definition, parameters, changes) => {
    const machine = defineMachine(definition)
    return defineScenario({
      name: 'pack',
      parameters: Object.fromEntries(
        parameters.map((name) => [name, { default: 1, min: 0, max: 9, description: name }]),
      ),
      machines: [machine],
      setup: (ai) => void attach(ai, addEntity(ai.world), { machine, steering: {} }),
      ...changes,
    })
  }
  const first = pack(WOLF, ['wolves', 'moon'])
  const second = pack({ ...WOLF, initial: 'Prowl', states: { Prowl: Roam, Hunt, Roam: {} } }, ['dogs'], {
    rename: { 'wolf.Roam': 'wolf.Prowl', 'parameter:wolves': 'parameter:dogs' },
  })

  test('applies its own renames to old saves and replays, and loses a parameter without fuss', () => {
    const old = recordScenario(first, { parameters: { wolves: 4 } })
    old.step()
    const { ai, parameters } = startScenario(second, { snapshot: snapshot(old.ai) })
    expect({ state: agent(ai, 1).state, parameters }).toEqual({ state: 'Prowl', parameters: { dogs: 4 } })
    expect(playReplay(second, old.replay()).run.parameters).toEqual({ dogs: 4 })
  })

  test('may use an old name again, because its renames do not apply to later saves', () => {
    const { ai } = startScenario(second)
    step(ai)
    agent(ai, 1).forceState('Roam')
    expect(agent(startScenario(second, { snapshot: snapshot(ai) }).ai, 1).state).toBe('Roam')
  })
})
