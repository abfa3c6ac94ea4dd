import { Crowd, init } from 'recast-navigation'
import { generateSoloNavMesh } from 'recast-navigation/generators'

/** Recast's tolerances assume metres, so a radius of 8 becomes 0.4. */
const SCALE = 0.05

/** The floor, and on it a block for each wall that is too tall to climb. */
function meshOf({ width, height, walls = [] }) {
  const [positions, indices] = [[], []]
  const addFace = (...corners) => {
    indices.push(...[0, 2, 1, 0, 3, 2].map((corner) => corner + positions.length / 3))
    positions.push(...corners.flatMap(([x, up, y]) => [x * SCALE, up, y * SCALE]))
  }
  const cornersOf = ({ x, y, width, height }, up) => [
    [x, up, y],
    [x + width, up, y],
    [x + width, up, y + height],
    [x, up, y + height],
  ]
  addFace(...cornersOf({ x: 0, y: 0, width, height }, 0))
  for (const wall of walls) {
    const [low, high] = [cornersOf(wall, 0), cornersOf(wall, 3)]
    for (let side = 0; side < 4; side++) addFace(low[side], low[(side + 1) % 4], high[(side + 1) % 4], high[side])
  }
  // Either way the floor is shrunk by one radius of 8. Walls need finer cells to lie where they should.
  const cells = walls.length > 0 ? { cs: 0.1, walkableRadius: 4 } : { cs: 0.4, walkableRadius: 1 }
  return generateSoloNavMesh(positions, indices, { ch: 0.2, ...cells }).navMesh
}

export async function recastCrowd(scene) {
  await init()
  const { walks, maxSpeed = 140, maxForce = 400 } = scene
  const radiusOf = ({ radius = 8 }) => radius * SCALE
  const crowd = new Crowd(meshOf(scene), { maxAgents: walks.length, maxAgentRadius: Math.max(...walks.map(radiusOf)) })
  // The least sampling with which everybody still comes within two radii of their goal.
  const sampling = Object.assign(crowd.raw.getObstacleAvoidanceParams(0), {
    adaptiveDivs: 5,
    adaptiveRings: 2,
    adaptiveDepth: 1,
  })
  crowd.raw.setObstacleAvoidanceParams(0, sampling)
  // Flags 1 and 2: anticipate turns, and avoid other agents.
  const settingsFor = (radius) => ({
    radius,
    height: 1,
    maxSpeed: maxSpeed * SCALE,
    maxAcceleration: maxForce * SCALE,
    collisionQueryRange: radius * 12,
    updateFlags: 1 | 2,
  })
  const agents = walks.map((walk) => {
    const { from, to } = walk
    const agent = crowd.addAgent({ x: from.x * SCALE, y: 0, z: from.y * SCALE }, settingsFor(radiusOf(walk)))
    agent.requestMoveTarget({ x: to.x * SCALE, y: 0, z: to.y * SCALE })
    return agent
  })
  return {
    step: () => crowd.update(1 / 60),
    positions: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x: x / SCALE, y: z / SCALE })),
  }
}
