// Whole small games, made from a seed. Each is sound, so whatever the audit finds in one is a fault in Prowl.
import { addEntity, createWorld } from 'bitecs'
import * as prowl from 'prowl-ecs'
import { goTo, goToTogether, navigation } from 'prowl-ecs/navigation'
import * as trees from 'prowl-ecs/trees'

const {
  action,
  condition,
  cooldown,
  during,
  parallel,
  reactiveSelector,
  repeat,
  selector,
  sequence,
  timeout,
  wait,
  walkTo,
} = trees
const [WORKER, SPOT, PLAYER] = [1, 2, 4]
const TICK_RATES = [10, 20, 30, 60, 60, 144, 240]
/** The map is two rooms of this width and height, in radii of a plain agent. */
const SIDE = 60

function streamOf(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0
  const draw = (low = 0, high = 1) =>
    low + ((high - low) * (state = (Math.imul(state, 1664525) + 1013904223) >>> 0)) / 2 ** 32
  draw()
  return Object.assign(draw, {
    pick: (list) => list[Math.floor(draw(0, list.length))],
    chance: (share) => draw() < share,
  })
}

function buildLevel(draw, unit) {
  const scaled = (points) => points.map(([x, y]) => [x * unit, y * unit])
  const box = (x, y, width, height) =>
    scaled([
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ])
  const wall = (from, to) => ({
    shape: 'wall',
    points: scaled([
      [SIDE, from],
      [SIDE, to],
    ]),
  })
  // Things stand on a lattice, so that there is always room to pass between them.
  const sites = [15, 30, 45, 75, 90, 105].flatMap((x) => [15, 30, 45].map((y) => [x, y]))
  const obstacles = sites
    .filter(() => draw.chance(0.4))
    .map(([x, y]) =>
      draw.chance(0.5)
        ? { shape: 'circle', x: x * unit, y: y * unit, radius: draw(1, 3) * unit }
        : { shape: 'polygon', points: box(x - 3, y - 2, 6, 4) },
    )
  return {
    bounds: { x: 0, y: 0, width: 2 * SIDE * unit, height: SIDE * unit },
    obstacles: [wall(0, 10), wall(18, 42), wall(50, SIDE), ...obstacles],
    rooms: ['west', 'east'].map((id, place) => ({ id, points: box(place * SIDE, 0, SIDE, SIDE) })),
    doors: [10, 42].map((y) => ({
      id: `door${y}`,
      points: scaled([
        [SIDE, y],
        [SIDE, y + 8],
      ]),
      rooms: ['west', 'east'],
      open: draw.chance(0.6),
    })),
    zones: [0, 1].map((place) => ({
      id: `mud${place}`,
      points: box(draw(5, 95), draw(5, 35), draw(8, 20), draw(8, 20)),
      speed: draw(0.3, 0.9),
    })),
  }
}

/** A place in the lanes between the lattice's sites, where nothing is ever built. */
function placeOf(unit, random) {
  const [x, y] = [
    [7, 22.5, 37.5, 53, 67, 82.5, 97.5, 113],
    [7, 22.5, 37.5, 53],
  ].map((lanes) => lanes[Math.floor(random() * lanes.length)])
  return { x: (x + 4 * random() - 2) * unit, y: (y + 4 * random() - 2) * unit }
}

function defineMinds(draw, unit, tally) {
  const data = { x: 'f32', y: 'f32', spot: 'ref' }
  const pickGoal = (a) =>
    void Object.assign(
      a.data,
      placeOf(unit, () => a.random()),
    )
  const goalOf = (a) => ({ x: a.data.x, y: a.data.y })
  const options = { openDoors: draw.chance(0.5), within: draw.pick([0, 0, 2 * unit]) }
  const deliver = (a) => {
    const distance = a.distanceTo(goalOf(a))
    // An impulse may throw it for the one tick between arriving and hearing of that.
    if (distance > options.within + 2 * a.radius + a.speed / a.ai.tickRate)
      throw new Error(`It delivered ${distance / unit} radii from its goal.`)
    tally.deliveries++
  }
  const near = (a) => ({ x: a.x + (a.random() - 0.5) * 10 * unit, y: a.y + (a.random() - 0.5) * 10 * unit })
  const startled = (a) => a.nearestSeen(PLAYER) !== prowl.NONE && a.distanceTo(a.nearestSeen(PLAYER)) < 8 * unit
  const go = (a) => goTo(a, goalOf(a), options)

  const courier = prowl.defineMachine({
    name: 'courier',
    initial: 'Work',
    data,
    guards: { startled },
    states: {
      Work: {
        initial: 'Choose',
        transitions: [{ when: 'startled', after: 2, push: 'Flee' }],
        states: {
          Choose: { enter: pickGoal, transitions: [{ after: [0.2, 2], to: 'Carry' }] },
          Carry: {
            ...(draw.chance(0.5) ? { enter: go } : { update: go }),
            maxSpeed: draw.pick([undefined, 25 * unit]),
            on: { ARRIVED: { to: 'Choose', run: deliver }, UNREACHABLE: { to: 'Choose' }, STUCK: { to: 'Choose' } },
            initial: 'Walk',
            states: {
              Walk: { transitions: [{ after: [1, 6], to: 'Dodge' }] },
              Dodge: {
                enter: (a) => (a.random() < 0.5 ? a.steer.arrive(near(a)) : goTo(a, near(a))),
                transitions: [{ after: 0.6, to: 'Walk' }],
              },
            },
          },
        },
      },
      Flee: { enter: (a) => a.steer.evade(a.nearestSeen(PLAYER)), transitions: [{ after: 0.8, pop: true }] },
    },
  })

  const fetch = sequence(
    action('choose', { enter: pickGoal }),
    walkTo('carry', goalOf, options),
    action('deliver', { enter: deliver }),
    wait(0.5),
  )
  const mine = during(
    'shift',
    { enter: (a) => void (a.data.spot = a.near(1e9, SPOT).find((spot) => a.claim(spot) >= 0) ?? prowl.NONE) },
    sequence(
      walkTo('to work', (a) => a.data.spot, { openDoors: true }),
      wait(1),
    ),
  )
  const fidget = repeat(
    Infinity,
    sequence(wait(draw(2, 5)), selector(timeout(0.7, walkTo('dodge', near, { orNearest: true })), wait(0.1))),
  )
  const flee = sequence(
    condition('startled', startled),
    timeout(1, action('flee', { enter: (a) => a.steer.evade(a.nearestSeen(PLAYER)), update: () => trees.RUNNING })),
  )
  const job = selector(draw.chance(0.5) ? parallel({ needs: 1 }, fetch, sequence(fidget, wait(9))) : fetch, wait(1))
  const worker = trees.defineTree({
    name: 'worker',
    data,
    root: reactiveSelector(cooldown(3, flee), sequence(job, selector(mine, wait(1)))),
  })
  const nerves = trees.defineTree({ name: 'nerves', root: fidget })
  const foreman = prowl.defineMachine({
    name: 'foreman',
    initial: 'Shift',
    states: {
      Shift: { enter: (a) => trees.startTree(a, worker), transitions: [{ after: [5, 15], to: 'Stroll' }] },
      Stroll: { enter: (a) => a.steer.wander(), transitions: [{ after: 1, to: 'Sleep' }] },
      Sleep: { transitions: [{ after: [1, 3], to: 'Shift' }] },
    },
  })
  return { courier, foreman, worker, nerves }
}

