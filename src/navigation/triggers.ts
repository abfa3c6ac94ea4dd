import { entityAt, NO_SCOPE } from '../../systems/core/index.js'
import { raiseSignal } from '../../systems/messaging/index.js'
import { simulationOf } from '../simulation/simulation.js'
import { defineExtension, type Extension, NONE } from '../index.js'
import { AreaIndex } from './areas.js'

/**
 * List this under `extensions` to have agents signalled AREA_ENTERED and AREA_LEFT as their centres
 * cross the level's `triggers`. The signal's `value` is the area's place in that list.
 */
export const triggers: Extension<{ inside: 'list' }> = defineExtension({
  name: 'triggers',
  after: 'endTick',
  agentData: { inside: 'list' },
  run(ai) {
    const { agents, space, messaging } = simulationOf(ai)
    if (ai.level.triggers.length === 0) return
    const index = space.terrain.derive('triggers', () => new AreaIndex(ai.level.triggers))
    const { inside } = triggers.agents(ai)
    for (let place = 0; place < agents.roster.length; place++) {
      const entity = entityAt(agents.roster, place)
      const before = inside[entity] ?? []
      const now = index.containing({ x: agents.Position.x[entity], y: agents.Position.y[entity] })
      if (now.length === before.length && now.every((area, order) => area === before[order])) continue
      for (const area of before)
        if (!now.includes(area)) raiseSignal(messaging, entity, 'AREA_LEFT', NO_SCOPE, NONE, area)
      for (const area of now)
        if (!before.includes(area)) raiseSignal(messaging, entity, 'AREA_ENTERED', NO_SCOPE, NONE, area)
      inside[entity] = now
    }
  },
})
