import { addEntity } from 'bitecs'
import { agent, type Ai, attach, defineExtension, defineScenario, listAgents, type Point } from '../index.js'
import { boundsOf, count, orCustom } from './support.js'
import { WORKLOAD_VIEW } from './art/workload.js'

const EASTBOUND = 1
const WESTBOUND = 2
const RADIUS = 8
const SPACING = 40
const GAP = 200
const MAX_SPEED = 140

const goals = defineExtension({ name: 'goals', agentData: { x: 'f32', y: 'f32' } })

/** Two square blocks face each other across a gap. Each agent's goal is the same place in the other block. */
export function layOutCrowd(agents: number): {
  width: number
  height: number
  walks: { from: Point; to: Point }[]
  deadlineSeconds: number
} {
  const half = Math.ceil(agents / 2)
  const columns = Math.max(1, Math.ceil(Math.sqrt(half)))
  const rows = Math.max(1, Math.ceil(half / columns))
  const walk = (columns - 1) * SPACING + GAP
  const walks = Array.from({ length: agents }, (_, index) => {
    const place = index >> 1
    const west = { x: GAP + (place % columns) * SPACING, y: GAP + Math.floor(place / columns) * SPACING }
    const east = { x: west.x + walk, y: west.y }
    return index % 2 === 0 ? { from: west, to: east } : { from: east, to: west }
  })
  return {
    width: 2 * walk + GAP,
    height: (rows - 1) * SPACING + 2 * GAP,
    walks,
    deadlineSeconds: (4 * walk) / MAX_SPEED,
  }
}

function spawn(ai: Ai, from: Point, to: Point): void {
  const entity = addEntity(ai.world)
  const east = to.x > from.x
  const steering = {
    maxSpeed: MAX_SPEED,
    maxForce: 400,
    always: { avoidAgents: true, avoidObstacles: ai.level.obstacles.length > 0 },
  }
  const ref = attach(ai, entity, {
    x: from.x,
    y: from.y,
    heading: { x: east ? 1 : -1, y: 0 },
    kind: east ? EASTBOUND : WESTBOUND,
    radius: RADIUS,
    solid: true,
    steering,
  })
  agent(ai, ref).steer.arrive(to)
  goals.agents(ai).x[entity] = to.x
  goals.agents(ai).y[entity] = to.y
}

export default defineScenario({
  name: 'crowd',
  description: 'Two blocks of solid agents walk through each other and swap places.',
  parameters: { agents: count(200, 'Number of walkers') },
  kinds: { eastbound: EASTBOUND, westbound: WESTBOUND },
  extensions: [goals],
  capacity: ({ agents }) => agents,
  level({ agents }, { custom }) {
    const { width, height } = layOutCrowd(agents)
    return orCustom({ bounds: { x: 0, y: 0, width, height } }, custom)
  },
  setup(ai, { agents }) {
    for (const { from, to } of layOutCrowd(agents).walks) spawn(ai, from, to)
  },
  inputs: {
    spawn(ai, { x, y }) {
      const hall = boundsOf(ai)
      spawn(ai, { x, y }, { x: 2 * hall.x + hall.width - x, y })
    },
  },
  stats(ai) {
    const { x, y } = goals.agents(ai)
    const walkers = listAgents(ai).map((ref) => agent(ai, ref))
    return {
      arrived: walkers.filter((a) => a.distanceTo({ x: x[a.entity], y: y[a.entity] }) <= RADIUS).length,
      stuck: walkers.filter((a) => a.stuck).length,
    }
  },
  view: WORKLOAD_VIEW,
})
