import { createWorld, type Entity, trait } from 'koota'
import { agent } from 'prowl-ecs'
import { createBridge } from 'prowl-ecs/bridge'

const Position = trait({ x: 0, y: 0 })
const world = createWorld()

// #region bridge
const bridge = createBridge<Entity>({
  read: (entity, motion) => Object.assign(motion, entity.get(Position)),
  write: (entity, { x, y }) => entity.set(Position, { x, y }),
  exists: (entity) => entity.isAlive(),
})
const player = bridge.add(world.spawn(Position({ x: 300, y: 0 })))
const wolf = world.spawn(Position)
agent(bridge.ai, bridge.add(wolf, { steering: { maxSpeed: 120 } })).steer.pursue(player)
for (let frame = 0; frame < 120; frame++) bridge.advance(1 / 60)
// #endregion

console.log(`The wolf has run to x = ${wolf.get(Position)?.x.toFixed(0)}.`)
