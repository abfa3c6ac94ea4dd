import { createWorld } from 'bitecs'
import * as prowl from 'prowl-ecs'
import {
  agent,
  createAi,
  defineBehavior,
  defineMachine,
  destroyAi,
  listAgents,
  onEvent,
  redefine,
  restore,
  send,
  snapshot,
  stateHash,
  step,
} from 'prowl-ecs'
import { countEntries, inspect, kernelUse, startAudit, startReport, startTrace } from 'prowl-ecs/debug'
import { goTo, navigation } from 'prowl-ecs/navigation'
import * as all from 'prowl-ecs/parts'
import { action, defineTree, RUNNING, sequence, startTree, SUCCESS, wait, walkTo } from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { BEHAVIORS, randomComposition } from '../../support/compositions'
import { box, makeAi, range, run, runUntil, spawn, walker } from '../../support/world'

const { arrive, composeAi, crowds, fsm, integration, obstacles, seek, steering } = all
const compose = (parts, options = {}) => composeAi(createWorld(), { parts, ...options })
const door = defineMachine({
  name: 'door',
  initial: 'Shut',
  messages: ['KNOCK'],
  states: { Shut: { on: { KNOCK: { to: 'Open' } } }, Open: {} },
})

describe.each(range(60))('random parts, seed %i', (seed) => {
  const { parts, options, populate, play } = randomComposition(seed)

  test('move, signal and hash as createAi does, and saves go both ways', () => {
    const [composed, whole] = [compose(parts, options), makeAi(options)]
    const [heard, heardInWhole] = [composed, whole].map((ai) => {
      const events = []
      onEvent(ai, (event) => events.push(event))
      populate(ai)
      play(ai, 90)
      return events
    })
    expect(composed.components.Position.x).toEqual(whole.components.Position.x)
    expect(heard).toEqual(heardInWhole)
    expect(stateHash(composed)).toBe(stateHash(whole))

    const [reopened, recomposed] = [makeAi(options), compose(parts.toReversed(), options)]
    restore(reopened, snapshot(composed))
    restore(recomposed, snapshot(whole))
    redefine(composed, {})
    for (const ai of [composed, whole, reopened, recomposed]) play(ai, 30)
    expect([composed, reopened, recomposed].map(stateHash)).toEqual(range(3, () => stateHash(whole)))
  })

  test('can be watched by every tool, and destroyed', () => {
    const [ai, whole] = [compose(parts, options), makeAi(options)]
    const [seen, seenInWhole] = [ai, whole].map((each) => {
      const [audit, trace, report] = [startAudit(each), startTrace(each), startReport(each)]
      populate(each)
      play(each, 30)
      const agents = listAgents(each).map((ref) => inspect(each, ref))
      return [audit.findings(), trace.entries(), report.read(), countEntries(each), agents]
    })
    expect(seen).toEqual(seenInWhole)
    expect(kernelUse(ai).some(({ simd }) => simd > 0)).toBe(parts.some(({ name }) => name === 'simd'))
    destroyAi(ai)
    expect(() => step(ai)).toThrow(/destroyed/)
  })
})

describe('what was left out is refused by the name of its part', () => {
  const push = defineBehavior({ name: 'push', priority: 1, steer: () => {} })
  const bare = () => compose([])
  const seeker = () => walker(compose([steering({ seek })]), 0, 0)

  test.each([
    ['obstacles()', () => compose([], { level: { obstacles: [] } })],
    ['obstacles()', () => prowl.addObstacle(bare(), box(0, 0, 9, 9))],
    ['obstacles()', () => prowl.hasLineOfSight(bare(), { x: 0, y: 0 }, { x: 1, y: 1 })],
    ['simd()', () => compose([], { kernels: 'simd' })],
    ['fsm()', () => compose([], { machines: [door] })],
    ['fsm()', () => redefine(bare(), { machines: [door] })],
    ['fsm()', () => spawn(bare(), { machine: door })],
    ['fsm()', () => send(bare(), 1, 'KNOCK')],
    ['fsm()', () => prowl.messagingSystem(bare())],
    ['fsm()', () => spawn(bare()).data],
    ['steering()', () => compose([], { extensions: [push] })],
    ['steering()', () => spawn(bare(), { steering: {} })],
    ['steering()', () => bare().components.Steering],
    ['integration()', () => prowl.integrationSystem(compose([steering()]))],
    ['crowds()', () => prowl.configure(seeker().ai, 1, { solid: true })],
    ['perception()', () => spawn(bare(), { perception: {} })],
    ['perception()', () => prowl.makeSound(bare(), { x: 0, y: 0, range: 9 })],
    ['perception()', () => walker(compose([steering({ pursue: all.pursue })]), 0, 0).steer.pursueNearest()],
    ['flee to steering', () => seeker().steer.flee({ x: 0, y: 0 })],
    ['flee to steering', () => seeker().steer.off('flee')],
    ['obstacles()', () => compose([steering()], { extensions: [navigation()] })],
    ['wander to steering', () => walker(seeker().ai, 0, 0, { always: { wander: true } })],
    [
      'followPath to steering',
      () => goTo(walker(compose([obstacles(), steering()], { extensions: [navigation()] }), 0, 0), { x: 9, y: 9 }),
    ],
  ])('%s, case %#', (remedy, use) => expect(use).toThrow(`Add ${remedy}`))

  test('every member of a whole handle is either there or refused, and then its part brings it', () => {
    const whole = spawn(makeAi())
    const members = Object.getOwnPropertyNames(Object.getPrototypeOf(whole)).filter(
      (name) => !['constructor', 'installed', 'expectMachine', 'data'].includes(name),
    )
    expect(members.length).toBeGreaterThan(20)
    for (const member of members) {
      let part
      try {
        void spawn(bare())[member]
      } catch (error) {
        part = /Add (\w+)\(\)/.exec(error.message)[1]
      }
      expect(typeof spawn(compose([all[part]()]))[member]).toBe(typeof whole[member])
    }
  })

  test('a refused attach changes nothing, and an option that asks nothing is let through', () => {
    const ai = bare()
    const before = stateHash(ai)
    expect(() => spawn(ai, { x: 5, solid: true })).toThrow(/crowds/)
    expect(stateHash(ai)).toBe(before)
    expect(spawn(ai, { solid: false, machine: undefined }).self).toBe(1)
  })

  test.each([
    [undefined, /parts must be a list/],
    [[fsm], /result of calling a part/],
    [[seek], /such as fsm\(\) or steering/],
    [[fsm(), fsm()], /twice/],
  ])('a bad list of parts is explained, case %#', (parts, message) => expect(() => compose(parts)).toThrow(message))

  test('a custom behaviour given to steering is sent to extensions', () => {
    expect(() => steering({ push })).toThrow(/under extensions/)
    expect(() => steering([seek])).toThrow(/such as { seek, arrive }/)
  })
})

