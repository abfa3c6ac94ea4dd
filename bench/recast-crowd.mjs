import { Crowd, init } from 'recast-navigation'
import { generateSoloNavMesh } from 'recast-navigation/generators'

/** Recast's tolerances assume metres, so a radius of 8 becomes 0.4. */
const SCALE = 0.05
const RADIUS = 8 * SCALE

export async function recastCrowd({ width, height, walks }) {
  await init()
  const [right, bottom] = [width * SCALE, height * SCALE]
  const { navMesh } = generateSoloNavMesh([0, 0, 0, right, 0, 0, right, 0, bottom, 0, 0, bottom], [0, 2, 1, 0, 3, 2], {
    cs: 0.4,
    ch: 0.2,
    walkableRadius: 1,
  })
  const crowd = new Crowd(navMesh, { maxAgents: walks.length, maxAgentRadius: RADIUS })
  // The least sampling with which everybody still comes within two radii of their goal.
  const sampling = Object.assign(crowd.raw.getObstacleAvoidanceParams(0), {
    adaptiveDivs: 5,
    adaptiveRings: 2,
    adaptiveDepth: 1,
  })
  crowd.raw.setObstacleAvoidanceParams(0, sampling)
  // Flags 1 and 2: anticipate turns, and avoid other agents.
  const settings = {
    radius: RADIUS,
    height: 1,
    maxSpeed: 140 * SCALE,
    maxAcceleration: 400 * SCALE,
    collisionQueryRange: RADIUS * 12,
    updateFlags: 1 | 2,
  }
  const agents = walks.map(({ from, to }) => {
    const agent = crowd.addAgent({ x: from.x * SCALE, y: 0, z: from.y * SCALE }, settings)
    agent.requestMoveTarget({ x: to.x * SCALE, y: 0, z: to.y * SCALE })
    return agent
  })
  return {
    step: () => crowd.update(1 / 60),
    positions: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x: x / SCALE, y: z / SCALE })),
  }
}
