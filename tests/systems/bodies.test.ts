/* Walls hold, crowds clear, and nobody twitches. */
import {
  configure,
  defineMachine,
  endTick,
  moveObstacle,
  restore,
  snapshot,
  stateHash,
  steeringSystem,
  step,
} from 'prowl-ecs'
import { goTo, goToTogether, navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { CROWD, playJam, randomJam } from '../support/jams.mjs'
import { box, circle, makeAi, range, record, run, runUntil, seeded, spawn, walker } from '../support/world'

const SOLID = { solid: true }
const signalsOf = (ai) => {
  const events = record(ai, 'signal')
  return () => events.map(({ signal }) => signal)
}
const deepestOverlap = (all) =>
  Math.max(...all.flatMap((a) => all.map((b) => (a === b ? 0 : a.radius + b.radius - a.distanceTo(b)))))

describe('walls hold', () => {
  test.each([0.5, 2, 7])('an agent that a crate squeezes at %d a tick stays on its side', (dx) => {
    const ai = makeAi({ level: { obstacles: [box(200, -500, 32, 1000), box(50, -100, 100, 200, { id: 'crate' })] } })
    const a = walker(ai, 180, 0)
    run(ai, Math.floor(50 / dx), () => moveObstacle(ai, 'crate', { dx, dy: 0 }))
    run(ai, 30)
    expect(a.x).toBeLessThan(193)
  })

  test('with nowhere to go it gets STUCK, until the crate draws back', () => {
    const walls = [box(200, -500, 32, 1000), box(0, 20, 200, 32), box(0, -52, 200, 32)]
    const ai = makeAi({ level: { obstacles: [...walls, box(0, -20, 150, 40, { id: 'crate' })] } })
    const [a, heard] = [walker(ai, 180, 0), signalsOf(ai)]
    run(ai, 40, () => moveObstacle(ai, 'crate', { dx: 1, dy: 0 }))
    expect({ heard: heard(), stuck: a.stuck, x: a.x, y: a.y }).toEqual({
      heard: ['STUCK'],
      stuck: true,
      x: expect.closeTo(192, -0.5),
      y: 0,
    })
    run(ai, 20, () => moveObstacle(ai, 'crate', { dx: -1, dy: 0 }))
    expect(a.stuck).toBe(false)
  })

  test.each([10, 60])('nobody who seeks a solid base ends inside it, at %i Hz', (tickRate) => {
    const ai = makeAi({ tickRate })
    const base = spawn(ai, { radius: 100, ...SOLID })
    const all = range(500, (index) =>
      walker(ai, Math.cos(index) * (200 + index / 2), Math.sin(index) * (200 + index / 2), {}, { radius: 4, ...SOLID }),
    )
    for (const a of all) a.steer.seek(base)
    run(ai, 6 * tickRate)
    expect(Math.min(...all.map((a) => a.distanceTo(base)))).toBeGreaterThan(103.5)
  })

  test.each([
    [1e5, 60],
    [1e5, 240],
    [1e7, 60],
  ])('a walker in metres, %d from the origin at %i Hz, arrives or is STUCK', (far, tickRate) => {
    const ai = makeAi({ tickRate })
    const [a, heard] = [spawn(ai, { x: far, y: far, radius: 0.3, steering: { maxSpeed: 1.4 } }), signalsOf(ai)]
    a.steer.arrive({ x: far + 10, y: far + 3 })
    run(ai, 20 * tickRate)
    expect(heard()).toEqual([a.distanceTo({ x: far + 10, y: far + 3 }) < 0.3 ? 'ARRIVED' : 'STUCK'])
  })
})

describe('crowds clear', () => {
  const usual = { largest: 8, smallest: 8, tickRate: 60, steering: CROWD, byPlanner: true }

  test.each(range(8))('twelve against twelve pass a door 44 wide (seed %i)', (seed) => {
    expect(playJam({ ...usual, seed, width: 44, depth: 20, counts: [12, 12] }, 30).faults).toEqual([])
  })

  test.each([CROWD, {}])('of two in a corridor 24 wide, one backs out (%j)', (steering) => {
    expect(playJam({ ...usual, seed: 1, steering, width: 24, depth: 400, counts: [1, 1] }, 30).faults).toEqual([])
  })

  // The last five have drawn paths, into gaps that avoidance finds too tight or that a crowd sweeps them back from.
  test.each([...range(30), 200, 213, 250, 323, 343])(
    'whatever the door, the numbers, the sizes and the tick rate (seed %i)',
    (seed) => {
      expect(playJam(randomJam(seed)).faults).toEqual([])
    },
  )

  test.each(
    [{ rightOfWay: 1 }, { mass: 2 }].flatMap((rank) => [
      [rank, 0],
      [rank, 1],
    ]),
  )('the one with %j goes first (agent %i)', (rank, senior) => {
    const ai = makeAi({ level: { obstacles: [box(0, 12, 300, 200), box(0, -212, 300, 200)] } })
    const pair = [100, 200].map((x, index) => walker(ai, x, 0, { ...CROWD, ...(index === senior && rank) }, SOLID))
    pair.forEach((a, index) => a.steer.followPath(index ? [[-100, 0]] : [[400, 0]]))
    runUntil(ai, () => pair.some((a) => a.arrived), 15)
    expect(pair.map((a) => a.arrived)).toEqual([senior === 0, senior === 1])
  })

  test('a restore in the middle of a jam goes on the same way', () => {
    const { ai } = playJam({ ...usual, seed: 1, width: 24, depth: 60, counts: [8, 8] }, 3).all[0]
    const saved = snapshot(ai)
    const hashAfter = (world) => (run(world, 120), stateHash(world))
    const other = makeAi({ extensions: [navigation()] })
    restore(other, saved)
    expect(hashAfter(other)).toBe(hashAfter(ai))
  })
})

describe('idle agents', () => {
  test('one that a player nudges does not glide on', () => {
    const ai = makeAi()
    const [player, idler] = [walker(ai, 0, 0, {}, SOLID), walker(ai, 100, 3, {}, SOLID)]
    player.steer.arrive({ x: 95, y: 0 })
    run(ai, 300)
    expect({ speed: idler.speed, near: idler.distanceTo({ x: 100, y: 3 }) < 40 }).toEqual({ speed: 0, near: true })
  })

  test.each([
    [1000, 4],
    [1, 200],
  ])('one of mass %i lets forty pass, and is in its place afterwards', (mass, farthest) => {
    const ai = makeAi()
    const idler = spawn(ai, { ...SOLID, steering: { mass, always: { avoidAgents: true } } })
    const passers = range(40, (index) => walker(ai, -100 - 25 * (index >> 2), 22 * (index % 4) - 33, CROWD, SOLID))
    for (const a of passers) a.steer.arrive({ x: a.x + 700, y: a.y })
    let away = 0
    run(ai, 1200, () => (away = Math.max(away, Math.hypot(idler.x, idler.y))))
    expect(away).toBeLessThan(farthest)
    expect(Math.hypot(idler.x, idler.y)).toBeLessThan(idler.radius / 2)
  })

  test('one in a doorway steps aside and returns', () => {
    const ai = makeAi({ level: { obstacles: [box(-10, 12, 20, 200), box(-10, -212, 20, 200)] } })
    const [idler, a] = [0, -100].map((x) => walker(ai, x, 0, CROWD, SOLID))
    a.steer.arrive({ x: 200, y: 0 })
    run(ai, 600)
    expect({ arrived: a.arrived, back: Math.hypot(idler.x, idler.y) < 2 }).toEqual({ arrived: true, back: true })
  })

  test.each([
    ['coast', 100],
    ['stop', 0],
  ])('with idle %s, its speed ends as %i', (idle, speed) => {
    const a = walker(makeAi(), 0, 0, { idle }, { vx: 100 })
    run(a.ai, 30)
    expect(a.speed).toBe(speed)
  })

  test.each([CROWD, {}])(
    'twelve who arrive at a standing player come to rest, with still headings (%j)',
    (steering) => {
      const ai = makeAi()
      const player = spawn(ai, SOLID)
      const all = range(12, (index) => walker(ai, 150 * Math.cos(index), 150 * Math.sin(index), steering, SOLID))
      for (const a of all) a.steer.arrive(player)
      run(ai, 360)
      const poseOf = (a) => [a.x, a.y, a.heading]
      const before = all.map(poseOf)
      run(ai, 60)
      expect(all.map(poseOf)).toEqual(before)
    },
  )
})

describe('goToTogether', () => {
  const level = {
    bounds: { x: 0, y: 0, width: 1200, height: 800 },
    obstacles: [box(700, 0, 20, 500), circle(1000, 600, 40)],
  }
  const points = { 'the open': [500, 650], 'a wall': [695, 250], 'a corner': [1195, 5], 'a pillar': [1000, 600] }

  test.each(
    Object.keys(points).flatMap((place) => [
      [place, [8], CROWD],
      [place, [5, 8, 8, 14], CROWD],
      [place, [6, 7, 10], {}],
    ]),
  )('brings sixty to rest at %s, with radii %j', (place, radii, steering) => {
    const draw = seeded(1)
    const ai = makeAi({ level, extensions: [navigation()] })
    const heard = record(ai, 'signal')
    const all = range(60, (index) =>
      walker(ai, 50 + 36 * (index % 10) + draw(-3, 3), 100 + 36 * Math.floor(index / 10), steering, {
        ...SOLID,
        radius: radii[index % radii.length],
      }),
    )
    const [x, y] = points[place]
    goToTogether(all, { x, y })
    runUntil(ai, () => all.every((a) => a.arrived && a.speed === 0), 45)
    expect(heard.filter(({ signal }) => signal === 'ARRIVED')).toHaveLength(60)
    expect(Math.max(...all.map((a) => a.distanceTo({ x, y })))).toBeLessThan(260)
    expect(deepestOverlap(all)).toBeLessThan(0.5)
    const meanX = (some) => some.reduce((sum, a) => sum + a.x, 0) / some.length
    expect(meanX(all.filter((_, index) => index % 10 < 3))).toBeLessThan(
      meanX(all.filter((_, index) => index % 10 > 6)) - 30,
    )
  })

  test('and a hundred who are sent to one point by goTo come to rest too', () => {
    const ai = makeAi({ level, extensions: [navigation()] })
    const all = range(100, (index) => walker(ai, 50 + 30 * (index % 10), 100 + 3 * index, CROWD, SOLID))
    for (const a of all) goTo(a, { x: 500, y: 600 })
    step(ai)
    expect(runUntil(ai, () => all.every((a) => a.speed === 0), 30)).toBeGreaterThan(3)
  })
})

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
