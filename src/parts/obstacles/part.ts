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
      const { space } = systemsOf(assembly)
      if (mover) addCollisions(assembly.stores, mover, space)
      // A large level takes a frame or more to index, which is better spent as the game loads than in its first tick.
      if (space.terrain.level.obstacles.length > 0) void space.terrain.geometry
    },
    define: ({ space }) => void (space.editListeners.length = 0),
    redefined({ space }, hasKeptStores) {
      // What is worked out from the level may hold extensions' columns, or know that there were none.
      if (!hasKeptStores(/^(agents|world):/)) for (const map of [space.terrain.caches, space.cacheMakers]) map.clear()
    },
  })
}
