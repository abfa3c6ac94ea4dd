import { rebuildSlots } from '../../../systems/claims/index.js'
import type { Saver } from '../../snapshots/saver.js'

export const claimsSaver: Saver = {
  part: 'claims',
  isNeededBy: ({ sections }) => sections.has('claims.held'),
  fit:
    ({ claims, agents }) =>
    () => ({ write: () => rebuildSlots(claims, agents) }),
}
