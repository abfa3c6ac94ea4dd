import { Flag } from '../../../components/flags.js'
import type { Saver } from '../../snapshots/saver.js'

export const crowdsSaver: Saver = { part: 'crowds', isNeededBy: (_contents, flags) => (flags & Flag.Solid) !== 0 }
