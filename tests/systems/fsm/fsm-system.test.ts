import { configure, defineMachine, pauseMachines, send, step } from 'prowl-ecs'
import { inspect } from 'prowl-ecs/debug'
import { expect, test } from 'vitest'
import { makeAi, range, record, run, spawn } from '../../support/world'

function start(definition, options = {}) {
  const machine = defineMachine({ name: 'm', initial: 'A', messages: ['GO', 'BACK', 'PING'], ...definition })
  const ai = makeAi({ machines: [machine] })
  const events = record(ai, 'transition')
  return {
    ai,
    machine,
    a: spawn(ai, { machine, steering: {}, ...options }),
    moves: () => events.slice(1).map(({ to, tick }) => `${to}@${tick}`),
  }
}

function logged(log, name, rest = {}) {
  return {
    ...Object.fromEntries(
      ['enter', 'update', 'exit', 'resume'].map((hook) => [hook, () => log.push(`${hook} ${name}`)]),
    ),
    ...rest,
  }
}

test('hooks run in order: global first, then exit, run and enter', () => {
  const log = []
  const transitions = [
    { when: 'never', to: 'A' },
    { to: 'B', run: () => log.push('run') },
  ]
  const { ai } = start({
    guards: { never: () => false },
    global: { update: () => log.push('global') },
    states: { A: logged(log, 'A', { transitions }), B: logged(log, 'B') },
  })
  run(ai, 2)
  expect(log).toEqual(['enter A', 'global', 'update A', 'exit A', 'run', 'enter B', 'global', 'update B'])
})

test('rows that always fire into each other move an agent once a tick', () => {
  const { ai, moves } = start({ states: { A: { transitions: [{ to: 'B' }] }, B: { transitions: [{ to: 'A' }] } } })
  run(ai, 3)
  expect(moves()).toEqual(['B@0', 'A@1', 'B@2'])
})

test('a timed row fires on its tick: fixed, computed, or drawn from a range', () => {
  const states = {
    A: { transitions: [{ after: 0.5, to: 'B' }] },
    B: { transitions: [{ after: (a) => a.data.wait, to: 'C' }] },
    C: { transitions: [{ after: [1, 2], to: 'D' }] },
    D: {},
  }
  const { ai, machine, moves } = start({ data: { wait: 'f32' }, states }, { data: { wait: 2 } })
  run(ai, 151)
  expect(moves()).toEqual(['B@30', 'C@150'])
  const crowd = range(50, () => spawn(ai, { machine }))
  for (const a of crowd) a.forceState('C')
  const delays = crowd.map((a) => inspect(ai, a.self).timers[0].secondsLeft)
  expect(Math.min(...delays) >= 1).toBe(true)
  expect(Math.max(...delays) <= 2).toBe(true)
  expect(new Set(delays).size > 20).toBe(true)
})

test('a hook that throws is named, its tick is completed, and the next step works', () => {
  const update = (a) => {
    if (a.ai.tick === 0 && a.self === 1) throw new Error('boom')
    a.data.count++
  }
  const { ai, machine } = start({ data: { count: 'i32' }, states: { A: { update } } })
  const other = spawn(ai, { machine })
  expect(() => step(ai)).toThrow('Machine "m", state "A", agent 1: boom')
  step(ai)
  expect(ai.tick).toBe(2)
  expect(other.data.count).toBe(2)
})

test('a state’s speed and steering last as long as it does, and always comes back', () => {
  const enter = (a) => {
    a.steer.wander()
    a.steer.off('separate')
    a.steer.cohere({ weight: 5 })
  }
  const { ai, a } = start(
    { states: { A: { maxSpeed: 10, enter, on: { GO: { to: 'B' } } }, B: {} } },
    { steering: { maxSpeed: 90, always: { separate: true, cohere: true } } },
  )
  step(ai)
  expect(a.maxSpeed).toBe(10)
  expect(inspect(ai, a.self).behaviors).toEqual(['cohere', 'wander'])
  send(ai, a.self, 'GO')
  step(ai)
  expect(a.maxSpeed).toBe(90)
  expect(inspect(ai, a.self).behaviors).toEqual(['separate', 'cohere'])
})

test('a parent’s rows come before its child’s, and a message goes to the innermost handler', () => {
  const log = []
  const inner = {
    X: logged(log, 'X', { transitions: [{ after: 1, to: 'Y' }], on: { GO: { to: 'A.Y' } } }),
    Y: { transitions: [{ after: 1, to: 'X' }] },
  }
  const { ai, a, moves } = start({
    states: {
      A: { initial: 'X', states: inner, transitions: [{ after: 1, to: 'B' }], on: { GO: { to: 'B' } } },
      B: {},
    },
  })
  send(ai, a.self, 'GO')
  step(ai)
  expect(a.state).toBe('A.Y')
  expect(a.isIn('A')).toBe(true)
  expect(a.isIn('B')).toBe(false)
  run(ai, 60)
  expect(moves()).toEqual(['A.Y@0', 'B@60'])
})

