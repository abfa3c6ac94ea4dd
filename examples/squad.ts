// A squad of mixed sizes that is ordered to one point, and is knocked back on its way.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, configure, createAi, step } from 'prowl-ecs'
import { goToTogether, navigation } from 'prowl-ecs/navigation'

const ai = createAi(createWorld(), { extensions: [navigation()] })

// #region orders
const squad = [6, 6, 6, 6, 8, 8, 8, 12, 12].map((radius, index) => {
  const steering = { rightOfWay: radius > 10 ? 1 : 0, always: { avoidAgents: true, avoidObstacles: true } }
  return agent(ai, attach(ai, addEntity(ai.world), { x: 30 * index, y: 0, radius, solid: true, steering }))
})
goToTogether(squad, { x: 400, y: 300 })
squad[0].impulse({ x: -400, y: 0 })
configure(ai, squad[1].self, { steering: { speedScale: 0.5 } })
// #endregion

while (ai.tick < 1200) step(ai)
console.log(`${squad.filter((a) => a.arrived).length} of ${squad.length} have arrived.`)
