import { defineMachine, makeSound, send } from 'prowl-ecs'
import { inspect } from 'prowl-ecs/debug'
import { expect, test } from 'vitest'
import { makeAi, record, run, spawn } from '../../support/world'

test.each([0, 2])('a choice that does not re-enter stays in the best, with a cooldown of %i', (cooldown) => {
  const choose = [
    { to: 'Low', score: 'low', reenter: false },
    { to: 'High', score: 'high', reenter: false, cooldown },
  ]
  const scores = { low: () => 0.2, high: (a) => (a.ai.tick < 50 ? 0.9 : 0.1) }
  const machine = defineMachine({
    name: 'm',
    initial: 'Low',
    scores,
    global: { transitions: [{ choose }] },
    states: { Low: {}, High: {} },
  })
  const ai = makeAi({ machines: [machine] })
  const moves = record(ai, 'transition')
  spawn(ai, { machine })
  run(ai, 100)
  expect(moves.map(({ to, tick }) => to + tick)).toEqual(['Low0', 'High0', 'Low50'])
})

test.each([
  ['has no way out', {}, {}, false],
  ['is only ever pushed and popped', {}, { SCARE: { push: 'Flee' } }, false],
  ['leads to a fresh start', { on: { WAKE: { to: 'Work' } } }, {}, false],
  ['leads to a pop', { on: { WAKE: { to: 'Flee' } } }, {}, true],
])('a suspended claim, when the state that follows %s', (_, Dead, on, isKept) => {
  const states = {
    Work: { enter: (a) => a.claim(1), on: { SCARE: { push: 'Flee' } } },
    Flee: { on: { DIE: { to: 'Dead' }, WAKE: { pop: true } } },
    Dead,
  }
  const machine = defineMachine({
    name: 'm',
    initial: 'Work',
    messages: ['SCARE', 'DIE', 'WAKE'],
    global: { on },
    states,
  })
  const ai = makeAi({ machines: [machine] })
  spawn(ai)
  const [worker, other] = [spawn(ai, { machine }), spawn(ai)]
  send(ai, worker.self, 'SCARE')
  run(ai, 2)
  expect(other.claim(1)).toBe(-1)
  send(ai, worker.self, 'DIE')
  run(ai, 2)
  expect([other.claim(1), inspect(ai, worker.self).stack]).toEqual(isKept ? [-1, ['Work']] : [0, []])
})

test('HEARD has the place of its own sound', () => {
  const places = []
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    states: { A: { on: { HEARD: { run: (_, { point }) => places.push(point) } } } },
  })
  const ai = makeAi({ machines: [machine] })
  const signals = record(ai, 'signal')
  spawn(ai, { machine, perception: {} })
  makeSound(ai, { x: 10, y: 0, range: 500, strength: 5 })
  makeSound(ai, { x: 0, y: 90, range: 100 })
  run(ai, 2)
  expect(places).toEqual([
    { x: 10, y: 0 },
    { x: 0, y: 90 },
  ])
  expect(signals.map(({ point }) => point)).toEqual(places)
})
