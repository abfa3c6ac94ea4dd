import { type Ai, SYSTEM_NAMES, type SystemName } from '../../components/ai.js'
import type { Columns, Schema, Values } from '../../components/columns.js'
import type { LevelEdit } from '../../components/level.js'
import { BEHAVIOR_NAMES } from '../../components/steering.js'
import {
  checkKeys,
  checkList,
  checkOneOf,
  checkOptional,
  checkSchema,
  checkType,
  fail,
  failWithout,
} from '../../systems/checks.js'
import {
  checkValues,
  type Feature,
  readValues,
  ScopedValues,
  viewValues,
  writeValues,
} from '../../systems/core/index.js'
import type { Data } from '../../systems/fsm/index.js'
import type { FlowField } from '../../systems/steering/index.js'
import { CATALOG } from '../simulation/catalog.js'
import { simulationOf } from '../simulation/face.js'
import type { ExtensionToInstall, InstalledExtension, Simulation } from '../simulation/simulation.js'
import type { AgentSettings } from './agent-options.js'
import type { Agent } from './agent.js'

/** Describes a system of your own for `defineExtension`: its saved data, and the functions that Prowl calls. */
export interface ExtensionDefinition<AgentData extends Schema, WorldData extends Schema> {
  /** What saves, errors and the `extensions` of `attach` know it by. */
  name: string
  /** The system that `run` follows. Default `'fsm'`. */
  after?: SystemName
  /** Data for every agent. It starts at zero or at `defaults`, and is hashed and saved. */
  agentData?: AgentData
  /** Data for the world as a whole. It starts at zero, and is hashed and saved. */
  worldData?: WorldData
  /** What a new agent's data starts as, where `attach` does not say. */
  defaults?: NoInfer<Partial<Values<AgentData>>>
  /** The parts and built-in behaviours that it cannot do without. A composed world that lacks one refuses it at once. */
  needs?: readonly string[]
  /** Anything that other add-ons may use without importing this one. They get it from `offerOf`. */
  offers?: object
  /** Called at the end of `createAi`, for work that is better done while a game loads. It must change nothing that is saved. */
  onStart?: (ai: Ai) => void
  /** Called once a tick. */
  run?: (ai: Ai) => void
  /** Called as an agent is removed or detached, while its data can still be read. */
  onRemove?: (ai: Ai, entity: number) => void
  /** Called as an agent has fallen asleep. A restore does not call it. */
  onSleep?: (ai: Ai, entity: number) => void
  /** Called as an agent has woken, with how many ticks it slept. A restore does not call it. */
  onWake?: (ai: Ai, entity: number, ticks: number) => void
  /** Called after each change to an obstacle, a zone or a door. A restore calls it for none. */
  onLevelEdit?: (ai: Ai, edit: LevelEdit) => void
  /** What `inspect` and the inspector show of an agent; undefined for nothing. Default: its `agentData`. */
  inspect?: (ai: Ai, entity: number) => Data | undefined
}

/** What `defineExtension` returns. List it under `extensions`, and reach its data in any world through it. */
export interface Extension<AgentData extends Schema = Schema, WorldData extends Schema = Schema> extends Readonly<
  Omit<ExtensionDefinition<AgentData, WorldData>, 'defaults'>
> {
  /** Tells it from the other kinds of definition. */
  readonly type: 'extension'
  /** Its `agentData` in one world, as columns indexed by entity id. */
  agents(ai: Ai): Columns<AgentData>
  /** Its `worldData` in one world. */
  world(ai: Ai): Values<WorldData>
  /** Writes some of an agent's data. What a state's hook writes this way is undone when that state exits. */
  set(agent: Pick<Agent, 'ai' | 'entity'>, values: Partial<Values<AgentData>>): void
}

export interface ExtensionsInspection {
  /** What each extension shows of the agent, by name. */
  readonly extensions: Record<string, Data>
}

const HOOKS = ['onStart', 'run', 'onRemove', 'onSleep', 'onWake', 'onLevelEdit', 'inspect'] as const

function findInstalled(
  { extensions, former }: Simulation,
  extension: { name: string },
): InstalledExtension | undefined {
  return (
    extensions.get(extension) ??
    (former.has(extension) ? [...extensions.values()].find(({ name }) => name === extension.name) : undefined)
  )
}

/** @internal */
export function requireInstalled(simulation: Simulation, extension: { name: string }): InstalledExtension {
  return (
    findInstalled(simulation, extension) ??
    fail(`Extension "${extension.name}" is not installed. List it under extensions in createAi.`)
  )
}

/** Lets code outside the core join a world as the built-in systems do, with data that is saved like theirs. */
export function defineExtension<
  const AgentData extends Schema = Record<never, never>,
  const WorldData extends Schema = Record<never, never>,
