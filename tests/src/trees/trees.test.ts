import { defineMachine, NONE, redefine, send, step } from 'prowl-ecs'
import { formatTraceEntry, inspect, startTrace } from 'prowl-ecs/debug'
import { navigation } from 'prowl-ecs/navigation'
import {
  action,
  condition,
  defineTree,
  parallel,
  reactiveSelector,
  RUNNING,
  sequence,
  startTree,
  stopTree,
  SUCCESS,
  timeout,
  wait,
  walkTo,
} from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { prowl } from '../../support/environment'
import { box, circle, makeAi, range, record, remove, run, runUntil, walker } from '../../support/world'

const running = (name, enter) => action(name, { enter, update: () => RUNNING })
const runningOf = (a) => inspect(a.ai, a.self).extensions.t.running

function start(root, { extensions = [], level, ...rest } = {}) {
  const tree = defineTree({ name: 't', root, ...rest })
  const a = walker(makeAi({ extensions: [tree, ...extensions], level }), 0, 0)
  startTree(a, tree)
  return { a, tree, ai: a.ai }
}

test('an interrupted branch undoes its steering and messages, and the one that took over keeps its own', () => {
  const stroll = running('stroll', (a) => {
    a.steer.seek({ x: -500, y: 0 })
    a.steer.wander()
    a.send(a.self, 'BORED', { delay: 5, scope: 'state' })
  })
  const isAlarmed = condition('alarmed', (a) => a.ai.tick >= 10 && a.ai.tick < 20)
  const { a, ai, tree } = start(
    reactiveSelector(
      sequence(
        isAlarmed,
        running('run', (each) => each.steer.seek({ x: 500, y: 0 })),
      ),
      stroll,
    ),
    { messages: ['BORED'] },
  )
  run(ai, 11)
  expect({ ...inspect(ai, a.self), pending: ai.pendingMessages }).toMatchObject({
    behaviors: ['seek'],
    behaviorData: { seek: { x: 500 } },
    pending: 0,
  })
  stopTree(a, tree)
  expect(inspect(ai, a.self).behaviors).toEqual([])
})

test('of parallel branches that switch one behaviour, the one that is left keeps it', () => {
  const seek = (name, x) => running(name, (a) => a.steer.seek({ x, y: 0 }))
  const { a, ai } = start(
    parallel({ needs: 1 }, timeout(0.1, seek('first', 1)), timeout(0.2, seek('second', 2)), wait(9)),
  )
  const goals = range(15, () => step(ai) ?? inspect(ai, a.self).behaviorData.seek?.x)
  expect([goals[0], goals[8], goals[14]]).toEqual([2, 2, undefined])
})

describe.each([
  ['straight', []],
  ['by navigation', [navigation()]],
])('walkTo, %s,', (_, extensions) => {
  function outcomeOf(goal, obstacles = []) {
    const { a, ai } = start(walkTo('walk', goal), { extensions, level: { obstacles } })
    const events = record(ai, 'transition')
    runUntil(ai, () => events.length > 1, 20)
    return { outcome: events[1].reason, x: Math.round(a.x) }
  }

  test('succeeds on arrival', () => expect(outcomeOf({ x: 200, y: 0 })).toEqual({ outcome: 'success', x: 200 }))
  test('fails with no goal', () => expect(outcomeOf(() => undefined).outcome).toBe('failure'))
  test('fails where there is no way', () =>
    expect(outcomeOf({ x: 300, y: 0 }, [box(100, -200, 400, 400)]).outcome).toBe('failure'))
})

test('a walk that interrupts another to the same place goes on', () => {
  const goal = { x: 400, y: 0 }
  const root = reactiveSelector(
    sequence(
      condition('late', (a) => a.ai.tick > 20),
      walkTo('hurry', goal),
      running('rest'),
    ),
    walkTo('amble', goal),
  )
  const { a, ai } = start(root, { extensions: [navigation()], level: { obstacles: [circle(200, 0, 40)] } })
  const events = record(ai, 'transition')
  runUntil(ai, () => events.at(-1)?.to === 'rest', 10)
  expect({ x: Math.round(a.x), events: events.length }).toEqual({ x: 400, events: 5 })
})

