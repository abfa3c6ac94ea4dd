import type { Place } from '../../components/body.js'
import { NONE, type Ref } from '../../components/columns.js'
import { Flag, Mark } from '../../components/flags.js'
import { DEFAULT_MOVES } from '../../components/level.js'
import { findEntity, shortWay } from '../core/index.js'
import { length } from '../math/index.js'
import { probeAs, readLowest, viewBlocked } from '../obstacles/index.js'
import { KEEP_RANGE_FACTOR } from './kernel-constants.js'
import { type Senses, Stimulus } from './senses.js'
import { hasClearView, visibilityOf } from './stealth.js'

/** What an agent remembers of one sighting or sound. */
export interface Memory {
  /** `NONE` for a sound with no source. */
  readonly who: Ref
  /** The x of the place where it was last sensed, in world units. */
  readonly x: number
  /** The y of the place where it was last sensed, in world units. */
  readonly y: number
  /** It is there in a world that has floors. */
  readonly floor?: number
  /** Whether it was seen or heard. */
  readonly sense: 'sight' | 'sound'
  /** The tick in which it was last sensed. */
  readonly tick: number
  /** Seconds since it was last sensed. */
  readonly age: number
  /** As it was sensed. Sight is 1 at no distance and 0.5 at full range. */
  readonly strength: number
  /** The strength, faded by age to 0 at the end of the agent's memory. */
  readonly rank: number
  /** Whether the agent's latest look found it. */
  readonly inView: boolean
}

/** The slot that holds a sighting of somebody, or -1. */
function sightSlotOf(senses: Senses, entity: number, who: number): number {
  const { columns, width } = senses.memory
  for (let slot = entity * width; slot < (entity + 1) * width; slot++)
    if (columns.who[slot] === who && columns.marks[slot] & Mark.Sight) return slot
  return -1
}

function rankOf(senses: Senses, entity: number, slot: number): number {
  const { strength, tick } = senses.memory.columns
  return strength[slot] * (1 - (senses.clock.tick - tick[slot]) / (senses.Perception.memoryTicks[entity] + 1))
}

/** Range, cone and occlusion for one pair, from where they stand now. It writes their distance to `stimulus`. */
export function canSee(stimulus: Stimulus, senses: Senses, entity: number, other: number, wasInView: boolean): boolean {
  const { Position, Heading, Perception } = senses
  if (other === entity || !(senses.Body.kind[other] & Perception.watches[entity])) return false
  const offsetX = shortWay(Math.fround(Position.x[other]) - Math.fround(Position.x[entity]), senses.seam.halfWidth)
  const offsetY = shortWay(Math.fround(Position.y[other]) - Math.fround(Position.y[entity]), senses.seam.halfHeight)
  visibilityOf(stimulus, senses, other)
  stimulus.distance = length(offsetX, offsetY)
  stimulus.range = Perception.range[entity] * (wasInView ? KEEP_RANGE_FACTOR : 1) * stimulus.visibility
  if (stimulus.visibility === 0) return false
  if (senses.Body.flags[entity] & Flag.SeesEdges) return hasClearView(senses, entity, other, stimulus)
  if (!(stimulus.distance <= stimulus.range)) return false
  const ahead = offsetX * Heading.x[entity] + offsetY * Heading.y[entity]
  return ahead >= Perception.coneCosine[entity] * stimulus.distance && hasClearView(senses, entity, other, stimulus)
}

export function sees(senses: Senses, entity: number, who: Ref): boolean {
  const other = findEntity(senses.roster, who)
  if (!(senses.Perception.seenKinds[entity] & senses.Body.kind[other])) return false
  const slot = sightSlotOf(senses, entity, who)
  // A look records only the nearest few, so one without a slot may still be in plain view.
  return (
    (slot >= 0 && (senses.memory.columns.marks[slot] & Mark.InView) !== 0) ||
    canSee(senses.stimulus, senses, entity, other, false)
  )
}

