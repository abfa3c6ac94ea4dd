import { agent, send, step } from 'prowl-ecs'
import { describe, expect, test } from 'vitest'
import { remove, spawn } from '../../support/world'
import { reloaded, startWith } from '../../support/machines'

describe('claims', () => {
  const mine = () =>
    startWith(
      {
        initial: 'Idle',
        messages: ['FLEE', 'CALM'],
        data: { slot: 'i32' },
        states: {
          Idle: {},
          Mine: { enter: (a) => (a.data.slot = a.claim(1, { slots: 2 })), on: { FLEE: { push: 'Flee' } } },
          Flee: { on: { CALM: { pop: true } } },
        },
      },
      5,
    )
  const enter = (a) => a.forceState('Mine') ?? a.data.slot

  test('give the lowest free slot, and end with their state or their holder', () => {
    const { ai, all } = mine()
    const [, first, second, third, fourth] = all
    expect([first, second, third].map(enter)).toEqual([0, 1, -1])
    expect(second.claim(1)).toBe(1)
    first.forceState('Idle')
    expect(enter(third)).toBe(0)
    remove(ai, second.self)
    expect(enter(fourth)).toBe(1)
  })

  test('are kept through a push and a save, and end with their target', () => {
    const world = mine()
    world.all.slice(1, 3).forEach(enter)
    send(world.ai, 3, 'FLEE')
    step(world.ai)
    const ai = reloaded(world)
    expect(enter(agent(ai, 4))).toBe(-1)
    agent(ai, 3).forceState('Idle')
    expect(enter(agent(ai, 4))).toBe(1)
    remove(ai, 1)
    expect(agent(ai, 4).claim(1)).toBe(-1)
    expect(agent(ai, 2).claim(spawn(ai).self)).toBe(0)
  })
})
