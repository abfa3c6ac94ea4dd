import { createMover, integrationFeature } from '../../../systems/integration/index.js'
import { needing, offer, type Part, systemsOf } from '../part.js'
import { steering } from '../steering/part.js'

/** Turns steering's forces into movement. Leave it out if your own physics does that. It brings in `steering`. */
export function integration(): Part<'integration' | 'steering'> {
  return offer({
    name: 'integration',
    needs: needing(steering()),
    install(assembly) {
      const systems = systemsOf(assembly)
      systems.mover = createMover(assembly.agents, systems.steering, systems.kernels)
      return [integrationFeature(systems.mover)]
    },
  })
}
