// AssemblyScript. The twins, of the same names, are in ../../perception and in ../../agent/memory.ts.
import { Flag, Slot } from '../../../components/flags'
import { KEEP_RANGE_FACTOR, Lane } from '../layout'
import { byte, double, findEntity, float, setByte, setFloat, setWord, start, word } from './lanes'
import { sightBlocked } from './level'

let now = 0
/** Slots for each agent. */
let width = 0

/** It also leaves, as a word at address 0, the kinds that are both present and watched. */
export function listObservers(count: i32, tick: i32, slots: i32): i32 {
  now = tick
  width = slots
  let observers = 0
  let present = 0
  let watched = 0
  for (let index = 0; index < count; index++) {
    const entity = word(Lane.Roster, index)
    present |= word(Lane.Kind, entity)
    if (!(word(Lane.Flags, entity) & Flag.Senses)) continue
    const every = <u32>load<u16>(start(Lane.SenseEvery) + ((<usize>entity) << 1))
    const looking = every <= 1 || <u32>(tick + word(Lane.Ref, entity)) % every == 0
    const oldest = tick - word(Lane.MemoryTicks, entity)
    for (let slot = entity * slots, end = slot + slots; slot < end; slot++) {
      const marks = byte(Lane.SlotMarks, slot)
      const inView = -(marks & Slot.InView) >> 31
      const expired = (word(Lane.SlotTick, slot) - oldest) >> 31
      const held = select<i32>(Slot.Sight | Slot.WasInView, marks, looking)
      setByte(Lane.SlotMarks, slot, (inView & held) | (~(inView | expired) & marks))
    }
    if (!looking) continue
    setWord(Lane.SeenKinds, entity, 0)
    watched |= word(Lane.Watches, entity)
    setWord(Lane.Observers, observers++, entity)
  }
  store<i32>(0, present & watched)
  return observers
}

function claimSlot(entity: i32, lowest: f64): i32 {
  let weakest = -1
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    const marks = byte(Lane.SlotMarks, slot)
    if (marks == 0) return slot
    if (marks & Slot.Nearest || (word(Lane.SlotWho, slot) == word(Lane.Target, entity) && marks & Slot.Sight)) continue
    const age = <f64>(now - word(Lane.SlotTick, slot))
    const rank = double(Lane.SlotStrength, slot) * (1 - age / <f64>(word(Lane.MemoryTicks, entity) + 1))
    if (rank < lowest) {
      lowest = rank
      weakest = slot
    }
  }
  return weakest
}

export function recordSighting(entity: i32, other: i32, distance: f64, nearest: bool): void {
  const ref = word(Lane.Ref, other)
  const strength = 1 - distance / (2 * double(Lane.Range, entity))
  setWord(Lane.SeenKinds, entity, word(Lane.SeenKinds, entity) | word(Lane.Kind, other))
  let slot = -1
  for (let held = entity * width, end = held + width; held < end; held++)
    slot += (held - slot) & -((<i32>(word(Lane.SlotWho, held) == ref)) & byte(Lane.SlotMarks, held) & Slot.Sight)
  let kept = 0
  if (slot >= 0) kept = byte(Lane.SlotMarks, slot) & Slot.Nearest
  else {
    slot = claimSlot(entity, nearest || ref == word(Lane.Target, entity) ? Infinity : strength * 1.000001)
    if (slot < 0) return
    setWord(Lane.SlotWho, slot, ref)
  }
  setFloat(Lane.SlotX, slot, float(Lane.X, other))
  setFloat(Lane.SlotY, slot, float(Lane.Y, other))
  setWord(Lane.SlotTick, slot, now)
  setFloat(Lane.SlotStrength, slot, <f32>strength)
  setByte(Lane.SlotMarks, slot, Slot.Sight | Slot.InView | select<i32>(Slot.Nearest, kept, nearest))
}

