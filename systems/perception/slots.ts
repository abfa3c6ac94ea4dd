import { Mark } from '../../components/flags.js'
import { useStore } from '../core/index.js'
import { FAR_SHARE } from './kernel-constants.js'
import { type Senses, Stimulus } from './senses.js'

/** A new stimulus wins against a memory of equal rank, whatever the rounding of the stored strength. */
const NEWCOMER_EDGE = 1.000001

/**
 * A slot for something newly sensed, whose strength is in the stimulus: an empty one, or else
 * the lowest-ranked that may go. Returns -1 if all that is held matters more.
 */
export function claimSlot(senses: Senses, entity: number, stimulus: Stimulus, urgent: boolean): number {
  const { columns, width } = senses.memory
  const { marks, who } = columns
  const target = senses.Perception.target[entity]
  let weakest = -1
  let lowest = urgent ? Number.POSITIVE_INFINITY : stimulus.strength * NEWCOMER_EDGE
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (marks[slot] === 0) return slot
    if (marks[slot] & Mark.Nearest || (who[slot] === target && marks[slot] & Mark.Sight)) continue
    // This repeats `rankOf`, because V8 would box the result of a call that it did not inline.
    const rank =
      columns.strength[slot] *
      (1 - (senses.clock.tick - columns.tick[slot]) / (senses.Perception.memoryTicks[entity] + 1))
    if (rank < lowest) {
      lowest = rank
      weakest = slot
    }
  }
  return weakest
}

/** Records that `other`, at the stimulus's distance, is in view. */
export function recordSighting(
  senses: Senses,
  entity: number,
  other: number,
  stimulus: Stimulus,
  nearest: boolean,
): void {
  const { Body, Position, Perception } = senses
  const { columns, width } = senses.memory
  const { who, marks } = columns

  const ref = Body.ref[other]
  const share = stimulus.distance / (2 * Perception.range[entity])
  // Only what is unusually visible or large is seen this far out. Its strength goes on falling, but stays above 0.
  const strength = share <= FAR_SHARE ? 1 - share : ((1 - FAR_SHARE) * FAR_SHARE) / share
  Perception.seenKinds[entity] |= Body.kind[other]
  // This search has no branch, because the processor cannot predict which slot somebody has.
  let slot = -1
  for (let held = entity * width, end = held + width; held < end; held++)
    slot += (held - slot) & (0 - (+(who[held] === ref) & marks[held] & Mark.Sight))
  const kept = slot < 0 ? 0 : marks[slot] & Mark.Nearest
  if (slot < 0) {
    stimulus.strength = strength
    slot = claimSlot(senses, entity, stimulus, nearest || ref === Perception.target[entity])
    if (slot < 0) return
    who[slot] = ref
  }
  columns.x[slot] = Position.x[other]
  columns.y[slot] = Position.y[other]
  if (senses.floors.areInUse) noteFloor(senses, slot, senses.floors.of(other))
  columns.tick[slot] = senses.clock.tick
  columns.strength[slot] = strength
  marks[slot] = Mark.Sight | Mark.InView | (nearest ? Mark.Nearest : kept)
}

export function noteFloor({ floors, memoryFloors }: Senses, slot: number, floor: number): void {
  if (floors.areInUse) useStore(memoryFloors).floor[slot] = floor
}
