import { addLink, addObstacle, canStand, removeLink, restore, snapshot, stateHash, step } from 'prowl-ecs'
import { startAudit } from 'prowl-ecs/debug'
import {
  createNavigator,
  distanceLeft,
  findPath,
  goTo,
  navigation,
  navigatorOf,
  wouldBlock,
} from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { gapTo, randomObstacles } from '../../../support/plain-geometry'
import { plainPlanner } from '../../../support/plain-planner'
import { box, circle, makeAi, range, record, seeded, walker, wall } from '../../../support/world'

const SIDE = 1200
const bounds = { x: 0, y: 0, width: SIDE, height: SIDE }

/** Two walls with doors cut the level in three. Some obstacles and links are for one way of moving. */
function makeWorld(seed, budget) {
  const draw = seeded(seed)
  const anyMask = () => [undefined, undefined, 1, 2][Math.floor(draw(0, 4))]
  const doors = [400, 800].map((x, place) => ({
    id: `door ${x}`,
    points: [
      [x, 550],
      [x, 650],
    ],
    key: 1 << place,
    closeAfter: place ? 1 : undefined,
  }))
  const walls = [400, 800].flatMap((x) => [wall([x, -9], [x, 550]), wall([x, 650], [x, SIDE + 9])])
  const obstacles = [
    ...walls,
    ...randomObstacles(draw, 8, SIDE).map((obstacle) => ({ ...obstacle, blocks: anyMask() })),
  ]
  const ai = makeAi({
    level: { bounds, obstacles, doors },
    extensions: [navigation({ budget })],
    tickRate: seed % 2 ? 20 : 60,
  })
  const anywhere = () => {
    const point = { x: draw(0, SIDE), y: draw(0, SIDE) }
    return canStand(ai, point, 12, { moves: 3 }) ? point : anywhere()
  }
  let links = 0
  const addAnyLink = () =>
    addLink(ai, {
      id: `link ${links++}`,
      from: anywhere(),
      to: anywhere(),
      oneWay: draw() < 0.5,
      seconds: draw() < 0.5 ? 0 : 1,
      cost: draw() < 0.5 ? undefined : draw(0, 900),
      allows: anyMask(),
    })
  range(1 + (seed % 6), addAnyLink)
  return { ai, draw, anywhere, addAnyLink }
}

function plainCost({ obstacles, doors, links }, { radius, moves, keys, speed }) {
  const locked = doors.filter(({ key }) => !(key & keys)).map(({ points }) => wall(...points))
  const solids = [...obstacles.filter(({ blocks = -1 }) => blocks & moves), ...locked]
  const isFree = (point) =>
    Math.min(point.x, point.y, SIDE - point.x, SIDE - point.y) >= radius && gapTo(solids, point) >= 0.999 * radius
  const walk = plainPlanner({ obstacles: solids }, radius, isFree)
  const rides = links
    .filter(({ allows = -1, from, to }) => allows & moves && isFree(from) && isFree(to))
    .flatMap(({ from, to, oneWay, seconds, cost = seconds * speed }) => [
      { from, to, cost },
      ...(oneWay ? [] : [{ from: to, to: from, cost }]),
    ])
  const between = rides.map((first) => rides.map((second) => walk(first.to, second.from)))
  return (from, to) => {
    const best = rides.map((ride) => walk(from, ride.from) + ride.cost)
    for (let round = 0; round < rides.length; round++)
      rides.forEach(
        (ride, next) =>
          (best[next] = Math.min(best[next], ...best.map((cost, last) => cost + between[last][next] + ride.cost))),
      )
    return Math.min(walk(from, to), ...rides.map((ride, last) => best[last] + walk(ride.to, to)))
  }
}

test.each(range(14))('with classes, keys, links and edits, paths agree with a plain planner (seed %i)', (seed) => {
  const { ai, draw, anywhere, addAnyLink } = makeWorld(seed)
  const who = { moves: 1 + (seed % 2), keys: (seed >> 1) % 4, speed: 100 }
  const radius = seed % 3 ? 3 : 8
  const ask = (navigator, from, to) => findPath(navigator, from, to, { openDoors: true })
  range(5, () => ask(navigatorOf(ai, radius, who), anywhere(), anywhere()))
  addAnyLink()
  wouldBlock(ai, circle(ai.level.links[1].to.x, ai.level.links[1].to.y, 30), {
    from: anywhere(),
    to: anywhere(),
    radius,
    moves: who.moves,
  })
  if (seed % 4 === 0) removeLink(ai, 'link 0')
  addObstacle(ai, wall([draw(0, 380), -9], [draw(0, 380), 8]))
  const fresh = createNavigator(ai.level, { radius, ...who })
  const leastCost = plainCost(ai.level, { radius, ...who })
  for (const [from, to] of range(12, () => [anywhere(), anywhere()])) {
    const [path, least] = [ask(navigatorOf(ai, radius, who), from, to), leastCost(from, to)]
    expect(path).toEqual(ask(fresh, from, to))
    expect(path.reached).toBe(least < Infinity)
    if (path.reached) expect(Math.abs(path.cost / least - 1)).toBeLessThan(0.05)
  }
})

test.each(range(10))(
  'walkers among links, doors and edits get their answers, exactly after a restore (seed %i)',
  (seed) => {
    const { ai, draw, anywhere, addAnyLink } = makeWorld(seed + 50, seed % 2 ? 100 : undefined)
    const goals = range(3, anywhere)
    const all = range(18, (index) => {
      const { x, y } = anywhere()
      return walker(
        ai,
        x,
        y,
        { always: { avoidAgents: seed > 4 } },
        { solid: seed > 2, moves: 1 + (index % 2), keys: index % 3 ? 0 : 3 },
      )
    })
    const events = record(ai, 'signal')
    const audit = startAudit(ai)
    for (const a of all) goTo(a, goals[a.self % 3], { openDoors: true, within: 60 })
    const copy = makeAi({ extensions: [navigation({ budget: seed % 2 ? 100 : undefined })], tickRate: ai.tickRate })
    for (let second = 0; second < 40; second++) {
      if (second === 2) addAnyLink()
      if (second === 3) addObstacle(ai, box(draw(0, SIDE), draw(0, SIDE), 30, 30))
      if (second === 4) removeLink(ai, 'link 0')
      restore(copy, snapshot(ai))
      for (let tick = 0; tick < ai.tickRate; tick++) {
        findPath(navigatorOf(copy, 8), goals[tick % 3], goals[0])
        for (const each of [ai, copy]) step(each)
      }
      expect(stateHash(copy), `second ${second}`).toBe(stateHash(ai))
    }
    const unanswered = all.filter(
      (a) => !events.some(({ agent, signal }) => agent === a.self && ['ARRIVED', 'UNREACHABLE'].includes(signal)),
    )
    // Some are crowded out of their goals.
    expect([
      unanswered.filter((a) => !(a.stuck && distanceLeft(a) < 100)).map((a) => a.self),
      audit.findings(),
    ]).toEqual([[], []])
  },
)
