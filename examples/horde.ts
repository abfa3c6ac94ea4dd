// A horde that hunts one player through mud and round a wall, and a tower that may not seal the way.
import { addEntity, createWorld } from 'bitecs'
import { addObstacle, agent, attach, createAi, type Obstacle, step, type Vertex } from 'prowl-ecs'
import { distanceLeft, goTo, navigation, wouldBlock } from 'prowl-ecs/navigation'

const box = (x: number, y: number, width: number, height: number): Vertex[] => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
]

// #region horde
const ai = createAi(createWorld(), {
  extensions: [navigation()],
  level: {
    bounds: { x: 0, y: 0, width: 800, height: 600 },
    obstacles: [{ shape: 'polygon', points: box(390, 0, 20, 500) }],
    zones: [{ id: 'mud', points: box(200, 200, 100, 200), speed: 0.4 }],
  },
})
const player = attach(ai, addEntity(ai.world), { x: 700, y: 100 })
const horde = Array.from({ length: 500 }, (_, y) => {
  const steering = { maxSpeed: 120, always: { separate: true } }
  return agent(ai, attach(ai, addEntity(ai.world), { x: 50, y: 50 + y, radius: 6, steering }))
})
for (const walker of horde) goTo(walker, player, { within: 20 }) // One search serves them all.

function build(tower: Obstacle): boolean {
  if (wouldBlock(ai, tower, { from: { x: 50, y: 50 }, to: agent(ai, player), radius: 6 })) return false
  addObstacle(ai, tower)
  return true
}
const leader = () => horde.reduce((best, walker) => (distanceLeft(walker) < distanceLeft(best) ? walker : best))
// #endregion

const built = [20, 60].map((radius) => build({ shape: 'circle', x: 400, y: 540, radius }))
while (ai.tick < 1200 && distanceLeft(leader()) > 25) step(ai)
console.log(`Built: ${built}. The first arrives at tick ${ai.tick}.`)
