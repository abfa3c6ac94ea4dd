import { Flag, Mark } from '../../components/flags.js'
import { findEntity } from '../core/index.js'
import { Block } from '../kernels/index.js'
import { canSee, nearestInSlots } from './memory.js'
import type { Senses } from './senses.js'
import { recordSighting } from './slots.js'

/* The work before and after each look. Its twin is assembly/memory.ts. */

/** Stands for the target's slot once the target has been looked for and not seen. */
const TARGET_LOST = -2

/**
 * Lets old memories go, and lists the agents who look in this tick. It marks each of their sightings as stale, and
 * the look renews those that are still in view. Returns how many they are.
 */
export function listObservers(senses: Senses): number {
  const { integers, starts } = senses.kernels.workspace
  const observers = starts[Block.Observers]
  const { roster } = senses
  const { tick: now } = senses.clock
  const { flags, kind, ref } = senses.Body
  const { senseEvery, memoryTicks, seenKinds, watches } = senses.Perception
  const { width } = senses.memory
  const { marks, tick } = senses.memory.columns
  const { entities, length } = roster.active
  let count = 0
  let present = 0
  let watched = 0
  let allFlags = 0
  for (let index = 0; index < length; index++) {
    const entity = entities[index]
    present |= kind[entity]
    allFlags |= flags[entity]
    if ((flags[entity] & (Flag.Senses | Flag.Asleep)) !== Flag.Senses) continue
    const looking = senseEvery[entity] === 1 || (now + ref[entity]) % senseEvery[entity] === 0
    const oldest = now - memoryTicks[entity]
    for (let slot = entity * width, end = slot + width; slot < end; slot++) {
      // Masks of all ones or all zeros stand in for branches, which the processor could not predict.
      const inView = (0 - (marks[slot] & Mark.InView)) >> 31
      const expired = (tick[slot] - oldest) >> 31
      marks[slot] =
        (inView & (looking ? Mark.Sight | Mark.WasInView : marks[slot])) | (~inView & ~expired & marks[slot])
    }
    if (!looking) continue
    seenKinds[entity] = 0
    watched |= watches[entity]
    integers[observers + count++] = entity
  }
  senses.soughtKinds = present & watched
  senses.allFlags = allFlags
  return count
}

/** Calls `followUp` for the few observers that need it, and notes everybody's nearest. */
export function followUpAll(senses: Senses, first: number, end: number): void {
  const { integers, starts } = senses.kernels.workspace
  const { width } = senses.memory
  const { marks, who } = senses.memory.columns
  const { target, nearest } = senses.Perception
  for (let index = first; index < end; index++) {
    const entity = integers[starts[Block.Observers] + index]
    let all = 0
    let inView = 0
    let only = 0
    for (let slot = entity * width, end = slot + width; slot < end; slot++) {
      const seen = (0 - (marks[slot] & Mark.InView)) >> 31
      all |= marks[slot]
      inView -= seen
      only |= who[slot] & seen
    }
    const simple = !(all & Mark.WasInView) && inView < 2 && (target[entity] === only || target[entity] === 0)
    if (!simple) followUp(senses, entity)
    nearest[entity] = simple ? only : nearestInSlots(senses, entity, -1)
  }
}

/** Whether the look found as many of some agent's kind as it records, so that any other of them is farther and can go. */
function isOutnumbered(senses: Senses, entity: number, other: number): boolean {
  const { kind } = senses.Body
  const { columns, width } = senses.memory
  let room = senses.Perception.notices[entity]
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (columns.marks[slot] & Mark.InView && kind[findEntity(senses.roster, columns.who[slot])] & kind[other]) room--
  }
  return room <= 0
}

/** Keeps track of those that the look passed over: the target, and any that have just left the range. */
function followUp(senses: Senses, entity: number): void {
  const { Perception, Body, stimulus } = senses
  const { columns, width } = senses.memory
  const { marks, who } = columns
  const target = Perception.target[entity]
  const absent = senses.roster.sleepers?.absent
  let targetSlot = -1
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (who[slot] === target && marks[slot] & Mark.Sight) targetSlot = slot
    if (!(marks[slot] & Mark.WasInView)) continue
    const other = findEntity(senses.roster, who[slot])
    marks[slot] =
      other === 0 || senses.clock.tick - columns.tick[slot] > Perception.memoryTicks[entity] ? 0 : Mark.Sight
    if (
      other !== 0 &&
      !absent?.[other] &&
      canSee(stimulus, senses, entity, other, true) &&
      (slot === targetSlot || !isOutnumbered(senses, entity, other))
    )
      recordSighting(senses, entity, other, stimulus, false)
    else if (slot === targetSlot) targetSlot = TARGET_LOST
  }
  if (target === 0 || targetSlot === TARGET_LOST || (targetSlot >= 0 && marks[targetSlot] & Mark.InView)) return
  const other = findEntity(senses.roster, target)
  if (other === 0) Perception.target[entity] = 0
  else if (
    Perception.seenKinds[entity] & Body.kind[other] &&
    !absent?.[other] &&
    canSee(stimulus, senses, entity, other, false)
  )
    recordSighting(senses, entity, other, stimulus, false)
}