test('push freezes timers, scoped messages and steering, and pop thaws them', () => {
  const log = []
  const enter = (a) => {
    a.steer.wander()
    a.send(a.self, 'PING', { delay: 1.5, scope: 'state' })
  }
  const waiting = logged(log, 'A', {
    enter,
    update: undefined,
    transitions: [{ after: 2, to: 'C' }],
    on: { GO: { push: 'B' }, PING: { run: (a) => log.push(`ping ${a.ai.tick}`) } },
  })
  const { ai, a, moves } = start({ states: { A: waiting, B: { transitions: [{ after: 5, pop: true }] }, C: {} } })
  send(ai, a.self, 'GO', { delay: 1 })
  run(ai, 100)
  expect(inspect(ai, a.self).stack).toEqual(['A'])
  expect(a.steer.isOn('wander')).toBe(false)
  run(ai, 400)
  expect(moves()).toEqual(['B@60', 'A@360', 'C@420'])
  expect(log).toEqual(['exit A', 'resume A', 'ping 390', 'exit A'])
})

test.each([(a, off) => (a.paused = off), (a, off) => pauseMachines(a.ai, off)])(
  'a machine that is switched off and on keeps its place',
  (turnOff) => {
    const { ai, a, moves } = start({
      states: { A: { transitions: [{ after: 1, to: 'B' }] }, B: { on: { GO: { to: 'C' } } }, C: {} },
    })
    send(ai, a.self, 'GO', { delay: 2 })
    run(ai, 30)
    turnOff(a, true)
    run(ai, 500)
    expect(a.timeInState).toBe(0.5)
    turnOff(a, false)
    run(ai, 100)
    expect(moves()).toEqual(['B@560', 'C@620'])
  },
)

test('decideEvery spreads agents evenly over ticks, and can be changed', () => {
  const counts = range(12, () => 0)
  const { ai, machine, a } = start({ states: { A: { update: (self) => counts[self.ai.tick]++ } } }, { decideEvery: 4 })
  range(39, () => spawn(ai, { machine, decideEvery: 4 }))
  run(ai, 5)
  configure(ai, a.self, { decideEvery: 1 })
  run(ai, 4)
  expect(counts.slice(1, 9)).toEqual([10, 10, 10, 10, 11, 11, 10, 11])
})

test.each([
  [{ states: { A: { transitions: [{ to: 'Z' }] } } }, /state "A", row 1: to must be one of A, but is "Z"/],
  [{ states: { A: { transitions: [{ when: 'sees', to: 'A' }] } } }, /guard.*"sees"/],
  [{ states: { A: { on: { GOO: { to: 'A' } } } } }, /"GOO". Allowed: GO/],
  [{ states: { A: { entr() {} } } }, /"entr"/],
  [{ states: { B: {} } }, /initial must be one of B/],
  [{ states: { A: { transitions: [{ after: -1, to: 'A' }] } } }, /after must be/],
  [{ data: { cat: 'reff' }, states: { A: {} } }, /data.cat must be one of/],
])('a mistake in a machine is named: %#', (definition, message) => {
  expect(() => start(definition)).toThrow(message)
})

test('a timed row that pushes starts its time again', () => {
  const { ai, moves } = start({
    states: { A: { transitions: [{ after: 1, push: 'B' }] }, B: { transitions: [{ after: 0.5, pop: true }] } },
  })
  run(ai, 200)
  expect(moves()).toEqual(['B@60', 'A@90', 'B@150', 'A@180'])
})

test('entering a suspended state afresh takes it off the stack, and resuming doubles no message', () => {
  const enter = (a) => a.send(a.self, 'PING', { delay: 9, scope: 'state' })
  const { ai, a } = start({
    states: { A: { enter, on: { GO: { push: 'B' } } }, B: { on: { BACK: { pop: true }, GO: { to: 'A' } } } },
  })
  for (const type of range(100, (index) => (index % 4 === 3 ? 'BACK' : 'GO'))) send(ai, a.self, type)
  step(ai)
  expect(a.state).toBe('A')
  expect(inspect(ai, a.self).stack).toEqual([])
  expect(ai.pendingMessages).toBe(1)
})

test('a child state that comes and goes does not hide that its parent is stuck', () => {
  const child = { enter: (a) => a.steer.face({ x: 0, y: 9 }), transitions: [{ after: 0.5, to: 'X' }] }
  const { ai, a } = start(
    { states: { A: { enter: (self) => self.steer.arrive({ x: 99, y: 0 }), initial: 'X', states: { X: child } } } },
    { steering: { maxForce: 100 } },
  )
  run(ai, 120, () => a.teleport({ x: 0, y: 0 }) ?? a.stop())
  expect(a.stuck).toBe(true)
})
