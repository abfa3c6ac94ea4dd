import { raiseSignal } from '../../systems/agent/post.js'
import { entityAt } from '../../systems/agent/roster.js'
import { runtimeOf } from '../../systems/runtime.js'
import { defineExtension, type Extension } from '../core/extension.js'
import { NONE } from '../index.js'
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
    const runtime = runtimeOf(ai)
    if (runtime.level.triggers.length === 0) return
    const index = runtime.terrain.derive('triggers', () => new AreaIndex(runtime.level.triggers))
    const { inside } = triggers.agents(ai)
    for (let place = 0; place < runtime.roster.length; place++) {
      const entity = entityAt(runtime, place)
      const before = inside[entity] ?? []
      const now = index.containing({ x: runtime.Position.x[entity], y: runtime.Position.y[entity] })
      if (now.length === before.length && now.every((area, order) => area === before[order])) continue
      for (const area of before) if (!now.includes(area)) raiseSignal(runtime, entity, 'AREA_LEFT', 0, NONE, area)
      for (const area of now) if (!before.includes(area)) raiseSignal(runtime, entity, 'AREA_ENTERED', 0, NONE, area)
      inside[entity] = now
    }
  },
})
