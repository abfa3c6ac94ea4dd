import { addEntity, removeEntity } from 'bitecs'
import {
  addObstacle,
  compileLevel,
  defineExtension,
  defineMachine,
  destroyAi,
  entityOf,
  isAlive,
  listAgents,
  NONE,
  onEvent,
  random,
  redefine,
  refOf,
  removeObstacle,
  restore,
  setDoorOpen,
  snapshot,
  stateHash,
  step,
} from 'prowl-ecs'
import { createNavigator, findPath, goTo, navigation, navigatorOf, prepare } from 'prowl-ecs/navigation'
import { createHistory, diffSnapshots } from 'prowl-ecs/rollback'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { play, startGame } from '../../examples/peers/game'
import { Link } from '../../examples/peers/link'
import { Peer } from '../../examples/peers/peer'

import { box, makeAi, range, remove, run, seeded, spawn } from '../support/world'

afterEach(() => vi.unstubAllGlobals())

describe('a history', () => {
  test.each(Object.keys(scenarios))('of %s goes back as a restore does, and gives its hashes and snapshots', (name) => {
    const scenario = scenarios[name]
    const [rolled, plain] = range(2).map(() => startScenario(scenario, { parameters: scenario.population?.(40) }))
    const past = createHistory(rolled.ai, { ticks: 8 })
    const draw = seeded(1)
    const saves = [snapshot(plain.ai)]
    const hashes = [stateHash(plain.ai)]
    past.keep()
    for (let tick = 1; tick <= 150; tick++) {
      plain.step()
      saves.push(snapshot(plain.ai))
      hashes.push(stateHash(plain.ai))
      const held = past.ticks[Math.floor(draw() * past.ticks.length)]
      if (tick % 5 === 0) {
        expect(past.checksum(held)).toBe(hashes[held])
        expect(Buffer.compare(past.snapshot(held), saves[held])).toBe(0)
        past.rewind(held)
        expect(diffSnapshots(snapshot(rolled.ai), saves[held])).toEqual([])
      }
      for (; rolled.ai.tick < tick; past.keep()) rolled.step()
    }
    expect(stateHash(rolled.ai)).toBe(stateHash(plain.ai))
  })

  test.each([1, 2, 3])('two peers with late and lost inputs end as a run that never went back, seed %i', (seed) => {
    const draw = seeded(seed)
    const TICKS = 300
    const scripts = range(2).map(() =>
      range(TICKS).map(() =>
        draw() < 0.08
          ? { action: ['go', 'call', 'build'][Math.floor(3 * draw())], x: 20 + 440 * draw(), y: 20 + 360 * draw() }
          : null,
      ),
    )
    const peers = [new Peer(0), new Peer(1)]
    const links = peers.map(() => new Link({ delay: 4 * seed, loss: 0.25 }, draw))
    for (let rounds = 0; peers.some(({ stats }) => stats.agreedAt < TICKS) && rounds < 4 * TICKS; rounds++)
      peers.forEach((peer, player) => {
        if (peer.ai.tick < TICKS) peer.advance(scripts[player][peer.ai.tick])
        for (const packet of links[player].exchange(peer.packet())) peers[1 - player].receive(packet)
      })
    const plain = startGame()
    while (plain.tick < TICKS)
      play(
        plain,
        scripts.map((script) => script[plain.tick]),
      )
    for (const { ai, stats } of peers) {
      expect(stats).toMatchObject({ agreedAt: TICKS, desyncAt: 0 })
      expect(stats.rollbacks).toBeGreaterThan(10)
      expect(stateHash(ai)).toBe(stateHash(plain))
    }
  })

  test.each([1, 50])('brings back the removed and takes away the new, with %i ids to each agent', (spacing) => {
    const ai = makeAi()
    const all = range(40).map((x) => {
      range(spacing - 1).forEach(() => addEntity(ai.world))
      return spawn(ai, { x, steering: { always: { wander: true } } })
    })
    const [refs, removed] = [listAgents(ai), []]
    const past = createHistory(ai, {
      ticks: 4,
      onRemoved: (ref, entity) => removeEntity(ai.world, removed.push(ref) && entity),
    })
    const hash = stateHash(ai)
    past.keep()
    for (const index of [3, 30]) remove(ai, refs[index])
    const newcomer = spawn(ai).self
    run(ai, 2)
    past.rewind(0)
    expect([stateHash(ai), listAgents(ai), isAlive(ai, newcomer), removed]).toEqual([hash, refs, false, [newcomer]])
    expect(refs.map((ref) => refOf(ai, entityOf(ai, ref)))).toEqual(refs)
    expect(all[5].x).toBe(5)
  })

  test("carries the host's state, however often it goes back to one tick", () => {
    const ai = makeAi()
    let state = { gold: 1 }
    const past = createHistory(ai, { ticks: 2, save: () => structuredClone(state), load: (saved) => (state = saved) })
    past.keep()
    for (let times = 0; times < 3; times++) {
      state.gold++
      step(ai)
      past.rewind(0)
      expect(state).toEqual({ gold: 1 })
    }
  })

  test('refuses a tick that it does not hold, and changes nothing', () => {
    const ai = makeAi()
    spawn(ai, { steering: { always: { wander: true } } })
    const past = createHistory(ai, { ticks: 3 })
    expect(() => past.rewind(0)).toThrow(/Tick 0 is not held.*keep/)
    for (; ai.tick < 10; past.keep()) step(ai)
    const hash = stateHash(ai)
    for (const tick of [6, 11, -1]) expect(() => past.rewind(tick)).toThrow(/not held.*from 7 to 10/)
    expect(() => past.rewind(7.5)).toThrow('The tick')
    expect([stateHash(ai), past.ticks]).toEqual([hash, [7, 8, 9, 10]])
    past.rewind(8)
    expect(() => past.checksum(9)).toThrow('not held')
  })

  test('is emptied by a restore or a redefine, and refuses bad options and use from a hook', () => {
    const ai = makeAi({ extensions: [defineExtension({ name: 'keeper', after: 'steering', run: () => past.keep() })] })
    const past = createHistory(ai, { ticks: 3 })
    expect(() => step(ai)).toThrow('keep cannot be called from a hook')
    for (const change of [() => restore(ai, snapshot(ai)), () => redefine(ai, { extensions: [] })]) {
      past.keep()
      change()
      expect(past.ticks).toEqual([])
    }
    expect(() => createHistory(ai, { ticks: 0 })).toThrow('ticks')
    expect(() => createHistory(ai, { ticks: 1, save: () => 1 })).toThrow('both save and load')
    destroyAi(ai)
    expect(() => past.keep()).toThrow('destroyed')
  })

  test('marks the events of a tick that is run again, and no others', () => {
    const flip = defineMachine({
      name: 'flip',
      initial: 'A',
      states: { A: { transitions: [{ after: 0, to: 'B' }] }, B: { transitions: [{ after: 0, to: 'A' }] } },
    })
    const ai = makeAi({ machines: [flip] })
    spawn(ai, { machine: flip })
    const past = createHistory(ai, { ticks: 8 })
    for (; ai.tick < 5; past.keep()) step(ai)
    const [start, seen] = [snapshot(ai), []]
    onEvent(ai, ({ tick, replayed }) => seen.push([tick, replayed]))
    past.rewind(3)
    run(ai, 3)
    restore(ai, start, { keep: false })
    step(ai)
    expect(seen.join(' ')).toMatch(/^3,true 4,true 5,false( 6,false)* 5,false$/)
  })
})

