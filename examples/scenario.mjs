// A scenario of your own. Try: npx prowl run ./scenario.mjs --set agents=50 --trace
import { addEntity } from 'bitecs'
import { attach, defineExtension, defineMachine, defineScenario, random } from 'prowl-ecs'

const score = defineExtension({ name: 'score', worldData: { trips: 'i32' } })

const courier = defineMachine({
  name: 'courier',
  initial: 'Travel',
  states: {
    Travel: {
      enter: (a) => a.steer.arrive({ x: 800 * a.random(), y: 600 * a.random() }),
      on: { ARRIVED: { to: 'Rest', run: (a) => score.world(a.ai).trips++ } },
    },
    Rest: { transitions: [{ after: [0.5, 2], to: 'Travel' }] },
  },
})

export default defineScenario({
  name: 'couriers',
  parameters: { agents: { default: 20, min: 1, max: 2000, integer: true, description: 'Number of couriers' } },
  machines: [courier],
  extensions: [score],
  setup(ai, { agents }) {
    for (let index = 0; index < agents; index++) {
      attach(ai, addEntity(ai.world), { x: 800 * random(ai), y: 600 * random(ai), machine: courier, steering: {} })
    }
  },
  stats: (ai) => ({ trips: score.world(ai).trips }),
})
