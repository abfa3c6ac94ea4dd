import type { Saver } from '../../snapshots/saver.js'

export const claimsSaver: Saver = { part: 'claims', isNeededBy: ({ sections }) => sections.has('claims.held') }