describe('diffSnapshots', () => {
  const guard = defineMachine({
    name: 'guard',
    initial: 'Idle',
    data: { hp: 'f32', bag: 'list' },
    messages: ['HI'],
    states: { Idle: { on: { HI: { to: 'Cross' } } }, Cross: {} },
  })
  function differences(change) {
    const ai = makeAi({ machines: [guard], level: { obstacles: [box(50, 50, 9, 9)] } })
    const agents = range(3).map((x) => spawn(ai, { x, machine: guard }))
    step(ai)
    const before = snapshot(ai)
    change(agents[1], ai)
    return diffSnapshots(before, snapshot(ai))
  }

  test.each([
    ['data', (a) => (a.data.hp = 3), { ref: 2, field: 'machine:guard.hp', first: 0, second: 3 }],
    ['a list', (a) => (a.data.bag = [1, 2]), { ref: 2, field: 'machine:guard.bag', first: [], second: [1, 2] }],
    [
      'a state',
      (a) => a.forceState('Cross'),
      { ref: 2, field: 'FSMState.state', first: 'guard.Idle', second: 'guard.Cross' },
    ],
    ["an agent's stream", (a) => a.random(), { ref: 2, field: 'Body.random' }],
    ["the world's stream", (_, ai) => random(ai), { ref: NONE, field: 'world.random' }],
    ['a place', (a) => a.teleport({ x: 7, y: 0 }), { ref: 2, field: 'Position.x', first: 1, second: 7 }],
    [
      'a message',
      (a) => a.send(3, 'HI', { delay: 1 }),
      { ref: 3, field: 'messages', first: [], second: [{ type: 'HI', from: 2 }] },
    ],
    [
      'an obstacle',
      (_, ai) => addObstacle(ai, box(0, 9, 1, 1, { id: 'new' })),
      { ref: NONE, field: 'level.obstacles', first: [], second: [{ id: 'new' }] },
    ],
  ])('names %s first', (_, change, expected) => expect(differences(change)[0]).toMatchObject(expected))

  test('says once that an agent is missing, and finds nothing between equal worlds', () => {
    expect(differences((a, ai) => remove(ai, a.self))).toEqual([{ ref: 2, field: 'agent', first: true, second: false }])
    expect(differences(() => {})).toEqual([])
    expect(() => diffSnapshots(new Uint8Array(40), new Uint8Array(40))).toThrow('not a Prowl snapshot')
  })
})

