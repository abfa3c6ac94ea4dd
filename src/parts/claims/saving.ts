import { rebuildSlots } from '../../../systems/claims/index.js'
import type { Simulation } from '../../simulation/simulation.js'
import type { Loading, Saver } from '../../snapshots/saver.js'

function loadingOf({ claims, agents }: Simulation): Loading {
  return { write: () => rebuildSlots(claims, agents) }
}

export const claimsSaver: Saver = {
  part: 'claims',
  isNeededBy: ({ sections }) => sections.has('claims.held'),
  hold: (simulation) => ({ load: () => loadingOf(simulation) }),
  fit: (simulation) => () => loadingOf(simulation),
}
