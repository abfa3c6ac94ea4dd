import { Flag, Slot } from '../../components/flags.js'
import { canSee, nearestInSlots } from '../agent/memory.js'
import { findEntity } from '../agent/roster.js'
import { annoy, hasAttention } from '../agent/stimuli.js'
import { Lane } from '../kernels/layout.js'
import type { Runtime } from '../runtime.js'
import { hearSounds } from './hearing.js'
import { lookForKind } from './sight.js'
import { recordSighting } from './slots.js'

/** Lets old memories go, and lists those who look in this tick. For them, what is in view becomes what was. Returns how many they are. */
function listObservers(runtime: Runtime): number {
  const { integers, starts } = runtime.workspace
  const observers = starts[Lane.Observers]
  const { tick: now, roster, scratch } = runtime
  const { flags, kind, ref } = runtime.Body
  const { senseEvery, memoryTicks, seenKinds, watches } = runtime.Perception
  const { width } = runtime.memory
  const { marks, tick } = runtime.memory.columns
  const { entities, length } = roster
  let count = 0
  scratch.inUse = scratch.watched = 0
  for (let index = 0; index < length; index++) {
    const entity = entities[index]
    scratch.inUse |= kind[entity]
    if (!(flags[entity] & Flag.Senses)) continue
    const looking = senseEvery[entity] === 1 || (now + ref[entity]) % senseEvery[entity] === 0
    const oldest = now - memoryTicks[entity]
    for (let slot = entity * width, end = slot + width; slot < end; slot++) {
      // Masks of all ones or all zeros stand in for branches, which the processor could not predict.
      const inView = (0 - (marks[slot] & Slot.InView)) >> 31
      const expired = (tick[slot] - oldest) >> 31
      marks[slot] =
        (inView & (looking ? Slot.Sight | Slot.WasInView : marks[slot])) | (~inView & ~expired & marks[slot])
    }
    if (!looking) continue
    seenKinds[entity] = 0
    scratch.watched |= watches[entity]
    integers[observers + count++] = entity
  }
  return count
}

/** Calls `followUp` for the few observers that need it, and notes everybody's nearest. */
function followUpAll(runtime: Runtime, count: number): void {
  const { integers, starts } = runtime.workspace
  const { width } = runtime.memory
  const { marks, who } = runtime.memory.columns
  const { target, nearest } = runtime.Perception
  for (let index = 0; index < count; index++) {
    const entity = integers[starts[Lane.Observers] + index]
    let all = 0
    let inView = 0
    let only = 0
    for (let slot = entity * width, end = slot + width; slot < end; slot++) {
      const seen = (0 - (marks[slot] & Slot.InView)) >> 31
      all |= marks[slot]
      inView -= seen
      only |= who[slot] & seen
    }
    const simple = !(all & Slot.WasInView) && inView < 2 && (target[entity] === only || target[entity] === 0)
    if (!simple) followUp(runtime, entity)
    nearest[entity] = simple ? only : nearestInSlots(runtime, entity, -1)
  }
}

/** Whether the look found as many of some agent's kind as it records, so that any other of them is farther and can go. */
function isCrowdedOut(runtime: Runtime, entity: number, other: number): boolean {
  const { kind } = runtime.Body
  const { columns, width } = runtime.memory
  let room = runtime.Perception.notices[entity]
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (columns.marks[slot] & Slot.InView && kind[findEntity(runtime, columns.who[slot])] & kind[other]) room--
  }
  return room <= 0
}

/** Keeps track of those that the look passed over: the target, and any that have just left the range. */
function followUp(runtime: Runtime, entity: number): void {
  const { Perception, Body } = runtime
  const { columns, width } = runtime.memory
  const { marks, who } = columns
  const target = Perception.target[entity]
  let targetSlot = -1
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (who[slot] === target && marks[slot] & Slot.Sight) targetSlot = slot
    if (!(marks[slot] & Slot.WasInView)) continue
    const other = findEntity(runtime, who[slot])
    marks[slot] = other === 0 || runtime.tick - columns.tick[slot] > Perception.memoryTicks[entity] ? 0 : Slot.Sight
    if (
      other !== 0 &&
      canSee(runtime, entity, other, true) &&
      (slot === targetSlot || !isCrowdedOut(runtime, entity, other))
    )
      recordSighting(runtime, entity, other, false)
    else if (slot === targetSlot) targetSlot = -2
  }
  if (target === 0 || targetSlot === -2 || (targetSlot >= 0 && marks[targetSlot] & Slot.InView)) return
  const other = findEntity(runtime, target)
  if (other === 0) Perception.target[entity] = 0
  else if (Perception.seenKinds[entity] & Body.kind[other] && canSee(runtime, entity, other, false))
    recordSighting(runtime, entity, other, false)
}

function updateAttention(runtime: Runtime): void {
  if (runtime.attention.rows === 0) return
  const meter = runtime.attention.columns
  for (let index = 0; index < runtime.roster.length; index++) {
    const entity = runtime.roster.entities[index]
    if (!hasAttention(runtime, entity)) continue
    if (runtime.Perception.seenKinds[entity] !== 0 && meter.sightRate[entity] > 0)
      annoy(runtime, entity, meter.sightRate[entity] / runtime.tickRate)
    else if (runtime.tick >= meter.angryUntil[entity])
      annoy(runtime, entity, -meter.decayRate[entity] / runtime.tickRate)
  }
}

export function runPerception(runtime: Runtime): void {
  if (runtime.memory.rows === 0) {
    runtime.clock.sounds[0] = undefined
    return
  }
  const { lanes, scratch } = runtime
  let simd = lanes.begin(runtime)
  if (simd && !lanes.putLevel(runtime, simd)) simd = undefined
  const count = simd
    ? simd.listObservers(runtime.roster.length, runtime.tick, runtime.memory.width)
    : listObservers(runtime)
  for (
    let kinds = simd ? runtime.workspace.integers[0] : scratch.inUse & scratch.watched;
    kinds !== 0;
    kinds &= kinds - 1
  )
    lookForKind(runtime, simd, kinds & -kinds, count)
  if (simd) {
    lanes.putRefTable(runtime, simd)
    simd.followUpAll(count)
  } else followUpAll(runtime, count)
  updateAttention(runtime)
  hearSounds(runtime)
}