/** With `crowded`, most agents are solid, and of mixed sizes, masses, speeds and ranks. `play` runs one tick, with the host's part in it. */
export function generateGame(seed, { crowded = false, kernels } = {}) {
  const draw = streamOf(seed)
  const [unit, tickRate] = [draw.pick([8, 8, 0.3]), draw.pick(TICK_RATES)]
  const tally = { deliveries: 0 }
  const { courier, foreman, worker, nerves } = defineMinds(draw, unit, tally)
  const ai = prowl.createAi(createWorld(), {
    seed,
    tickRate,
    kernels,
    level: buildLevel(draw, unit),
    machines: [courier, foreman],
    extensions: [navigation(), worker, nerves],
  })
  const place = () => placeOf(unit, draw)
  const add = (options) =>
    prowl.agent(ai, prowl.attach(ai, addEntity(ai.world), { ...place(), radius: unit, ...options }))
  for (let count = 0; count < 3; count++) add({ kind: SPOT })
  const player = add({ kind: PLAYER, x: 7 * unit, y: 7 * unit })
  const workers = Array.from({ length: Math.floor(draw(4, crowded ? 60 : 36)) }, () => {
    const machine = draw.pick([courier, foreman, undefined, undefined])
    const solid = draw.chance(crowded ? 0.9 : 0.15)
    const always = {
      separate: !solid && draw.chance(0.3),
      avoidAgents: draw.chance(solid ? 0.7 : 0.1),
      avoidObstacles: draw.chance(0.5),
    }
    const build = crowded ? { mass: draw.pick([1, 1, 1, 4]), rightOfWay: draw.pick([0, 0, 0, 1]) } : {}
    const steering = { maxSpeed: draw(8, 20) * unit, maxTurnRate: draw.chance(0.1) ? 6 : undefined, always, ...build }
    const a = add({
      kind: WORKER,
      radius: draw.pick([1, 1, 0.75, 1.5]) * unit,
      solid,
      machine,
      steering,
      perception: { watches: PLAYER },
    })
    if (!machine && draw.chance(0.7)) trees.startTree(a, worker)
    if (draw.chance(0.2)) trees.startTree(a, nerves)
    return a
  })

  let crate
  const MEDDLINGS = [
    () => goTo(draw.pick(workers), place(), { openDoors: draw.chance(0.5) }),
    () =>
      goToTogether(
        workers.filter(() => draw.chance(0.2)),
        place(),
        { openDoors: true },
      ),
    () => draw.pick(workers).steer.off('followPath'),
    () => draw.pick(workers).impulse({ x: draw(-30, 30) * unit, y: draw(-30, 30) * unit }),
    // One that has just arrived hears of it in the next tick, wherever it has been put by then.
    () => draw.pick(workers.filter((a) => !a.arrived))?.teleport(place()),
    () => prowl.configure(ai, draw.pick(workers).self, { steering: { speedScale: draw.pick([0.5, 1, 1.5]) } }),
    () => prowl.setDoorOpen(ai, draw.pick(ai.level.doors).id, draw.chance(0.6)),
    () => prowl.setZone(ai, draw.pick(ai.level.zones).id, { speed: draw(0.3, 1) }),
    () => {
      if (crate !== undefined) prowl.removeObstacle(ai, crate)
      crate = prowl.addObstacle(ai, {
        shape: 'circle',
        x: draw.pick([15, 30, 45, 75, 90]) * unit,
        y: draw.pick([15, 30, 45]) * unit,
        radius: 2.5 * unit,
      })
    },
  ]
  function play() {
    // The player paces along the top lane of the west room, by Position alone.
    ai.components.Position.x[player.entity] = (7 + Math.abs((((10 * ai.tick) / tickRate + 45) % 90) - 45)) * unit
    if (draw.chance(1.5 / tickRate)) draw.pick(MEDDLINGS)()
    prowl.step(ai)
  }
  return { ai, play, tally, unit }
}
