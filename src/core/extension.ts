import type { Point } from '../../components/body.js'
import type { Columns, Schema, Store, Values } from '../../components/columns.js'
import { Agent } from '../../systems/agent/agent.js'
import { type Behavior, Want } from '../../systems/agent/behavior.js'
import type { CustomBehavior, FlowField } from '../../systems/agent/steer-options.js'
import { findBehavior } from '../../systems/agent/switches.js'
import { checkValues, viewValues, writeValues } from '../../systems/agent/values.js'
import {
  checkKeys,
  checkNumber,
  checkOneOf,
  checkOptional,
  checkSchema,
  checkType,
  fail,
} from '../../systems/checks.js'
import {
  type Ai,
  type InstalledExtension,
  type Runtime,
  runtimeOf,
  SYSTEM_NAMES,
  type SystemName,
} from '../../systems/runtime.js'

export interface ExtensionDefinition<AgentData extends Schema, WorldData extends Schema> {
  name: string
  /** The system that `run` follows. Default `'fsm'`. */
  after?: SystemName
  /** Data for every agent, and for the world as a whole. Both start at zero, and are hashed and saved. */
  agentData?: AgentData
  worldData?: WorldData
  /** Called once a tick. */
  run?: (ai: Ai) => void
}

export interface Extension<AgentData extends Schema = Schema, WorldData extends Schema = Schema> extends Readonly<
  ExtensionDefinition<AgentData, WorldData>
> {
  readonly type: 'extension'
  /** Its `agentData` in one world, as columns indexed by entity id. */
  agents(ai: Ai): Columns<AgentData>
  /** Its `worldData` in one world. */
  world(ai: Ai): Values<WorldData>
}

/** Lets code outside the core join the tick, with data that is saved like the core's own. */
export function defineExtension<
  const AgentData extends Schema = Record<never, never>,
  const WorldData extends Schema = Record<never, never>,
>(definition: ExtensionDefinition<AgentData, WorldData>): Extension<AgentData, WorldData> {
  checkKeys('The extension', definition, ['name', 'after', 'agentData', 'worldData', 'run'])
  const { name, after = 'fsm', agentData = {}, worldData = {}, run } = definition
  checkType("The extension's name", name, 'string')
  if ((SYSTEM_NAMES as readonly string[]).includes(name))
    fail(`An extension cannot be called "${name}", which is a system. Rename it.`)
  checkOneOf(`Extension "${name}": after`, after, SYSTEM_NAMES)
  checkSchema(`Extension "${name}": agentData`, agentData)
  checkSchema(`Extension "${name}": worldData`, worldData)
  checkOptional(`Extension "${name}": run`, run, 'function')
  const installedIn = (ai: Ai): InstalledExtension =>
    runtimeOf(ai).extensions.get(extension) ??
    fail(`Extension "${name}" is not installed. List it under extensions in createAi.`)
  const extension: Extension<AgentData, WorldData> = {
    ...definition,
    type: 'extension',
    after,
    agents: (ai) => installedIn(ai).agents.columns as Columns<AgentData>,
    world: (ai) => installedIn(ai).world as Values<WorldData>,
  }
  return extension
}

export interface BehaviorDefinition<Data extends Schema> {
  name: string
  /** Higher is served first: flee, evade and hide are at 800, flocking at 600, goals at 400, wander at 200. */
  priority: number
  /** Per agent, set by `steer.use`, and saved. */
  data?: Data
  /** Writes a force into `force`, which starts at zero. The weight then multiplies it. */
  steer: (agent: Agent, force: Point, data: Values<Data>) => void
}

/** A steering behaviour of your own. Switch it on with `steer.use`, or by name under `always`. */
export function defineBehavior<const Data extends Schema = Record<never, never>>(
  definition: BehaviorDefinition<Data>,
): CustomBehavior<Data> {
  checkKeys('The behaviour', definition, ['name', 'priority', 'data', 'steer'])
  const { name, priority, data = {}, steer } = definition
  checkType("The behaviour's name", name, 'string')
  checkNumber(`Behaviour "${name}": priority`, priority)
  checkSchema(`Behaviour "${name}": data`, data)
  checkType(`Behaviour "${name}": steer`, steer, 'function')
  for (const field of ['weight', 'gain', 'strength'])
    if (field in data) fail(`Behaviour "${name}": data cannot have a field called ${field}. Rename it.`)
  return { ...definition, type: 'behavior', data: data as Data }
}

/** Makes a user's behaviour look like a built-in one, for one world. */
export function adaptBehavior(custom: CustomBehavior): Behavior<Schema, unknown, object> {
  const { name, priority, data, steer } = custom as CustomBehavior & BehaviorDefinition<Schema>
  const storeIn = (runtime: Runtime): Store => ({ ...findBehavior(runtime, custom).store, schema: data })
  const force = { x: 0.5, y: 0.5 }
  let handle: Agent | undefined
  let values: object | undefined
  return {
    name,
    priority,
    schema: data,
    options: Object.keys(data),
    check: (runtime, _argument, options) => checkValues(name, storeIn(runtime), options, ['weight', 'gain']),
    set: (runtime, entity, _columns, _argument, options) => writeValues(storeIn(runtime), entity, options),
    steer(runtime, entity, _columns, desire) {
      handle ??= new Agent(runtime)
      values ??= viewValues(storeIn(runtime), handle)
      handle.pointAt(entity)
      force.x = force.y = 0
      steer(handle, force, values as Values<Schema>)
      desire.x = checkNumber('force.x', force.x)
      desire.y = checkNumber('force.y', force.y)
      desire.gain = 1
      return handle.entity === 0 ? Want.Nothing : Want.Force
    },
  }
}

/** A field of velocities for `steer.followFlow`. To be replayed exactly, `sample` must depend on saved state alone. */
export function defineFlowField(definition: Omit<FlowField, 'type'>): FlowField {
  checkKeys('The flow field', definition, ['name', 'sample'])
  checkType("The flow field's name", definition.name, 'string')
  checkType(`Flow field "${definition.name}": sample`, definition.sample, 'function')
  return { ...definition, type: 'flowField' }
}
