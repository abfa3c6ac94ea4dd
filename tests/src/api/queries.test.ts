import {
  agentsIn,
  claimsOn,
  configure,
  defineMachine,
  Hit,
  NONE,
  raycast,
  restore,
  setDoorOpen,
  snapshot,
  stateHash,
} from 'prowl-ecs'
import { describe, expect, test } from 'vitest'
import { gapTo, isBlocked, randomObstacles } from '../../support/plain-geometry'
import { box, circle, corners, makeAi, range, remove, run, seeded, spawn, walker, wall } from '../../support/world'

function randomWorld(seed) {
  const draw = seeded(seed)
  const obstacles = randomObstacles(draw, 14, 600).map((obstacle, id) => ({ ...obstacle, id }))
  const ai = makeAi({ level: { obstacles } })
  const somewhere = () => ({ x: draw(-50, 650), y: draw(-50, 650) })
  const all = range(150, (index) =>
    spawn(ai, {
      ...somewhere(),
      radius: index === 0 ? 70 : draw(2, 9),
      kind: 1 << (index % 3),
      floor: seed % 2 && index % 5 === 0 ? 1 : 0,
    }),
  )
  const disturb = (round) => {
    const a = all[1 + Math.floor(draw(0, all.length - 1))]
    ;[
      () => run(ai, 1),
      () => a.teleport(somewhere()),
      () => a.sleep(),
      () => configure(ai, a.self, { radius: draw(2, 40) }),
      () => all.push(spawn(ai, somewhere())),
      () => remove(ai, all.splice(all.indexOf(a), 1)[0].self),
      () => a.wake(),
    ][round % 7]()
  }
  return { ai, draw, obstacles, all, somewhere, disturb }
}

describe('raycast', () => {
  test.each(range(6))('agrees with small steps along the ray, as agents come, go, jump and sleep (seed %i)', (seed) => {
    const { ai, draw, obstacles, all, somewhere, disturb } = randomWorld(seed)
    for (let round = 0; round < 70; round++) {
      disturb(round)
      const [from, to, radius, kinds] = [somewhere(), somewhere(), round % 2 ? draw(0.5, 10) : 0, round % 8]
      const size = Math.hypot(to.x - from.x, to.y - from.y)
      const at = (distance) => ({
        x: from.x + ((to.x - from.x) * distance) / size,
        y: from.y + ((to.y - from.y) * distance) / size,
      })
      const bodies = all
        .filter((a) => a.kind & kinds && a.floor === 0)
        .map(({ x, y, radius, self }) => ({ x, y, radius, self }))
      const gapAt = (point) =>
        Math.min(gapTo(obstacles, point), ...bodies.map((a) => Math.hypot(a.x - point.x, a.y - point.y) - a.radius)) -
        radius
      let plain = 0
      while (plain < size && gapAt(at(plain)) > 1e-4) plain += gapAt(at(plain))
      const hit = raycast(ai, from, to, { radius, kinds })
      expect(hit?.distance ?? size).toBeCloseTo(Math.min(plain, size), 1)
      if (!hit || hit.distance === 0) continue
      const own =
        hit.ref === NONE
          ? [obstacles[hit.obstacle]]
          : bodies.filter(({ self }) => self === hit.ref).map(({ x, y, radius }) => circle(x, y, radius))
      expect(gapTo(own, { x: hit.x + hit.normal.x / 100, y: hit.y + hit.normal.y / 100 }) - radius).toBeCloseTo(0.01, 3)
    }
  })

  test('minds doors, ways of moving, clearance, owners, corners and floors', () => {
    const ai = makeAi({
      level: {
        obstacles: [
          box(100, 0, 10, 10, { id: 'fence', blocks: 1 }),
          box(200, 0, 10, 10, { id: 'table', clearance: 4 }),
          { ...wall([400, 0], [400, 10]), id: 'upstairs', floor: 1 },
        ],
        doors: [
          {
            id: 'door',
            points: [
              [300, 0],
              [300, 10],
            ],
            open: false,
          },
        ],
      },
    })
    const shoot = (options, floor = 0) => raycast(ai, { x: 0, y: 5, floor }, { x: 500, y: 5 }, options)?.obstacle
    expect([shoot({}), shoot({ moves: 2 }), shoot({ moves: 2, radius: 5 }), shoot({}, 1)]).toEqual([
      'fence',
      'door',
      'table',
      'upstairs',
    ])
    setDoorOpen(ai, 'door', true)
    expect(shoot({ moves: 2 })).toBeUndefined()
    expect(raycast(ai, { x: 90, y: -10 }, { x: 120, y: 20 })).toMatchObject({ x: 100, y: 0 })
    const [shooter, out] = [spawn(ai, { x: 0, y: 50 }), new Hit()]
    expect(raycast(ai, shooter, { x: 50, y: 50 }, { kinds: 1 }, out)).toBe(out)
    expect(out).toMatchObject({ ref: shooter.self, distance: 0, normal: { x: -1 } })
    expect(raycast(ai, shooter, { x: 50, y: 50 }, { kinds: 1, ignore: shooter.self })).toBeUndefined()
  })

  test('finds agents across a seam, and where a restore has put them', () => {
    const ai = makeAi({ level: { bounds: { x: 0, y: 0, width: 1000, height: 1000, edge: 'wrap' } } })
    const [a] = range(60, (index) => spawn(ai, { x: 20 + 16 * index, y: 10 + 16 * index }))
    const saved = snapshot(ai)
    const shoot = () => raycast(ai, { x: 950, y: 10 }, { x: 100, y: 10 }, { kinds: 1 })?.distance
    expect(shoot()).toBe(62)
    a.teleport({ x: 500, y: 10 })
    expect(shoot()).toBeUndefined()
    restore(ai, saved)
    expect(shoot()).toBe(62)
  })

  test.each([
    [{ radius: -1 }, /radius/],
    [{ kinds: 'all' }, /kinds/],
    [{ ignore: {} }, /ignore/],
    [{ width: 2 }, /width/],
  ])('refuses %j', (options, message) =>
    expect(() => raycast(makeAi(), { x: 0, y: 0 }, { x: 1, y: 1 }, options)).toThrow(message),
  )
})

