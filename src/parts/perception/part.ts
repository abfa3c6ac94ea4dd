import { MOST_MEMORY_SLOTS } from '../../../components/perception.js'
import { checkInteger } from '../../../systems/checks.js'
import { createSenses, listKnown, nearestSeen, perceptionFeature } from '../../../systems/perception/index.js'
import { obstacles } from '../obstacles/part.js'
import { needing, offer, type Part, systemsOf } from '../part.js'
import { PerceptionMembers } from './members.js'

const DEFAULT_MEMORY_SLOTS = 8

/** Sight, hearing, memory and attention. It brings in `obstacles`, which block sight and muffle sound. */
export function perception(): Part<'perception' | 'obstacles'> {
  return offer({
    name: 'perception',
    needs: needing(obstacles()),
    members: PerceptionMembers,
    install(assembly) {
      const { space, grid, kernels } = systemsOf(assembly)
      const slots = checkInteger(
        'memorySlots',
        assembly.settings.memorySlots ?? DEFAULT_MEMORY_SLOTS,
        2,
        MOST_MEMORY_SLOTS,
      )
      const senses = (assembly.present.senses = createSenses(assembly, { space, grid, kernels }, slots))
      assembly.present.sight = {
        Perception: senses.Perception,
        nearestSeen: (entity, kinds) => nearestSeen(senses, entity, kinds),
        listKnown: (out, entity, kinds) => listKnown(out, senses, entity, kinds),
      }
      assembly.components.Perception = senses.Perception
      return [perceptionFeature(senses, assembly.nearby)]
    },
  })
}
