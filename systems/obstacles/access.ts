import type { Door } from '../../components/level.js'
import { DEFAULT_MOVES } from '../../components/level.js'
import type { Agents, Store } from '../core/index.js'
import { useStore } from '../core/index.js'
import { Probe } from '../math/index.js'

/** What an agent is to the level, beside its radius. Zero is the default, so `moves` is kept with its default's bit flipped. */
export const accessSchema = {
  flippedMoves: 'i32',
  keys: 'i32',
  floor: 'i32',
  /** In a level with joins, where it was when its floor was last worked out. */
  lastX: 'f32',
  lastY: 'f32',
} as const

export interface AccessSettings {
  /** Its ways of moving, as bits of your choosing. Obstacles, zones and links say which they apply to. Default 1. */
  moves?: number
  /** The doors that it can open, as bits of their `key`. Default: none. */
  keys?: number
  /** The number of the floor that it is on. Agents on different floors do not meet. Default 0. */
  floor?: number
}

export interface Access {
  readonly Body: Agents['Body']
  readonly access: Store<typeof accessSchema>
}

export function movesOf({ access }: Access, entity: number): number {
  return access.rows > 0 ? access.columns.flippedMoves[entity] ^ DEFAULT_MOVES : DEFAULT_MOVES
}

export function keysOf({ access }: Access, entity: number): number {
  return access.rows > 0 ? access.columns.keys[entity] : 0
}

export function floorOf({ access }: Access, entity: number): number {
  return access.rows > 0 ? access.columns.floor[entity] : 0
}

/** Has a probe meet the level as an agent does. */
export function probeAs(probe: Probe, space: Access, entity: number): void {
  probe.owner = space.Body.ref[entity]
  probe.size = space.Body.radius[entity]
  probe.moves = movesOf(space, entity)
  probe.floor = probe.toFloor = floorOf(space, entity)
}

export function applyAccess({ access }: Access, entity: number, { moves, keys }: AccessSettings): void {
  if (moves !== undefined) useStore(access).flippedMoves[entity] = moves ^ DEFAULT_MOVES
  if (keys !== undefined) useStore(access).keys[entity] = keys
}

export function opens(keys: number, { key }: Door): boolean {
  return key === undefined || (key & keys) !== 0
}
