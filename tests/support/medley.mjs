// A scenario with what the bundled ones lack: custom behaviours, overridden switches, suspended states and paused
// agents. Released saves of it are in the fixtures, so its names must stay.
import { addEntity, removeEntity } from 'bitecs'
import {
  agent,
  attach,
  defineBehavior,
  defineExtension,
  defineMachine,
  defineScenario,
  entityOf,
  listAgents,
  random,
} from 'prowl-ecs'

const drift = defineBehavior({
  name: 'drift',
  priority: 500,
  data: { push: 'f32' },
  steer: (a, force, data) => void (force.x = data.push * (a.x < 300 ? 1 : -1)),
})
const swirl = defineBehavior({
  name: 'swirl',
  priority: 650,
  steer: (a, force) => void Object.assign(force, { x: -a.vy / 4, y: a.vx / 4 }),
})

const spot = (a) => ({ x: 50 + 500 * a.random(), y: 50 + 500 * a.random() })

const worker = defineMachine({
  name: 'worker',
  initial: 'Work',
  messages: ['ALARM', 'NAG'],
  data: { nags: 'i32', trips: 'u16' },
  global: { on: { NAG: { run: (a) => a.data.nags++ } } },
  states: {
    Work: {
      initial: 'Walk',
      enter(a) {
        a.steer.use(drift, { push: 30, gain: 2 })
        a.send(a.self, 'NAG', { delay: 2.5, scope: 'state' })
      },
      on: { ALARM: { push: 'Hide' } },
      states: {
        Walk: {
          maxSpeed: 90,
          enter(a) {
            a.steer.off('wander')
            a.steer.use(drift, { push: 5 })
            a.steer.arrive(spot(a), { within: 60 })
          },
          on: { ARRIVED: { to: 'Rest', run: (a) => a.data.trips++ }, STUCK: { to: 'Rest' } },
          transitions: [{ after: [1, 3], to: 'Rest' }],
        },
        Rest: {
          enter(a) {
            a.steer.use(swirl, { weight: 2 })
            a.send(a.self, 'NAG', { delay: 0.6, scope: 'state' })
            if (a.random() < 0.3) a.broadcast('ALARM', { radius: 70, delay: 0.1 })
            if (a.random() < 0.2) a.makeSound({ range: 150 })
          },
          transitions: [{ after: [0.3, 1], to: 'Walk' }],
        },
      },
    },
    Hide: { enter: (a) => a.steer.hide(a.nearestSeen()), transitions: [{ after: 0.8, pop: true }] },
  },
})

function spawn(ai) {
  attach(ai, addEntity(ai.world), {
    x: 600 * random(ai),
    y: 600 * random(ai),
    solid: random(ai) < 0.5,
    machine: worker,
    steering: {
      maxTurnRate: random(ai) < 0.2 ? 4 : undefined,
      always: { wander: true, separate: 0.5, drift: { push: 12 }, avoidObstacles: random(ai) < 0.5 },
    },
    perception: { range: 120, fov: 3, attention: {} },
  })
}

const meddler = defineExtension({
  name: 'meddler',
  worldData: { acts: 'i32' },
  run(ai) {
    if (ai.tick % 20 !== 0) return
    const all = listAgents(ai)
    const [first, second] = [0, 1].map(() => agent(ai, all[Math.floor(random(ai) * all.length)]))
    first.paused = !first.paused
    if (meddler.world(ai).acts++ % 3 > 0) return
    removeEntity(ai.world, entityOf(ai, second.self))
    spawn(ai)
  },
})

export default defineScenario({
  name: 'medley',
  machines: [worker],
  extensions: [swirl, drift, meddler],
  level: () => ({
    bounds: { x: 0, y: 0, width: 600, height: 600 },
    obstacles: [150, 300, 450].map((x) => ({ shape: 'circle', x, y: 600 - x, radius: 35 })),
  }),
  setup(ai) {
    for (let count = 0; count < 48; count++) spawn(ai)
  },
  inputs: { spawn },
})
