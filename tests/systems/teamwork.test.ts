import { agent, defineMachine, NONE, redefine, restore, send, snapshot, step, toMermaid } from 'prowl-ecs'
import { checkMachines, formatTraceEntry, startTrace } from 'prowl-ecs/debug'
import { describe, expect, test } from 'vitest'
import { makeAi, range, record, remove, run, seeded, spawn } from '../support/world'

function startWith(definition, count = 1) {
  const machine = defineMachine({ name: 'm', ...definition })
  const ai = makeAi({ machines: [machine] })
  return { ai, machine, all: range(count, () => spawn(ai, { machine })) }
}

function reloaded({ ai, machine }) {
  const other = makeAi({ machines: [machine] })
  restore(other, snapshot(ai))
  return other
}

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

test('a message carries a copy of its point, through a save too', () => {
  const points = []
  const world = startWith({
    initial: 'A',
    messages: ['LOOK'],
    states: { A: { on: { LOOK: { run: (_, { point }) => points.push(point) } } } },
  })
  const point = { x: 0, y: 0.1 }
  send(world.ai, 1, 'LOOK', { point })
  send(world.ai, 1, 'LOOK')
  point.x = 7
  step(reloaded(world))
  expect(points).toEqual([{ x: 0, y: 0.1 }, undefined])
})

test('remember passes a sighting on at its true age, and never replaces a better one', () => {
  const ai = makeAi()
  const [scout, friend] = [0, 900].map((x) => spawn(ai, { x, y: 0, perception: { watches: 2 } }))
  const thief = spawn(ai, { x: 50, y: 0, kind: 2 })
  step(ai)
  const old = scout.lastKnown(thief.self)
  thief.teleport({ x: 60, y: 0 })
  run(ai, 30)
  expect([old, old, scout.lastKnown(99)].map((memory) => friend.remember(memory))).toEqual([true, false, false])
  expect(friend.lastKnown(thief.self)).toMatchObject({ x: 50, tick: 0, inView: false })
  expect({ taken: scout.remember(old), sees: friend.sees(thief.self) }).toEqual({ taken: false, sees: false })
  run(ai, 160)
  expect(friend.memories()).toEqual([])
})

test('best agrees with sorting what is near, also when its score asks in turn', () => {
  const draw = seeded(1)
  const wrong = []
  const update = (a) => {
    const score = (other) => (other % 7 === 0 ? -Infinity : agent(a.ai, other).near(20).length)
    const [expected = NONE] = a
      .near(60, 2)
      .filter((other) => other % 7)
      .sort((one, other) => score(other) - score(one))
    if (a.best(60, 2, score) !== expected) wrong.push(a.self)
  }
  const { ai, all } = startWith({ initial: 'A', states: { A: { update } } }, 150)
  for (const a of all) Object.assign(a, { kind: 1 + (a.self % 2) }).teleport({ x: draw(0, 400), y: draw(0, 400) })
  step(ai)
  expect(wrong).toEqual([])
})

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
