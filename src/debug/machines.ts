import { Stores } from '../../systems/core/index.js'
import { createFsm, type Fsm } from '../../systems/fsm/index.js'
import { createMessaging } from '../../systems/messaging/index.js'
import type { Simulation } from '../simulation/simulation.js'

/** A world's state machine system, for a tool that only reads it. One that lacks the part gets a system with no machines. */
export function machinesOf(simulation: Simulation): Fsm {
  if (simulation.present.fsm) return simulation.present.fsm
  const apart = { ...simulation, stores: new Stores() }
  const messaging = createMessaging(apart, simulation.nearby)
  return createFsm(apart, { messaging, Perception: { seenKinds: new Int32Array(0) }, setLimits: () => {} })
}
