import { addEntity } from 'bitecs'
import { agent, type Ai, attach, defineScenario, directionOf, listAgents, type Point, random } from '../index.js'
import { boundsOf, count, orCustom, randomSpot, sideForDensity } from './support.js'
import { WORKLOAD_VIEW } from './art/workload.js'

const RADIUS = 4
const NEIGHBOR_RADIUS = 25
const START_SPEED = 50
const SAMPLED_AGENTS = 500

const steering = {
  maxSpeed: 100,
  maxForce: 200,
  neighborRadius: NEIGHBOR_RADIUS,
  always: { separate: { gain: 300 }, align: { gain: 60 }, cohere: { gain: 30 }, wander: true },
}

function spawn(ai: Ai, { x, y }: Point): void {
  const direction = directionOf(random(ai) * 2 * Math.PI)
  attach(ai, addEntity(ai.world), {
    x,
    y,
    vx: direction.x * START_SPEED,
    vy: direction.y * START_SPEED,
    radius: RADIUS,
    steering,
  })
}

export default defineScenario({
  name: 'flock',
  description: 'Boids on a wrapping square: separate, align and cohere over all neighbours, then wander.',
  parameters: { agents: count(1000, 'Number of boids') },
  capacity: ({ agents }) => agents,
  level({ agents }, { custom }) {
    const side = sideForDensity(agents)
    return orCustom({ bounds: { x: 0, y: 0, width: side, height: side, edge: 'wrap' } }, custom)
  },
  setup(ai, { agents }) {
    for (let index = 0; index < agents; index++) spawn(ai, randomSpot(ai, boundsOf(ai), RADIUS))
  },
  inputs: { spawn },
  stats(ai) {
    const sample = listAgents(ai).slice(0, SAMPLED_AGENTS)
    const neighbors = sample.reduce((sum, ref) => sum + agent(ai, ref).near(NEIGHBOR_RADIUS).length, 0)
    return { meanNeighbors: neighbors / Math.max(1, sample.length) }
  },
  view: WORKLOAD_VIEW,
})
