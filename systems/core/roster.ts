import type { bodySchema, Point, VectorColumns, vectorSchema } from '../../components/body.js'
import type { Columns, Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { checkRef, fail } from '../checks.js'
import { Probe } from '../math/index.js'
import type { Activity } from './activity.js'
import type { Clock } from './clock.js'
import type { Floors } from './floors.js'
import { Seam } from './seam.js'
import { grownTo, type Stores } from './stores.js'

/** A restore ends one timeline and starts the next. Handles follow the chain to learn if they are void. */
export interface Timeline {
  lastSurvivingRef: number
  next?: Timeline
}

/** The highest Ref that still means what it did in a timeline. A restore gives the later ones to other agents. */
export function lastRefSince(timeline: Timeline): number {
  let last = Infinity
  for (; timeline.next; timeline = timeline.next) last = Math.min(last, timeline.lastSurvivingRef)
  return last
}

/** Agents in order of creation, which is Ref order. A removal only leaves its entry stale, so that a loop over them survives it. */
export interface Lineup {
  readonly Body: Columns<typeof bodySchema>
  entities: Int32Array
  refs: Int32Array
  /** Entries in use, stale ones included. */
  length: number
  living: number
  /** None has an entity id outside these. */
  lowestEntity: number
  highestEntity: number
}

/** What the part `sleep` adds to a roster. */
export interface Sleepers {
  readonly count: number
  /** By entity id: 1 for a sleeper that is left out of `active`. */
  readonly absent: Uint8Array
  /** Whether somebody has fallen asleep or woken, come or gone, since `active` was brought up to date. */
  readonly isBehind: boolean
  /** Brings `active` up to date, before each system. */
  refresh(): void
  /** Somebody has appeared, jumped or been thrown, and may now be near sleepers that were left out. */
  disturb(): void
  wake(entity: number): void
  /** Puts into `found` at least those in a circle whom `active` lacks, and returns how many that is. */
  gather(circle: Probe): number
  readonly found: Int32Array
}

/** All the agents, and a table from Ref to entity id. */
export interface Roster extends Lineup {
  /** Those whom passes go through: all who are awake, and the sleepers near them. It is the roster itself while nobody sleeps. */
  active: Lineup
  sleepers: Sleepers | undefined
  /** Takes a new value whenever an agent comes, goes, falls asleep or wakes. */
  revision: number
  readonly saved: Columns<{ lastRef: 'i32' }>
  readonly stores: Stores
  readonly activity: Activity
  /** Open addressing; holds entity ids, whose Refs are in `Body.ref`. Its length is 2 to the power of 32 - `tableShift`. */
  table: Int32Array
  tableShift: number
  timeline: Timeline
}

/** What every system works on: who the agents are, their bodies, and the time. */
export interface Agents {
  readonly roster: Roster
  readonly clock: Clock
  readonly seam: Seam
  readonly floors: Floors
  readonly Position: VectorColumns
  readonly Velocity: VectorColumns
  readonly Heading: Columns<typeof vectorSchema>
  readonly Body: Columns<typeof bodySchema>
}

const FIRST_TABLE_BITS = 4
/** A full roster is compacted, and not grown, if fewer than this share of its entries are living. */
const WORTH_COMPACTING = 0.75
const GROWTH = 1.5
const SPARSE = 8

export function createRoster(stores: Stores, activity: Activity, Body: Roster['Body']): Roster {
  const roster: Roster = {
    Body,
    active: undefined as unknown as Lineup,
    sleepers: undefined,
    revision: 0,
    lowestEntity: 0,
    saved: stores.add('world', { lastRef: 'i32' }, { single: true }).columns,
    stores,
    activity,
    entities: new Int32Array(0),
    refs: new Int32Array(0),
    length: 0,
    living: 0,
    highestEntity: 0,
    table: new Int32Array(1 << FIRST_TABLE_BITS),
    tableShift: 32 - FIRST_TABLE_BITS,
    timeline: { lastSurvivingRef: 0 },
  }
  return (roster.active = roster)
}

/** Fibonacci hashing: it spreads consecutive serial numbers evenly. */
function homeOf(ref: number, shift: number): number {
  return Math.imul(ref, 0x9e3779b9 | 0) >>> shift
}

/** The agent's entity id, or 0 if it is gone. bitECS never issues id 0. */
export function findEntity(roster: Roster, ref: number): number {
  const { table, tableShift } = roster
  const refs = roster.Body.ref
  for (let place = homeOf(ref, tableShift); ; place = (place + 1) & (table.length - 1)) {
    const entity = table[place]
    if (entity === 0 || refs[entity] === ref) return entity
  }
}

export function requireEntity(roster: Roster, ref: Ref): number {
  return (
    findEntity(roster, checkRef('The agent', ref)) ||
    fail(`There is no agent ${ref}: it was removed, or never attached. Check with isAlive first.`)
  )
}

function insert({ table, tableShift }: Roster, entity: number, ref: number): void {
  let place = homeOf(ref, tableShift)
  while (table[place] !== 0) place = (place + 1) & (table.length - 1)
  table[place] = entity
}

/** Adds an agent whose Ref is above all others. */
export function addToLineup(lineup: Lineup, entity: number, ref: number, room: number): void {
  if (lineup.length === lineup.entities.length) {
    const length = Math.max(room, Math.ceil(lineup.length * GROWTH) + 1)
    lineup.entities = grownTo(lineup.entities, length)
    lineup.refs = grownTo(lineup.refs, length)
  }
  lineup.lowestEntity = Math.min(lineup.lowestEntity, entity)
  lineup.highestEntity = Math.max(lineup.highestEntity, entity)
  lineup.entities[lineup.length] = entity
  lineup.refs[lineup.length++] = ref
  lineup.living++
}

export function revise(roster: Roster): void {
  roster.revision = (roster.revision + 1) & 0x3fffffff
}

export function addToRoster(roster: Roster, entity: number, ref: number): void {
  if (roster.length === roster.entities.length && roster.living < roster.length * WORTH_COMPACTING)
    compactRoster(roster)
  addToLineup(roster, entity, ref, roster.stores.capacity)
  if (roster.active !== roster) addToLineup(roster.active, entity, ref, 0)
  revise(roster)
  if (roster.living * 2 > roster.table.length) {
    const old = roster.table
    roster.table = new Int32Array(old.length * 2)
    roster.tableShift--
    for (const other of old) if (other !== 0) insert(roster, other, roster.Body.ref[other])
  }
  roster.Body.ref[entity] = ref

  insert(roster, entity, ref)
}

export function removeFromRoster(roster: Roster, entity: number): void {
  const { table, tableShift } = roster
  const refs = roster.Body.ref
  const mask = table.length - 1
  let hole = homeOf(refs[entity], tableShift)
  while (table[hole] !== entity) hole = (hole + 1) & mask
  // Entries that probed past the hole move back into it, or lookups would stop short of them.
  for (let place = (hole + 1) & mask; table[place] !== 0; place = (place + 1) & mask) {
    if (((place - homeOf(refs[table[place]], tableShift)) & mask) >= ((place - hole) & mask)) {
      table[hole] = table[place]
      hole = place
    }
  }
  table[hole] = 0
  refs[entity] = 0
  roster.living--
  revise(roster)
}

/** Drops stale entries. Waits while a system runs, because that may be part-way through the roster. */
export function compactRoster(roster: Roster): void {
  if (!roster.activity.busy && roster.living < roster.length)
    roster.length = keepLiving(roster.entities, roster.refs, roster.length, roster.Body.ref)
}

function keepLiving(entities: Int32Array, refs: Int32Array, length: number, current: Int32Array): number {
  let kept = 0
  for (let index = 0; index < length; index++) {
    const entity = entities[index]
    const ref = refs[index]
    entities[kept] = entity
    refs[kept] = ref
    kept += +(current[entity] === ref)
  }
  return kept
}

/** The entity at a place in a lineup, or 0 if that agent has gone since. */
export function entityAt(lineup: Lineup, index: number): number {
  const entity = lineup.entities[index]
  return lineup.Body.ref[entity] === lineup.refs[index] ? entity : 0
}

/** For whatever a sleeper has to be awake for. */
export function wake(roster: Roster, entity: number): void {
  if (roster.Body.flags[entity] & Flag.Asleep) roster.sleepers?.wake(entity)
}

/** Whether the ids of a lineup lie so close together that a whole stretch of a column is quicker to go through than they are. */
export function isCompact({ lowestEntity, highestEntity, length }: Lineup): boolean {
  return highestEntity - lowestEntity < SPARSE * length
}

export function clearColumn(lineup: Lineup, column: Float32Array | Uint8Array): void {
  if (isCompact(lineup)) column.fill(0, lineup.lowestEntity, lineup.highestEntity + 1)
  else for (let index = 0; index < lineup.length; index++) column[lineup.entities[index]] = 0
}

/** A copy of the living agents' entity ids, in Ref order. */
export function livingEntities(roster: Lineup): Int32Array {
  const entities = roster.entities.slice(0, roster.length)
  return roster.living === roster.length ? entities : entities.filter((_, index) => entityAt(roster, index) !== 0)
}

/** Writes the offset from one agent to another to `out`, and returns that. */
export function offsetBetween<Out extends Point>(out: Out, { Position, seam }: Agents, from: number, to: number): Out {
  out.x = Position.x[to] - Position.x[from]
  out.y = Position.y[to] - Position.y[from]
  seam.shorten(out)
  return out
}

/** The flags that any agent has. */
export function combinedFlags({ roster, Body }: Agents): number {
  return livingEntities(roster).reduce((all, entity) => all | Body.flags[entity], 0)
}
