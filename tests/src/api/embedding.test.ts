import { addEntity, createWorld, removeEntity } from 'bitecs'
import * as prowl from 'prowl-ecs'
import { createBridge } from 'prowl-ecs/bridge'
import { expect, test, vi } from 'vitest'
import { forceOf, makeAi, run, spawn, walker } from '../../support/world'

test.each([Float32Array, Float64Array, Array])('it works on the host’s %o, also when that is regrown', (Column) => {
  const [Position, Velocity] = [0, 1].map(() => ({ x: new Column(4).fill(0), y: new Column(4).fill(0) }))
  const ai = makeAi({ Position, Velocity })
  Position.x[1] = 40
  const a = spawn(ai, { steering: {} })
  a.steer.arrive({ x: 200, y: 0 })
  run(ai, 30)
  for (const component of [Position, Velocity])
    for (const axis of ['x', 'y']) component[axis] = Column.from([...component[axis], 0, 0])
  run(ai, 200)
  expect(Position.x[1]).toBeCloseTo(200, 2)
})

test('a host’s physics can replace integration, and the heading still follows', () => {
  const a = walker(makeAi(), 0, 0)
  const { Position, Velocity } = a.ai.components
  a.steer.arrive({ x: 0, y: -100 })
  for (let tick = 0; tick < 200; tick++) {
    prowl.steeringSystem(a.ai)
    Position.y[a.entity] += (Velocity.y[a.entity] += forceOf(a).y / 60) / 60
    prowl.endTick(a.ai)
  }
  expect(a.y).toEqual(expect.closeTo(-100, 1))
  expect(a.heading.y).toEqual(-1)
  expect(a.arrived).toBe(true)
})

test('an agent without steering is seen and thinks, but is never moved', () => {
  const machine = prowl.defineMachine({ name: 'm', initial: 'A', states: { A: { transitions: [{ to: 'B' }] }, B: {} } })
  const ai = makeAi({ machines: [machine] })
  const [player, guard] = [spawn(ai, { x: 20, vx: 99, machine }), spawn(ai, { perception: {} })]
  prowl.perceptionSystem(ai)
  prowl.fsmSystem(ai)
  prowl.integrationSystem(ai)
  expect(player.x).toBe(20)
  expect(player.state).toBe('B')
  expect(guard.sees(player.self)).toBe(true)
  expect(() => player.steer.wander()).toThrow(/attach it with steering/)
})

test('configure changes only what it is given', () => {
  const a = walker(makeAi(), 0, 0, { always: { wander: true } })
  prowl.configure(a.ai, a.self, { steering: { maxSpeed: 20 }, perception: {} })
  run(a.ai, 200)
  expect(a.speed).toEqual(expect.closeTo(20, 0))
  expect(a.ai.components.Steering.maxForce[a.entity]).toBe(400)
})

test('the host hears of transitions, messages, arrivals and removals once the tick has ended', () => {
  const machine = prowl.defineMachine({
    name: 'm',
    initial: 'Go',
    states: { Go: { enter: (a) => a.steer.arrive(a), on: { ARRIVED: { to: 'Done' } } }, Done: {} },
  })
  const ai = makeAi({ machines: [machine] })
  const a = spawn(ai, { machine, steering: {} })
  const log = []
  const stop = prowl.onEvent(ai, (event) =>
    log.push(`${ai.tick} ${event.type} ${event.to ?? event.status ?? event.signal ?? event.entity}`),
  )
  run(ai, 2)
  removeEntity(ai.world, a.entity)
  run(ai, 1)
  stop()
  spawn(ai, { machine, steering: {} })
  run(ai, 1)
  expect(log).toEqual([
    '1 transition Go',
    '1 signal ARRIVED',
    '1 message sent',
    '2 message delivered',
    '2 transition Done',
    '3 removed 1',
  ])
})

