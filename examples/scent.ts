// A sense and a behaviour that Prowl does not have: a fox leaves a trail that fades, and a hound follows it.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, defineBehavior, defineExtension, defineMachine, listAgents, step } from 'prowl-ecs'

// #region sense
const scent = defineExtension({
  name: 'scent',
  after: 'perception',
  agentData: { smelly: 'bool', reach: 'f32', x: 'f32', y: 'f32', strength: 'f32' },
  worldData: { trail: 'list' }, // x, y and strength for each spot
  run(ai) {
    const nose = scent.agents(ai)
    const old = scent.world(ai).trail
    const trail: number[] = []
    for (let at = 0; at < old.length; at += 3)
      if (old[at + 2] > 0.1) trail.push(old[at], old[at + 1], old[at + 2] * 0.99)
    for (const a of listAgents(ai).map((ref) => agent(ai, ref))) {
      if (nose.smelly[a.entity]) trail.push(a.x, a.y, 1)
      nose.strength[a.entity] = 0
      for (let at = 0; at < trail.length; at += 3) {
        const [x, y, strength] = trail.slice(at, at + 3)
        if (strength <= nose.strength[a.entity] || a.distanceTo({ x, y }) >= nose.reach[a.entity]) continue
        ;[nose.x[a.entity], nose.y[a.entity], nose.strength[a.entity]] = [x, y, strength]
      }
    }
    scent.world(ai).trail = trail
  },
})
// #endregion

// #region behavior
const track = defineBehavior({
  name: 'track',
  priority: 400,
  data: { within: 'f32' },
  goal(a, goal, data) {
    const nose = scent.agents(a.ai)
    goal.x = nose.x[a.entity]
    goal.y = nose.y[a.entity]
    goal.within = data.within
    return nose.strength[a.entity] > 0
  },
})
// #endregion

// #region use
const hound = defineMachine({
  name: 'hound',
  initial: 'Track',
  states: {
    Track: {
      enter(a) {
        scent.set(a, { reach: 80 }) // Both are undone when Track exits.
        a.steer.use(track, { within: 20 })
      },
      on: { ARRIVED: { to: 'Found' } },
    },
    Found: {},
  },
})

const ai = createAi(createWorld(), { machines: [hound], extensions: [scent, track] })
const fox = attach(ai, addEntity(ai.world), { x: 60, y: 0, steering: {}, extensions: { scent: { smelly: true } } })
const dog = attach(ai, addEntity(ai.world), { x: 0, y: 0, machine: hound, steering: { maxSpeed: 110 } })
// #endregion

agent(ai, fox).steer.arrive({ x: 500, y: 200 })
while (agent(ai, dog).state !== 'Found' && ai.tick < 2000) step(ai)
console.log(`The hound ${ai.tick < 2000 ? 'found' : 'lost'} the fox at tick ${ai.tick}.`)
