// #region game
import { addEntity } from 'bitecs'
import { attach, defineMachine, defineScenario } from 'prowl-ecs'

export const dog = defineMachine({
  name: 'dog',
  initial: 'Roam',
  states: {
    Roam: { enter: (a) => a.steer.wander(), transitions: [{ after: 3, to: 'Home' }] },
    Home: { enter: (a) => a.steer.arrive({ x: 400, y: 300 }), on: { ARRIVED: { to: 'Roam' } } },
  },
})

export default defineScenario({
  name: 'yard',
  machines: [dog],
  level: (_, { custom }) => custom ?? { bounds: { x: 0, y: 0, width: 800, height: 600 } },
  setup: (ai) => void attach(ai, addEntity(ai.world), { x: 400, y: 300, machine: dog, steering: {} }),
})
// #endregion
