import { Slot } from '../../components/flags.js'

import type { Runtime } from '../runtime.js'

/**
 * A slot for something newly sensed, whose strength is in the probe's `time`: an empty one, or else
 * the lowest-ranked that may go. Returns -1 if all that is held matters more.
 */
export function claimSlot(runtime: Runtime, entity: number, urgent: boolean): number {
  const { columns, width } = runtime.memory
  const { marks, who } = columns
  const target = runtime.Perception.target[entity]
  let weakest = -1
  let lowest = urgent ? Infinity : runtime.terrain.probe.time * 1.000001
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (marks[slot] === 0) return slot
    if (marks[slot] & Slot.Nearest || (who[slot] === target && marks[slot] & Slot.Sight)) continue
    // As `rankOf` has it, whose result would be garbage if V8 did not inline it here.
    const rank =
      columns.strength[slot] * (1 - (runtime.tick - columns.tick[slot]) / (runtime.Perception.memoryTicks[entity] + 1))
    if (rank < lowest) {
      lowest = rank
      weakest = slot
    }
  }
  return weakest
}

/** Records that `other`, at the distance in the probe's `gap`, is in view. */
export function recordSighting(runtime: Runtime, entity: number, other: number, nearest: boolean): void {
  const { Body, Position, Perception } = runtime
  const { columns, width } = runtime.memory
  const { who, marks } = columns
  const { probe } = runtime.terrain
  const ref = Body.ref[other]
  const strength = 1 - probe.gap / (2 * Perception.range[entity])
  Perception.seenKinds[entity] |= Body.kind[other]
  // Without a branch: which slot somebody has is a coin toss to the processor.
  let slot = -1
  for (let held = entity * width, end = held + width; held < end; held++)
    slot += (held - slot) & (0 - (+(who[held] === ref) & marks[held] & Slot.Sight))
  const kept = slot < 0 ? 0 : marks[slot] & Slot.Nearest
  if (slot < 0) {
    probe.time = strength
    slot = claimSlot(runtime, entity, nearest || ref === Perception.target[entity])
    if (slot < 0) return
    who[slot] = ref
  }
  columns.x[slot] = Position.x[other]
  columns.y[slot] = Position.y[other]
  columns.tick[slot] = runtime.tick
  columns.strength[slot] = strength
  marks[slot] = Slot.Sight | Slot.InView | (nearest ? Slot.Nearest : kept)
}
