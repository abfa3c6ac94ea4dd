import { World } from 'miniplex'
import { createBridge } from 'prowl-ecs/bridge'

interface Entity {
  position: { x: number; y: number }
}

const world = new World<Entity>()
const bridge = createBridge<Entity>({
  read: ({ position }, motion) => Object.assign(motion, position),
  write: ({ position }, { x, y }) => Object.assign(position, { x, y }),
})
world.onEntityAdded.subscribe((entity) =>
  bridge.add(entity, { steering: { always: { separate: true, wander: true } } }),
)
world.onEntityRemoved.subscribe((entity) => bridge.remove(entity))

const birds = Array.from({ length: 20 }, () => world.add({ position: { x: 0, y: 0 } }))
world.remove(birds[0])
for (let tick = 0; tick < 120; tick++) bridge.step()
console.log(`${birds.filter(({ position }) => position.x !== 0).length} of ${bridge.ai.agentCount} birds have flown.`)
