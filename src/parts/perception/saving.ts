import { Flag } from '../../../components/flags.js'
import { combinedFlags, useStore } from '../../../systems/core/index.js'
import type { Senses } from '../../../systems/perception/index.js'
import type { Loading } from '../../snapshots/saver.js'
import { checkSameSetting, type Saver } from '../../snapshots/saver.js'

function loadingOf(senses: Senses): Loading {
  return {
    write() {
      // A store that was all zeros is absent from the snapshot.
      const flags = combinedFlags(senses)
      if (flags & Flag.Senses) useStore(senses.memory)
      if (flags & (Flag.Veiled | Flag.SeesEdges)) useStore(senses.stealth)
    },
  }
}

export const perceptionSaver: Saver = {
  part: 'perception',
  isNeededBy: (_contents, flags) => (flags & (Flag.Senses | Flag.Veiled)) !== 0,
  describe: ({ senses }) => ({ memorySlots: senses.memory.width }),
  fit({ senses }, { header }) {
    checkSameSetting('memorySlots', header.memorySlots ?? senses.memory.width, senses.memory.width)
    return () => loadingOf(senses)
  },
  hold: ({ senses }) => ({ load: () => loadingOf(senses) }),
}
