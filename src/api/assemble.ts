import type { World } from 'bitecs'
import type { CheckedLevel } from '../../components/level.js'
import { BEHAVIOR_NAMES } from '../../components/steering.js'
import { Claims } from '../../systems/claims/index.js'
import { bodyFeature, type CoreSettings, createCore, type Feature, Schedule } from '../../systems/core/index.js'
import { createFinisher, endTickFeature, type HeadingKernels } from '../../systems/end-tick/index.js'
import { createFsm, fsmFeature } from '../../systems/fsm/index.js'
import { Grid, Nearby, nearbyFeature } from '../../systems/grid/index.js'
import { addCollisions, Contacts, createMover, integrationFeature, type MovementKernels } from '../../systems/integration/index.js'
import { CORE_BLOCKS, Kernels, Workspace } from '../../systems/kernels/index.js'
import { createMessaging, messagingFeature } from '../../systems/messaging/index.js'
import { createSpace, type LevelKernels, spaceFeature } from '../../systems/obstacles/index.js'
import { createSenses, nearestSeen, perceptionFeature, type PerceptionKernels } from '../../systems/perception/index.js'
import { addCrowds, type AnyBehavior, createSteering, setStateLimits, steeringFeature, type SteeringKernels } from '../../systems/steering/index.js'
import { Host } from '../simulation/host.js'
import { removeAgent } from '../simulation/removal.js'
import { createFace, setSimulation, type Simulation } from '../simulation/simulation.js'
import { type Definitions, installDefinitions } from './definitions.js'
import * as system from '../../systems/steering/index.js'

/** The options of `createAi`, checked and complete. */
export interface Settings extends Omit<CoreSettings, 'blocks'>, Definitions {
  readonly capacity: number
  readonly memorySlots: number
  readonly kernels: 'auto' | 'simd' | 'js'
  readonly level: CheckedLevel
}

type AllKernels = LevelKernels & PerceptionKernels & SteeringKernels & MovementKernels & HeadingKernels

/** Builds each system on those that it depends on, and joins them all to a bitECS world. */
export function assemble(world: World, settings: Settings): Simulation {
  const core = createCore({ ...settings, blocks: CORE_BLOCKS })
  const { stores, agents } = core
  const workspace = new Workspace<AllKernels>(stores, settings.kernels)
  const kernels = new Kernels(workspace, agents, core.activity)
  const space = createSpace(core, kernels, settings.level)
  const grid = new Grid(agents)
const nearby = new Nearby(agents, core.activity)
const messaging = createMessaging(core, nearby)
  const claims = new Claims(core)
  const senses = createSenses(core, { space, grid, kernels }, settings.memorySlots)
  const { Perception } = senses
  const sight = { Perception, nearestSeen: (entity: number, kinds: number) => nearestSeen(senses, entity, kinds) }
const chosen = BEHAVIOR_NAMES.map((name) => system[name] as AnyBehavior)
const steering = createSteering(core, { space, grid, nearby, kernels, targets: Perception, sight }, chosen)
const { Steering } = steering
const mover = createMover(agents, steering, kernels)
addCollisions(stores, mover, space)
mover.contacts = new Contacts()
const finisher = createFinisher(core, kernels, Steering)
const fsm = createFsm(core, {
    messaging,
    Perception,
    setLimits: (entity, speed, force) => setStateLimits(steering, entity, speed, force),
  })

  // Options are applied in this order.
  const features = [
    bodyFeature(core),
    nearbyFeature(nearby), spaceFeature(space),
    steeringFeature(steering), addCrowds(stores, steering),
    perceptionFeature(senses),
    fsmFeature(fsm),
    messagingFeature(messaging),
    claims.feature(),
    integrationFeature(mover),
    endTickFeature(finisher),
  ] as Feature<object>[]
  const { Position, Velocity, Heading, Body } = agents
  const simulation: Simulation = {
    ...core,
    workspace,
    space, grid, nearby,
    messaging,
    claims,
    senses,
    steering,
    mover, finisher, fsm,
    features,
    ai: createFace(world, { Position, Velocity, Heading, Body, Steering, FSMState: fsm.FSMState, Perception }),
    host: new Host(world, core),
    extensions: new Map(),
    schedule: new Schedule(core),
    origin: undefined,
    definitions: { machines: [], extensions: [], behaviors: [], flowFields: [] },
    uninstall: () => {},
  }
  for (const feature of features) simulation.schedule.add(feature)
  const { machines, extensions, behaviors, flowFields } = settings
  installDefinitions(simulation, { machines, extensions, behaviors, flowFields })
  stores.growTo(settings.capacity + 1)
  simulation.host.connect(features, (entity) => removeAgent(simulation, entity, false))
  setSimulation(simulation.ai, simulation)
  return simulation
}
