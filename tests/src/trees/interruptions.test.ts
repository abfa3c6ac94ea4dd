import { agent, defineMachine, ProwlError, redefine, removeObstacle, seeing, step } from 'prowl-ecs'

import { navigation } from 'prowl-ecs/navigation'
import {
  action,
  checkTrees,
  condition,
  defineTree,
  during,
  parallel,
  reactiveScoredSelector,
  reactiveSelector,
  reactiveSequence,
  repeat,
  RUNNING,
  selector,
  sequence,
  startTree,
  subtree,
  timeout,
  wait,
  walkTo,
} from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { box, makeAi, run, runUntil, walker } from '../../support/world'

function start(root, { extensions = [], ...options } = {}) {
  const tree = defineTree({ name: 'tree', root })
  const ai = makeAi({ ...options, extensions: [tree, ...extensions] })
  const a = walker(ai, 0, 0)
  startTree(a, tree)
  return { ai, a, tree }
}

function counter(name) {
  const node = action(name, { enter: () => node.count++ })
  return Object.assign(node, { count: 0 })
}

const lasting = (name, hooks = {}) => action(name, { ...hooks, update: () => RUNNING })

describe('a walk that has failed', () => {
  const CHEST = { x: 60, y: 0 }
  const level = { obstacles: [box(20, -40, 80, 80, { id: 'vault' })] }

  test.each([
    ['alone', (walk) => walk, 10],
    ['alone', (walk) => walk, 240],
    ['in a during', (walk) => during('greed', {}, timeout(9, walk)), 60],
  ])('%s interrupts nothing until the level changes', (_, wrap, tickRate) => {
    const [done, opened] = [counter('done'), counter('open')]
    const root = reactiveSelector(sequence(wrap(walkTo('chest', CHEST)), opened), sequence(wait(1), done))
    const { ai } = start(root, { level, tickRate, extensions: [navigation()] })
    run(ai, 10 * tickRate)
    expect(done.count).toBeGreaterThanOrEqual(9)
    removeObstacle(ai, 'vault')
    runUntil(ai, () => opened.count > 0, 2)
  })

  test('without navigation, fails at once while its straight way is blocked', () => {
    const done = counter('done')
    const { ai } = start(reactiveSelector(walkTo('chest', CHEST), sequence(wait(1), done)), { level })
    run(ai, 600)
    expect(done.count).toBe(8)
  })

  test('sets off when its goal changes, or the agent is put where there is a way', () => {
    let goal = CHEST
    const cell = {
      obstacles: [
        {
          shape: 'wall',
          points: [
            [30, -30],
            [90, -30],
            [90, 30],
            [30, 30],
            [30, -30],
          ],
        },
      ],
    }
    const { ai, a } = start(
      reactiveSelector(
        walkTo('chest', () => goal),
        lasting('chore'),
      ),
      { level: cell, extensions: [navigation()] },
    )
    run(ai, 60)
    goal = { x: -100, y: 0 }
    runUntil(ai, () => a.distanceTo(goal) < 1, 3)
    goal = CHEST
    run(ai, 60)
    a.teleport({ x: 45, y: 15 })
    runUntil(ai, () => a.distanceTo(goal) < 1, 3)
  })
})

test.each([
  ['an action', (enter) => lasting('alarm', { enter })],
  ['an action that ends at once', (enter) => sequence(action('alarm', { enter }), wait(9))],
  ['a during', (enter) => during('alarm', { enter }, walkTo('run', { x: -900, y: 0 }))],
])('the old branch exits before %s takes over', (name, alarm) => {
  const log = []
  const job = during(
    'job',
    { exit: (a) => (log.push('job exits'), a.steer.off('wander')) },
    lasting('work', { exit: () => log.push('work exits') }),
  )
  const alarmed = sequence(
    condition('alarmed', (a) => a.ai.tick > 5),
    alarm((a) => (log.push('alarm'), a.steer.wander())),
  )
  const { ai, a } = start(reactiveSelector(alarmed, job))
  run(ai, 20)
  expect(log).toEqual(['work exits', 'job exits', 'alarm'])
  expect(a.steer.isOn('wander')).toBe(!name.includes('at once'))
})

