/**
 * Joins Prowl to entities that live in another ECS, or in none.
 *
 * @module
 */

import { addEntity, createWorld, observe, onRemove, removeEntity } from 'bitecs'
import type { Schema } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { checkObject, checkOptional, checkType, fail } from '../../systems/checks.js'
import { A_FRACTION } from '../../systems/math/index.js'
import {
  advance,
  type AgentOptions,
  type Ai,
  type AiOptions,
  attach,
  createAi,
  entityOf,
  NONE,
  type Ref,
  refOf,
  restore,
  step,
} from '../index.js'

/** A position and a velocity on their way between a host's entity and its agent. */
export interface Motion {
  /** The x of the centre, in world units. */
  x: number
  /** The y of the centre, in world units. */
  y: number
  /** The velocity along x, in world units a second. */
  vx: number
  /** The velocity along y, in world units a second. */
  vy: number
}

/** The options of `createAi`, and the functions by which a bridge reaches the host's entities. */
export interface BridgeOptions<Host> extends Omit<AiOptions, 'Position' | 'Velocity'> {
  /** Copies a host entity's position, and its velocity if it has one, into `motion`. Called before each tick. */
  read(host: Host, motion: Motion): void
  /** Copies them back after each tick. It is called only for agents with steering. */
  write(host: Host, motion: Readonly<Motion>): void
  /** With this, an entity that the host has destroyed loses its agent without a call to `remove`. */
  exists?(host: Host): boolean
  /** Called after a tick or a restore for each entity whose agent was removed on Prowl's side. */
  onRemoved?(host: Host): void
}

/** Joins Prowl to entities that live in another ECS, or in none. `Host` is whatever names an entity there. */
export interface Bridge<Host> {
  /** The simulation, in a bitECS world of the bridge's own. Pass it to the rest of Prowl. */
  readonly ai: Ai
  /** Gives a host's entity an agent, with the options of `attach`, and returns its Ref. */
  add<Data extends Schema = Record<never, never>>(host: Host, options?: AgentOptions<Data>): Ref
  /** Removes an entity's agent, if it has one. `onRemoved` is not called for it. */
  remove(host: Host): void
  /** `NONE` if it has no agent. */
  refOf(host: Host): Ref
  /** The host's entity that an agent stands for, or undefined if there is none. */
  hostOf(ref: Ref): Host | undefined
  /** Runs one tick, with `read` before it and `write` after it. */
  step(): void
  /** Runs as many ticks as fit in a frame's seconds, as `advance` does, each with `read` and `write`. */
  advance(frameSeconds: number): ReturnType<typeof advance>
  /** Restores a snapshot and writes every position back. `hostFor` supplies an entity for each agent that has none. */
  restore(bytes: Uint8Array, hostFor: (ref: Ref) => Host): void
}

/**
 * Makes a simulation for entities that do not live in bitECS. It copies their motion in before each tick, and out
 * after it.
 */
export function createBridge<Host>(options: BridgeOptions<Host>): Bridge<Host> {
  checkObject('The options of createBridge', options)
  const { read, write, exists, onRemoved, ...aiOptions } = options
  checkType('read', read, 'function')
  checkType('write', write, 'function')
  checkOptional('exists', exists, 'function')
  checkOptional('onRemoved', onRemoved, 'function')
  const ai = createAi(createWorld(), aiOptions)
  const { Position, Velocity, Body } = ai.components
  const entities = new Map<Host, number>()
  const hosts = new Map<number, Host>()
  const orphans: Host[] = []
  const motion = { x: A_FRACTION, y: A_FRACTION, vx: A_FRACTION, vy: A_FRACTION }

  const pair = (host: Host, entity: number): void => {
    entities.set(host, entity)
    hosts.set(entity, host)
  }
  const unpair = (entity: number): void => {
    entities.delete(hosts.get(entity) as Host)
    hosts.delete(entity)
  }
  observe(ai.world, onRemove(Body), (entity: number) => {
    if (hosts.has(entity)) orphans.push(hosts.get(entity) as Host)
    unpair(entity)
  })

  function remove(host: Host): void {
    const entity = entities.get(host)
    if (entity === undefined) return
    unpair(entity)
    removeEntity(ai.world, entity)
  }

  function load(entity: number): void {
    motion.x = Position.x[entity]
    motion.y = Position.y[entity]
    motion.vx = Velocity.x[entity]
    motion.vy = Velocity.y[entity]
  }

  function pull(entity: number, host: Host): void {
    if (exists && !exists(host)) return remove(host)
    load(entity)
    read(host, motion)
    Position.x[entity] = motion.x
    Position.y[entity] = motion.y
    Velocity.x[entity] = motion.vx
    Velocity.y[entity] = motion.vy
  }

  function push(everybody: boolean): void {
    entities.forEach((entity, host) => {
      if (!everybody && !(Body.flags[entity] & (Flag.Steers | Flag.Carried))) return
      load(entity)
      write(host, motion)
    })
    while (orphans.length > 0) {
      const host = orphans.shift() as Host
      onRemoved?.(host)
    }
  }

  function tick(): void {
    entities.forEach(pull)
    try {
      step(ai)
    } finally {
      push(false)
    }
  }

  return {
    ai,
    add(host, agentOptions) {
      if (entities.has(host)) fail('That entity already has an agent. Remove it first.')
      const start = { x: 0, y: 0, vx: 0, vy: 0 }
      read(host, start)
      const entity = addEntity(ai.world)
      try {
        attach(ai, entity, { ...start, ...agentOptions })
      } catch (error) {
        removeEntity(ai.world, entity)
        throw error
      }
      pair(host, entity)
      load(entity)
      if ((['x', 'y', 'vx', 'vy'] as const).some((key) => agentOptions?.[key] !== undefined)) write(host, motion)
      return refOf(ai, entity)
    },
    remove,
    refOf: (host) => (entities.has(host) ? refOf(ai, entities.get(host) as number) : NONE),
    hostOf: (ref) => hosts.get(entityOf(ai, ref) ?? 0),
    step: tick,
    advance: (frameSeconds) => advance(ai, frameSeconds, { step: tick }),
    restore(bytes, hostFor) {
      const newcomers: [Ref, number][] = []
      const entityFor = (ref: Ref): number => newcomers[newcomers.push([ref, addEntity(ai.world)]) - 1][1]
      if (exists) for (const host of entities.keys()) if (!exists(host)) remove(host)
      restore(ai, bytes, { entityFor })
      for (const [ref, entity] of newcomers) pair(hostFor(ref), entity)
      push(true)
    },
  }
}