export function nearestSeen(senses: Senses, entity: number, kinds: number): Ref {
  const ref = senses.Perception.nearest[entity] as Ref
  if (ref === NONE || senses.Body.kind[findEntity(senses.roster, ref)] & kinds) return ref
  return nearestInSlots(senses, entity, kinds)
}

/** The nearest agent in view that is still alive and of one of some kinds. */
export function nearestInSlots(senses: Senses, entity: number, kinds: number): Ref {
  const { columns, width } = senses.memory
  const { who, marks, strength } = columns
  let nearest = -1
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (!(marks[slot] & Mark.InView) || !(senses.Body.kind[findEntity(senses.roster, who[slot])] & kinds)) continue
    if (
      nearest < 0 ||
      strength[slot] > strength[nearest] ||
      (strength[slot] === strength[nearest] && who[slot] < who[nearest])
    )
      nearest = slot
  }
  return nearest < 0 ? NONE : (who[nearest] as Ref)
}

/** Writes where an agent last saw each living agent of some kinds, as x, y, x, y..., and returns how many values that is. */
export function listKnown(out: Float64Array, senses: Senses, entity: number, kinds: number): number {
  const { columns, width } = senses.memory
  let end = 0
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (
      !(columns.marks[slot] & Mark.Sight) ||
      !(senses.Body.kind[findEntity(senses.roster, columns.who[slot])] & kinds)
    )
      continue
    out[end++] = columns.x[slot]
    out[end++] = columns.y[slot]
  }
  return end
}

/** Everything that an agent remembers, best first: by rank, then the newest. */
export function memoriesOf(senses: Senses, entity: number): Memory[] {
  const { columns, width } = senses.memory
  const memories: Memory[] = []
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    const marks = columns.marks[slot]
    const who = columns.who[slot] as Ref
    if (!marks || (marks & Mark.Sight && findEntity(senses.roster, who) === 0)) continue
    const tick = columns.tick[slot]
    memories.push({
      who,
      x: columns.x[slot],
      y: columns.y[slot],
      ...(senses.floors.areInUse && { floor: senses.memoryFloors.columns.floor[slot] ?? 0 }),
      sense: marks & Mark.Sight ? 'sight' : 'sound',
      tick,
      age: (senses.clock.tick - tick) / senses.clock.tickRate,
      strength: columns.strength[slot],
      rank: Math.max(0, rankOf(senses, entity, slot)),
      inView: (marks & Mark.InView) !== 0,
    })
  }
  return memories.sort((first, second) => second.rank - first.rank || second.tick - first.tick)
}

/** Empties the slots about somebody, or all of them. */
export function forget(senses: Senses, entity: number, who?: Ref): void {
  const { columns, width } = senses.memory
  for (let slot = entity * width; slot < (entity + 1) * width; slot++)
    if (columns.marks[slot] && (who === undefined || columns.who[slot] === who)) columns.marks[slot] = 0
  if (entity !== 0 && senses.memory.rows > 0) senses.Perception.nearest[entity] = nearestInSlots(senses, entity, -1)
}

/** Whether an agent would see somebody of the usual visibility who stood at a place. */
export function canSeePlace(senses: Senses, entity: number, place: Readonly<Place>): boolean {
  const { Position, Heading, Perception, probe, ground, space } = senses
  const offsetX = shortWay(place.x - Position.x[entity], senses.seam.halfWidth)
  const offsetY = shortWay(place.y - Position.y[entity], senses.seam.halfHeight)
  const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY)
  if (
    !(senses.Body.flags[entity] & Flag.Senses) ||
    offsetX * Heading.x[entity] + offsetY * Heading.y[entity] < Perception.coneCosine[entity] * distance
  )
    return false
  probeAs(probe, space, entity)
  probe.otherOwner = 0
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  ground.x = probe.toX = probe.x + offsetX
  ground.y = probe.toY = probe.y + offsetY
  ground.floor = probe.toFloor = place.floor ?? probe.floor
  ground.moves = DEFAULT_MOVES
  readLowest(space.terrain.veilingZones, 'visibility', ground)
  return ground.gap > 0 && distance <= Perception.range[entity] * ground.gap && !viewBlocked(space, probe)
}
