import { addCollisions } from '../../../systems/integration/index.js'
import { checkLevel, createSpace, spaceFeature } from '../../../systems/obstacles/index.js'
import { needing, offer, type Part, systemsOf } from '../part.js'
import { workspace } from '../workspace/part.js'
import { LevelMembers } from './members.js'

/** The level: bounds, obstacles, doors, links and zones, and the edits of them. */
export function obstacles(): Part<'obstacles'> {
  return offer({
    name: 'obstacles',
    needs: needing(workspace()),
    members: LevelMembers,
    install(assembly) {
      const systems = systemsOf(assembly)
      systems.space = createSpace(
        assembly,
        systems.kernels,
        checkLevel(assembly.settings.level ?? {}),
        assembly.settings.blocksSight,
      )
      return [spaceFeature(systems.space, assembly.agents)]
    },
    connect(assembly) {
      const { mover } = assembly.present
      if (mover) addCollisions(assembly.stores, mover, systemsOf(assembly).space)
    },
    define: ({ space }) => void (space.editListeners.length = 0),
    redefined({ space }, hasKeptStores) {
      // What is worked out from the level may hold extensions' columns, or know that there were none.
      if (!hasKeptStores(/^(agents|world):/)) for (const map of [space.terrain.caches, space.cacheMakers]) map.clear()
    },
  })
}
