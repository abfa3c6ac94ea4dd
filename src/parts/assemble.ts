import type { World } from 'bitecs'
import type { Components } from '../../components/ai.js'
import { failWithout, refuseProperty } from '../../systems/checks.js'
import { bodyFeature, createCore, type Feature, FEW_AGENTS, Schedule } from '../../systems/core/index.js'
import { createFinisher, endTickFeature } from '../../systems/end-tick/index.js'
import { Nearby, nearbyFeature } from '../../systems/grid/index.js'
import { CORE_BLOCKS } from '../../systems/kernels/index.js'
import { handleClassFor } from '../handle/handle-class.js'
import { missingFrom } from '../simulation/catalog.js'
import { createFace, setSimulation } from '../simulation/face.js'
import { Host } from '../simulation/host.js'
import { removeAgent } from '../simulation/removal.js'
import type { Assembly, Definitions, Settings, Simulation } from '../simulation/simulation.js'
import { installDefinitions } from './definitions.js'
import { systemsOf, targetsOf } from './part.js'

const DEFAULT_CAPACITY = 1024
/** A user who asks for more room than this expects a crowd, so the kernels start at once. */
const SMALL_CAPACITY = 128

/** Installs each part on those before it, and joins them all to a bitECS world. The world is not touched until nothing can be refused. */
export function assemble(world: World, settings: Settings, definitions: Definitions): Simulation {
  const { parts } = settings
  const core = createCore({ ...settings, blocks: CORE_BLOCKS })
  const { Position, Velocity, Heading, Body } = core.agents
  const nearby = new Nearby(core.agents, core.activity)
  const assembly: Assembly = {
    ...core,
    settings,
    nearby,
    present: {},
    components: { Position, Velocity, Heading, Body },
  }
  const { present, components } = assembly

  // Options are applied in this order.
  const features = [bodyFeature(core), nearbyFeature(nearby), ...parts.flatMap((part) => part.install(assembly))]
  for (const part of parts) part.connect?.(assembly)
  const finisher = createFinisher(core, present.kernels, present.steering?.Steering)
  features.push(
    endTickFeature(
      finisher,
      features.flatMap((feature) => feature.beforeEnd ?? []),
    ),
  )

  const simulation: Simulation = {
    ...core,
    ...systemsOf(assembly),
    present,
    settings,
    nearby,
    finisher,
    features: features as Feature<object>[],
    targets: targetsOf(assembly),
    Handle: handleClassFor(parts),
    ai: createFace(world, components as Components),
    host: new Host(world, core),
    extensions: new Map(),
    schedule: new Schedule(core),
    origin: undefined,
    definitions,
    lasting: { features: features.length, stores: core.stores.all.length, scopeListeners: core.scopes.listenerCount },
  }
  for (const [name, { systems = [], component }] of missingFrom(parts)) {
    for (const system of systems) refuseProperty(simulation, system, () => failWithout(name, 'This call'))
    if (component) refuseProperty(components, component, () => failWithout(name, `The component ${component}`))
  }
  for (const feature of features) simulation.schedule.add(feature)
  installDefinitions(simulation, definitions)
  const { capacity, kernels } = settings
  core.stores.usualCapacity = (capacity ?? DEFAULT_CAPACITY) + 1
  core.stores.isSmall = kernels !== 'simd' && (capacity ?? 0) <= SMALL_CAPACITY
  core.stores.growTo((capacity ?? (core.stores.isSmall ? FEW_AGENTS : DEFAULT_CAPACITY)) + 1)

  simulation.host.connect(simulation.features, (entity) => removeAgent(simulation, entity, false))
  setSimulation(simulation.ai, simulation)
  for (const feature of simulation.features) feature.onStart?.()
  return simulation
}
