import {
  $internal,
  addComponent,
  entityExists,
  hasComponent,
  type InternalWorld,
  observe,
  onRemove,
  Prefab,
  removeComponent,
  type World,
} from 'bitecs'
import type { VectorColumns } from '../../components/body.js'
import { checkInteger, fail, refuse } from '../../systems/checks.js'
import type { Agents, Core, Feature } from '../../systems/core/index.js'

type Membership = NonNullable<Feature['membership']>

export function checkWorld(world: World): void {
  const context = (world as Partial<InternalWorld> | undefined)?.[$internal]
  if (!context) refuse('world', "a world from bitECS 0.4's createWorld", world)
  if (context.entityIndex.versioning) {
    fail(
      'This world was made withVersioning, whose entity ids cannot index packed arrays. Create it without; Refs already tell a reused id apart.',
    )
  }
}

export function checkHostComponent(name: string, component: VectorColumns | undefined): void {
  if (component === undefined) return
  for (const axis of ['x', 'y'] as const) {
    const column: unknown = component?.[axis]
    if (!(Array.isArray(column) || column instanceof Float32Array || column instanceof Float64Array))
      refuse(`${name}.${axis}`, 'a Float32Array, a Float64Array or a plain array', column)
  }
}

/** Prowl's side of the host's bitECS world: the components that agents have there, and what the host does to them. */
export class Host {
  /** The private component whose removal tells of a removed entity. Its Refs outlast the agents, for `refOf`. */
  readonly tag: { ref: Int32Array }
  /** The world's own, which `resetWorld` replaces. */
  private readonly entityIndex: object
  readonly agents: Agents
  /** Those of the two components whose columns the host has brought. */
  private readonly hostsOwn: readonly ('Position' | 'Velocity')[]
  memberships: readonly Membership[] = []
  readonly unsubscribers: (() => void)[] = []

  constructor(
    readonly world: World,
    { stores, agents }: Core,
  ) {
    this.agents = agents
    this.hostsOwn = (['Position', 'Velocity'] as const).filter(
      (name) => !stores.all.some((store) => store.shared && store.name === name),
    )
    this.tag = stores.add('tag', { ref: 'ref' }, { unsaved: true, lasting: true }).columns
    this.entityIndex = (world as InternalWorld)[$internal].entityIndex
  }

  /** Starts to follow removals: of an entity, and of the component that makes an agent a member of a system. */
  connect(features: readonly Feature<object>[], onEntityRemoved: (entity: number) => void): void {
    const { Body } = this.agents
    this.memberships = features.flatMap((feature) => feature.membership ?? [])
    // bitECS calls observers in this order, so a removed entity has no flags left by the time that the systems hear.
    this.onRemove(this.tag, onEntityRemoved)
    for (const { component, flag, letGo } of this.memberships)
      this.onRemove(component, (entity) => Body.flags[entity] & flag && letGo(entity))
  }

  isIntact(): boolean {
    return (this.world as Partial<InternalWorld>)[$internal]?.entityIndex === this.entityIndex
  }

  checkIntact(): void {
    if (!this.isIntact()) fail('The bitECS world was reset or deleted. Call createAi again.')
  }

  /** Checks that an entity can be an agent, and that the host's columns reach it. Writes past a typed array's end would vanish. */
  checkEntity(entity: number): void {
    const { world } = this
    this.checkIntact()
    if (!entityExists(world, checkInteger('The entity id', entity, 1)))
      fail(`Entity ${entity} does not exist in this world. Create it with addEntity first.`)
    if (!(world as InternalWorld)[$internal].entityComponents.has(entity))
      fail(`Entity ${entity} belongs to another world that shares this one's ids. Create it with addEntity(ai.world).`)
    if (hasComponent(world, entity, Prefab))
      fail(`Entity ${entity} is a prefab, whose removal bitECS never reports. Attach an instance of it.`)
    for (const name of this.hostsOwn) {
      for (const axis of ['x', 'y'] as const) {
        const column = this.agents[name][axis]
        if (!Array.isArray(column) && entity >= column.length)
          fail(`${name}.${axis} has ${column.length} places, too few for entity ${entity}. Make it longer first.`)
      }
    }
  }

  addComponents(entity: number): void {
    const { Position, Velocity, Heading, Body } = this.agents
    this.tag.ref[entity] = Body.ref[entity]
    for (const component of [this.tag, Position, Velocity, Heading, Body]) addComponent(this.world, entity, component)
    this.syncMemberships(entity)
  }

  /** Gives an entity the components that go with its flags, and takes away those that do not. */
  syncMemberships(entity: number): void {
    for (const { component, flag } of this.memberships) {
      if (this.agents.Body.flags[entity] & flag) addComponent(this.world, entity, component)
      else if (hasComponent(this.world, entity, component)) removeComponent(this.world, entity, component)
    }
  }

  private onRemove(component: object, observer: (entity: number) => unknown): void {
    this.unsubscribers.push(observe(this.world, onRemove(component), (entity: number) => void observer(entity)))
  }
}
