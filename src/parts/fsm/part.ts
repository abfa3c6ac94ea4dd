import type { Feature } from '../../../systems/core/index.js'
import { createFsm, fsmFeature, installMachines } from '../../../systems/fsm/index.js'
import { createMessaging, declareMessages, messagingFeature } from '../../../systems/messaging/index.js'
import type { Assembly, Definitions, Simulation } from '../../simulation/simulation.js'
import { offer, type Part } from '../part.js'
import { MachineMembers } from './members.js'

function install(assembly: Assembly): Feature<never>[] {
  const { present, stores, nearby } = assembly
  const { setStateLimits = () => {}, senses } = present
  const messaging = (present.messaging = createMessaging(assembly, nearby))
  present.fsm = createFsm(assembly, {
    messaging,
    Perception: senses?.Perception ?? stores.add('blind', { seenKinds: 'i32' }, { unsaved: true }).columns,
    setLimits: setStateLimits,
  })
  assembly.components.FSMState = present.fsm.FSMState
  return [fsmFeature(present.fsm), messagingFeature(messaging)]
}

function define(simulation: Simulation, { machines, extensions }: Definitions): void {
  const senders = [...machines, ...extensions.flatMap(({ joining }) => joining ?? [])]
  declareMessages(
    simulation.messaging,
    senders.flatMap(({ messages }) => messages),
  )
  installMachines(simulation.fsm, simulation.stores, machines)
  for (const machine of simulation.fsm.machines) {
    const handle = new simulation.Handle(simulation) as MachineMembers
    handle.expectMachine(machine)
    machine.handle = handle
  }
}

/** State machines, and the messages between them. */
export function fsm(): Part<'fsm'> {
  return offer({ name: 'fsm', members: MachineMembers, install, define })
}
