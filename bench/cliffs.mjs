// What ordinary choices and odd members cost, each beside the plain case, a tick of each in turn.
import { addComponent, addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addZone,
  agent,
  attach,
  configure,
  createAi,
  defineMachine,
  directionOf,
  listAgents,
  NONE,
  random,
  step,
} from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { median, timed } from './timing.mjs'

const FIRST_TICK = 30
const LAST_TICK = 89
const FLOCKING = { separate: { gain: 300 }, align: { gain: 60 }, cohere: { gain: 30 }, wander: true }
const FAR_OFF = { x: -1e6, y: -1e6 }

const sideFor = (agents) => Math.sqrt((agents * Math.PI * 25 * 25) / 10)
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))

/** The `flock` workload, with some change. */
function flock(agents, { makeColumn, idsEach = 1, solid = false, pillars = 0, always = {}, kernels } = {}) {
  const side = sideFor(agents)
  const world = createWorld()
  const vectors = () => makeColumn && { x: makeColumn(agents + 1), y: makeColumn(agents + 1) }
  const dice = createAi(createWorld())
  const obstacles = times(pillars, () => ({
    shape: 'circle',
    x: side * random(dice),
    y: side * random(dice),
    radius: 15,
  }))
  const level = { bounds: { x: 0, y: 0, width: side, height: side, edge: 'wrap' }, obstacles }
  const ai = createAi(world, { level, kernels, capacity: agents * idsEach, Position: vectors(), Velocity: vectors() })
  const steering = { maxSpeed: 100, maxForce: 200, neighborRadius: 25, always: { ...FLOCKING, ...always } }
  const spawn = () => {
    for (let other = 1; other < idsEach; other++) addEntity(world)
    const [entity, { x, y }] = [addEntity(world), directionOf(random(ai) * 2 * Math.PI)]
    attach(ai, entity, {
      x: side * random(ai),
      y: side * random(ai),
      vx: 50 * x,
      vy: 50 * y,
      radius: 4,
      solid,
      steering,
    })
    return entity
  }
  return { ai, spawn, entities: times(agents, spawn), step: () => step(ai) }
}

/** Replaces the oldest hundredth of some entities. */
function churn(world, entities, spawn) {
  let next = 0
  return () => {
    for (let left = entities.length / 100; left > 0; left--, next = (next + 1) % entities.length) {
      removeEntity(world, entities[next])
      entities[next] = spawn()
    }
  }
}

/** bitECS's own share is taken off: the same entities, with as many components, in a world without Prowl. */
function churning(agents, kernels) {
  const { ai, spawn, entities } = flock(agents, { kernels })
  const [bare, components] = [createWorld(), times(6, () => ({}))]
  const spawnBare = () => {
    const entity = addEntity(bare)
    for (const component of components) addComponent(bare, entity, component)
    return entity
  }
  const replace = churn(ai.world, entities, spawn)
  return { ai, step: () => (replace(), step(ai)), discount: churn(bare, times(agents, spawnBare), spawnBare) }
}

/** Agents on an even spread, each of which does something in every tick. `odd` is attached before them. */
function busy(agents, { update, perception, odd, kernels }) {
  const machine = defineMachine({ name: 'busy', initial: 'Busy', messages: ['PING'], states: { Busy: { update } } })
  const ai = createAi(createWorld(), { machines: [machine], capacity: agents + 1, kernels })
  const side = sideFor(agents)
  attach(ai, addEntity(ai.world), { x: 0, y: 0, radius: 4, perception, ...odd })
  times(agents, () =>
    attach(ai, addEntity(ai.world), { x: side * random(ai), y: side * random(ai), radius: 4, machine, perception }),
  )
  return { ai, step: () => step(ai) }
}

/** The `hunt` workload, with a change made to it. */
function hunt(agents, kernels, change) {
  const run = startScenario(scenarios.hunt, { parameters: { agents }, kernels })
  change?.(run.ai, sideFor(agents))
  return run
}

/** Patches of shade that cover a tenth of the ground. */
function addShade(ai, side) {
  const count = Math.round(side / 200)
  const [apart, size] = [side / count, side / count / Math.sqrt(10)]
  times(count * count, (id) => {
    const [x, y] = [apart * (id % count), apart * Math.floor(id / count)]
    addZone(ai, {
      id,
      visibility: 0.3,
      points: [
        [x, y],
        [x + size, y],
        [x + size, y + size],
        [x, y + size],
      ],
    })
  })
}

