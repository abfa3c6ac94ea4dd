// A 3D game's ground, with no engine: a flat square and a ramp up from it.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, step } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'

const positions = [0, 0, 0, 0, 0, 4, 4, 0, 0, 4, 0, 4, 8, 3, 0, 8, 3, 4]
const indices = [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5]
const model = { position: { x: 1, y: 0, z: 2 }, rotation: { y: 0 } }

// #region mesh
import { levelFromMesh, toGround, toSpace, yawOf } from 'prowl-ecs/3d'

const level = levelFromMesh({ positions, indices })
const ai = createAi(createWorld(), { level, extensions: [navigation()] })
const start = toGround(level, model.position)
const hero = agent(ai, attach(ai, addEntity(ai.world), { ...start, radius: 0.4, steering: { maxSpeed: 3 } }))
goTo(hero, toGround(level, { x: 8, y: 3, z: 2 }))

function onTick(): void {
  step(ai)
  toSpace(level, hero, model.position)
  model.rotation.y = yawOf(hero)
}
// #endregion

while (!hero.arrived) onTick()
console.log(`The hero is at a height of ${Math.round(model.position.y)}.`)