test('an action that ends at once, in front of the running one, interrupts nothing', () => {
  const [look, done] = [counter('look'), counter('done')]
  const { ai } = start(reactiveSequence(look, sequence(wait(1), done)))
  run(ai, 61)
  expect(done.count).toBe(1)
})

describe.each([10, 30, 60, 240])('at %i Hz a round takes as long as its waits', (tickRate) => {
  test.each([
    ['in repeat', (fire) => repeat(Infinity, sequence(fire, wait(0.2)))],
    ['at the root', (fire) => sequence(fire, wait(0.2))],
    ['in nested repeats', (fire) => repeat(Infinity, repeat(3, sequence(fire, wait(0.1), wait(0.1))))],
    ['with a timeout', (fire) => sequence(fire, timeout(0.2, lasting('aim')))],
  ])('%s', (_, build) => {
    const fire = counter('fire')
    run(start(build(fire), { tickRate }).ai, 60 * tickRate)
    expect(fire.count).toBe(300)
  })
})

test('a reactive scored selector turns to a fire at once, and keeps to the running child in a tie', () => {
  const [nap, douse] = [counter('lie down'), counter('douse')]
  const { ai } = start(
    reactiveScoredSelector(
      { score: (a) => (a.ai.tick >= 60 ? 0.9 : a.ai.tick > 9 ? 0.2 : 0), node: sequence(douse, wait(5)) },
      { score: () => 0.2, node: sequence(nap, wait(20)) },
    ),
  )
  run(ai, 60)
  expect([nap.count, douse.count]).toEqual([1, 0])
  step(ai)
  expect([nap.count, douse.count]).toEqual([1, 1])
})

test.each([
  ['a sequence becomes a parallel', sequence, (pay, ...rest) => parallel(pay, ...rest)],
  ['a sequence is turned round', sequence, (pay, ...rest) => sequence(...rest, pay)],
  ['a parallel becomes a sequence', parallel, (pay, ...rest) => sequence(...rest, pay)],
  ['the finished action is wrapped', sequence, (pay, ...rest) => parallel(subtree('wages', selector(pay)), ...rest)],
])('a finished action does not run again when %s', (_, before, after) => {
  const pay = counter('pay')
  const { ai } = start(sequence(before(pay, wait(1)), wait(1)))
  run(ai, 30)
  for (const extra of [[], [condition('new', () => true)]])
    redefine(ai, { extensions: [defineTree({ name: 'tree', root: sequence(after(pay, wait(1)), wait(1), ...extra) })] })
  run(ai, 85)
  expect(pay.count).toBe(1)
  run(ai, 80)
  expect(pay.count).toBe(2)
})

test('checkTrees finds a reactive sequence that can never get through', () => {
  const ready = condition('ready', () => true)
  const check = (root) => checkTrees(defineTree({ name: 'gun', root })).map(({ name }) => name)
  expect(check(reactiveSequence(ready, wait(1), wait(2), counter('fire')))).toEqual(['wait 2 s'])
  expect(check(reactiveSequence(ready, sequence(wait(1), wait(2)), counter('fire')))).toEqual([])
})

test('mistakes are refused when they can first be known', () => {
  const { ai, a, tree } = start(wait(1))
  for (const subject of [undefined, null, a.self, {}]) expect(() => startTree(subject, tree)).toThrow(ProwlError)
  expect(() => startTree(a, tree, { success: 'DNOE' })).toThrow(/DNOE/)
  expect(() => start(condition('sees', seeing(2)))).toThrow(/perception/)
  walker(ai, 5, 0)
  expect(() => agent(ai, a.self).best(50, -1, () => NaN)).toThrow(/score of agent 2.*NaN/)
  const machine = defineMachine({
    name: 'deer',
    initial: 'A',
    guards: { wolf: seeing(2) },
    states: { A: { transitions: [{ when: 'wolf', to: 'A' }] } },
  })
  const blind = makeAi({ machines: [machine] })
  expect(() => walker(blind, 0, 0, {}, { machine })).toThrow(/"wolf".*perception/)
  expect(blind.agentCount).toBe(0)
})