test('an extension runs after its system, and its data is hashed and saved', () => {
  const odometer = prowl.defineExtension({
    name: 'odometer',
    after: 'integration',
    agentData: { lastX: 'f32' },
    worldData: { log: 'list' },
    run(ai) {
      odometer.agents(ai).lastX[1] = ai.components.Position.x[1]
      odometer.world(ai).log = [...odometer.world(ai).log, ai.tick]
    },
  })
  const [ai, other] = [0, 1].map(() => makeAi({ extensions: [odometer] }))
  walker(ai, 0, 0, { idle: 'coast' }, { vx: 60 })
  run(ai, 2)
  prowl.restore(other, prowl.snapshot(ai))
  expect(odometer.agents(other).lastX[1]).toBe(2)
  expect(odometer.world(other).log).toEqual([0, 1])
  odometer.world(other).log = []
  expect(prowl.stateHash(other)).not.toBe(prowl.stateHash(ai))
})

test('the bridge copies both ways, notices removals on both sides, and restores', () => {
  const removed = []
  const copy = (from, to) => Object.assign(to, { x: from.x, y: from.y })
  const bridge = createBridge({
    read: copy,
    write: (host, motion) => copy(motion, host),
    exists: (host) => !host.gone,
    onRemoved: (host) => removed.push(host),
  })
  const [player, enemy] = [
    { x: 100, y: 0 },
    { x: 0, y: 0 },
  ]
  const target = bridge.add(player)
  prowl.agent(bridge.ai, bridge.add(enemy, { steering: {} })).steer.pursue(target)
  const saved = prowl.snapshot(bridge.ai)
  player.x = -100
  bridge.advance(0.25)
  expect(enemy.x).toBeLessThan(-5)
  player.gone = true
  const extra = { x: 0, y: 0 }
  bridge.add(extra)
  bridge.step()
  bridge.restore(saved, () => ({}))
  expect(enemy.x).toBe(0)
  expect(bridge.hostOf(target)).toEqual({ x: 100, y: 0 })
  expect(removed).toEqual([extra])
  expect(bridge.refOf(extra)).toEqual(prowl.NONE)
})

test('a renderer that is culled shows its agents wherever the camera has gone', async () => {
  vi.stubGlobal('navigator', { userAgent: '' })
  const { Container, Culler, Texture } = await import('pixi.js')
  const { createRenderer, renderSystem } = await import('prowl-ecs/pixi')
  const [ai, stage] = [makeAi(), new Container()]
  const renderer = createRenderer(ai, stage, { texture: Texture.WHITE })
  renderer.container.cullable = true
  walker(ai, 5000, 100)
  renderSystem(renderer)
  const isCulledAt = (x) => {
    stage.x = -x
    Culler.shared.cull(stage, { x: 0, y: 0, width: 800, height: 600 }, false)
    return renderer.container.culled
  }
  expect([0, 4500, 9000].map(isCulledAt)).toEqual([true, false, true])
})

test('the render system places the host’s sprites between ticks, and makes new ones after a rollback', async () => {
  vi.stubGlobal('navigator', { userAgent: '' })
  const { Container } = await import('pixi.js')
  const { createRenderer, renderSystem } = await import('prowl-ecs/pixi')
  const ai = prowl.createAi(createWorld())
  const saved = prowl.snapshot(ai)
  const renderer = createRenderer(ai, new Container(), { sprite: (a) => new Container({ label: `kind ${a.kind}` }) })
  const ref = prowl.attach(ai, addEntity(ai.world), { vy: 120, steering: { idle: 'coast' } })
  prowl.step(ai)
  renderSystem(renderer, 0.25)
  expect(renderer.spriteOf(ref)).toMatchObject({ y: 0.5, rotation: Math.PI / 2 })
  prowl.restore(ai, saved)
  prowl.attach(ai, addEntity(ai.world), { kind: 2 })
  renderSystem(renderer)
  expect(renderer.container.children.map(({ label }) => label)).toEqual(['kind 2'])
})
