import { Flag } from '../../components/flags.js'
import { hasComponent } from 'bitecs'
import { NONE, type Ref, type Schema } from '../../components/columns.js'
import type { Signal } from '../../components/mailbox.js'
import { Agent } from '../../systems/agent/agent.js'
import { setPaused } from '../../systems/agent/control.js'
import { turnHeading } from '../../systems/agent/heading.js'
import { requireMachine, type InstalledMachine, type Machine, type State } from '../../systems/agent/machine.js'
import { release } from '../../systems/agent/release.js'
import { enrol, findEntity, livingEntities, requireEntity, reserveEntity } from '../../systems/agent/roster.js'
import { checkValues, writeValues } from '../../systems/agent/values.js'
import { checkKinds, checkNumber, checkType, fail } from '../../systems/checks.js'
import { seedStream } from '../../systems/math/random.js'
import { type Ai, type Runtime, runtimeOf } from '../../systems/runtime.js'
import { type AgentOptions, type AgentSettings, checkSettings } from './agent-options.js'
import { applySettings } from './apply-settings.js'
import { addAgentComponents, checkEntity, removeAgentComponents, syncComponents } from './host.js'

const DEFAULT_RADIUS = 8

function findMachine(runtime: Runtime, machine: Machine): InstalledMachine {
  return (
    runtime.machines.find(({ definition }) => definition === machine) ??
    fail(`Machine "${requireMachine(machine).name}" is not installed. List it under machines in createAi.`)
  )
}

/** The option if there is one, else what the host wrote. */
function startingValue(
  runtime: Runtime,
  entity: number,
  name: 'Position' | 'Velocity',
  axis: 'x' | 'y',
  option: number | undefined,
): number {
  return option ?? checkNumber(`${name}.${axis}[${entity}]`, runtime[name][axis][entity] ?? 0)
}

/** Makes an entity an agent, and returns its Ref. Its initial state is entered in the next tick. */
export function attach<Data extends Schema = Record<never, never>>(
  ai: Ai,
  entity: number,
  options: AgentOptions<Data> = {},
): Ref {
  const runtime = runtimeOf(ai)
  checkEntity(runtime, entity)
  if (runtime.Body.ref[entity])
    fail(`Entity ${entity} is already agent ${runtime.Body.ref[entity]}. Use configure, or detach it first.`)
  checkSettings(runtime, options)
  const machine = options.machine === undefined ? undefined : findMachine(runtime, options.machine)
  if (options.data !== undefined) checkValues('data', machine?.store ?? fail('data needs a machine.'), options.data)
  const x = startingValue(runtime, entity, 'Position', 'x', options.x)
  const y = startingValue(runtime, entity, 'Position', 'y', options.y)
  // An entity that is placed here and has no Velocity component is new: its column holds an earlier entity's leavings.
  const atRest = options.x !== undefined && !hasComponent(runtime.world, entity, runtime.Velocity) ? 0 : undefined
  const vx = startingValue(runtime, entity, 'Velocity', 'x', options.vx ?? atRest)
  const vy = startingValue(runtime, entity, 'Velocity', 'y', options.vy ?? atRest)

  reserveEntity(runtime, entity)
  const ref = ++runtime.clock.lastRef[0] as Ref
  enrol(runtime, entity, ref)
  const { Body, Heading, FSMState } = runtime
  Body.random[entity] = seedStream(runtime.seed, ref)
  Heading.x[entity] = 1
  Heading.y[entity] = 0
  turnHeading(runtime, entity, vx, vy, Infinity)
  const { kind = 1, radius = DEFAULT_RADIUS, decideEvery = 1 } = options
  applySettings(runtime, entity, { ...options, x, y, vx, vy, kind, radius, decideEvery })
  Body.flags[entity] &= ~Flag.HeadingSet
  if (machine) {
    let state: State = machine.table.global
    while (state.initial) state = state.initial
    FSMState.state[entity] = machine.firstState + state.index
    Body.flags[entity] |= Flag.Thinks
    writeValues(machine.store, entity, options.data ?? {})
  }
  addAgentComponents(runtime, entity)
  return ref
}

/** Changes settings while running. What is left out stays as it is. */
export function configure(ai: Ai, ref: Ref, settings: AgentSettings): void {
  const runtime = runtimeOf(ai)
  const entity = requireEntity(runtime, ref)
  checkSettings(runtime, settings)
  if ('machine' in settings || 'data' in settings)
    fail(
      'configure cannot change machine or data. Write data through the handle; for another machine, detach and attach.',
    )
  applySettings(runtime, entity, settings)
  syncComponents(runtime, entity, runtime.Body.flags[entity])
}

/** Ends an agent but keeps its entity, with Position and Velocity. To end both, call bitECS's `removeEntity`. */
export function detach(ai: Ai, ref: Ref): void {
  const runtime = runtimeOf(ai)
  const entity = entityOf(ai, ref)
  if (entity === undefined) return
  release(runtime, entity, true)
  removeAgentComponents(runtime, entity)
}

/** A handle of the caller's own. Pass the agent's machine to have its data, states and messages typed. */
export function agent<
  Data extends Schema = Record<never, never>,
  StateName extends string = string,
  MessageType extends string = string,
>(ai: Ai, ref: Ref, machine?: Machine<Data, StateName, MessageType>): Agent<Data, MessageType | Signal, StateName> {
  const runtime = runtimeOf(ai)
  const entity = requireEntity(runtime, ref)
  if (machine && runtime.states[runtime.FSMState.state[entity]]?.machine.definition !== machine)
    fail(`Agent ${ref} does not run machine "${machine.name}".`)
  return new Agent(runtime, entity)
}

/** Undefined once the agent is gone. */
export function entityOf(ai: Ai, ref: Ref): number | undefined {
  return findEntity(runtimeOf(ai), ref) || undefined
}

/** `NONE` if the entity is no agent. */
export function refOf(ai: Ai, entity: number): Ref {
  return (runtimeOf(ai).Body.ref[entity] ?? NONE) as Ref
}

export function isAlive(ai: Ai, ref: Ref): boolean {
  return findEntity(runtimeOf(ai), ref) !== 0
}

/** Every agent, or those of some kinds, in order of creation. */
export function listAgents(ai: Ai, kinds?: number): Ref[] {
  const runtime = runtimeOf(ai)
  const { ref, kind } = runtime.Body
  if (kinds !== undefined) checkKinds('kinds', kinds)
  const refs: Ref[] = []
  for (const entity of livingEntities(runtime))
    if (kinds === undefined || kind[entity] & kinds) refs.push(ref[entity] as Ref)
  return refs
}

/** Sets `paused` on every agent. */
export function pauseMachines(ai: Ai, paused = true): void {
  const runtime = runtimeOf(ai)
  checkType('paused', paused, 'boolean')
  for (const entity of livingEntities(runtime)) setPaused(runtime, entity, paused)
}