/** The twin of `canSee`. Returns the distance, or -1 if the other cannot be seen. */
function distanceInView(entity: i32, other: i32, rangeFactor: f64): f64 {
  if (other == entity || !(word(Lane.Kind, other) & word(Lane.Watches, entity))) return -1
  const offsetX = double(Lane.X, other) - double(Lane.X, entity)
  const offsetY = double(Lane.Y, other) - double(Lane.Y, entity)
  const distance = sqrt(offsetX * offsetX + offsetY * offsetY)
  const ahead = offsetX * double(Lane.HeadingX, entity) + offsetY * double(Lane.HeadingY, entity)
  const seen =
    distance <= double(Lane.Range, entity) * rangeFactor &&
    ahead >= double(Lane.ConeCosine, entity) * distance &&
    !sightBlocked(float(Lane.X, entity), float(Lane.Y, entity), float(Lane.X, other), float(Lane.Y, other))
  return seen ? distance : -1
}

function isCrowdedOut(entity: i32, other: i32): bool {
  let room = byte(Lane.Notices, entity)
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    if (!(byte(Lane.SlotMarks, slot) & Slot.InView)) continue
    if (word(Lane.Kind, findEntity(word(Lane.SlotWho, slot))) & word(Lane.Kind, other)) room--
  }
  return room <= 0
}

function followUp(entity: i32): void {
  const target = word(Lane.Target, entity)
  let targetSlot = -1
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    const who = word(Lane.SlotWho, slot)
    const marks = byte(Lane.SlotMarks, slot)
    if (who == target && marks & Slot.Sight) targetSlot = slot
    if (!(marks & Slot.WasInView)) continue
    const other = findEntity(who)
    const expired = now - word(Lane.SlotTick, slot) > word(Lane.MemoryTicks, entity)
    setByte(Lane.SlotMarks, slot, other == 0 || expired ? 0 : Slot.Sight)
    const distance = other == 0 ? -1 : distanceInView(entity, other, KEEP_RANGE_FACTOR)
    if (distance >= 0 && (slot == targetSlot || !isCrowdedOut(entity, other)))
      recordSighting(entity, other, distance, false)
    else if (slot == targetSlot) targetSlot = -2
  }
  if (target == 0 || targetSlot == -2 || (targetSlot >= 0 && byte(Lane.SlotMarks, targetSlot) & Slot.InView)) return
  const other = findEntity(target)
  if (other == 0) setWord(Lane.Target, entity, 0)
  else if (word(Lane.SeenKinds, entity) & word(Lane.Kind, other)) {
    const distance = distanceInView(entity, other, 1)
    if (distance >= 0) recordSighting(entity, other, distance, false)
  }
}

function nearestInSlots(entity: i32): i32 {
  let nearest = 0
  let strongest: f32 = -Infinity
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    const who = word(Lane.SlotWho, slot)
    if (!(byte(Lane.SlotMarks, slot) & Slot.InView) || !word(Lane.Kind, findEntity(who))) continue
    const strength = float(Lane.SlotStrength, slot)
    if (nearest != 0 && !(strength > strongest || (strength == strongest && who < nearest))) continue
    nearest = who
    strongest = strength
  }
  return nearest
}

export function followUpAll(observers: i32): void {
  // The few that need it are listed first, without a branch.
  let listed = 0
  for (let index = 0; index < observers; index++) {
    const entity = word(Lane.Observers, index)
    let all = 0
    let inView = 0
    let only = 0
    for (let slot = entity * width, end = slot + width; slot < end; slot++) {
      const marks = byte(Lane.SlotMarks, slot)
      const seen = -(marks & Slot.InView) >> 31
      all |= marks
      inView -= seen
      only |= word(Lane.SlotWho, slot) & seen
    }
    const target = word(Lane.Target, entity)
    setWord(Lane.Nearest, entity, only)
    setWord(Lane.Sorted, listed, entity)
    listed +=
      (<i32>((all & Slot.WasInView) != 0)) | (<i32>(inView > 1)) | ((<i32>(target != only)) & (<i32>(target != 0)))
  }
  for (let index = 0; index < listed; index++) {
    const entity = word(Lane.Sorted, index)
    followUp(entity)
    setWord(Lane.Nearest, entity, nearestInSlots(entity))
  }
}