/** A tenth as many flockers in the open, with or without fifty sleepers for each in the land round them. */
function amongSleepers(agents, sleepersEach, kernels) {
  const ai = createAi(createWorld(), { kernels, capacity: (agents / 10) * (sleepersEach + 1) })
  const side = sideFor(agents / 10)
  const settings = {
    radius: 4,
    steering: { maxSpeed: 100, maxForce: 200, neighborRadius: 25, always: FLOCKING },
    perception: SIGHT,
  }
  const spawn = (x, y) => agent(ai, attach(ai, addEntity(ai.world), { x, y, ...settings }))
  times(agents / 10, () => spawn(side * random(ai), side * random(ai)))
  for (let left = (agents / 10) * sleepersEach; left > 0;) {
    const [x, y] = times(2, () => side * (21 * random(ai) - 10))
    if (x < 0 || y < 0 || x > side || y > side) left -= (spawn(x, y).sleep(), 1)
  }
  return { ai, step: () => step(ai) }
}

function countWrongNearest({ ai }) {
  const isWrong = (a) => {
    const nearest = Math.min(...a.near(SIGHT.range).map((other) => a.distanceTo(other)))
    return Math.abs(a.distanceTo(a.nearestSeen()) - nearest) > 1e-3 && (a.nearestSeen() !== NONE || nearest < Infinity)
  }
  return {
    wrongNearest: listAgents(ai)
      .slice(0, 2000)
      .filter((ref) => isWrong(agent(ai, ref))).length,
  }
}

const SIGHT = { range: 60, notices: 1 }
const ONCE = { once: true, delay: 60 }
const besideFlock = (change) => (agents, kernels) => [
  flock(agents, { kernels }),
  flock(agents, { ...change(agents), kernels }),
]
const withOdd = (settings, odd) => (agents, kernels) =>
  [undefined, odd].map((each) => busy(agents, { ...settings, odd: each, kernels }))

/** Each gives the plain case and the changed one. */
export const CLIFFS = {
  'plain-arrays': besideFlock(() => ({ makeColumn: () => [] })),
  float64: besideFlock(() => ({ makeColumn: (length) => new Float64Array(length) })),
  sparse: besideFlock(() => ({ idsEach: 10 })),
  solid: besideFlock(() => ({ solid: true })),
  pillars: besideFlock((agents) => ({ pillars: agents / 50, always: { avoidObstacles: true, keepInBounds: true } })),
  sleepers: (agents, kernels) => [0, 50].map((each) => amongSleepers(agents, each, kernels)),
  shadow: (agents, kernels) => [hunt(agents, kernels), hunt(agents, kernels, addShade)],
  veiled: (agents, kernels) => [
    hunt(agents, kernels),
    hunt(agents, kernels, (ai) =>
      listAgents(ai).forEach((ref) => ref % 10 === 3 && configure(ai, ref, { visibility: 0.3 })),
    ),
  ],
  churn: (agents, kernels) => [flock(agents, { kernels }), churning(agents, kernels)],
  'far-flock': (agents, kernels) => {
    const sides = times(2, () => flock(agents, { kernels }))
    attach(sides[1].ai, addEntity(sides[1].ai.world), FAR_OFF)
    return sides
  },
  'far-near': withOdd({ update: (a) => void a.near(25) }, FAR_OFF),
  'far-sight': withOdd({ perception: SIGHT }, FAR_OFF),
  'far-sound': withOdd(
    { perception: { range: 0 }, update: (a) => (a.self + a.ai.tick) % 10 || a.makeSound({ range: 25 }) },
    FAR_OFF,
  ),
  giant: withOdd({ perception: SIGHT }, { x: -5000, y: -5000, radius: 200 }),
  once: (agents, kernels) =>
    [(a) => a.self, () => 1].map((recipientOf) =>
      busy(agents, { update: (a) => a.send(recipientOf(a), 'PING', ONCE), kernels }),
    ),
}

export function raceCliff(name, agents, kernels) {
  const [plain, changed] = CLIFFS[name](agents, kernels)
  const ticks = times(LAST_TICK + 1, () =>
    [plain.step, changed.step, changed.discount].map((work) => (work ? timed(work) : 0)),
  )
  const [peerMs, whole, discount] = [0, 1, 2].map((side) => median(ticks.slice(FIRST_TICK).map((tick) => tick[side])))
  const ms = whole - discount
  const work = { timesTheCost: ms / peerMs, ...(['far-sight', 'giant'].includes(name) && countWrongNearest(changed)) }
  return { kernels: changed.ai.kernels, ms, peer: 'the plain case', peerMs, work, peerWork: {} }
}