>(definition: ExtensionDefinition<AgentData, WorldData>): Extension<AgentData, WorldData> {
  checkKeys('The extension', definition, [
    'name',
    'after',
    'agentData',
    'worldData',
    'defaults',
    'needs',
    'offers',
    ...HOOKS,
  ])
  const { name, after = 'fsm', agentData = {}, worldData = {}, defaults = {} } = definition
  checkType("The extension's name", name, 'string')
  if ((SYSTEM_NAMES as readonly string[]).includes(name))
    fail(`An extension cannot be called "${name}", which is a system. Rename it.`)
  const label = `Extension "${name}"`
  checkOneOf(`${label}: after`, after, SYSTEM_NAMES)
  for (const need of checkList(`${label}: needs`, definition.needs ?? []))
    checkOneOf(`${label}: needs`, need, [...Object.keys(CATALOG), ...BEHAVIOR_NAMES])
  checkSchema(`${label}: agentData`, agentData)
  checkSchema(`${label}: worldData`, worldData)
  checkValues(`${label}: defaults`, agentData, defaults)
  for (const hook of HOOKS) checkOptional(`${label}: ${hook}`, definition[hook], 'function')
  const installedIn = (ai: Ai): InstalledExtension => requireInstalled(simulationOf(ai), extension)
  const extension: Extension<AgentData, WorldData> = {
    ...definition,
    type: 'extension',
    after,
    agents: (ai) => installedIn(ai).agents.columns as Columns<AgentData>,
    world: (ai) => installedIn(ai).world as Values<WorldData>,
    set(agent, values) {
      const { scoped } = installedIn(agent?.ai)
      checkValues(label, agentData, values)
      if (agent.entity !== 0) scoped.write(agent.entity, values)
    },
  }
  return Object.assign(extension, {
    install(this: ExtensionToInstall, simulation: Simulation) {
      return installExtension(simulation, this)
    },
  })
}

function checkNeeds(
  { settings, present }: Simulation,
  { name, needs = [] }: ExtensionDefinition<Schema, Schema>,
): void {
  const own = [...settings.parts.map((part) => part.name), ...Object.keys(present.steering?.switches.builtIn ?? {})]
  for (const need of needs) if (!own.includes(need)) failWithout(need, `Extension "${name}"`, !(need in CATALOG))
}

/** Gives an extension its stores in one world, and returns it as a feature of that world. */
function installExtension(simulation: Simulation, extension: ExtensionToInstall): Feature<AgentSettings> {
  const { stores, scopes, activity, ai } = simulation
  const definition: ExtensionDefinition<Schema, Schema> = extension as ExtensionDefinition<Schema, Schema>
  const {
    name,
    after = 'fsm',
    run,
    onRemove,
    onSleep,
    onWake,
    onLevelEdit,
    agentData = {},
    worldData = {},
    defaults = {},
  } = definition
  checkNeeds(simulation, definition)
  const worldStore = stores.add(`world:${name}`, worldData, { single: true })
  const world = viewValues(worldStore, { entity: 0 })
  // An add-on that makes offers or runs hooks has many columns, and reads them afresh after any hook.
  const agents = stores.add(`agents:${name}`, agentData, {
    roomy: !definition.offers && !(definition as { joining?: unknown }).joining,
  })
  const scoped = new ScopedValues(stores, scopes, agents)
  const optionsIn = ({ extensions }: AgentSettings): object | undefined =>
    extensions && Object.hasOwn(extensions, name) ? extensions[name] : undefined
  /** The agents that `onRemove` is running for. Removing one of them again from there must not call it again. */
  const leaving = new Set<number>()
  const callHook = (hook: string, call: () => void): void => {
    try {
      activity.asHook(call)
    } catch (cause) {
      activity.keepFault(`Extension "${name}", ${hook}`, cause)
    }
  }
  const installed = { name, agents, scoped, world, worldStore, offers: definition.offers }
  simulation.extensions.set(extension, installed)
  if (onLevelEdit) {
    simulation.present.space?.editListeners.push((edit) => callHook('onLevelEdit', () => onLevelEdit(ai, edit)))
  }
  return {
    name,
    after,
    onStart: () => definition.onStart?.(ai),
    run: run && (() => run(ai)),
    check(_entity, settings) {
      const values = optionsIn(settings)
      if (values !== undefined) checkValues(`extensions.${name}`, agentData, values)
    },
    configure(entity, settings, isNew) {
      if (isNew) writeValues(agents, entity, defaults)
      const values = optionsIn(settings)
      if (values) scopes.outside(() => scoped.write(entity, values))
    },
    onRemove(entity) {
      if (!onRemove || leaving.has(entity)) return
      leaving.add(entity)
      callHook('onRemove', () => onRemove(ai, entity))
      leaving.delete(entity)
    },
    onSleep: onSleep && ((entity) => callHook('onSleep', () => onSleep(ai, entity))),
    onWake: onWake && ((entity, ticks) => callHook('onWake', () => onWake(ai, entity, ticks))),
    inspect(entity): ExtensionsInspection {
      const shown = definition.inspect ? definition.inspect(ai, entity) : readValues(agents, entity)
      return { extensions: shown && Object.keys(shown).length > 0 ? { [name]: shown } : {} }
    },
    ...extension.joining?.join(simulation, installed),
  }
}

/** A field of velocities for `steer.followFlow`. To be replayed exactly, `sample` must depend on saved state alone. */
export function defineFlowField(definition: FlowFieldDefinition): FlowField {
  checkKeys('The flow field', definition, ['name', 'sample'])
  checkType("The flow field's name", definition.name, 'string')
  checkType(`Flow field "${definition.name}": sample`, definition.sample, 'function')
  return { ...definition, type: 'flowField' }
}

/** What `defineFlowField` takes: a name, and a function that gives the flow at any place. */
export type FlowFieldDefinition = Omit<FlowField, 'type'>
