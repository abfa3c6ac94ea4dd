// The first calls of steering, sight, paths, levels and saving, one after another.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, type Level, restore, snapshot, step } from 'prowl-ecs'

const ai = createAi(createWorld())

// #region steering
const steering = { maxSpeed: 120, always: { separate: true } }
const bee = agent(ai, attach(ai, addEntity(ai.world), { x: 0, y: 0, steering }))
bee.steer.arrive({ x: 200, y: 80 })
while (!bee.arrived) step(ai)
// #endregion

// #region sight
const [GUARD, THIEF] = [1, 2]
const perception = { range: 200, fov: Math.PI / 2, watches: THIEF }
const guard = agent(ai, attach(ai, addEntity(ai.world), { kind: GUARD, heading: { x: 1, y: 0 }, perception }))
const thief = attach(ai, addEntity(ai.world), { x: 150, y: 0, kind: THIEF })
step(ai)
console.log(guard.sees(thief), guard.lastKnown(thief)?.x) // true 150
// #endregion

// #region save
const bytes = snapshot(ai)
step(ai)
restore(ai, bytes) // The world is as it was before that step.
// #endregion

// #region level
const level: Level = {
  bounds: { x: 0, y: 0, width: 400, height: 200 },
  obstacles: [
    { shape: 'circle', x: 200, y: 100, radius: 40 },
    { shape: 'circle', x: 100, y: 170, radius: 20, id: 'pond', blocksSight: false },
  ],
  markers: [{ type: 'spawn', name: 'west', x: 30, y: 100 }],
}
// #endregion

// #region path
import { goTo, navigation } from 'prowl-ecs/navigation'

const town = createAi(createWorld(), { level, extensions: [navigation()] })
const walker = agent(town, attach(town, addEntity(town.world), { x: 30, y: 100, steering: {} }))
goTo(walker, { x: 370, y: 100 })
while (!walker.arrived) step(town)
// #endregion
console.log(`The walker is at ${Math.round(walker.x)}, ${Math.round(walker.y)}.`)
