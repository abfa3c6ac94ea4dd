import { addLink, addObstacle, hasLineOfSight, restore, snapshot, stateHash } from 'prowl-ecs'
import { drape, levelFromMesh, toGround, toSpace, yawOf } from 'prowl-ecs/3d'
import { createNavigator, distanceLeft, findPath, goTo, goToTogether, navigation, pathOf } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { lengthOf, MESHES, readMesh, threePathfinding } from '../../../bench/walkable-meshes.mjs'
import { describeWith } from '../../support/environment'
import { slab, YARD } from '../../support/surfaces.mjs'
import { makeAi, range, record, run, runUntil, seeded, spawn } from '../../support/world'

const level = levelFromMesh(YARD)
const [BELOW, ABOVE, ISLAND] = [
  { x: 10, y: 0, z: 10 },
  { x: 10, y: 6, z: 10 },
  { x: 42, y: 0, z: 2 },
].map((point) => toGround(level, point))
const world = (own = level, options = {}) => makeAi({ level: own, extensions: [navigation()], ...options })
const body = (ai, place, rest) => spawn(ai, { ...place, radius: 0.4, steering: { maxSpeed: 4 }, ...rest })

describe('levelFromMesh', () => {
  test('puts stacked ground on different floors, and a path climbs from one to the other', () => {
    const path = findPath(createNavigator(level, { radius: 0.4 }), BELOW, ABOVE)
    expect(ABOVE.floor).not.toBe(BELOW.floor)
    expect(path.reached).toBe(true)
    expect(path.length).toBeCloseTo(Math.hypot(10, 6) + 10 + 4 + Math.hypot(18, 2), 1)
    expect(lengthOf(drape(level, path.points, 0.02))).toBeCloseTo(path.length, 1)
    expect(findPath(createNavigator(level, { radius: 0.4 }), BELOW, ISLAND).reached).toBe(false)
  })

  test.each(range(6))(
    'gives the same ways for any winding, with jittered corners and doubled faces (seed %i)',
    (seed) => {
      const draw = seeded(seed)
      const triangles = range(YARD.positions.length / 9, (triangle) =>
        range(3, (corner) => YARD.positions.slice(9 * triangle + 3 * corner).slice(0, 3)),
      )
      const mixed = triangles.flatMap((corners) =>
        draw() < 0.3 ? [corners, [...corners].reverse()] : [draw() < 0.5 ? corners : [...corners].reverse()],
      )
      const sliver = [20, 0, 0, 20, 0, 2, 20, 0, 4]
      const own = levelFromMesh({ positions: [...mixed.flat(2).map((value) => value + draw(-5e-4, 5e-4)), ...sliver] })
      const [from, to] = [BELOW, ABOVE].map((place) => toGround(own, toSpace(level, place)))
      expect(findPath(createNavigator(own, { radius: 0.4 }), from, to).length).toBeCloseTo(43.77, 1)
    },
  )

  test('takes stairs with upright risers for a slope', () => {
    const riser = (x, low) => [x, low, 0, x, low + 0.25, 0, x, low + 0.25, 2, x, low, 0, x, low + 0.25, 2, x, low, 2]
    const stairs = levelFromMesh({
      positions: range(8, (step) => [slab(step, 0, 1, 2, step / 4), step < 7 ? riser(step + 1, step / 4) : []]).flat(2),
    })
    expect(findPath(createNavigator(stairs, { radius: 0.4 }), { x: 0.5, y: 1 }, { x: 7.5, y: 1 }).reached).toBe(true)
  })

  const wedge = (step) => {
    const [from, to] = [step, step + 1].map((each) => [
      5 * Math.cos((each * Math.PI) / 6),
      each / 4,
      5 * Math.sin((each * Math.PI) / 6),
    ])
    return [[0, from[1], 0], from, to, [0, from[1], 0], to, [0, to[1], 0]].flat()
  }

  test.each([
    ['a spiral that reaches its axis', range(36, wedge), { x: 3, y: 0, z: 0.5 }, { x: -3, y: 7.5, z: 0.5 }],
    [
      'a ramp that stands on a floor',
      [slab(0, 0, 20, 20, 0), slab(5, 8, 10, 4, 0, 4)],
      { x: 18, y: 0, z: 10 },
      { x: 14, y: 3.6, z: 10 },
    ],
  ])('%s is climbed, and gone down again', (_name, parts, low, high) => {
    const own = levelFromMesh({ positions: parts.flat() })
    const ai = world(own)
    const a = body(ai, toGround(own, low))
    for (const goal of [high, low]) {
      goTo(a, toGround(own, goal))
      runUntil(ai, () => a.arrived, 30)
      expect(toSpace(own, a).y).toBeCloseTo(goal.y, 0)
    }
  })

  test.each([10, 60])('two ramps that leave one edge are both walked, with no jump in height, at %i Hz', (tickRate) => {
    const ramps = [4, -4].flatMap((rise) => [slab(6, 0, 10, 4, 0, rise), slab(16, 0, 6, 4, rise)])
    const own = levelFromMesh({ positions: [slab(0, 0, 6, 4, 0), ...ramps].flat() })
    const ai = world(own, { tickRate })
    const a = body(ai, { x: 1, y: 2 })
    for (const y of [4, -4, 4]) {
      goTo(a, toGround(own, { x: 19, y, z: 2 }))
      for (let tick = 0; tick < 12 * tickRate; tick++) {
        const before = toSpace(own, a).y
        run(ai, 1)
        // A tick's walk on the slope, and the half radius from which a link is entered.
        expect(Math.abs(toSpace(own, a).y - before)).toBeLessThan(0.4 * (4 / tickRate + 0.25))
      }
      expect([a.arrived, toSpace(own, a).y]).toEqual([true, y])
    }
  })

  test('a ramp whose foot shares corners with the ground beneath it keeps its slope', () => {
    for (const ground of [[slab(6, 0, 20, 4, 0)], [slab(6, 0, 20, 9, 0)]]) {
      const parts = [slab(0, 0, 6, 4, 0), slab(0, -4, 6, 4, 0), slab(6, -4, 20, 4, 0), slab(6, 0, 10, 4, 0, 4)]
      const own = levelFromMesh({ positions: [...parts, ...ground].flat() })
      expect(own.links).toEqual([])
      for (const x of [8, 11, 14])
        expect(toSpace(own, toGround(own, { x, y: 0.4 * (x - 6), z: 1.5 })).y).toBeCloseTo(0.4 * (x - 6), 2)
    }
  })

  test('keeps a cliff on a wide mesh', () => {
    const own = levelFromMesh({ positions: [slab(0, 0, 500, 500, 0), slab(500, 0, 500, 500, 2)].flat() })
    expect(
      findPath(createNavigator(own, { radius: 0.4 }), { x: 400, y: 9 }, toGround(own, { x: 600, y: 2, z: 9 })).reached,
    ).toBe(false)
  })

  test.each([
    [{ positions: [] }, /empty/],
    [{ positions: [0, 0, 0, 1, 0, 0, 2, 0, 0] }, /empty/],
    [{ positions: [0, 0, 0, 1, NaN, 0, 0, 0, 1] }, /not finite: vertex 1/],
    [{ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }, /on its side/],
    [{ positions: slab(0, 0, 1, 1, 0), indices: [0, 1, 6] }, /indices\[2\]/],
    [{ positions: [0, 0] }, /multiple of three/],
  ])('refuses %j', (mesh, message) => expect(() => levelFromMesh(mesh)).toThrow(message))
})