describe('a compiled level', () => {
  const again = { to: 'Walk', reenter: true }
  const rover = defineMachine({
    name: 'rover',
    initial: 'Walk',
    states: {
      Walk: {
        enter: (a) => goTo(a, { x: 900 * a.random(), y: 900 * a.random() }, { orNearest: true }),
        on: { ARRIVED: again, STUCK: again, UNREACHABLE: again },
      },
    },
  })
  const levelOf = (seed) => {
    const draw = seeded(seed)
    return {
      bounds: { x: 0, y: 0, width: 900, height: 900 },
      obstacles: range(30).map((id) =>
        box(40 + 780 * draw(), 40 + 780 * draw(), 10 + 90 * draw(), 10 + 90 * draw(), { id: `rock ${id}` }),
      ),
      doors: [
        {
          id: 'gate',
          points: [
            [0, 450],
            [700, 450],
          ],
          open: seed % 2 === 0,
        },
      ],
      links: [{ id: 'hop', from: { x: 15, y: 15 }, to: { x: 880, y: 15 } }],
    }
  }

  test.each([1, 2, 3])('gives each room the results of a level of its own, whatever the others do, seed %i', (seed) => {
    const compiled = compileLevel(levelOf(seed))
    const pairs = range(4).map((room) =>
      [compiled, levelOf(seed)].map((level) => {
        const ai = makeAi({
          level,
          seed: room,
          tickRate: 10,
          machines: [rover],
          extensions: [navigation({ budget: room === 1 ? 4 : 400 })],
        })
        if (room === 3) prepare(navigatorOf(ai, 4))
        range(12).forEach((index) =>
          spawn(ai, { x: 20 + 70 * index, y: 20, radius: 4, solid: true, machine: rover, steering: {} }),
        )
        return { ai, past: createHistory(ai, { ticks: 30 }) }
      }),
    )
    for (let round = 0; round < 400; round++)
      pairs.forEach((pair, room) => {
        for (const { ai, past } of pair) {
          past.keep()
          if (room === 2 && round === 40) setDoorOpen(ai, 'gate', seed % 2 !== 0)
          if (room >= 2 && round === 90) removeObstacle(ai, 'rock 3')
          if (room === 3 && round === 95) addObstacle(ai, box(300, 300, 200, 20))
          if (room === 3 && round === 110) past.rewind(85)
          step(ai)
        }
        if (round % 20 === 19) expect(stateHash(pair[0].ai)).toBe(stateHash(pair[1].ai))
      })
    expect(pairs[0][0].ai.level).toBe(compiled)
    const [from, to] = [
      { x: 20, y: 20 },
      { x: 880, y: 880 },
    ]
    expect(findPath(createNavigator(compiled, { radius: 4 }), from, to)).toEqual(
      findPath(createNavigator(levelOf(seed), { radius: 4 }), from, to),
    )
  })

  test('is checked at once, and is apart from what it was made of', () => {
    expect(() => compileLevel({ obstacles: [{ shape: 'blob' }] })).toThrow('level.obstacles[0].shape')
    const source = levelOf(1)
    const compiled = compileLevel(source)
    source.obstacles.length = 0
    expect(compiled.obstacles).toHaveLength(30)
    expect(() => compiled.obstacles.pop()).toThrow(TypeError)
  })
})

test('a world takes no WebAssembly memory until it has a crowd, and runs the same after', () => {
  let memories = 0
  const Memory = new Proxy(WebAssembly.Memory, { construct: (Real, settings) => ++memories && new Real(...settings) })
  vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Memory: { value: Memory } }))
  const worlds = [makeAi({ kernels: 'auto' }), makeAi({ kernels: 'js' })]
  const add = (count) =>
    worlds.forEach((ai) => {
      range(count).forEach((x) => spawn(ai, { x: 9 * x, steering: { always: { separate: true, wander: true } } }))
      run(ai, 20)
    })
  add(24)
  expect(memories).toBe(0)
  add(24)
  expect([memories, stateHash(worlds[0])]).toEqual([1, stateHash(worlds[1])])
})
