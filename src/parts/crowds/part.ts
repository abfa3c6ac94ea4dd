import { addContacts } from '../../../systems/integration/index.js'
import { addCrowds, type SteeringInCrowds } from '../../../systems/steering/index.js'
import { needing, offer, type Part, systemsOf } from '../part.js'
import { steering } from '../steering/part.js'

/** Solid agents: who gives way in a jam, and with `integration` the contacts that keep them apart. It brings in `steering`. */
export function crowds(): Part<'crowds' | 'steering'> {
  return offer({
    name: 'crowds',
    needs: needing(steering()),
    install(assembly) {
      const { mover } = assembly.present

      const system = systemsOf(assembly).steering as SteeringInCrowds
      const feature = addCrowds(assembly.stores, system)
      return mover ? [feature, addContacts(assembly.stores, mover, system.crowds)] : [feature]
    },
  })
}
