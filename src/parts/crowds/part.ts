import { addContacts } from '../../../systems/integration/index.js'
import { addCrowds } from '../../../systems/steering/index.js'
import { needing, offer, type Part, systemsOf } from '../part.js'
import { steering } from '../steering/part.js'

/** Solid agents: who gives way in a jam, and with `integration` the contacts that keep them apart. It brings in `steering`. */
export function crowds(): Part<'crowds' | 'steering'> {
  return offer({
    name: 'crowds',
    needs: needing(steering()),
    install(assembly) {
      const { mover } = assembly.present

      return [
        addCrowds(assembly.stores, systemsOf(assembly).steering),
        ...(mover ? [addContacts(assembly.stores, mover)] : []),
      ]
    },
  })
}
