import { addEntity } from 'bitecs'
import {
  agent,
  type Ai,
  attach,
  defineMachine,
  defineScenario,
  directionOf,
  listAgents,
  NONE,
  notSeeing,
  type Point,
  random,
  type Ref,
  seeing,
} from '../index.js'
import { WORKLOAD_VIEW } from './art/workload.js'
import { boundsOf, count, orCustom, randomSpot, sideForDensity } from './support.js'

const PREDATOR = 1
const PREY = 2
const RADIUS = 4
const START_SPEED = 50
const WARNING_DELAY = { delay: 0.25 }

const hunter = defineMachine({
  name: 'hunt',
  initial: 'Wander',
  messages: ['WARNING'],
  data: { friend: 'ref', warnings: 'i32' },
  guards: {
    seesPrey: seeing(PREY),
    seesPredator: seeing(PREDATOR),
    seesNobody: notSeeing(),
  },
  global: { on: { WARNING: { run: (a) => void a.data.warnings++ } } },
  states: {
    Wander: {
      enter(a) {
        a.target = NONE
        a.steer.wander()
      },
      transitions: [
        { when: 'seesPredator', to: 'Evade' },
        { when: 'seesPrey', to: 'Chase' },
      ],
    },
    Chase: {
      enter: (a) => a.steer.pursueNearest(),
      transitions: [{ when: 'seesNobody', to: 'Wander' }],
    },
    Evade: {
      enter(a) {
        a.steer.evadeNearest()
        if (a.data.friend !== NONE) a.send(a.data.friend, 'WARNING', WARNING_DELAY)
      },
      transitions: [{ when: 'seesNobody', to: 'Wander' }],
    },
  },
})

function spawn(ai: Ai, { x, y }: Point, kind: number, friend: Ref): Ref {
  const direction = directionOf(random(ai) * 2 * Math.PI)
  return attach(ai, addEntity(ai.world), {
    x,
    y,
    vx: direction.x * START_SPEED,
    vy: direction.y * START_SPEED,
    kind,
    radius: RADIUS,
    machine: hunter,
    data: { friend },
    steering: { maxSpeed: 100, maxForce: 200 },
    perception: {
      range: 100,
      fov: (150 * Math.PI) / 180,
      watches: kind === PREY ? PREDATOR : PREY,
      notices: 1,
      memorySeconds: 0,
    },
  })
}

export default defineScenario({
  name: 'hunt',
  description: 'Predators and prey among pillars. In every tick, every agent finds its nearest visible enemy.',
  parameters: { agents: count(1000, 'Number of agents, of which 5% are predators') },
  machines: [hunter],
  kinds: { predator: PREDATOR, prey: PREY },
  memorySlots: 2,
  capacity: ({ agents }) => agents,
  level({ agents }, context) {
    const side = sideForDensity(agents)
    const obstacles = Array.from(
      { length: Math.round(agents / 50) },
      () => ({ shape: 'circle', x: context.random() * side, y: context.random() * side, radius: 15 }) as const,
    )
    return orCustom({ bounds: { x: 0, y: 0, width: side, height: side, edge: 'wrap' }, obstacles }, context.custom)
  },
  setup(ai, { agents }) {
    let lastPrey = NONE
    for (let index = 0; index < agents; index++) {
      const spot = randomSpot(ai, boundsOf(ai), RADIUS)
      if (index % 20 === 0) spawn(ai, spot, PREDATOR, NONE)
      else lastPrey = spawn(ai, spot, PREY, lastPrey)
    }
  },
  inputs: { spawn: (ai, point) => void spawn(ai, point, PREDATOR, NONE) },
  stats(ai) {
    const all = listAgents(ai).map((ref) => agent(ai, ref, hunter))
    return {
      seeingShare: all.filter((a) => a.nearestSeen() !== NONE).length / Math.max(1, all.length),
      warnings: all.reduce((sum, a) => sum + a.data.warnings, 0),
    }
  },
  view: WORKLOAD_VIEW,
  tolerates: {
    flicker: 'the workload gives agents a cone and no memory, so prey that turns to run loses sight of the threat',
    standing: 'the workload avoids nothing, so a predator can press itself between two pillars',
  },
})
