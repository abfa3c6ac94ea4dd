import { checkKinds } from '../checks.js'
import type { Agents, Feature } from '../core/index.js'
import type { AccessSettings } from './access.js'
import { applyAccess } from './access.js'
import { closeDueDoors } from './doors.js'
import type { Space } from './space.js'

export function spaceFeature(space: Space, agents: Agents): Feature<AccessSettings> {
  return {
    name: 'space',
    options: { moves: checkKinds, keys: checkKinds },
    configure: (entity, settings) => applyAccess(space, entity, settings),
    beforeEnd: () => closeDueDoors(space, agents),
    onRestore() {
      space.terrain.setOpenDoors(space.saved.openDoors[0] ?? [])
      agents.seam.follow(space.terrain.bounds)
    },
  }
}
