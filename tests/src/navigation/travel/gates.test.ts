import {
  addDoor,
  addLink,
  addObstacle,
  configure,
  isDoorOpen,
  removeDoor,
  removeLink,
  removeObstacle,
  restore,
  setDoorOpen,
  snapshot,
  stateHash,
  canStand,
} from 'prowl-ecs'
import { startAudit } from 'prowl-ecs/debug'
import { levelFromGrid } from 'prowl-ecs/levels'
import {
  blockedBy,
  createNavigator,
  distanceLeft,
  findPath,
  goTo,
  goToTogether,
  navigation,
  navigatorOf,
  wouldBlock,
} from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { box, corners, makeAi, range, record, run, runUntil, spawn, walker } from '../../../support/world'

const [WALKER, FLYER, RED, BLUE] = [1, 2, 1, 2]
const bounds = { x: 0, y: 0, width: 800, height: 600 }
const GOAL = { x: 700, y: 100 }
const RIVER = box(380, -10, 40, 620)
const LADDER = { id: 'ladder', from: { x: 360, y: 300 }, to: { x: 440, y: 300 }, seconds: 1 }

function start(level, options) {
  const ai = makeAi({ level: { bounds, ...level }, extensions: [navigation()], ...options })
  const events = record(ai, 'signal')
  return { ai, events, signals: (a) => events.filter(({ agent }) => agent === a.self).map(({ signal }) => signal) }
}

describe('ways of moving', () => {
  const level = { obstacles: [{ ...RIVER, blocks: WALKER }] }

  test('a flyer crosses what stops a walker, until it lands', () => {
    const { ai, signals } = start(level)
    const [ground, air] = [WALKER, FLYER].map((moves) =>
      walker(ai, 100, 100, { always: { avoidObstacles: true } }, { moves }),
    )
    for (const a of [ground, air]) goTo(a, GOAL)
    expect(runUntil(ai, () => air.arrived, 5)).toBeLessThan(5)
    expect(signals(ground)).toEqual(['UNREACHABLE'])
    configure(ai, ground.self, { moves: FLYER })
    runUntil(ai, () => ground.arrived, 6)
    ground.teleport({ x: 400, y: 100 })
    ground.steer.clear()
    run(ai, 5)
    expect(ground.x).toBe(400)
    configure(ai, ground.self, { moves: WALKER })
    run(ai, 1)
    expect(Math.abs(ground.x - 400)).toBeGreaterThan(27.9)
    expect([WALKER, FLYER].map((moves) => canStand(ai, { x: 400, y: 50 }, 8, { moves }))).toEqual([false, true])
  })

  test('mud slows only those whom it affects, and not on the road over it', () => {
    const zones = [
      { id: 'mud', points: corners(0, 0, 800, 600), speed: 0.25, affects: WALKER },
      { id: 'road', points: corners(0, 280, 800, 40), priority: 1 },
    ]
    const { ai } = start({ zones })
    const all = [
      [100, WALKER],
      [100, FLYER],
      [300, WALKER],
    ].map(([y, moves]) => walker(ai, 50, y, {}, { moves }))
    for (const a of all) a.steer.seek({ x: 790, y: a.y })
    run(ai, 60)
    expect(all.map((a) => Math.round(a.speed))).toEqual([35, 140, 140])
    const costs = all.map(
      (a) => findPath(navigatorOf(ai, 8, { moves: a.moves }), { x: 50, y: a.y }, { x: 150, y: a.y }).cost,
    )
    expect(costs.map(Math.round)).toEqual([400, 100, 100])
  })
})

describe('doors', () => {
  const obstacles = [box(380, -10, 40, 270), box(380, 340, 40, 270)]
  const vault = {
    id: 'vault',
    points: [
      [400, 260],
      [400, 340],
    ],
    key: RED,
    closeAfter: 1,
  }

  test('only a holder gets through, and the door closes behind it', () => {
    const { ai, signals } = start({ obstacles, doors: [vault] })
    const [holder, other] = [RED, BLUE].map((keys) => walker(ai, 300, 300, {}, { keys }))
    for (const a of [holder, other]) goTo(a, GOAL, { openDoors: true })
    runUntil(ai, () => isDoorOpen(ai, 'vault'), 2)
    runUntil(ai, () => holder.arrived, 5)
    expect([isDoorOpen(ai, 'vault'), other.x, signals(other)]).toEqual([false, 300, ['UNREACHABLE']])
    configure(ai, other.self, { keys: RED | BLUE })
    runUntil(ai, () => other.arrived, 6)
  })

  test('it closes on time, and never on somebody', () => {
    const { ai } = start({ obstacles, doors: [vault] })
    setDoorOpen(ai, 'vault', true)
    expect(runUntil(ai, () => !isDoorOpen(ai, 'vault'), 2)).toBe(1)
    setDoorOpen(ai, 'vault', true)
    const idler = walker(ai, 402, 300)
    run(ai, 200)
    expect(isDoorOpen(ai, 'vault')).toBe(true)
    idler.teleport(GOAL)
    runUntil(ai, () => !isDoorOpen(ai, 'vault'), 0.3)
  })

  test('one that is added or removed counts at once, and a restore undoes it', () => {
    const { ai, signals } = start({
      obstacles,
      doors: [
        {
          id: 'other',
          points: [
            [0, 500],
            [50, 500],
          ],
        },
      ],
    })
    const a = walker(ai, 100, 300)
    goTo(a, GOAL)
    run(ai, 10)
    const [before, hash] = [snapshot(ai), stateHash(ai)]
    addDoor(ai, vault)
    setDoorOpen(ai, 'vault', true)
    removeDoor(ai, 'other')
    const during = snapshot(ai)
    run(ai, 90)
    expect([isDoorOpen(ai, 'vault'), signals(a)]).toEqual([false, ['UNREACHABLE']])
    const later = stateHash(ai)
    removeDoor(ai, 'vault')
    runUntil(ai, () => a.arrived, 6)
    restore(ai, before)
    expect([stateHash(ai), ai.level.doors.map(({ id }) => id)]).toEqual([hash, ['other']])
    restore(ai, during)
    run(ai, 90)
    expect(stateHash(ai)).toBe(later)
  })
})

