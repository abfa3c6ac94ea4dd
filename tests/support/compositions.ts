// Random choices of parts, each with a game that uses all that was chosen and nothing else.
import * as prowl from 'prowl-ecs'
import * as all from 'prowl-ecs/parts'
import { box, circle, corners, range, remove, seeded, spawn } from './world'

const field = prowl.defineFlowField({
  name: 'east',
  sample: (_x, y, flow) => void Object.assign(flow, { x: 1, y: (200 - y) / 400 }),
})
const withPoint = (name) => (a, _other, point) => a.steer[name](point)
const withAgent = (name) => (a, other) => a.steer[name](other)
const withPath = (name) => (a, _other, point) => a.steer[name]([point, { x: 200, y: 30 }, { x: 380, y: 380 }])
const alone = (name) => (a) => a.steer[name]()
const each = (names, make) => Object.fromEntries(names.split(' ').map((name) => [name, make(name)]))

/** How each behaviour is switched on, given another agent and a point. */
export const BEHAVIORS = {
  ...each('seek flee arrive face', withPoint),
  ...each('pursue evade hide joinFormation matchVelocity', withAgent),
  ...each('followPath stayOnPath', withPath),
  ...each('wander separate align cohere avoidObstacles avoidWalls avoidAgents keepInBounds', alone),
  interpose: (a, other) => a.steer.interpose(other, 2),
  offsetPursuit: (a, other) => a.steer.offsetPursuit(other, { x: -20, y: 10 }),
  keepDistance: (a, other) => a.steer.keepDistance(other, { min: 30, max: 60 }),
  followFlow: Object.assign((a) => a.steer.followFlow(field), { field }),
}

const LEVEL = {
  bounds: { x: 0, y: 0, width: 400, height: 400 },
  obstacles: [circle(120, 140, 30), box(240, 220, 60, 40)],
  zones: [{ id: 'mud', points: corners(0, 300, 150, 100), speed: 0.5 }],
}

const drift = prowl.defineBehavior({ name: 'drift', priority: 300, steer: (_a, force) => void (force.x = 20) })

export function randomComposition(seed) {
  const draw = seeded(seed + 500)
  const has = Object.fromEntries(
    ['steering', 'fsm', 'perception', 'obstacles', 'crowds', 'claims', 'simd', 'sleep'].map((name) => [
      name,
      draw() < 0.55,
    ]),
  )
  const names = Object.keys(BEHAVIORS).filter(() => has.steering && draw() < 0.3)
  const moves = has.steering || has.crowds
  const parts = Object.keys(has)
    .filter((name) => has[name])
    .map((name) =>
      name === 'steering' ? all.steering(Object.fromEntries(names.map((one) => [one, all[one]]))) : all[name](),
    )
  if (moves) parts.push(all.integration())

  function act(a) {
    const pick = (list) => list[Math.floor(a.random() * list.length)]
    const other = pick(a.near(Infinity))
    if (names.length > 0 && a.kind === 1) BEHAVIORS[pick(names)](a, other, { x: 400 * a.random(), y: 400 * a.random() })
    if (has.claims) a.claim(other, { slots: 2 })
    if (has.perception && a.random() < 0.2) a.makeSound({ range: 100 })
    if (has.fsm && a.random() < 0.3) a.send(other, 'PING', { delay: 0.2 })
  }
  const machine = prowl.defineMachine({
    name: 'walker',
    initial: 'Busy',
    messages: ['PING'],
    states: {
      Busy: {
        enter: act,
        transitions: [{ after: [0.3, 1], to: 'Busy', reenter: true }],
        on: { PING: { push: 'Called' }, HEARD: { push: 'Called' }, ARRIVED: { to: 'Busy' } },
      },
      Called: { enter: act, maxSpeed: 200, transitions: [{ after: 0.25, pop: true }] },
    },
  })
  const options = {
    seed,
    tickRate: draw() < 0.3 ? 10 : 60,
    machines: has.fsm ? [machine] : [],
    extensions: moves ? [field, drift] : [],
    level: has.obstacles ? LEVEL : undefined,
  }

  /** Every fifth agent has no steering. There are enough for kernels to be used. */
  function add(ai, place) {
    const steers = moves && place % 5 > 0
    act(
      spawn(ai, {
        x: 400 * prowl.random(ai),
        y: 400 * prowl.random(ai),
        kind: place % 5 > 0 ? 1 : 2,
        steering: steers ? { always: { drift: place % 7 === 1 } } : undefined,
        solid: has.crowds && place % 3 > 0,
        perception: has.perception && place % 2 ? { edges: place % 9 === 1 } : undefined,
        visibility: has.perception && place % 4 === 0 ? place % 3 : undefined,
        machine: has.fsm ? machine : undefined,
      }),
    )
  }
  function populate(ai) {
    spawn(ai, { kind: 2 })
    range(44, (place) => add(ai, place))
  }
  function play(ai, ticks) {
    range(ticks, () => {
      const refs = prowl.listAgents(ai)
      const [a, other] = range(2, () => prowl.agent(ai, refs[Math.floor(prowl.random(ai) * refs.length)]))
      if (ai.tick % 4 === 0) act(a)
      if (ai.tick % 3 === 0 && has.sleep) other.sleep()
      if (ai.tick % 11 === 0) a.teleport({ x: 200, y: 100 })
      if (ai.tick % 13 === 0 && moves) a.impulse({ x: 90, y: 0 })
      if (ai.tick % 50 === 20 && a.self !== other.self && !a.carriedBy) a.carry(other.self)
      if (ai.tick % 17 === 0) {
        remove(ai, other.self)
        add(ai, ai.tick)
      }
      prowl.step(ai)
    })
  }
  return { parts, options, populate, play }
}
