import { advance, defineMachine, detach, onEvent, restore, send, snapshot, step } from 'prowl-ecs'
import { startTrace, timeSystems } from 'prowl-ecs/debug'
import { describe, expect, test } from 'vitest'
import { makeAi, range, record, remove, run, spawn } from '../../support/world'

const flipper = defineMachine({
  name: 'flipper',
  initial: 'A',
  messages: ['PING'],
  states: { A: { transitions: [{ to: 'B' }] }, B: { transitions: [{ to: 'A' }] } },
})

function flippers(count) {
  const ai = makeAi({ machines: [flipper] })
  return { ai, all: range(count, () => spawn(ai, { machine: flipper })) }
}

function throwOnce() {
  let thrown = false
  return () => {
    if (thrown) return
    thrown = true
    throw new Error('oops')
  }
}

test.each([
  ['forceState', (_ai, a) => a.forceState('B')],
  ['step', (ai) => step(ai)],
  ['send', (ai, a) => send(ai, a.self, 'PING')],
  ['detach', (ai, a) => detach(ai, a.self)],
])('a trace that throws in %s is reported there, and the next step works', (_, act) => {
  const { ai, all } = flippers(2)
  send(ai, all[0].self, 'PING', { delay: 1 })
  startTrace(ai, { onEntry: throwOnce() })
  expect(() => act(ai, all[0])).toThrow(/oops/)
  const { state } = all[1]
  step(ai)
  expect(all[1].state).not.toBe(state)
})

test('a timing listener that throws costs no part of the tick', () => {
  const { ai, all } = flippers(1)
  timeSystems(ai, throwOnce())
  expect(() => step(ai)).toThrow(/oops/)
  expect({ tick: ai.tick, state: all[0].state }).toEqual({ tick: 1, state: 'B' })
})

test('advance runs all of a frame’s ticks, and then throws the first error', () => {
  const update = (a) => {
    if (a.ai.tick % 2 === 1) throw new Error(`in tick ${a.ai.tick}`)
  }
  const machine = defineMachine({ name: 'm', initial: 'A', states: { A: { update } } })
  const ai = makeAi({ machines: [machine] })
  spawn(ai, { machine })
  expect(() => advance(ai, 0.1)).toThrow(/in tick 1$/)
  expect(ai.tick).toBe(6)
})

describe('events', () => {
  test('of an undone timeline are never handed over', () => {
    const ai = makeAi({ machines: [flipper] })
    const [gone, back] = range(2, () => spawn(ai).self)
    const events = []
    onEvent(ai, ({ type, agent }) => events.push({ type, agent }))
    remove(ai, gone)
    const saved = snapshot(ai)
    send(ai, back, 'PING')
    remove(ai, back)
    spawn(ai)
    restore(ai, saved)
    spawn(ai)
    step(ai)
    expect(events).toEqual([{ type: 'removed', agent: gone }])
  })

  test('stop at once when a listener restores', () => {
    const { ai } = flippers(3)
    const [saved, calls] = [snapshot(ai), []]
    onEvent(ai, (event) => calls.push(event) && restore(ai, saved))
    const later = record(ai, 'transition')
    step(ai)
    expect({ calls: calls.length, later, tick: ai.tick }).toEqual({ calls: 1, later: [], tick: 0 })
  })

  test('stay in order, for every listener, when one of them calls step', () => {
    const [{ ai }, plain] = [flippers(3), flippers(3).ai]
    const first = []
    onEvent(ai, (event) => first.push(event) && ai.tick < 4 && step(ai))
    const [second, expected] = [record(ai, 'transition'), record(plain, 'transition')]
    step(ai)
    run(plain, 4)
    expect(first).toEqual(expected)
    expect(second).toEqual(expected)
  })

  test('reach no listener that has been stopped, by itself or by another', () => {
    const { ai } = flippers(3)
    const calls = { first: 0, second: 0 }
    const stops = [
      onEvent(ai, () => ++calls.first && stops.forEach((stop) => stop())),
      onEvent(ai, () => calls.second++),
    ]
    run(ai, 2)
    expect(calls).toEqual({ first: 1, second: 0 })
  })
})
