import { defineMachine, redefine, send, step, toMermaid } from 'prowl-ecs'
import { checkMachines, formatTraceEntry, startTrace } from 'prowl-ecs/debug'
import { describe, expect, test } from 'vitest'
import { record, run } from '../../support/world'
import { reloaded, startWith } from '../../support/machines'

describe('a choose row', () => {
  const rest = { transitions: [{ after: 1, to: 'Think' }] }
  const boss = (slam = 'Slam', high = 'high') => ({
    initial: 'Think',
    scores: { [high]: () => 0.9, low: () => 0.2, never: () => 0 },
    states: {
      Think: {
        transitions: [
          {
            choose: [
              { to: 'Nap', score: 'never' },
              { to: slam, score: high, cooldown: 4 },
              { to: 'Jab', score: 'low' },
              { to: 'Nap', score: 'low' },
            ],
          },
        ],
      },
      [slam]: rest,
      Jab: rest,
      Nap: rest,
    },
  })
  const choicesOf = (ai, ticks) => {
    const moves = record(ai, 'transition')
    run(ai, ticks)
    return moves.flatMap(({ from, to }) => (from === 'Think' ? to : []))
  }

  test('takes the best score, the first of equals, and nothing in its cooldown', () =>
    expect(choicesOf(startWith(boss()).ai, 330)).toEqual(['Slam', 'Jab', 'Jab', 'Jab', 'Slam', 'Jab']))

  test('keeps a cooldown through a save and a rename', () => {
    const world = startWith(boss())
    run(world.ai, 70)
    const ai = reloaded(world)
    redefine(ai, { machines: [defineMachine({ name: 'm', ...boss('Smash') })], rename: { 'm.Slam': 'm.Smash' } })
    expect(choicesOf(ai, 200)).toEqual(['Jab', 'Jab', 'Smash'])
  })

  test.each([
    ['Smash', 'high'],
    ['Slam', 'great'],
  ])('keeps a cooldown, with no rename, when its option has become %s by %s', (slam, high) => {
    const { ai } = startWith(boss())
    run(ai, 70)
    redefine(ai, { machines: [defineMachine({ name: 'm', ...boss(slam, high) })] })
    expect(choicesOf(ai, 200)).toEqual(['Jab', 'Jab', slam])
  })

  test('gives way to the next row if nothing scores above 0, and may answer a message', () => {
    const { ai, all } = startWith({
      initial: 'A',
      messages: ['GO'],
      scores: { none: () => -1, some: () => 1 },
      states: {
        A: { transitions: [{ choose: [{ to: 'C', score: 'none' }] }, { to: 'B' }] },
        B: { on: { GO: { choose: [{ to: 'C', score: 'some' }] } } },
        C: {},
      },
    })
    step(ai)
    expect(all[0].state).toBe('B')
    send(ai, 1, 'GO')
    step(ai)
    expect(all[0].state).toBe('C')
  })

  test('shows in traces, diagrams and checks', () => {
    const { ai, machine } = startWith(boss())
    const trace = startTrace(ai)
    run(ai, 62)
    expect(formatTraceEntry(trace.entries().at(-1))).toMatch(
      /Think -> Jab[^]*Nap by never = 0\n.*Slam by high = 0.9, cooling for 2.98 s/,
    )
    expect(toMermaid(machine)).toContain('by score high, cooldown 4 s')
    expect(checkMachines(machine)).toEqual([])
  })

  test('refuses an unknown score, and one that is no number', () => {
    expect(() => startWith({ ...boss(), scores: { high: () => 1 } })).toThrow(/option 1: score/)
    expect(() => step(startWith({ ...boss(), scores: { ...boss().scores, low: () => NaN } }).ai)).toThrow(
      /The score "low"/,
    )
  })
})