test.each(range(4))('agentsIn agrees with trying every agent (seed %i)', (seed) => {
  const { ai, draw, all, somewhere, disturb } = randomWorld(seed)
  const out = []
  for (let round = 0; round < 100; round++) {
    disturb(round)
    const [{ x, y }, kinds] = [somewhere(), 1 + (round % 7)]
    const {
      width = 0,
      height = 0,
      radius = 0,
      ...area
    } = round % 2 ? { radius: draw(0, 300) } : { width: draw(0, 400), height: draw(0, 90) }
    Object.assign(area, { x, y }, round % 2 ? { radius } : { width, height })
    const touches = (a) =>
      Math.hypot(Math.max(x - a.x, 0, a.x - x - width), Math.max(y - a.y, 0, a.y - y - height)) <= radius + a.radius
    const plain = all.filter((a) => a.kind & kinds && a.floor === 0 && touches(a)).map((a) => a.self)
    expect(agentsIn(ai, area, kinds)).toEqual(plain)
    const count = agentsIn(ai, area, kinds, out)
    expect(out.slice(0, count)).toEqual(plain)
  }
  expect(() => agentsIn(ai, { x: 0, y: 0 })).toThrow(/no size/)
})

test('canSee agrees with range, cone and walls', () => {
  const { ai, obstacles, somewhere } = randomWorld(2)
  const a = spawn(ai, { x: 300, y: 300, heading: { x: 1, y: 0 }, perception: { range: 280, fov: 3 } })
  const points = range(400, somewhere)
  const plain = points.map(
    (point) =>
      a.distanceTo(point) <= 280 &&
      Math.abs(Math.atan2(point.y - 300, point.x - 300)) <= 1.5 &&
      !isBlocked(obstacles, a, point),
  )
  expect(points.map((point) => a.canSee(point))).toEqual(plain)
  expect(plain).toContain(true)
})

test('each agent in view is suspected at the rate of its kind, and less so once it has gone', () => {
  const ai = makeAi()
  const guard = spawn(ai, { perception: { suspicion: { rate: 0.2, rates: { 2: 0.5, 4: 0 }, decayRate: 0.25 } } })
  const others = [1, 2, 4].map((kind) => spawn(ai, { x: 50, y: 20 * kind, kind }))
  const levels = () => others.map(({ self }) => +guard.suspicionOf(self).toFixed(2))
  run(ai, 60)
  expect([levels(), guard.mostSuspected()]).toEqual([[0.2, 0.5, 0], others[1].self])
  others[1].teleport({ x: 900, y: 0 })
  restore(ai, snapshot(ai))
  run(ai, 60)
  expect(levels()).toEqual([0.4, 0.25, 0])
  guard.forget(others[0].self)
  expect(levels()).toEqual([0, 0.25, 0])
  expect(() => others[0].suspicionOf(guard.self)).toThrow(/suspicion: \{\}/)
})

test('a marker or a point is claimed as an agent is, until its state ends', () => {
  const marker = { type: 'cover', x: 10.1, y: 20 }
  const machine = defineMachine({
    name: 'm',
    initial: 'Hold',
    states: {
      Hold: { enter: (a) => a.claim(marker, { slots: 2 }), transitions: [{ after: 1, to: 'Rest' }] },
      Rest: {},
    },
  })
  const [ai, copy] = range(2, () => makeAi({ machines: [machine], level: { markers: [marker] } }))
  const [host, scoped, late] = [spawn(ai), spawn(ai, { machine }), spawn(ai)]
  expect(host.claim(ai.level.markers[0])).toBe(0)
  run(ai, 1)
  expect([
    late.claim({ x: 10.1, y: 20 }, { slots: 2 }),
    late.claim({ ...marker, floor: 1 }),
    late.claim(host.self),
  ]).toEqual([-1, 0, 0])
  restore(copy, snapshot(ai))
  for (const each of [ai, copy]) {
    expect([claimsOn(each, marker), claimsOn(each, host.self)]).toEqual([[host.self, scoped.self], [late.self]])
    run(each, 70)
    remove(each, host.self)
    expect(claimsOn(each, marker)).toEqual([])
  }
  expect(stateHash(copy)).toBe(stateHash(ai))
  expect(() => late.claim(scoped)).toThrow(/handle/)
})

test('keepDistance backs along dear ground, and not into it', () => {
  const ai = makeAi({ level: { zones: [{ id: 'lava', points: corners(-300, -1000, 200, 2000), cost: 50 }] } })
  const [archer, foe] = [walker(ai, 0, 10), walker(ai, 150, 0, { maxSpeed: 60 })]
  archer.steer.keepDistance(foe.self, { min: 140, max: 200 })
  foe.steer.arrive({ x: -60, y: 0 })
  run(ai, 400, () => expect(archer.x).toBeGreaterThan(-100))
  expect(archer.distanceTo(foe.self)).toBeGreaterThan(139)
})
