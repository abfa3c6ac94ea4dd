// A guard walks its round, and chases a thief whom it sees. In the workbench, click to move the thief.
import { addEntity } from 'bitecs'
import { agent, attach, defineMachine, defineScenario, listAgents, notSeeing, seeing } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'

export const THIEF = 1
export const GUARD = 2

const BOUNDS = { x: 0, y: 0, width: 800, height: 600 }
const ROCK = { shape: 'circle', x: 400, y: 300, radius: 90 }

const guard = defineMachine({
  name: 'guard',
  initial: 'Patrol',
  guards: { seesThief: seeing(THIEF), lostThief: notSeeing(THIEF) },
  states: {
    Patrol: {
      maxSpeed: 60,
      // Chance comes from the agent, and not from Math.random, so that a run replays exactly.
      enter: (a) => goTo(a, { x: a.random() * BOUNDS.width, y: a.random() * BOUNDS.height }, { orNearest: true }),
      on: { ARRIVED: { to: 'Patrol', reenter: true } },
      transitions: [{ when: 'seesThief', to: 'Chase' }],
    },
    Chase: {
      enter: (a) => goTo(a, a.nearestSeen(THIEF), { within: 30 }),
      transitions: [{ when: 'lostThief', to: 'Rest' }],
    },
    Rest: { transitions: [{ after: 1, to: 'Patrol' }] },
  },
})

export default defineScenario({
  name: 'game',
  parameters: { agents: { description: 'The thief and its guards', default: 3, min: 2, max: 10_000, integer: true } },
  machines: [guard],
  extensions: [navigation()],
  level: (_, { custom }) => custom ?? { bounds: BOUNDS, obstacles: [ROCK] },
  setup(ai, { agents }) {
    attach(ai, addEntity(ai.world), { x: 60, y: 540, kind: THIEF, steering: { maxSpeed: 130 } })
    for (let index = 1; index < agents; index++)
      attach(ai, addEntity(ai.world), {
        x: 40 + (720 * index) / agents,
        y: 60,
        kind: GUARD,
        machine: guard,
        steering: { maxSpeed: 110 },
        perception: { range: 180, fov: 2, watches: THIEF },
      })
  },
  inputs: { sneak: (ai, { x, y }) => goTo(agent(ai, listAgents(ai, THIEF)[0]), { x, y }, { orNearest: true }) },
  view: { tool: 'sneak' },
})