describe('a save that needs a missing part is refused by name, and changes nothing', () => {
  const POINT = { x: 90, y: 0 }
  const covering = defineMachine({ name: 'm', initial: 'A', states: { A: { enter: (a) => a.steer.seek(POINT) } } })
  test.each([
    ['steering()', [], (ai) => walker(ai, 0, 0)],
    ['fsm()', [], (ai) => spawn(ai, { machine: door })],
    ['fsm()', [], (ai) => send(ai, spawn(ai).self, 'KNOCK', { delay: 9 })],
    ['perception()', [], (ai) => spawn(ai, { visibility: 0.5 })],
    ['obstacles()', [], (ai) => prowl.addObstacle(ai, box(0, 0, 9, 9))],
    ['crowds()', [integration()], (ai) => walker(ai, 0, 0, {}, { solid: true })],
    ['claims()', [], (ai) => spawn(ai).claim(spawn(ai).self)],
    ['arrive to steering', [steering({ seek })], (ai) => walker(ai, 0, 0).steer.arrive(POINT)],
    ['keepDistance to steering', [steering({ seek })], (ai) => walker(ai, 0, 0).steer.keepDistance(1, { min: 9 })],
    [
      'arrive to steering',
      [steering({ seek }), fsm()],
      (ai) => walker(ai, 0, 0, {}, { machine: covering }).steer.arrive(POINT),
    ],
  ])('%s, case %#', (remedy, parts, prepare) => {
    const whole = makeAi({ machines: [door, covering] })
    prepare(whole)
    step(whole)
    const ai = compose(parts, { machines: parts.length > 1 ? [covering] : [] })
    spawn(ai)
    const before = stateHash(ai)
    expect(() => restore(ai, snapshot(whole))).toThrow(`Add ${remedy}`)
    expect(stateHash(ai)).toBe(before)
  })
})

test('every built-in behaviour is offered, and works with nothing but what it brings in', () => {
  const names = Object.keys(all).filter((name) => typeof all[name] === 'object')
  expect(names.toSorted()).toEqual(Object.keys(BEHAVIORS).toSorted())
  for (const name of names) {
    const hashes = [compose([steering({ [name]: all[name] }), integration()]), createAi(createWorld())].map((ai) => {
      if (name === 'followFlow') redefine(ai, { extensions: [BEHAVIORS.followFlow.field] })
      const [a, other] = [walker(ai, 0, 0), walker(ai, 20, 5)]
      BEHAVIORS[name](a, other.self, { x: 50, y: 70 })
      run(ai, 30)
      expect(agent(ai, 1).steer.isOn(name)).toBe(true)
      return stateHash(ai)
    })
    expect(hashes[0], name).toBe(hashes[1])
  }
})

test('a tree runs, walks and hears of its orders in a world without machines or paths', () => {
  const tree = defineTree({
    name: 'errand',
    data: { trips: 'i32' },
    root: sequence(
      action('go', {
        enter: (a) => a.steer.arrive({ x: 60 + 40 * a.data.trips, y: 0 }),
        update: (_a, signal) => (signal === 'ARRIVED' ? SUCCESS : RUNNING),
      }),
      action('count', { enter: (a) => void a.data.trips++ }),
      wait(0.1),
      walkTo('aside', (a) => ({ x: a.x, y: 30 })),
    ),
  })
  const ai = compose([steering({ arrive }), integration(), crowds()], { extensions: [tree] })
  const a = walker(ai, 0, 0)
  startTree(a, tree)
  expect(runUntil(ai, () => a.x > 130, 9)).toBeGreaterThan(1)
})

test('a world of machines alone finds the same neighbours as a whole one', () => {
  const found = []
  const machine = defineMachine({
    name: 'asker',
    initial: 'Ask',
    states: { Ask: { update: (a) => void found.push([a.near(a.self % 90), a.best(60, -1, () => a.random())]) } },
  })
  for (const ai of [compose([all.fsm()], { machines: [machine] }), makeAi({ machines: [machine] })]) {
    for (let index = 0; index < 200; index++)
      spawn(ai, { x: ((index * 37) % 41) * 10 - 200, y: (index * 53) % 300, machine })
    step(ai)
  }
  expect(found.slice(0, 200)).toEqual(found.slice(200))
  expect(found.flat(2).length).toBeGreaterThan(2000)
})
