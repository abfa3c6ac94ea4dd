import { NONE, type Ref } from '../../components/columns.js'
import { Slot } from '../../components/flags.js'
import { KEEP_RANGE_FACTOR } from '../kernels/layout.js'
import { length } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { sightBlocked } from '../spatial/line-of-sight.js'
import { findEntity } from './roster.js'

export interface Memory {
  /** `NONE` for a sound with no source. */
  readonly who: Ref
  readonly x: number
  readonly y: number
  readonly sense: 'sight' | 'sound'
  /** When it was last sensed, and how many seconds ago that is. */
  readonly tick: number
  readonly age: number
  /** As it was sensed. Sight is 1 at no distance and 0.5 at full range. */
  readonly strength: number
  /** The strength, faded by age to 0 at the end of the agent's memory. */
  readonly rank: number
  readonly inView: boolean
}

/** The slot that holds a sighting of somebody, or -1. */
function sightSlotOf(runtime: Runtime, entity: number, who: number): number {
  const { columns, width } = runtime.memory
  for (let slot = entity * width; slot < (entity + 1) * width; slot++)
    if (columns.who[slot] === who && columns.marks[slot] & Slot.Sight) return slot
  return -1
}

function rankOf(runtime: Runtime, entity: number, slot: number): number {
  const { strength, tick } = runtime.memory.columns
  return strength[slot] * (1 - (runtime.tick - tick[slot]) / (runtime.Perception.memoryTicks[entity] + 1))
}

/** Range, cone and occlusion for one pair, from where they stand now. Leaves their distance in the probe's `gap`. */
export function canSee(runtime: Runtime, entity: number, other: number, wasInView: boolean): boolean {
  const { Position, Heading, Perception, terrain } = runtime
  if (other === entity || !(runtime.Body.kind[other] & Perception.watches[entity])) return false
  const { probe } = terrain
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  probe.toX = Position.x[other]
  probe.toY = Position.y[other]
  probe.gap = length(probe.toX - probe.x, probe.toY - probe.y)
  if (!(probe.gap <= Perception.range[entity] * (wasInView ? KEEP_RANGE_FACTOR : 1))) return false
  const ahead = (probe.toX - probe.x) * Heading.x[entity] + (probe.toY - probe.y) * Heading.y[entity]
  return ahead >= Perception.coneCosine[entity] * probe.gap && !sightBlocked(terrain.geometry, probe)
}

export function sees(runtime: Runtime, entity: number, who: Ref): boolean {
  const other = findEntity(runtime, who)
  if (!(runtime.Perception.seenKinds[entity] & runtime.Body.kind[other])) return false
  const slot = sightSlotOf(runtime, entity, who)
  // A look records only the nearest few, so one without a slot may still be in plain view.
  return (
    (slot >= 0 && (runtime.memory.columns.marks[slot] & Slot.InView) !== 0) || canSee(runtime, entity, other, false)
  )
}

export function nearestSeen(runtime: Runtime, entity: number, kinds: number): Ref {
  const ref = runtime.Perception.nearest[entity] as Ref
  if (ref === NONE || runtime.Body.kind[findEntity(runtime, ref)] & kinds) return ref
  return nearestInSlots(runtime, entity, kinds)
}

/** The nearest agent in view that is still alive and of one of some kinds. */
export function nearestInSlots(runtime: Runtime, entity: number, kinds: number): Ref {
  const { columns, width } = runtime.memory
  const { who, marks, strength } = columns
  let nearest = -1
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (!(marks[slot] & Slot.InView) || !(runtime.Body.kind[findEntity(runtime, who[slot])] & kinds)) continue
    if (
      nearest < 0 ||
      strength[slot] > strength[nearest] ||
      (strength[slot] === strength[nearest] && who[slot] < who[nearest])
    )
      nearest = slot
  }
  return nearest < 0 ? NONE : (who[nearest] as Ref)
}

/** Everything that an agent remembers, best first: by rank, then the newest. */
export function memoriesOf(runtime: Runtime, entity: number): Memory[] {
  const { columns, width } = runtime.memory
  const memories: Memory[] = []
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    const marks = columns.marks[slot]
    const who = columns.who[slot] as Ref
    if (!marks || (marks & Slot.Sight && findEntity(runtime, who) === 0)) continue
    const tick = columns.tick[slot]
    memories.push({
      who,
      x: columns.x[slot],
      y: columns.y[slot],
      sense: marks & Slot.Sight ? 'sight' : 'sound',
      tick,
      age: (runtime.tick - tick) / runtime.tickRate,
      strength: columns.strength[slot],
      rank: Math.max(0, rankOf(runtime, entity, slot)),
      inView: (marks & Slot.InView) !== 0,
    })
  }
  return memories.sort((first, second) => second.rank - first.rank || second.tick - first.tick)
}

/** Empties the slots about somebody, or all of them. */
export function forget(runtime: Runtime, entity: number, who?: Ref): void {
  const { columns, width } = runtime.memory
  for (let slot = entity * width; slot < (entity + 1) * width; slot++)
    if (columns.marks[slot] && (who === undefined || columns.who[slot] === who)) columns.marks[slot] = 0
  if (entity !== 0 && runtime.memory.rows > 0) runtime.Perception.nearest[entity] = nearestInSlots(runtime, entity, -1)
}
