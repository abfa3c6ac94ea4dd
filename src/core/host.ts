import { $internal, addComponent, entityExists, type InternalWorld, removeComponent } from 'bitecs'
import { type VectorColumns } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { checkInteger, fail, refuse } from '../../systems/checks.js'
import type { Runtime } from '../../systems/runtime.js'

/* What Prowl needs of the host's world and columns. */

export function checkHostComponent(name: string, component: VectorColumns | undefined): void {
  if (component === undefined) return
  for (const axis of ['x', 'y'] as const) {
    const column: unknown = component?.[axis]
    if (!(Array.isArray(column) || column instanceof Float32Array || column instanceof Float64Array))
      refuse(`${name}.${axis}`, 'a Float32Array, a Float64Array or a plain array', column)
  }
}

export function checkWorldIntact(runtime: Runtime): void {
  if ((runtime.world as Partial<InternalWorld>)[$internal]?.entityIndex !== runtime.entityIndex)
    fail('The bitECS world was reset or deleted. Call createAi again.')
}

/** Checks that an entity exists and that the host's columns reach it. Writes past a typed array's end would vanish. */
export function checkEntity(runtime: Runtime, entity: number): void {
  checkWorldIntact(runtime)
  if (!entityExists(runtime.world, checkInteger('The entity id', entity, 1)))
    fail(`Entity ${entity} does not exist in this world. Create it with addEntity first.`)
  for (const name of ['Position', 'Velocity'] as const) {
    if (runtime.stores.some((store) => store.name === name)) continue
    for (const axis of ['x', 'y'] as const) {
      const column = runtime[name][axis]
      if (!Array.isArray(column) && entity >= column.length)
        fail(`${name}.${axis} has ${column.length} places, too few for entity ${entity}. Make it longer first.`)
    }
  }
}

/** Gives an entity the bitECS components that go with its flags, and takes away those that do not. */
export function syncComponents(runtime: Runtime, entity: number, flags: number): void {
  const { world } = runtime
  for (const [flag, component] of [
    [Flag.Steers, runtime.Steering],
    [Flag.Thinks, runtime.FSMState],
    [Flag.Senses, runtime.Perception],
  ] as const) {
    if (flags & flag) addComponent(world, entity, component)
    else removeComponent(world, entity, component)
  }
}

export function addAgentComponents(runtime: Runtime, entity: number): void {
  for (const component of [runtime.tag, runtime.Position, runtime.Velocity, runtime.Heading, runtime.Body])
    addComponent(runtime.world, entity, component)
  syncComponents(runtime, entity, runtime.Body.flags[entity])
}

/** Leaves the entity its Position and Velocity. */
export function removeAgentComponents(runtime: Runtime, entity: number): void {
  removeComponent(runtime.world, entity, runtime.tag, runtime.Heading, runtime.Body)
  syncComponents(runtime, entity, 0)
}
