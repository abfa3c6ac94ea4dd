import { agent, defineMachine, redefine, restore, snapshot, stateHash, step } from 'prowl-ecs'
import { inspect } from 'prowl-ecs/debug'
import * as trees from 'prowl-ecs/trees'
import { expect, test } from 'vitest'
import { plainTree } from '../../support/plain-tree'
import { makeAi, range, seeded, spawn, walker } from '../../support/world'

const TICK_RATE = 10
const LEAVES = ['action', 'action', 'action', 'condition', 'wait']
const DECORATORS = ['invert', 'repeat', 'timeout', 'cooldown', 'during', 'subtree']
const COMPOSITES = [
  'sequence',
  'selector',
  'reactiveSequence',
  'reactiveSelector',
  'parallel',
  'scoredSelector',
  'reactiveScoredSelector',
]

function randomShape(draw, depth, names = { count: 0 }) {
  const whole = (low, high) => Math.floor(draw(low, high + 1))
  const kinds = depth === 0 || draw() < 0.1 ? LEAVES : draw() < 0.4 ? DECORATORS : COMPOSITES
  const kind = kinds[whole(0, kinds.length - 1)]
  const children = range(kinds === LEAVES ? 0 : kinds === DECORATORS ? 1 : whole(2, 3), () =>
    randomShape(draw, depth - 1, names),
  )
  return {
    kind,
    name: `n${names.count++}`,
    children,
    amount: kind === 'parallel' ? whole(1, children.length) : whole(1, 5),
  }
}

/** An answer that depends on nothing but who asks what, and when. */
function answer(seed, tick, name, choices) {
  const draw = seeded(
    [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 99991, seed * 977 + tick * 7919),
  )
  draw()
  return choices[Math.floor(draw(0, choices.length))]
}

/** Each action and `during` also steers and claims, so that what they leave behind can be seen. */
function build({ kind, name, amount, children: shapes }, seed, log) {
  const children = shapes.map((shape) => build(shape, seed, log))
  const hooks = {
    enter(a) {
      log(`enter ${name}`)
      a.steer.seek({ x: 5, y: 5 })
      a.claim(1)
    },
    exit: (_, outcome) => log(`exit ${name} ${outcome}`),
  }
  const ask = (question, choices) => (a) => answer(seed, a.ai.tick, question, choices)
  if (kind === 'action')
    return trees.action(name, { ...hooks, update: ask(name, ['success', 'failure', 'running', 'running', 'running']) })
  if (kind === 'condition') return trees.condition(name, ask(name, [true, false]))
  if (kind === 'during') return trees.during(name, hooks, ...children)
  if (kind === 'subtree') return trees.subtree(name, ...children)
  if (kind === 'parallel') return trees.parallel({ needs: amount }, ...children)
  if (kind === 'repeat') return trees.repeat(amount, ...children)
  if (/cored/.test(kind))
    return trees[kind](...children.map((node, place) => ({ node, score: ask(`${name}/${place}`, [0, 1, 2]) })))
  return ['wait', 'timeout', 'cooldown'].includes(kind)
    ? trees[kind](amount / TICK_RATE, ...children)
    : trees[kind](...children)
}

function compare(seed) {
  const draw = seeded(seed)
  const shape = randomShape(draw, 3)
  const [actual, expected] = [[], []]
  const world = {
    now: 0,
    timeRunOut: 0,
    log: (line) => expected.push(line),
    answer: (name, choices) => answer(seed, world.now, name, choices),
  }
  const plain = plainTree(shape, world)
  const define = () => {
    const tree = trees.defineTree({ name: 'tree', root: build(shape, seed, (line) => actual.push(line)) })
    const machine = defineMachine({
      name: 'm',
      initial: 'On',
      states: { On: { enter: (a) => trees.startTree(a, tree) }, Off: {} },
    })
    return { machines: [machine], extensions: [tree] }
  }
  const definitions = define()
  let ai = makeAi({ ...definitions, tickRate: TICK_RATE })
  spawn(ai)
  walker(ai, 0, 0, {}, { machine: definitions.machines[0] })
  for (let isOn = true; world.now < 60; world.now++) {
    const chance = draw()
    if (chance < 0.05 && ai.tick > 0) {
      isOn = draw() < 0.7
      agent(ai, 2).forceState(isOn ? 'On' : 'Off')
      plain.halt()
    } else if (chance < 0.1) {
      const [saved, hash] = [snapshot(ai), stateHash(ai)]
      restore((ai = makeAi({ ...define(), tickRate: TICK_RATE })), saved)
      expect(stateHash(ai)).toBe(hash)
    } else if (chance < 0.13) redefine(ai, define())
    step(ai)
    for (let isDue = isOn; isDue;) {
      const before = world.timeRunOut
      isDue = plain.tick() !== 'running' && world.timeRunOut > before
    }
    expect(actual.join('\n'), `seed ${seed}, tick ${world.now}`).toBe(expected.join('\n'))
    const open = actual.reduce((count, line) => count + (line.startsWith('enter') ? 1 : -1), 0)
    const { behaviors, claims } = inspect(ai, 2)
    expect(claims.length, `claims of seed ${seed}`).toBe(Math.sign(open))
    if (open === 0) expect(behaviors, `steering of seed ${seed}`).toEqual([])
  }
  agent(ai, 2).forceState('Off')
  const count = (word) => actual.filter((line) => line.startsWith(word)).length
  expect(count('exit')).toBe(count('enter'))
  return count('enter')
}

test('random trees agree with a plain interpreter across interruptions and restores, and leave nothing behind', () => {
  expect(range(Number(process.env.SEEDS ?? 150), compare).reduce((sum, count) => sum + count)).toBeGreaterThan(2000)
})
