import { addObstacle, hasLineOfSight, restore, snapshot, stateHash } from 'prowl-ecs'
import { describe, expect, test } from 'vitest'
import { box, circle, forceOf, makeAi, range, record, run, runUntil, seeded, spawn, walker } from '../../support/world'

const wrapped = (width = 1000, height = width, rest = {}) => ({
  bounds: { x: 0, y: 0, width, height, edge: 'wrap' },
  ...rest,
})
const short = (offset, size) => offset - size * Math.round(offset / size)

describe.each([
  ['the left and right edges', { x: 990, y: 500 }, { x: 10, y: 500 }],
  ['the top and bottom', { x: 500, y: 10 }, { x: 500, y: 990 }],
  ['a corner', { x: 994, y: 992 }, { x: 6, y: 8 }],
])('two agents 20 apart across %s', (_, here, there) => {
  const meet = (options = {}, steering = {}) => {
    const ai = makeAi({ level: wrapped() })
    return [ai, ...[here, there].map(({ x, y }) => walker(ai, x, y, steering, options))]
  }

  test('are that far apart, see and hear each other, and find each other', () => {
    const [ai, a, b] = meet({ perception: { range: 30 } })
    const signals = record(ai, 'signal')
    b.makeSound({ range: 40 })
    run(ai, 1)
    expect([a.distanceTo(b.self), a.distanceTo(there)]).toEqual([20, 20])
    expect([a.sees(b.self), b.sees(a.self), a.touches(b.self, 4), a.touches(b.self, 3)]).toEqual([
      true,
      true,
      true,
      false,
    ])
    expect([a.near(21), a.near(19)]).toEqual([[b.self], []])
    expect(signals).toMatchObject([{ signal: 'HEARD', agent: a.self, value: 0.5 }])
  })

  test('separate, and are pushed apart if solid', () => {
    for (const [ai, a, b] of [meet({}, { always: { separate: true } }), meet({ solid: true, radius: 14 })]) {
      run(ai, 60)
      expect(a.distanceTo(b.self)).toBeGreaterThan(27.5)
    }
  })

  test.each([
    ['pursue', (a, b) => a.steer.pursue(b.self, { within: 2 })],
    ['arrive', (a) => a.steer.arrive(there)],
    ['followPath', (a) => a.steer.followPath([here, there])],
    ['offsetPursuit', (a, b) => a.steer.offsetPursuit(b.self, { x: 0, y: 0 })],
    ['interpose', (a, b) => a.steer.interpose(b.self, b.self)],
  ])('%s goes the short way', (_, order) => {
    const [ai, a, b] = meet()
    order(a, b)
    expect(runUntil(ai, () => a.distanceTo(there) < 5, 1)).toBeLessThan(1)
  })

  test('an obstacle on either side of the seam hides them', () => {
    for (const [from, to] of [
      [here, there],
      [there, here],
    ]) {
      const [ai, a, b] = meet({ perception: {}, radius: 1 })
      addObstacle(ai, circle(from.x + short(to.x - from.x, 1000) / 4, from.y + short(to.y - from.y, 1000) / 4, 2))
      run(ai, 1)
      expect([a.sees(b.self), b.sees(a.self), hasLineOfSight(ai, here, there)]).toEqual([false, false, false])
    }
  })
})

test('walkers that meet head-on at the seam pass without touching, and keep clear of a pillar beyond it', () => {
  const ai = makeAi({ level: wrapped(1000, 1000, { obstacles: [circle(20, 200, 18)] }) })
  const careful = { always: { avoidAgents: true, avoidObstacles: true } }
  const trips = [
    [900, 500, 100],
    [100, 500, 900],
    [900, 201, 120],
  ]
  const all = trips.map(([x, y]) => walker(ai, x, y, careful))
  all.forEach((a, index) => a.steer.arrive({ x: trips[index][2], y: trips[index][1] }))
  runUntil(
    ai,
    () => all.every((a) => a.arrived),
    3,
    () => {
      expect(all[0].distanceTo(all[1].self)).toBeGreaterThan(16)
      expect(all[2].distanceTo({ x: 20, y: 200 })).toBeGreaterThan(26.2)
    },
  )
})

/** Positions are multiples of 1 / 64, so that a shift is exact. */
function scatter(seed, shift, kernels) {
  const draw = seeded(seed)
  const [width, height] = [Math.round(draw(150, 700)), Math.round(draw(150, 700))]
  const place = () =>
    [width, height].map((size) => (Math.floor(draw(0, size * 64)) / 64 + Math.round(shift * size)) % size)
  const obstacles = range(6, (index) => (index % 2 ? circle(...place(), 9) : box(...place(), 20, 12)))
  const ai = makeAi({ kernels, level: wrapped(width, height, { obstacles }) })
  const always = { separate: true, align: true, cohere: true, avoidAgents: seed % 2 === 0 }
  const all = range(120, () => {
    const [x, y] = place()
    const perception = { range: draw(20, 200), fov: draw(1, 6), notices: 1 }
    return spawn(ai, {
      x,
      y,
      vx: draw(-40, 40),
      vy: draw(-40, 40),
      radius: draw(2, 7),
      solid: seed % 3 === 0,
      perception,
      steering: { always, neighborRadius: draw(10, 20 + 10 * seed) },
    })
  })
  return { ai, all }
}

test.each(range(12))('what agents see and do does not depend on where the seam lies (seed %i)', (seed) => {
  const [plain, shifted] = [0, 0.37].map((shift) => scatter(seed, shift))
  for (const { ai } of [plain, shifted]) run(ai, 1)
  expect(shifted.all.map((a) => a.nearestSeen())).toEqual(plain.all.map((a) => a.nearestSeen()))
  const differs = (a, index) =>
    Math.hypot(forceOf(a).x - forceOf(plain.all[index]).x, forceOf(a).y - forceOf(plain.all[index]).y) > 0.5
  // A sidestep can turn on a tie.
  expect(shifted.all.filter(differs).length).toBeLessThanOrEqual(seed % 2 === 0 ? 2 : 0)
})

test.each(range(12))('kernels, twins and a restored world agree across the seam (seed %i)', (seed) => {
  const [js, simd] = ['js', 'simd'].map((kernels) => scatter(seed, 0, kernels))
  for (const { ai, all } of [js, simd]) {
    run(ai, 20)
    all[0].teleport({ x: -60, y: ai.level.bounds.height + 35 })
  }
  const copy = makeAi()
  restore(copy, snapshot(simd.ai))
  for (const ai of [js.ai, simd.ai, copy]) run(ai, 20)
  expect([stateHash(simd.ai), stateHash(copy)]).toEqual([stateHash(js.ai), stateHash(js.ai)])
})

test('a zone that lies over an edge slows agents on both sides', () => {
  const points = [
    [-50, 0],
    [50, 0],
    [50, 400],
    [-50, 400],
  ]
  const bounds = { x: 0, y: 0, width: 400, height: 400, edge: 'wrap' }
  const ai = makeAi({ level: { bounds, zones: [{ id: 'mud', points, speed: 0.5 }] } })
  const both = [20, 380].map((x) => spawn(ai, { x, y: 100, steering: { maxSpeed: 100 } }))
  for (const a of both) a.steer.matchVelocity({ x: 0, y: 100 })
  run(ai, 60)
  expect(both.map((a) => Math.round(a.speed))).toEqual([50, 50])
})
