import { addEntity } from 'bitecs'
import { agent, attach, defineScenario, listAgents, random } from '../index.js'
import {
  action,
  condition,
  defineTree,
  RUNNING,
  selector,
  sequence,
  startTree,
  SUCCESS,
  type TreeNode,
} from '../trees/index.js'
import { WORKLOAD_VIEW } from './art/workload.js'
import { count, sideForDensity } from './support.js'
import type { View } from '../workbench/index.js'

const data = { ticksLeft: 'i32', finished: 'i32', hunger: 'i32', fatigue: 'i32' } as const

/** An action that takes from 5 to 20 ticks, and changes how hungry and tired its agent is. */
function chore(name: string, hunger: number, fatigue: number): TreeNode<typeof data> {
  return action(name, {
    enter: (a) => void (a.data.ticksLeft = 5 + Math.floor(16 * a.random())),
    update({ data: own }) {
      if (--own.ticksLeft > 0) return RUNNING
      own.finished++
      own.hunger += hunger
      own.fatigue += fatigue
      return SUCCESS
    },
  })
}

const villager = defineTree({
  name: 'villager',
  data,
  root: selector(
    sequence(
      condition('hungry', (a) => a.data.hunger >= 4),
      chore('cook', 0, 1),
      chore('eat', -4, 0),
    ),
    sequence(
      condition('tired', (a) => a.data.fatigue >= 6),
      chore('sleep', 1, -6),
    ),
    sequence(chore('fetch', 1, 1), chore('work', 1, 1)),
  ),
})

export default defineScenario({
  name: 'trees',
  description: 'Benchmark: every agent runs one small behaviour tree, and stands still.',
  parameters: { agents: count(1000, 'Number of agents') },
  extensions: [villager],
  capacity: ({ agents }) => agents,
  level: ({ agents }) => ({
    bounds: { x: 0, y: 0, width: sideForDensity(agents), height: sideForDensity(agents), edge: 'wrap' },
  }),
  setup(ai, { agents }) {
    const side = sideForDensity(agents)
    for (let index = 0; index < agents; index++) {
      const place = { x: random(ai) * side, y: random(ai) * side }
      const ref = attach(ai, addEntity(ai.world), { ...place, radius: 4 })
      startTree(agent(ai, ref), villager)
    }
  },
  stats: (ai) => ({
    finished: listAgents(ai).reduce((sum, ref) => sum + villager.agents(ai).finished[agent(ai, ref).entity], 0),
  }),
  view: {
    ...WORKLOAD_VIEW,
    // Each turns like the hand of a clock as its action runs down.
    paint: (particle, a) => void (particle.rotation = -0.3 * villager.agents(a.ai).ticksLeft[a.entity]),
  } satisfies View,
})
