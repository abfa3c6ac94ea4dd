// Two small programs, each of which ships only the systems that it uses.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, defineMachine, send, step } from 'prowl-ecs'
// #region steering
import { arrive, composeAi, integration, seek, separate, steering, wander } from 'prowl-ecs/parts'

const ai = composeAi(createWorld(), { parts: [steering({ seek, arrive, wander, separate }), integration()] })
const bee = agent(ai, attach(ai, addEntity(ai.world), { steering: { always: { separate: true } } }))
bee.steer.arrive({ x: 200, y: 80 })
while (!bee.arrived) step(ai)
// #endregion
console.log(`The bee arrived in tick ${ai.tick}.`)

// #region machines
import { fsm } from 'prowl-ecs/parts'

const door = defineMachine({
  name: 'door',
  initial: 'Shut',
  messages: ['KNOCK'],
  states: { Shut: { on: { KNOCK: { to: 'Open' } } }, Open: { transitions: [{ after: 3, to: 'Shut' }] } },
})
const house = composeAi(createWorld(), { parts: [fsm()], machines: [door] })
const front = attach(house, addEntity(house.world), { machine: door })
send(house, front, 'KNOCK')
step(house)
// #endregion
console.log(`The door is ${agent(house, front).state}.`)