describe('on a surface', () => {
  test('a point with a z is refused, naming toGround', () => {
    const ai = world()
    const a = body(ai, BELOW)
    const vector = { x: 1, y: 0, z: 1 }
    for (const misuse of [
      () => goTo(a, vector),
      () => goToTogether([a], vector),
      () => a.steer.seek(vector),
      () => a.teleport(vector),
      () => body(ai, vector),
      () => hasLineOfSight(ai, vector, a),
      () => findPath(createNavigator(level, { radius: 1 }), a, vector),
    ])
      expect(misuse).toThrow(/toGround/)
  })

  test('speed and the distance left are along the slope', () => {
    const ai = world()
    const a = body(ai, toGround(level, { x: 20.2, y: 0, z: 2 }))
    goTo(a, toGround(level, { x: 31, y: 6, z: 2 }))
    run(ai, 40)
    const [before, left] = [toSpace(level, a), distanceLeft(a)]
    run(ai, 60)
    expect(lengthOf([before, toSpace(level, a)])).toBeCloseTo(4, 1)
    expect(left - distanceLeft(a)).toBeCloseTo(4, 1)
    expect(yawOf(a)).toBeCloseTo(Math.PI / 2)
    expect(pathOf(a).at(-1)).toEqual(toGround(level, { x: 31, y: 6, z: 2 }))
  })

  test('its edge limits the centre, whatever the radius', () => {
    const ai = world()
    const a = body(ai, BELOW, { radius: 3 })
    goTo(a, ABOVE)
    runUntil(ai, () => a.arrived, 30)
    a.steer.seek({ x: 10, y: 100 })
    run(ai, 120)
    expect([a.floor, Math.round(10 * a.y) / 10]).toEqual([ABOVE.floor, 12])
  })

  test('sight is blocked by ground, by the edge only if that is asked for, and by the host', () => {
    const far = toGround(level, { x: 1, y: 0, z: 19 })
    expect([ABOVE, ISLAND].map((place) => hasLineOfSight(world(), BELOW, place))).toEqual([false, true])
    expect(hasLineOfSight(world(), far, ABOVE)).toBe(true)
    expect(hasLineOfSight(world(levelFromMesh(YARD, { edgesBlockSight: true })), BELOW, ISLAND)).toBe(false)
    const ai = world(level, { blocksSight: (from, to) => from.x < 12 !== to.x < 12 })
    const [seer, hidden, seen] = [10, 14, 6].map((x) => body(ai, { ...BELOW, x }, { perception: {} }))
    run(ai, 1)
    expect([seer.sees(hidden.self), seer.sees(seen.self)]).toEqual([false, true])
  })

  test('obstacles and links can be added, and a rider rises along its link', () => {
    const ai = world()
    const a = body(ai, BELOW)
    addObstacle(ai, { shape: 'circle', ...toGround(level, { x: 24, y: 3, z: 2 }), radius: 3 })
    goTo(a, ABOVE)
    run(ai, 5)
    expect(distanceLeft(a)).toBe(Infinity)
    addLink(ai, { id: 'ladder', from: BELOW, to: { ...ABOVE, x: 11 }, seconds: 2 })
    runUntil(ai, () => a.link?.progress >= 0.5, 5)
    expect(toSpace(level, a).y).toBeCloseTo(3, 1)
    runUntil(ai, () => a.arrived, 5)
    expect(a.floor).toBe(ABOVE.floor)
  })
})

