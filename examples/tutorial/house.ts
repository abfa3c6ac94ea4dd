// #region house
import { addEntity } from 'bitecs'
import { agent, attach, defineScenario, type Obstacle, type Ref } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'

export const THIEF = 1
export const GUARD = 2
/** The first agent that is attached has the Ref 1. */
export const thief = 1 as Ref
export const DOOR = { x: 30, y: 250 }

const wall = (...points: [number, number][]): Obstacle => ({ shape: 'wall', points })

export default defineScenario({
  name: 'heist',
  extensions: [navigation()],
  level: () => ({
    bounds: { x: 0, y: 0, width: 480, height: 280 },
    obstacles: [
      wall([110, 90], [110, 280]),
      wall([200, 100], [300, 100], [300, 180], [200, 180]),
      wall([390, 0], [390, 190]),
    ],
  }),
  setup: (ai) => void attach(ai, addEntity(ai.world), { ...DOOR, kind: THIEF, steering: { maxSpeed: 85 } }),
  inputs: { sneak: (ai, { x, y }) => goTo(agent(ai, thief), { x, y }, { orNearest: true }) },
  view: { tool: 'sneak' },
})
// #endregion
