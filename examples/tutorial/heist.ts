// #region heist
import { addEntity } from 'bitecs'
import { agent, attach, defineExtension, defineScenario, listAgents } from 'prowl-ecs'
import { DOOR, GUARD, thief } from './house.js'
import house from './search.js'

const GEM = { x: 440, y: 40 }

const referee = defineExtension({
  name: 'referee',
  after: 'integration',
  worldData: { stolen: 'i32', caught: 'i32' },
  run(ai) {
    const [you, score] = [agent(ai, thief), referee.world(ai)]
    const isCaught = listAgents(ai, GUARD).some((guard) => you.touches(guard))
    if (!isCaught && you.distanceTo(GEM) > 16) return
    score[isCaught ? 'caught' : 'stolen']++
    you.steer.clear()
    you.teleport(DOOR)
  },
})

export default defineScenario({
  ...house,
  extensions: [...(house.extensions ?? []), referee],
  setup(ai, parameters) {
    house.setup(ai, parameters)
    attach(ai, addEntity(ai.world), { ...GEM, kind: 4, radius: 5 })
  },
  stats: (ai) => ({ ...referee.world(ai) }),
})
// #endregion