test('a state learns the result by a message, and a pause stops the tree with the machine', () => {
  const tree = defineTree({
    name: 't',
    data: { done: 'i32' },
    root: sequence(wait(1), action('count', { enter: (a) => a.data.done++ })),
  })
  const machine = defineMachine({
    name: 'm',
    initial: 'Work',
    messages: ['DONE'],
    states: { Work: { enter: (a) => startTree(a, tree, { success: 'DONE' }), on: { DONE: { to: 'Rest' } } }, Rest: {} },
  })
  const a = walker(makeAi({ machines: [machine], extensions: [tree] }), 0, 0, {}, { machine })
  run(a.ai, 100, () => (a.paused = a.ai.tick >= 10 && a.ai.tick < 70))
  expect(a.state).toBe('Work')
  run(a.ai, 200)
  expect({ state: a.state, done: tree.agents(a.ai).done[a.entity] }).toEqual({ state: 'Rest', done: 1 })
})

test('a running action and its steering outlast an edit round it, and its removal is refused or dropped', () => {
  let entries = 0
  const roam = running('roam', (a) => (entries++, a.steer.wander()))
  const { a, ai } = start(sequence(action('wake', {}), roam))
  const edit = (root, drop) => redefine(ai, { extensions: [defineTree({ name: 't', root })], drop })
  step(ai)
  edit(sequence(wait(5), action('wake', {}), timeout(9, parallel(wait(1), roam))))
  step(ai)
  expect({ entries, running: runningOf(a), steers: a.steer.isOn('wander') }).toEqual({
    entries: 1,
    running: ['wait 1 s', 'roam'],
    steers: true,
  })
  edit(timeout(9, parallel(wait(1), roam)), ['t.@wait after wake'])
  expect(() => edit(running('nap'))).toThrow(/drop: \['t.@/)
  redefine(ai, { extensions: [], drop: ['t'] })
  expect(a.steer.isOn('wander')).toBe(false)
})

test('a walk with no goal fails, although another branch is walking', () => {
  const home = sequence(walkTo('home', { x: 200, y: 0 }), running('rest'))
  const { a, ai } = start(
    reactiveSelector(
      walkTo('loot', () => NONE),
      home,
    ),
  )
  run(ai, 300)
  expect({ x: a.x, running: runningOf(a) }).toEqual({ x: 200, running: ['rest'] })
})

test('a walk to an agent that stands still ends at rest', () => {
  const { a, ai } = start(
    sequence(
      walkTo('go', () => 2),
      running('work'),
    ),
  )
  walker(ai, 300, 0)
  run(ai, 300)
  expect({ speed: a.speed, running: runningOf(a) }).toEqual({ speed: 0, running: ['work'] })
})

test('a result does not reach the state after the one that started the tree', () => {
  const [dig, haul] = [2 / 60, 10].map((seconds, index) => defineTree({ name: `job${index}`, root: wait(seconds) }))
  const job = (tree) => ({
    enter: (a) => startTree(a, tree, { success: 'DONE' }),
    on: { DONE: { to: 'Idle' }, ORDER: { to: 'Haul' } },
  })
  const machine = defineMachine({
    name: 'm',
    initial: 'Dig',
    messages: ['DONE', 'ORDER'],
    states: { Dig: job(dig), Haul: job(haul), Idle: {} },
  })
  const a = walker(makeAi({ machines: [machine], extensions: [dig, haul] }), 0, 0, {}, { machine })
  run(a.ai, 2)
  send(a.ai, a.self, 'ORDER')
  run(a.ai, 5)
  expect(a.state).toBe('Haul')
})

test('a hook may remove its agent, and one that throws or returns nothing is named', () => {
  const { ai, tree } = start(
    sequence(
      action('die', { update: (a) => remove(a.ai, a.self) ?? SUCCESS }),
      running('never', () => expect.unreachable()),
    ),
  )
  step(ai)
  expect({
    agents: ai.agentCount,
    untouched: Object.values(tree.agents(ai)).every((column) => column.every((value) => value === 0)),
  }).toEqual({ agents: 0, untouched: true })
  expect(() => step(start(action('idle', { update() {} })).ai)).toThrow(
    /Tree "t", action "idle", agent 1: What update returns must be RUNNING/,
  )
  expect(() => sequence(wait)).toThrow(/Child 1 of sequence must be a node/)
  expect(() => startTree(walker(makeAi(), 0, 0), tree)).toThrow(/not installed/)
})

test('a tree is traced and drawn', () => {
  const { ai } = start(sequence(action('wake', {}), running('roam')))
  const trace = startTrace(ai, { machine: 't' })
  step(ai)
  expect(trace.entries().map(formatTraceEntry).join()).toMatch(
    /-> wake \(entered\).*wake -> \(done\) \(success\).*-> roam/,
  )
  expect(prowl('diagram', 'skirmish', '--machine', 'soldier').stdout).toMatch(/^flowchart[^]*take cover/)
})
