// A large map on which only what is near the player costs anything.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, sleepWhenFar, step } from 'prowl-ecs'

// #region far
const [PLAYER, DEER] = [1, 2]
const ai = createAi(createWorld(), { extensions: [sleepWhenFar({ from: PLAYER, beyond: 1500 })] })
attach(ai, addEntity(ai.world), { x: 0, y: 0, kind: PLAYER })
for (let x = 0; x < 100_000; x += 100)
  attach(ai, addEntity(ai.world), { x, y: 50, kind: DEER, steering: { always: { wander: true } } })
step(ai)
console.log(`${ai.asleepCount} of ${ai.agentCount} are asleep.`)
// #endregion

// #region hand
const dragon = agent(ai, attach(ai, addEntity(ai.world), { x: 0, y: 300, radius: 40, kind: DEER, steering: {} }))
dragon.sleep()
dragon.impulse({ x: 50, y: 0 }) // That wakes it, as `dragon.wake()` would.
// #endregion
console.log(`The dragon is ${dragon.asleep ? 'asleep' : 'awake'}.`)
