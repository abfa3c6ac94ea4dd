import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, defineMachine, step } from 'prowl-ecs'
import { startAudit } from 'prowl-ecs/debug'
import { goTo, navigation } from 'prowl-ecs/navigation'

const DEPOT = { x: 800, y: 0 }

// #region courier
const courier = defineMachine({
  name: 'courier',
  initial: 'Carry',
  states: {
    Carry: {
      enter: (a) => goTo(a, DEPOT),
      on: { ARRIVED: { to: 'Deliver' } }, // At the depot, and nowhere else.
      initial: 'Walk',
      states: {
        Walk: { transitions: [{ after: 2, to: 'Dodge' }] },
        Dodge: { enter: (a) => a.steer.arrive({ x: a.x, y: a.y + 60 }), on: { ARRIVED: { to: 'Walk' } } },
      },
    },
    Deliver: {},
  },
})
// #endregion

const ai = createAi(createWorld(), { machines: [courier], extensions: [navigation()] })
const ref = attach(ai, addEntity(ai.world), { machine: courier, steering: {} })

// #region audit
const audit = startAudit(ai)
while (ai.tick < 60 * ai.tickRate) step(ai)
for (const { message } of audit.findings()) console.log(message)
// #endregion
console.log(agent(ai, ref).state)
