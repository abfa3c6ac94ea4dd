import { clockSchema } from '../../components/clock.js'
import type { Columns } from '../../components/columns.js'
import { seedStream } from '../math/index.js'
import type { Stores } from './stores.js'

export interface Clock {
  /** Ticks completed. It mirrors `saved.tick`, because hot code reads a field faster than a column. */
  tick: number
  readonly tickRate: number
  readonly saved: Columns<typeof clockSchema>
  /** Frame time that has not yet been turned into ticks, in ticks. It is no part of the simulation. */
  backlog: number
  /** The latest unbroken stretch of ticks that has been run, from the first to one past the last. It is not saved. */
  runFrom: number
  runUntil: number
}

/** About four months at 60 Hz. It keeps every due tick within 32 bits. */
export const LONGEST_DELAY_TICKS = 600_000_000

/** Agents' random streams are numbered by their Refs, which start at 1. */
const WORLD_STREAM = 0

export function createClock(stores: Stores, seed: number, tickRate: number): Clock {
  const saved = stores.add('world', clockSchema, { single: true }).columns
  saved.seed[0] = seed
  saved.random[0] = seedStream(seed, WORLD_STREAM)
  return { tick: 0, tickRate, saved, backlog: 0, runFrom: 0, runUntil: 0 }
}

export function toTicks(clock: Clock, seconds: number): number {
  return Math.min(Math.round(seconds * clock.tickRate), LONGEST_DELAY_TICKS) | 0
}
