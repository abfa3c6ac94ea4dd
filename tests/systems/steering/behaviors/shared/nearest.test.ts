import { defineMachine, NONE, notSeeing, redefine, restore, seeing, snapshot, step } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { huntByHooks } from '../../../../../bench/hunt-by-hooks.mjs'
import { forceOf, makeAi, range, record, remove, run, seeded, spawn, walker } from '../../../../support/world'

test.each(['simd', 'js'])('hunt runs the same with closures in place of them, on %s kernels', (kernels) => {
  const [declared, hooked] = range(2, () => startScenario(scenarios.hunt, { kernels, parameters: { agents: 300 } }).ai)
  redefine(hooked, { machines: [huntByHooks] })
  for (const ai of [declared, hooked]) run(ai, 300)
  expect(hooked.components.Position).toEqual(declared.components.Position)
})

test('machines of random sight guards move as they do when Prowl cannot see into the guards', () => {
  for (const seed of range(40)) {
    const transitionsWith = (wrap) => {
      const draw = seeded(seed)
      const pick = (count) => Math.floor(draw(0, count))
      const guards = Object.fromEntries(
        range(6, (index) => [`g${index}`, wrap((draw() < 0.5 ? seeing : notSeeing)(1 + pick(7)))]),
      )
      const rows = (most) =>
        range(pick(most + 1), () => ({
          when: `g${pick(6)}`,
          to: ['A', 'B', 'C', 'C.D', 'C.E'][pick(5)],
          ...(most > 1 && draw() < 0.2 && { after: [0, 0.2] }),
        }))
      const state = () => ({ transitions: rows(2) })
      const machine = defineMachine({
        name: 'random',
        initial: 'A',
        guards,
        global: { transitions: rows(1) },
        states: { A: state(), B: state(), C: { ...state(), initial: 'D', states: { D: state(), E: state() } } },
      })
      const ai = makeAi({ machines: [machine] })
      const events = record(ai, 'transition')
      const settings = { machine, steering: { always: { wander: true } }, perception: { range: 70, fov: 2 } }
      range(12, () => spawn(ai, { x: draw(0, 150), y: draw(0, 150), kind: 1 + pick(7), ...settings }))
      run(ai, 60)
      return events
    }
    expect(
      transitionsWith((guard) => guard),
      `seed ${seed}`,
    ).toEqual(transitionsWith((guard) => (a) => guard(a)))
  }
})

test('pursueNearest keeps to the nearest of its kinds, across a restore, and rests with none in view', () => {
  const ai = makeAi()
  const wolf = walker(ai, 0, 0, {}, { perception: { range: 300 } })
  spawn(ai, { x: 0, y: -30, kind: 4 })
  const [near, far] = [100, -200].map((x) => spawn(ai, { x, y: 0, kind: 2 }))
  wolf.steer.pursueNearest(2)
  step(ai)
  expect({ target: wolf.target, side: Math.sign(forceOf(wolf).x) }).toEqual({ target: near.self, side: 1 })
  restore(ai, snapshot(ai))
  remove(ai, near.self)
  step(ai)
  expect({ target: wolf.target, side: Math.sign(forceOf(wolf).x) }).toEqual({ target: far.self, side: -1 })
  far.teleport({ x: -900, y: 0 })
  step(ai)
  expect({ target: wolf.target, force: forceOf(wolf) }).toEqual({ target: NONE, force: { x: 0, y: 0 } })
})

test('with `within` it signals once for each agent that it comes up to, however often it is called', () => {
  const ai = makeAi()
  const wolf = walker(ai, 0, 0, {}, { perception: { range: 300 } })
  const [first] = [100, -150].map((x) => spawn(ai, { x, y: 0 }))
  const signals = record(ai, 'signal')
  run(ai, 120, () => wolf.steer.pursueNearest(-1, { within: 20 }))
  expect(wolf.x).toBeCloseTo(80, 0)
  remove(ai, first.self)
  run(ai, 240)
  expect(wolf.x).toBeCloseTo(-130, 0)
  expect(signals.map(({ signal }) => signal)).toEqual(['ARRIVED', 'ARRIVED'])
})

test('a plain evade takes over from evadeNearest, and the end of its state hands back', () => {
  const machine = defineMachine({
    name: 'deer',
    initial: 'Calm',
    states: { Calm: {}, Fixed: { enter: (a) => a.steer.evade(3) } },
  })
  const ai = makeAi({ machines: [machine] })
  const deer = walker(ai, 0, 0, {}, { machine, perception: { range: 300 } })
  for (const x of [50, -200]) spawn(ai, { x, y: 0 })
  deer.steer.evadeNearest()
  const sides = ['Calm', 'Fixed', 'Calm'].map((state) => {
    deer.forceState(state)
    step(ai)
    return Math.sign(forceOf(deer).x)
  })
  expect(sides).toEqual([-1, 1, -1])
})

test('bad kinds, and an agent that cannot see, are refused with nothing switched on', () => {
  const ai = makeAi()
  const [sighted, blind] = [{ perception: {} }, {}].map((rest) => walker(ai, 0, 0, {}, rest))
  expect(() => seeing('wolf')).toThrow('kinds must be a mask')
  expect(() => sighted.steer.evadeNearest(0.5)).toThrow('kinds must be a mask')
  expect(() => blind.steer.evadeNearest()).toThrow('attach it with perception')
  expect([sighted, blind].filter((a) => a.steer.isOn('evade'))).toEqual([])
})