describe('walls that can be broken', () => {
  const gap = (breakCost, id) => [
    box(380, -10, 40, 60),
    box(380, 50, 40, 100, { breakCost, id }),
    box(380, 150, 40, 400),
  ]

  test.each([7, 'gate', undefined])('the agent walks up to %s, is told, and goes on when it has gone', (id) => {
    const { ai, events, signals } = start({ obstacles: gap(100, id) })
    const a = walker(ai, 100, 100)
    goTo(a, GOAL, { breaks: true })
    run(ai, 400)
    expect([signals(a), Math.round(a.x / 4) * 4, Math.round(distanceLeft(a) / 10)]).toEqual([['BLOCKED'], 372, 33])
    expect([events[0].obstacle, blockedBy(a), events[0].value]).toEqual([
      id ?? 1,
      id ?? 1,
      id === 'gate' ? 0 : (id ?? 1),
    ])
    removeObstacle(ai, blockedBy(a))
    runUntil(ai, () => a.arrived, 4)
    expect([signals(a), blockedBy(a)]).toEqual([['BLOCKED', 'ARRIVED'], undefined])
  })

  test.each([
    [5000, true],
    [100, false],
  ])('at a cost of %i, with breaks %s, it goes round', (cost, breaks) => {
    const { ai, signals } = start({ obstacles: gap(cost) })
    const a = walker(ai, 100, 100)
    goTo(a, GOAL, { breaks })
    runUntil(ai, () => a.arrived, 12)
    expect(signals(a)).toEqual(['ARRIVED'])
  })
})

