import { Flag } from '../../components/flags.js'
import { checkFloor, checkKinds, fail } from '../checks.js'
import type { Agents, BodySettings, Feature } from '../core/index.js'
import { Probe } from '../math/index.js'
import type { AccessSettings } from './access.js'
import { applyAccess } from './access.js'
import { closeDueDoors } from './doors.js'
import { followAcrossJoins, supplyFloors } from './floors/tracking.js'
import type { Space } from './space.js'

export function spaceFeature(space: Space, agents: Agents): Feature<AccessSettings & BodySettings> {
  const line = new Probe()
  supplyFloors(space, agents)
  return {
    name: 'space',
    options: { moves: checkKinds, keys: checkKinds, floor: checkFloor },
    check(_entity, { floor }) {
      const { storeys } = space.terrain
      if (floor !== undefined && storeys.relief && !storeys.has(floor))
        fail(`The level has no ground on floor ${floor}. Take points from toGround.`)
    },
    configure(entity, settings, isNew) {
      const { x, y, floor } = settings
      applyAccess(space, entity, settings)
      if (isNew || (x ?? y ?? floor) !== undefined) agents.floors.put(entity, floor)
      if (floor !== undefined && agents.Body.flags[entity] & Flag.Steers) agents.Body.flags[entity] |= Flag.Placed
    },
    beforeEnd() {
      if (agents.floors.areInUse) followAcrossJoins(space, agents, line)
      closeDueDoors(space, agents)
    },
    onRestore() {
      space.terrain.setOpenDoors(space.saved.openDoors[0] ?? [])
      agents.seam.follow(space.terrain.bounds)
      agents.floors.areInUse = space.saved.hasFloors[0] === 1
      agents.floors.is3d = space.terrain.storeys.relief !== undefined
    },
  }
}
