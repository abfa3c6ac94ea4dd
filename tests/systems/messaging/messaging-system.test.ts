import { broadcast, cancel, defineMachine, advance, NONE, send, step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, range, record, remove, run, seeded, spawn } from '../../support/world'

function listener(states = { Idle: {} }) {
  const log = []
  const note = {
    run: (a, { type, from, ref, value }) => log.push({ type, tick: a.ai.tick, to: a.self, from, ref, value }),
  }
  const machine = defineMachine({
    name: 'm',
    initial: 'Idle',
    messages: ['A', 'B', 'C'],
    global: { on: { A: note, B: note, C: note } },
    states,
  })
  const ai = makeAi({ machines: [machine] })
  return { ai, log, machine, a: spawn(ai, { machine }), heard: () => log.map(({ type, tick }) => `${type}@${tick}`) }
}

test('messages arrive once each, by due tick and then by sending order', () => {
  const { ai, a, heard } = listener()
  for (const [type, delay] of [
    ['A', 0.5],
    ['B', 2],
    ['C', 0.5],
  ])
    send(ai, a.self, type, { delay })
  run(ai, 300)
  expect(heard()).toEqual(['A@30', 'C@30', 'B@120'])
})

test('100,000 messages with random delays each arrive once, on their tick, in order', () => {
  const { ai, a, log } = listener()
  const draw = seeded(1)
  const delays = range(100_000, () => draw(0, 10))
  delays.forEach((delay, value) => send(ai, a.self, 'A', { delay, value }))
  run(ai, 602)
  const expected = delays
    .map((delay, value) => [Math.round(delay * 60), value])
    .sort((first, second) => first[0] - second[0])
  expect(log.map(({ tick, value }) => [tick, value]).join()).toBe(expected.join())
  expect(ai.pendingMessages).toBe(0)
})

test.each([NaN, -1, Infinity, '1'])('a delay of %s is refused by name', (delay) => {
  const { ai, a } = listener()
  expect(() => send(ai, a.self, 'A', { delay })).toThrow(/delay must be a finite number of at least 0/)
  expect(() => send(ai, a.self, 'D')).toThrow(/A, B, C.*"D"/)
  expect(ai.pendingMessages).toBe(0)
})

test('a pause and then double speed do not change the tick of arrival', () => {
  const { ai, a, heard } = listener()
  send(ai, a.self, 'A', { delay: 4 })
  for (const seconds of [1 / 60, 0, 2 / 60]) for (let frame = 0; frame < 100; frame++) advance(ai, seconds)
  expect(heard()).toEqual(['A@240'])
  expect(ai.tick).toBe(300)
})

test('from a hook a message arrives in that tick, and from a handler in the next', () => {
  const { ai, heard } = listener({
    Idle: { enter: (a) => a.send(a.self, 'A'), on: { A: { run: (a) => a.send(a.self, 'B') } } },
  })
  run(ai, 3)
  expect(heard()).toEqual(['B@1'])
})

test('a message carries its sender, a Ref and a number', () => {
  const { ai, a, log } = listener()
  const other = spawn(ai)
  other.send(a.self, 'A', { ref: a.self, value: 0.1 })
  send(ai, a.self, 'B')
  step(ai)
  expect(log).toMatchObject([{ from: other.self, ref: a.self, value: 0.1 }, { from: NONE }])
})

test('once keeps a message single, and cancel takes back only the caller’s own', () => {
  const { ai, a, heard } = listener()
  run(ai, 10, () => a.send(a.self, 'A', { delay: 1, once: true }))
  a.send(a.self, 'B', { delay: 1 })
  send(ai, a.self, 'B', { delay: 2 })
  send(ai, a.self, 'C', { delay: 2 })
  expect(a.cancel(a.self, 'B')).toBe(1)
  expect(cancel(ai, a.self, 'C')).toBe(1)
  run(ai, 200)
  expect(heard()).toEqual(['A@61', 'B@130'])
})

test('a scoped message ends with the visit, even if the state is entered again', () => {
  const enter = (a) => a.send(a.self, 'A', { delay: 1, scope: 'state' })
  const { ai, heard } = listener({ Idle: { enter, transitions: [{ after: 0.5, to: 'Idle' }] } })
  run(ai, 200)
  expect(heard()).toEqual([])
  expect(ai.pendingMessages).toBe(1)
})

test('a broadcast reaches a kind or a radius, but not its sender', () => {
  const { ai, a, log, machine } = listener()
  const [near, far, other] = [
    [10, 2],
    [100, 2],
    [10, 4],
  ].map(([x, kind]) => spawn(ai, { x, kind, machine }).self)
  a.broadcast('A', { kind: 2 })
  a.broadcast('B', { radius: 50 })
  broadcast(ai, 'C', { around: { x: 100, y: 0 }, radius: 5 })
  step(ai)
  expect(log.map(({ type, to }) => [type, to])).toEqual([
    ['A', near],
    ['A', far],
    ['B', near],
    ['B', other],
    ['C', far],
  ])
})

test('messages for a removed agent are dropped and counted', () => {
  const { ai, a } = listener()
  const { self } = a
  const events = record(ai, 'message')
  send(ai, self, 'A', { delay: 1 })
  remove(ai, self)
  send(ai, self, 'B')
  step(ai)
  expect(ai.droppedMessages).toBe(2)
  expect(events.map((event) => event.status)).toEqual(['sent', 'dropped', 'dropped'])
})
