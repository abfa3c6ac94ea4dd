import { Flag } from '../../../components/flags.js'
import { checkSameSetting, type Saver } from '../../snapshots/saver.js'

export const perceptionSaver: Saver = {
  part: 'perception',
  isNeededBy: (_contents, flags) => (flags & (Flag.Senses | Flag.Veiled)) !== 0,
  describe: ({ senses }) => ({ memorySlots: senses.memory.width }),
  fit({ senses }, { header }) {
    checkSameSetting('memorySlots', header.memorySlots ?? senses.memory.width, senses.memory.width)
    return () => ({})
  },
}
