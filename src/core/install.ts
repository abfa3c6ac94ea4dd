import type { Schema, Store, StoreOptions } from '../../components/columns.js'
import type { DepthColumns } from '../../components/fsm-state.js'
import { BEHAVIOR_NAMES, MAX_CUSTOM_BEHAVIORS } from '../../components/steering.js'
import { Agent } from '../../systems/agent/agent.js'
import type { Behavior, InstalledBehavior } from '../../systems/agent/behavior.js'
import { type InstalledMachine, type Machine, tableOf } from '../../systems/agent/machine.js'
import type { CustomBehavior } from '../../systems/agent/steer-options.js'
import { viewValues } from '../../systems/agent/values.js'
import { fail } from '../../systems/checks.js'
import { hashName } from '../../systems/math/random.js'
import { type Runtime, SYSTEM_NAMES } from '../../systems/runtime.js'
import { BUILT_IN_BEHAVIORS } from '../../systems/steering/built-in.js'
import { adaptBehavior, type Extension } from './extension.js'

/* Definitions hold no state. These give each its stores in one world. */

export type AddStore = <Fields extends Schema>(name: string, schema: Fields, options?: StoreOptions) => Store<Fields>

export function installBehaviors(
  customs: readonly CustomBehavior[],
  addStore: AddStore,
): Pick<Runtime, 'behaviors' | 'builtIn' | 'behaviorByKey'> {
  if (customs.length > MAX_CUSTOM_BEHAVIORS)
    fail(
      `A world can have ${MAX_CUSTOM_BEHAVIORS} custom behaviours, not ${customs.length}. Merge some, and tell them apart by their data.`,
    )
  const behaviorByKey = new Map<unknown, InstalledBehavior>()
  const definitions = [
    ...BEHAVIOR_NAMES.map((name) => BUILT_IN_BEHAVIORS[name] as Behavior),
    ...customs.map(adaptBehavior),
  ]
  const behaviors = definitions.map((definition, index) => {
    const { name, schema, options = [] } = definition
    const store = addStore(`behavior:${name}`, { ...schema, strength: 'f32' }, { lazy: true })
    const installed = {
      definition,
      bit: 1 << index,
      key: hashName(name),
      optionKeys: ['weight', 'gain', ...options],
      store,
    } as InstalledBehavior
    behaviorByKey.set(name, installed).set(customs[index - BEHAVIOR_NAMES.length] ?? name, installed)
    return installed
  })
  return {
    builtIn: Object.fromEntries(BEHAVIOR_NAMES.map((name, index) => [name, behaviors[index]])) as Runtime['builtIn'],
    behaviors: behaviors.sort((first, second) => second.definition.priority - first.definition.priority),
    behaviorByKey,
  }
}

/** One store for each depth of nesting, with a column for every timer that a state there has. */
export function createDepths(machines: readonly Machine[], addStore: AddStore): DepthColumns[] {
  const schemas: Record<string, 'i32'>[] = []
  for (const state of machines.flatMap((machine) => tableOf(machine).states)) {
    schemas[state.depth] ??= { entered: 'i32', owned: 'i32' }
    for (const { timer } of state.rows) if (timer) schemas[state.depth][timer] = 'i32'
  }
  return schemas.map((schema, depth) => addStore(`depth:${depth}`, schema).columns as unknown as DepthColumns)
}

export function installMachine(runtime: Runtime, definition: Machine, addStore: AddStore): void {
  const table = tableOf(definition)
  const machine = {
    definition,
    table,
    store: addStore(`machine:${definition.name}`, definition.data),
    firstState: runtime.states.length,
  } as InstalledMachine
  machine.handle = new Agent(runtime, undefined, machine)
  runtime.machines.push(machine)
  for (const state of table.states) {
    const label = `${definition.name}.${state.name}`
    runtime.states.push({ machine, state, label, key: hashName(label), entries: 0 })
  }
}

export function installExtension(runtime: Runtime, extension: Extension, addStore: AddStore): void {
  const { name, after = 'fsm', run, agentData = {}, worldData = {} } = extension
  const world = viewValues(addStore(`world:${name}`, worldData, { single: true }), { entity: 0 })
  const installed = { name, after, run, agents: addStore(`agents:${name}`, agentData), world }
  runtime.extensions.set(extension, installed)
  if (run) runtime.followers[SYSTEM_NAMES.indexOf(after)].push(installed)
}
