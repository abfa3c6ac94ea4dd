import { configure, defineMachine, endTick, steeringSystem } from 'prowl-ecs'
import { goTo, goToTogether, navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { CROWD } from '../../../support/jams.mjs'
import { box, circle, makeAi, range, record, run, runUntil, seeded, spawn, walker } from '../../../support/world'

const SOLID = { solid: true }

const signalsOf = (ai) => {
  const events = record(ai, 'signal')
  return () => events.map(({ signal }) => signal)
}

const deepestOverlap = (all) =>
  Math.max(...all.flatMap((a) => all.map((b) => (a === b ? 0 : a.radius + b.radius - a.distanceTo(b)))))

describe('impulses, slows and distances', () => {
  test.each([{}, { speedScale: 0 }, { maxSpeed: 0 }, { idle: 'stop' }])(
    'an impulse fades at maxForce / mass (%j)',
    (steering) => {
      const a = walker(makeAi(), 0, 0, { ...steering, mass: 2, maxForce: 800 })
      a.impulse({ x: -400, y: 0 })
      run(a.ai, 30)
      expect(a.vx).toBeCloseTo(-200, 1)
      run(a.ai, 60)
      expect({ x: a.x, speed: a.speed, heading: a.heading.x }).toEqual({
        x: expect.closeTo(-196.7, 0),
        speed: 0,
        heading: 1,
      })
    },
  )

  test('a wall stops it, and nothing rebounds', () => {
    const a = walker(makeAi({ level: { obstacles: [box(50, -500, 2, 1000)] } }), 0, 0)
    a.impulse({ x: 5000, y: 0 })
    run(a.ai, 60)
    expect({ x: a.x, speed: a.speed }).toEqual({ x: expect.closeTo(42, 0), speed: 0 })
  })

  test('it reaches a host’s physics', () => {
    const a = walker(makeAi(), 0, 0)
    const { Position, Velocity, Steering } = a.ai.components
    a.impulse({ x: 400, y: 0 })
    for (let tick = 0; tick < 90; tick++) {
      steeringSystem(a.ai)
      Position.x[a.entity] += (Velocity.x[a.entity] += Steering.forceX[a.entity] / 60) / 60
      endTick(a.ai)
    }
    expect({ x: a.x, vx: a.vx }).toEqual({ x: expect.closeTo(196.7, 0), vx: expect.closeTo(0, 2) })
  })

  test('speedScale multiplies a state’s speed too', () => {
    const machine = defineMachine({
      name: 'm',
      initial: 'Run',
      states: { Run: { maxSpeed: 200, enter: (a) => a.steer.seek({ x: 1e4, y: 0 }) } },
    })
    const a = walker(makeAi({ machines: [machine] }), 0, 0, {}, { machine })
    const speedWith = (speedScale) => (
      configure(a.ai, a.self, { steering: { speedScale } }),
      run(a.ai, 120),
      [Math.round(a.speed), a.maxSpeed]
    )
    expect([0.5, 2, 1].map(speedWith)).toEqual([
      [100, 100],
      [400, 400],
      [200, 200],
    ])
  })

  test.each([0, 30, 110, 400])('keepDistance from %i comes to rest in its band', (x) => {
    const ai = makeAi()
    const [a, target] = [walker(ai, x, 0), walker(ai, 0, 0)]
    a.steer.keepDistance(target.self, { min: 80, max: 140 })
    run(ai, 300)
    expect(Math.abs(a.distanceTo(target) - 110)).toBeLessThan(30)
    expect(a.speed).toBe(0)
  })

  test.each(['js', 'simd'])('pursue with within stops short, signals once, and keeps pace (%s)', (kernels) => {
    const ai = makeAi({ kernels })
    const [target, ...all] = range(40, (index) => walker(ai, -10 * index - (index && 200), 0))
    const heard = signalsOf(ai)
    for (const a of all) a.steer.pursue(target.self, { within: 50 })
    run(ai, 400)
    expect({ x: all[0].x, speed: all[0].speed, signals: heard().length }).toEqual({
      x: expect.closeTo(-50, 0),
      speed: 0,
      signals: 39,
    })
    target.steer.matchVelocity({ x: 60, y: 0 })
    run(ai, 200)
    expect(all[0].distanceTo(target)).toBeCloseTo(50, -1)
  })

  test.each([
    ['pursue', CROWD, (a) => a.steer.pursue(1, { within: 30 })],
    ['pursue', {}, (a) => a.steer.pursue(1, { within: 30 })],
    ['keepDistance', CROWD, (a) => a.steer.keepDistance(1, { min: 80, max: 100 })],
  ])('thirty that %s one who stands still come to rest (%#)', (_, steering, order) => {
    const ai = makeAi()
    spawn(ai, SOLID)
    const all = range(30, (index) => walker(ai, 200 + 20 * (index % 5), 20 * Math.floor(index / 5), steering, SOLID))
    all.forEach(order)
    run(ai, 60 * 60)
    expect(Math.max(...all.map((a) => a.speed))).toBeLessThan(1)
  })

  test.each([
    ['goTo', (a) => goTo(a, 1, { within: 30 }), ['ARRIVED']],
    ['keepDistance', (a) => a.steer.keepDistance(1, { min: 25, max: 32 }), []],
  ])('%s keeps up with a target that walks away', (_, order, signals) => {
    const ai = makeAi({ extensions: [navigation()] })
    const [target, a] = [walker(ai, 100, 0, { maxSpeed: 100 }), walker(ai, 0, 0)]
    const heard = signalsOf(ai)
    target.steer.seek({ x: 9000, y: 0 })
    order(a)
    run(ai, 600)
    expect(Math.abs(a.distanceTo(target) - 30)).toBeLessThan(2)
    expect(heard()).toEqual(signals)
  })

  test.each([
    [0, 700],
    [1, 385],
  ])('an idle agent in a passage, with rightOfWay %i, ends where it stood', (rightOfWay, walkerEndsAt) => {
    const obstacles = [box(300, 0, 200, 288), box(300, 312, 200, 288)]
    const level = { bounds: { x: 0, y: 0, width: 800, height: 600 }, obstacles }
    const ai = makeAi({ level, extensions: [navigation()] })
    const [idler, a] = [walker(ai, 400, 300, { ...CROWD, rightOfWay }, SOLID), walker(ai, 50, 300, CROWD, SOLID)]
    goTo(a, { x: 700, y: 300 })
    run(ai, 20 * 60)
    expect(idler.distanceTo({ x: 400, y: 300 })).toBeLessThan(0.5)
    expect(a.x).toBeCloseTo(walkerEndsAt, -1)
  })

  test.each(range(12))('a group of mixed sizes all arrive in a corner (seed %i)', (seed) => {
    const draw = seeded(seed)
    const ai = makeAi({ level: { bounds: { x: 0, y: 0, width: 800, height: 600 } }, extensions: [navigation()] })
    const all = range(12, (index) => {
      const radius = [6, 8, 12][Math.floor(draw(0, 3))]
      return walker(ai, 200 + 40 * (index % 4) + draw(0, 10), 200 + 40 * (index >> 2), CROWD, { solid: true, radius })
    })
    goToTogether(all, { x: 13, y: 13 })
    expect(runUntil(ai, () => all.every((a) => a.arrived), 30)).toBeLessThan(30)
  })

  test('agents that hide behind one rock each get a place of their own', () => {
    const ai = makeAi({ level: { obstacles: [circle(200, 0, 30)] } })
    const [hunter, ...all] = range(4, (index) => walker(ai, index && 250, 20 * index))
    for (const a of all) a.steer.hide(hunter.self)
    run(ai, 300)
    expect({ overlap: deepestOverlap(all), speeds: all.map((a) => a.speed) }).toEqual({ overlap: 0, speeds: [0, 0, 0] })
  })
})
