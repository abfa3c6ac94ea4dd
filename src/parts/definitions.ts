import { checkKeys, checkList, checkUnique, failWithout, refuse } from '../../systems/checks.js'
import type { Feature } from '../../systems/core/index.js'
import { type Machine, requireMachine } from '../../systems/fsm/index.js'
import type { CustomBehavior, FlowField } from '../../systems/steering/index.js'
import type { Definitions, Simulation } from '../simulation/simulation.js'
import type { Extension } from './extension.js'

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
    extensions: all.filter((extension) => extension.type === 'extension') as unknown as Definitions['extensions'],
    behaviors: all.filter((extension) => extension.type === 'behavior') as unknown as Definitions['behaviors'],
    flowFields: all.filter((extension) => extension.type === 'flowField'),
  }
}

/** Adds the `extensions` option, which each extension then reads its own part of. */
function extensionOptionsFeature(extensions: Definitions['extensions']): Feature {
  const names = extensions.map(({ name }) => name)
  return {
    name: 'extensions',
    options: { extensions: (name, value) => checkKeys(name, value, names) },
  }
}

function checkNeeds({ present }: Simulation, { machines, behaviors, flowFields }: Definitions): void {
  const [ofSteering] = [...behaviors, ...flowFields]
  if (machines.length > 0 && !present.fsm) failWithout('fsm', `Machine "${machines[0].name}"`)
  if (ofSteering && !present.steering) failWithout('steering', `"${ofSteering.name}"`)
}

/** Gives a world its machines, extensions and behaviours. If it had others, `redefine` has taken those out. */
export function installDefinitions(simulation: Simulation, definitions: Definitions): void {
  const { features, schedule, settings } = simulation
  const { extensions } = definitions
  checkNeeds(simulation, definitions)
  simulation.definitions = definitions
  for (const part of settings.parts) part.define?.(simulation, definitions)
  for (const feature of [extensionOptionsFeature(extensions), ...extensions.map((each) => each.install(simulation))]) {
    features.push(feature)
    schedule.add(feature)
  }
}
