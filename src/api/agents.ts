import { hasComponent } from 'bitecs'
import type { Ai } from '../../components/ai.js'
import type { Ref, Schema } from '../../components/columns.js'
import type { Signal } from '../../components/messages.js'
import { checkKinds, checkNumber, checkType, fail } from '../../systems/checks.js'
import {
  addToRoster,
  type BodySettings,
  findEntity,
  livingEntities,
  requireEntity,
  wake,
} from '../../systems/core/index.js'
import { installedStateOf, isInstalledAs, type Machine, setPaused } from '../../systems/fsm/index.js'
import { type AgentOptions, type AgentSettings, checkSettings } from '../parts/agent-options.js'
import type { AgentWith } from '../parts/agent.js'
import { simulationOf } from '../simulation/face.js'
import { refInHost, removeComponents } from '../simulation/leaving.js'
import { removeAgent } from '../simulation/removal.js'
import type { Simulation } from '../simulation/simulation.js'

/** Each of the four is the option if there is one, and else what the host wrote. */
function withStartingMotion({ agents, host }: Simulation, entity: number, options: BodySettings): BodySettings {
  if (options.x !== undefined && options.y !== undefined && options.vx !== undefined && options.vy !== undefined)
    return options
  const written = (name: 'Position' | 'Velocity', axis: 'x' | 'y'): number =>
    checkNumber(`${name}.${axis}[${entity}]`, agents[name][axis][entity] ?? 0)
  // An entity without the Velocity component may be new, and then its column holds an earlier entity's values.
  const atRest = hasComponent(host.world, entity, agents.Velocity) ? undefined : 0
  return {
    ...options,
    x: options.x ?? written('Position', 'x'),
    y: options.y ?? written('Position', 'y'),
    vx: options.vx ?? atRest ?? written('Velocity', 'x'),
    vy: options.vy ?? atRest ?? written('Velocity', 'y'),
  }
}

/** Makes an entity an agent, and returns its Ref. Its initial state is entered in the next tick. */
export function attach<Data extends Schema = Record<never, never>, Custom extends string = string>(
  ai: Ai<Custom>,
  entity: number,
  options: AgentOptions<Data, NoInfer<Custom>> = {},
): Ref {
  const simulation = simulationOf(ai)
  const { host, features, stores } = simulation
  const { roster, Body } = simulation.agents
  host.checkEntity(entity)
  if (Body.ref[entity])
    fail(`Entity ${entity} is already agent ${Body.ref[entity]}. Use configure, or detach it first.`)
  checkSettings(simulation, 0, options)
  const settings = withStartingMotion(simulation, entity, options)

  stores.reserve(entity, simulation.agents.roster.living + 1)
  const ref = ++roster.saved.lastRef[0] as Ref
  addToRoster(roster, entity, ref)
  for (const feature of features) feature.configure?.(entity, settings, true)
  host.addComponents(entity)
  return ref
}

/** Changes settings while running. What is left out stays as it is. */
export function configure<Custom extends string = string>(
  ai: Ai<Custom>,
  ref: Ref,
  settings: AgentSettings<NoInfer<Custom>>,
): void {
  const simulation = simulationOf(ai)
  const { agents, features, host } = simulation
  const entity = requireEntity(agents.roster, ref)
  checkSettings(simulation, entity, settings)
  wake(agents.roster, entity)
  agents.roster.sleepers?.disturb()
  if (agents.Body.ref[entity] !== ref) return
  for (const feature of features) feature.configure?.(entity, settings, false)
  host.syncMemberships(entity)
}

/** Ends an agent but keeps its entity, with Position and Velocity. To end both, call bitECS's `removeEntity`. */
export function detach(ai: Ai, ref: Ref): void {
  const simulation = simulationOf(ai)
  const { fault } = simulation.activity
  const entity = entityOf(ai, ref)
  if (entity === undefined) return
  removeAgent(simulation, entity, true)
  removeComponents(simulation.host, entity)
  simulation.activity.throwFault(fault)
}

function checkMachine({ fsm }: Simulation, entity: number, machine: Machine): void {
  const installed = installedStateOf(fsm, entity)?.machine
  if (!installed || !isInstalledAs(fsm, installed, machine))
    fail(`Agent ${fsm.Body.ref[entity]} does not run machine "${machine.name}".`)
}

/** A handle of the caller's own. Pass the agent's machine to have its data, states and messages typed. */
export function agent<
  Data extends Schema = Record<never, never>,
  StateName extends string = string,
  MessageType extends string = string,
  Chosen extends string = string,
>(
  ai: Ai<string, Chosen>,
  ref: Ref,
  machine?: Machine<Data, StateName, MessageType>,
): AgentWith<Chosen, Data, MessageType | Signal, StateName> {
  const simulation = simulationOf(ai)
  const entity = requireEntity(simulation.agents.roster, ref)
  if (machine) checkMachine(simulation, entity, machine)
  return new simulation.Handle(simulation, entity) as AgentWith<Chosen, Data, MessageType | Signal, StateName>
}

/** Undefined once the agent is gone. */
export function entityOf(ai: Ai, ref: Ref): number | undefined {
  return findEntity(simulationOf(ai).agents.roster, ref) || undefined
}

/** `NONE` if the entity is no agent. In a bitECS `onRemove` observer, it is the Ref of the agent that is going. */
export function refOf(ai: Ai, entity: number): Ref {
  return refInHost(simulationOf(ai).host, entity)
}

/** Whether a Ref's agent still exists. It is false for `NONE`, and for one that was removed or detached. */
export function isAlive(ai: Ai, ref: Ref): boolean {
  return entityOf(ai, ref) !== undefined
}

/** Every agent, or those of some kinds, in order of creation. */
export function listAgents(ai: Ai, kinds?: number): Ref[] {
  const { roster, Body } = simulationOf(ai).agents
  if (kinds !== undefined) checkKinds('kinds', kinds)
  const refs: Ref[] = []
  for (const entity of livingEntities(roster))
    if (kinds === undefined || Body.kind[entity] & kinds) refs.push(Body.ref[entity] as Ref)
  return refs
}

/** Sets `paused` on every agent. */
export function pauseMachines(ai: Ai, paused = true): void {
  const { fsm } = simulationOf(ai)
  checkType('paused', paused, 'boolean')
  for (const entity of livingEntities(fsm.roster)) setPaused(fsm, entity, paused)
}
