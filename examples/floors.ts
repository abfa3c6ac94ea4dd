// A bridge over a road.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, step, type Level } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'

// #region bridge
const level: Level = {
  bounds: { x: 0, y: 0, width: 900, height: 600 },
  grounds: [
    {
      floor: 1,
      points: [
        [250, 250],
        [650, 250],
        [650, 350],
        [250, 350],
      ],
    },
  ],
  joins: [250, 650].map((x) => ({
    points: [
      [x, 250],
      [x, 350],
    ],
    floors: [0, 1],
  })),
}
const ai = createAi(createWorld(), { level, extensions: [navigation()] })
const troll = agent(ai, attach(ai, addEntity(ai.world), { x: 450, y: 300, floor: 0, steering: {} }))
goTo(troll, { x: 450, y: 300, floor: 1 }) // Out from under the bridge, and up onto it.
// #endregion

while (!troll.arrived) step(ai)
console.log(`The troll is on floor ${troll.floor} at tick ${ai.tick}.`)
