import type { Point } from '../../components/body.js'
import { checkList, checkUnique, refuse } from '../../systems/checks.js'
import { installMachines, type Machine, requireMachine } from '../../systems/fsm/index.js'
import { declareMessages } from '../../systems/messaging/index.js'
import { type CustomBehavior, type FlowField, installBehaviors } from '../../systems/steering/index.js'
import { Agent } from '../handle/agent.js'
import type { Definitions, Simulation } from '../simulation/simulation.js'
import { adaptBehavior } from './custom-behavior.js'
import { type Extension, extensionOptionsFeature, installExtension, joiningOf } from './extension.js'

export type { Definitions }

export function settleDefinitions(
  machines: readonly Machine[],
  all: readonly (Extension | CustomBehavior | FlowField)[],
): Definitions {
  checkUnique(
    'machines',
    checkList('machines', machines).map((machine) => requireMachine(machine).name),
  )
  checkList('extensions', all).forEach((extension, index) => {
    if (!['extension', 'behavior', 'flowField'].includes(extension?.type))
      refuse(`extensions[${index}]`, 'the result of defineExtension, defineBehavior or defineFlowField', extension)
  })
  checkUnique(
    'extensions or behaviours',
    all.map((extension) => extension.name),
  )
  return {
    machines: [...machines],
    extensions: all.filter((extension) => extension.type === 'extension'),
    behaviors: all.filter((extension) => extension.type === 'behavior'),
    flowFields: all.filter((extension) => extension.type === 'flowField'),
  }
}

/** Gives a world its machines, extensions and behaviours, in place of any that it had. Their data is left to a restore. */
export function installDefinitions(simulation: Simulation, definitions: Definitions): void {
  const { ai, stores, scopes, features, schedule, space, steering, fsm, messaging, former } = simulation
  const { machines, extensions, behaviors, flowFields } = definitions
  for (const list of Object.values<readonly object[]>({ ...simulation.definitions }))
    for (const old of list) former.add(old)
  simulation.definitions = definitions
  simulation.uninstall()
  const joinings = extensions.flatMap((extension) => joiningOf(extension) ?? [])
  const listeners = scopes.listenerCount
  const systems = features.length
  const hasKeptStores = stores.replaceLatest(() => {
    installBehaviors(steering.switches,
      stores,
      behaviors.map((handle) => ({ handle, definition: adaptBehavior(handle, () => simulation) })),
      flowFields.map((definition) => ({
        definition,
        sample: (x: number, y: number, flow: Point) => definition.sample(x, y, flow, ai),
      })),
    )
    declareMessages(
      messaging,
      [...machines, ...joinings].flatMap(({ messages }) => messages),
    )
    installMachines(fsm, stores, machines)
    simulation.pool.growTo(joinings.reduce((sum, joining) => sum + joining.scopes, 0))
    for (const machine of fsm.machines) machine.handle = new Agent(simulation, undefined, machine)
    features.push(extensionOptionsFeature(extensions as Extension[]))
    for (const extension of extensions) features.push(installExtension(simulation, extension as Extension))
  })
  for (const feature of features.slice(systems)) schedule.add(feature)
  // What is worked out from the level may hold extensions' columns, or know that there were none.
  if (!hasKeptStores(/^(agents|world):/)) space.terrain.caches.clear()
  simulation.uninstall = () => {
    features.length = systems
    space.editListeners.length = simulation.signals.listeners.length = 0
    simulation.pool.scopeAt.length = simulation.pool.users.length = 0
    scopes.reset(listeners)
    schedule.removeFollowers()
    simulation.extensions.clear()
  }
}
