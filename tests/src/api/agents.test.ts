import {
  addEntity,
  createEntityIndex,
  createWorld,
  entityExists,
  query,
  removeEntity,
  resetWorld,
  withVersioning,
} from 'bitecs'
import {
  agent,
  attach,
  createAi,
  defineMachine,
  detach,
  entityOf,
  isAlive,
  listAgents,
  NONE,
  refOf,
  stateHash,
  step,
} from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test, vi } from 'vitest'
import { forceOf, makeAi, range, remove, run, spawn, walker } from '../../support/world'

test('a newcomer with a reused id inherits no message, pursuer or memory', () => {
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    messages: ['DIE'],
    data: { mark: 'i32' },
    states: { A: { on: { DIE: { to: 'Dead' } } }, Dead: {} },
  })
  const ai = makeAi({ machines: [machine] })
  const cat = walker(ai, 0, 0, {}, { perception: {} })
  const mouse = walker(ai, 100, 0, { always: { wander: true } }, { machine, perception: {}, data: { mark: 7 } })
  const { self, entity } = mouse
  cat.steer.pursue(self)
  cat.send(self, 'DIE', { delay: 0.1 })
  step(ai)
  removeEntity(ai.world, entity)
  const newcomer = spawn(ai, { x: 5000, machine, steering: {}, perception: {} })
  expect(newcomer.entity).toEqual(entity)
  expect(newcomer.memories()).toEqual([])
  expect(newcomer.data.mark).toBe(0)
  expect(newcomer.steer.isOn('wander')).toBe(false)
  step(ai)
  expect(cat.target).toBe(NONE)
  expect(cat.memories()).toEqual([])
  expect(forceOf(cat).x).toBeLessThanOrEqual(0)
  expect(mouse.alive).toBe(false)
  run(ai, 30)
  expect(newcomer.state).toBe('A')
  expect(() => mouse.x).toThrow(/has been removed/)
})

test('removing 500 of 1,000, one twice and some from a hook, leaves 500 agents and sprites', async () => {
  vi.stubGlobal('navigator', { userAgent: '' })
  const { Container } = await import('pixi.js')
  const { createRenderer, renderSystem } = await import('prowl-ecs/pixi')
  const update = (a) => {
    a.data.updates++
    if (a.self % 4 === 2) remove(a.ai, a.self)
    // What a removed agent's hook goes on to do must reach nobody.
    if (a.self % 4 === 2) a.data.updates = 99
  }
  const machine = defineMachine({ name: 'm', initial: 'A', data: { updates: 'i32' }, states: { A: { update } } })
  const ai = makeAi({ machines: [machine] })
  const steering = { neighborRadius: 5, always: { separate: true } }
  const all = range(1000, (index) => spawn(ai, { x: (index >> 1) * 100 + (index & 1), machine, steering }))
  const renderer = createRenderer(ai, new Container(), { sprite: () => new Container() })
  renderSystem(renderer)
  for (const entity of [4, ...all.filter((a) => a.self % 4 === 0).map((a) => a.entity)]) removeEntity(ai.world, entity)
  step(ai)
  renderSystem(renderer)
  const left = listAgents(ai).map((ref) => agent(ai, ref))
  expect(left.length).toBe(500)
  expect(renderer.container.children.length).toBe(500)
  expect(query(ai.world, [ai.components.FSMState]).length).toBe(500)
  expect(left.filter((a) => a.data.updates !== 1 || forceOf(a).x !== 0)).toEqual([])
})

test('two worlds stepped in turn each equal their solo run', () => {
  const begin = (seed) => startScenario(scenarios['cat-and-mouse'], { seed }).ai
  const [pair, solos] = [[1, 2].map(begin), [1, 2].map(begin)]
  for (let tick = 0; tick < 600; tick++) pair.forEach(step)
  for (const solo of solos) run(solo, 600)
  expect(pair.map(stateHash)).toEqual(solos.map(stateHash))
  expect(stateHash(pair[0])).not.toBe(stateHash(pair[1]))
})

test('columns grow to a high entity id, and a short host column is named', () => {
  const world = createWorld()
  const entity = range(20_000, () => addEntity(world)).at(-1)
  const ai = createAi(world, { capacity: 1000 })
  const ref = attach(ai, entity, { x: 5, vx: 60, steering: { idle: 'coast' } })
  step(ai)
  expect(ai.components.Position.x[entity]).toBe(6)
  expect(entityOf(ai, ref)).toEqual(entity)
  expect(refOf(ai, entity)).toEqual(ref)
  const hosted = createAi(world, { Position: { x: new Float32Array(30_000), y: new Float32Array(1000) } })
  expect(() => attach(hosted, entity)).toThrow(/Position.y has 1000 places/)
  expect(hosted.agentCount).toBe(0)
})

test.each(['simd', 'js'])('a NaN from the host is reported once and spreads to nobody (%s)', (kernels) => {
  const ai = makeAi({ kernels })
  const always = { separate: true, align: true, cohere: true, avoidAgents: true, wander: true }
  const all = range(40, (index) => walker(ai, index * 9, index % 3, { always }, { solid: true, perception: {} }))
  all[0].steer.pursue(all[5].self)
  ai.components.Position.x[all[5].entity] = NaN
  expect(() => step(ai)).toThrow(/Agent 6 \(entity 6\) has position \(NaN/)
  run(ai, 30)
  expect(all.filter((a) => !Number.isFinite(a.x + a.y + a.speed + a.heading.x))).toEqual([all[5]])
})

test('detach keeps the entity and its position', () => {
  const ai = makeAi()
  const { self, entity } = walker(ai, 3, 4, {}, { vx: 60 })
  detach(ai, self)
  step(ai)
  expect(isAlive(ai, self)).toBe(false)
  expect(entityExists(ai.world, entity)).toBe(true)
  expect(agent(ai, attach(ai, entity)).x).toBe(3)
})

test('worlds that cannot work are refused with the reason', () => {
  expect(() => createAi(createWorld(createEntityIndex(withVersioning())))).toThrow(/withVersioning/)
  const ai = makeAi()
  resetWorld(ai.world)
  expect(() => step(ai)).toThrow(/was reset/)
})

test.each([
  [{ radius: -1 }, /radius must be a finite number above 0, but is -1/],
  [{ x: NaN }, /x must be a finite number, but is NaN/],
  [{ steering: { maxSped: 1 } }, /"maxSped". Allowed: maxSpeed/],
  [{ steering: { always: { seek: true } } }, /"seek". Allowed: wander/],
  [{ steering: { always: { separate: { gain: -1 } } } }, /gain must be/],
  [{ perception: { fov: 120 } }, /fov \(in radians\)/],
  [{ machine: {} }, /defineMachine/],
])('a wrong option is named and changes nothing: %j', (options, message) => {
  const ai = makeAi()
  const before = stateHash(ai)
  expect(() => spawn(ai, options)).toThrow(message)
  expect(stateHash(ai)).toBe(before)
})
