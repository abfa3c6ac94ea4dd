import { launcherFor } from '../../../systems/kernels/index.js'
import { needing, offer, type Part, systemsOf } from '../part.js'
import { workspace } from '../workspace/part.js'

/** WebAssembly SIMD kernels for the other parts' passes. They change the speed, and never a result. */
export function simd(): Part<'simd'> {
  return offer({
    name: 'simd',
    needs: needing(workspace()),
    install(assembly) {
      systemsOf(assembly).kernels.workspace.launch = launcherFor(assembly.settings.kernels)
      return []
    },
  })
}