describe('links', () => {
  test.each([10, 60, 240])('an agent is carried along one in its time, at %i Hz', (tickRate) => {
    const { ai, events, signals } = start({ obstacles: [RIVER], links: [LADDER] }, { tickRate })
    const a = walker(ai, 100, 100)
    goTo(a, GOAL)
    runUntil(ai, () => a.link?.progress >= 0.5, 5)
    expect([a.link.id, Math.round(a.x / 10), Math.round(distanceLeft(a) / 10)]).toEqual(['ladder', 40, 40])
    runUntil(ai, () => a.arrived, 5)
    expect(signals(a)).toEqual(['LINK_ENTERED', 'LINK_LEFT', 'ARRIVED'])
    expect([events[1].tick - events[0].tick, events[0].link, a.link]).toEqual([tickRate, 'ladder', undefined])
  })

  test('paths know its direction, its cost and whom it allows', () => {
    const level = { bounds, obstacles: [RIVER], links: [{ ...LADDER, oneWay: true, allows: WALKER, cost: 50 }] }
    const [from, to] = [
      { x: 260, y: 300 },
      { x: 540, y: 300 },
    ]
    const navigator = createNavigator(level, { radius: 8 })
    expect(findPath(navigator, from, to)).toEqual({
      points: [from, { ...LADDER.from, link: 'ladder' }, LADDER.to, to],
      reached: true,
      length: 250,
      cost: 250,
    })
    expect(findPath(navigator, to, from).reached).toBe(false)
    expect(findPath(createNavigator(level, { radius: 8, moves: FLYER }), from, to).reached).toBe(false)
    const { ai } = start(level)
    const blocks = (obstacle) => wouldBlock(ai, obstacle, { from, to, radius: 8 })
    expect([box(330, 270, 50, 60), box(300, 100, 50, 60)].map(blocks)).toEqual([true, false])
    expect(findPath(navigatorOf(ai, 8), from, to).cost).toBe(250)
  })

  test('a teleporter behind the agent beats a clear straight walk', () => {
    const { ai } = start({ links: [{ id: 'gate', from: { x: 20, y: 100 }, to: { x: 720, y: 100 }, seconds: 0 }] })
    const a = walker(ai, 100, 100)
    goTo(a, GOAL)
    runUntil(ai, () => a.arrived, 2)
  })

  test.each([1, 3])('opposed solid crowds take turns, at most %i at a time', (capacity) => {
    const { ai, events } = start({ obstacles: [RIVER], links: [{ ...LADDER, capacity }] })
    const sides = [100, 700].map((x) =>
      range(10, (index) => walker(ai, x, 200 + 20 * index, { always: { avoidAgents: true } }, { solid: true })),
    )
    sides.forEach((side, place) => goToTogether(side, { x: 700 - 600 * place, y: 300 }))
    const audit = startAudit(ai)
    let most = 0
    runUntil(
      ai,
      () => sides.flat().every((a) => a.arrived),
      40,
      () => (most = Math.max(most, sides.flat().filter((a) => a.link).length)),
    )
    expect(most).toBeLessThanOrEqual(capacity)
    expect([audit.findings(), events.filter(({ signal }) => signal === 'LINK_LEFT').length]).toEqual([[], 20])
  })

  test('a run that is restored in the middle keeps its hash, and removing the link strands nobody', () => {
    const { ai } = start({ obstacles: [RIVER] })
    addLink(ai, LADDER)
    const a = walker(ai, 100, 100)
    goTo(a, GOAL)
    runUntil(ai, () => a.link?.progress > 0.3, 5)
    const { ai: copy } = start({})
    restore(copy, snapshot(ai))
    for (const each of [ai, copy]) removeLink(each, 'ladder')
    expect(a.link.id).toBe('ladder')
    for (const each of [ai, copy]) run(each, 300)
    expect([a.arrived, stateHash(copy)]).toEqual([true, stateHash(ai)])
  })

  test('a rider whose order ends finishes its way, and one that is teleported leaves it', () => {
    const { ai, signals } = start({ obstacles: [RIVER], links: [{ ...LADDER, capacity: 9 }] })
    const both = [walker(ai, 300, 300), walker(ai, 290, 300)]
    for (const a of both) goTo(a, GOAL)
    runUntil(ai, () => both.every((a) => a.link), 3)
    both[0].steer.clear()
    both[1].teleport({ x: 600, y: 500 })
    run(ai, 300)
    expect([both[0].x > 428, both[1].arrived, signals(both[1])]).toEqual([
      true,
      true,
      ['LINK_ENTERED', 'LINK_LEFT', 'ARRIVED'],
    ])
  })

  test('followers take the link after their leader', () => {
    const { ai } = start({ obstacles: [RIVER], links: [LADDER] })
    const leader = walker(ai, 300, 300, { maxSpeed: 100 })
    const followers = range(3, (index) => walker(ai, 250 - 20 * index, 300))
    for (const a of followers) a.steer.joinFormation(leader.self, { shape: 'wedge' })
    goTo(leader, GOAL)
    runUntil(ai, () => leader.arrived && followers.every((a) => a.distanceTo(leader.self) < 100), 15)
  })

  test.each([
    [{ x: 400, y: 300 }, /Link "ladder".*in a wall/],
    [{ x: 900, y: 300 }, /Link "ladder".*off the map/],
  ])('one that ends at %o is refused', (to, message) => {
    expect(() => start({ obstacles: [RIVER], links: [{ ...LADDER, to }] })).toThrow(message)
    const { ai } = start({ obstacles: [RIVER] })
    expect(() => addLink(ai, { ...LADDER, to })).toThrow(message)
    expect(ai.level.links).toEqual([])
  })

  test('a save in which an obstacle has been put on an end still opens', () => {
    const { ai } = start({ links: [LADDER] })
    addObstacle(ai, box(340, 280, 40, 40))
    const { ai: copy } = start({ bounds: undefined })
    restore(copy, snapshot(ai))
    expect(copy.level).toEqual(ai.level)
  })
})

describe.each([
  [32, 60],
  [1, 60],
  [1, 10],
  [0.7, 240],
  [48, 20],
])('in corridors one tile of %d wide, at %i Hz', (cellSize, tickRate) => {
  const ROWS = ['...#.....#...', '...#.###.#...', '.....#.#.....', '...#.#.#.#...', '...#...###...']
  const level = levelFromGrid(ROWS, { cellSize })
  const centre = (x, y) => ({ x: (x + 0.5) * cellSize, y: (y + 0.5) * cellSize })

  test.each([{}, { avoidObstacles: true, avoidAgents: true }])(
    'a body one tile wide gets through, with %o',
    (always) => {
      const { ai, signals } = start(level, { tickRate })
      const a = spawn(ai, {
        ...centre(0, 0),
        radius: cellSize / 2,
        solid: true,
        steering: { maxSpeed: 4 * cellSize, always },
      })
      for (const goal of [centre(12, 4), centre(6, 2), centre(1, 4)]) {
        goTo(a, goal)
        runUntil(ai, () => a.distanceTo(goal) < cellSize / 20 && a.arrived, 11)
      }
      expect(signals(a)).toEqual(['ARRIVED', 'ARRIVED', 'ARRIVED'])
    },
  )

  test('one that is a hundredth wider does not', () => {
    const navigator = createNavigator(level, { radius: 0.505 * cellSize })
    expect(findPath(navigator, centre(1, 2), centre(11, 2)).reached).toBe(false)
  })
})
