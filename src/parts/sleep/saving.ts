import { Flag } from '../../../components/flags.js'
import type { Saver } from '../../snapshots/saver.js'

export const sleepSaver: Saver = { part: 'sleep', isNeededBy: (_contents, flags) => (flags & Flag.Asleep) !== 0 }
