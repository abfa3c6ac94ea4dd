import type { View } from '../../workbench/index.js'

/** Nothing but the agents. A workload's statistics visit everybody, which would cost more than its tick. */
export const WORKLOAD_VIEW: View = { overlays: [], readouts: () => [] }
