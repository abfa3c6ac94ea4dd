// #region patrol
import { addEntity } from 'bitecs'
import { type Agent, attach, defineMachine, defineScenario, type Machine, type Scenario } from 'prowl-ecs'
import { goTo } from 'prowl-ecs/navigation'
import house, { GUARD, THIEF } from './house.js'

const POSTS = [
  { x: 150, y: 50 },
  { x: 350, y: 50 },
  { x: 350, y: 235 },
  { x: 150, y: 235 },
]

/** Walks to the post after the nearest one. */
export function walkOn(a: Agent): void {
  const distances = POSTS.map((post) => a.distanceTo(post))
  goTo(a, POSTS[(distances.indexOf(Math.min(...distances)) + 1) % POSTS.length])
}

/** The house, with two guards who follow a machine. */
export function withGuards(machine: Machine): Scenario {
  const guard = {
    kind: GUARD,
    machine,
    steering: { maxSpeed: 70 },
    perception: { range: 110, fov: 1.6, watches: THIEF },
  }
  return defineScenario({
    ...house,
    machines: [machine],
    setup(ai, parameters) {
      house.setup(ai, parameters)
      for (const post of [POSTS[0], POSTS[2]]) attach(ai, addEntity(ai.world), { ...post, ...guard })
    },
  })
}

export default withGuards(
  defineMachine({
    name: 'guard',
    initial: 'Patrol',
    states: {
      Patrol: { maxSpeed: 40, enter: walkOn, on: { ARRIVED: { to: 'Rest' } } },
      Rest: { transitions: [{ after: [0.5, 1.5], to: 'Patrol' }] },
    },
  }),
)
// #endregion
