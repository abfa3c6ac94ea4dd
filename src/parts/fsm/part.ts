import { Flag } from '../../../components/flags.js'
import { type Feature, setFlag } from '../../../systems/core/index.js'
import { createFsm, type Fsm, fsmFeature, installMachines } from '../../../systems/fsm/index.js'
import { StripIndex } from '../../../systems/grid/index.js'
import { createMessaging, declareMessages, messagingFeature } from '../../../systems/messaging/index.js'
import type { Assembly, Definitions, Simulation } from '../../simulation/simulation.js'
import { offer, type Part } from '../part.js'
import { MachineMembers } from './members.js'

/** Without steering a state's limits do nothing. They are kept all the same, so that a save has them in a world that can steer. */
function keepLimits({ stores, agents }: Assembly): Fsm['setLimits'] {
  const limits = stores.add('Steering', { maxSpeed: 'f32', maxForce: 'f32' }).columns
  return (entity, speed, force) => {
    setFlag(agents, entity, Flag.StateSpeed, speed !== undefined)
    setFlag(agents, entity, Flag.StateForce, force !== undefined)
    limits.maxSpeed[entity] = speed ?? 0
    limits.maxForce[entity] = force ?? 0
  }
}

function install(assembly: Assembly): Feature<never>[] {
  const { present, stores, nearby } = assembly
  const { setStateLimits = keepLimits(assembly), senses } = present
  nearby.index ??= new StripIndex(assembly.agents)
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