describeWith('PROWL_TEST_DATA', process.env.PROWL_TEST_DATA, 'other people’s meshes', () => {
  test.each(Object.keys(MESHES))(
    '%s: every island is connected, by ways as short as three-pathfinding’s',
    async (name) => {
      const mesh = await readMesh(name)
      const own = levelFromMesh(mesh)
      const navigator = createNavigator(own, { radius: 0.4 })
      const peer = threePathfinding(mesh)
      const pathBetween = (from, to) => findPath(navigator, toGround(own, from), toGround(own, to))
      for (const island of peer.islands)
        expect(island.filter((point) => !pathBetween(island[0], point).reached)).toEqual([])
      const [draw, [island]] = [seeded(1), peer.islands]
      const pairs = range(500, () => range(2, () => island[Math.floor(draw(0, island.length))]))
      const isLonger = ([from, to]) =>
        lengthOf(pathBetween(from, to).points.map((point) => toSpace(own, point))) >
        1.05 * lengthOf([from, ...peer.findPath(from, to, island)]) + 0.01
      expect(pairs.filter(isLonger).length).toBeLessThanOrEqual(5)
    },
  )

  test.each(Object.keys(MESHES))('%s: 200 agents keep to the ground, and a restore is exact', async (name) => {
    const mesh = await readMesh(name)
    const own = levelFromMesh(mesh)
    const [draw, [island]] = [seeded(2), threePathfinding(mesh).islands]
    const somewhere = () => toGround(own, island[Math.floor(draw(0, island.length))])
    const ai = world(own, { tickRate: 20 })
    const heard = record(ai, 'signal')
    const all = range(200, (index) =>
      body(ai, somewhere(), {
        radius: 0.3,
        solid: index % 4 === 0,
        steering: { maxSpeed: 4, always: { avoidAgents: index % 8 === 0 } },
      }),
    )
    const places = all.map((a) => toSpace(own, a))
    const faults = []
    run(ai, 5 * 60 * ai.tickRate, () =>
      all.forEach((a, index) => {
        const place = toSpace(own, a)
        const isOff = (ai.tick + index) % 10 === 0 && lengthOf([place, toSpace(own, toGround(own, place))]) > 0.01
        if (
          isOff ||
          Math.abs(place.y - places[index].y) >
            Math.max(0.6, 2 * Math.hypot(place.x - places[index].x, place.z - places[index].z))
        )
          faults.push([ai.tick, places[index], place])
        places[index] = place
        if (ai.tick === 1 || a.arrived) goTo(a, somewhere())
      }),
    )
    const count = (wanted) => heard.filter(({ signal }) => signal === wanted).length
    expect(faults.slice(0, 3)).toEqual([])
    expect(count('UNREACHABLE')).toBe(0)
    expect(count('STUCK')).toBeLessThan(count('ARRIVED') / 10)
    const copy = world(own, { tickRate: 20, kernels: 'js' })
    restore(copy, snapshot(ai))
    for (const each of [ai, copy]) run(each, 60)
    expect(stateHash(copy)).toBe(stateHash(ai))
  })
})
