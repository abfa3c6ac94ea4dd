// AssemblyScript. The twins, of the same names, are in the folder above.
import { Flag, Mark } from '../../../components/flags'
import { Block, Result } from '../../kernels/layout'
import { FAR_SHARE, KEEP_RANGE_FACTOR } from '../kernel-constants'
import {
  byte,
  double,
  findEntity,
  float,
  setByte,
  setFloat,
  result,
  setWord,
  start,
  word,
} from '../../kernels/assembly/blocks'
import { shortWay } from '../../grid/assembly/cover'
import { sightBlocked } from '../../obstacles/assembly/level'

let now = 0
/** Slots for each agent. */
let width = 0

/** Whether anybody may have a visibility other than 1. The `Visibility` block has everybody's then. */
export let isVeiled = 0

export function setVeiled(value: i32): void {
  isVeiled = value
}

/** It also gives the results `SoughtKinds` and `SightFlags`. */
export function listObservers(count: i32, tick: i32, slots: i32): i32 {
  now = tick
  width = slots
  let observers = 0
  let present = 0
  let watched = 0
  let allFlags = 0
  for (let index = 0; index < count; index++) {
    const entity = word(Block.Roster, index)
    present |= word(Block.Kind, entity)
    allFlags |= word(Block.Flags, entity)
    if ((word(Block.Flags, entity) & (Flag.Senses | Flag.Asleep)) != Flag.Senses) continue
    const every = <u32>load<u16>(start(Block.SenseEvery) + ((<usize>entity) << 1))
    const looking = every <= 1 || <u32>(tick + word(Block.Ref, entity)) % every == 0
    const oldest = tick - word(Block.MemoryTicks, entity)
    for (let slot = entity * slots, end = slot + slots; slot < end; slot++) {
      const marks = byte(Block.SlotMarks, slot)
      const inView = -(marks & Mark.InView) >> 31
      const expired = (word(Block.SlotTick, slot) - oldest) >> 31
      const held = select<i32>(Mark.Sight | Mark.WasInView, marks, looking)
      setByte(Block.SlotMarks, slot, (inView & held) | (~(inView | expired) & marks))
    }
    if (!looking) continue
    setWord(Block.SeenKinds, entity, 0)
    watched |= word(Block.Watches, entity)
    setWord(Block.Observers, observers++, entity)
  }
  store<i32>(result(Result.SoughtKinds), present & watched)
  store<i32>(result(Result.SightFlags), allFlags)
  return observers
}

function claimSlot(entity: i32, lowest: f64): i32 {
  let weakest = -1
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    const marks = byte(Block.SlotMarks, slot)
    if (marks == 0) return slot
    if (marks & Mark.Nearest || (word(Block.SlotWho, slot) == word(Block.Target, entity) && marks & Mark.Sight))
      continue
    const age = <f64>(now - word(Block.SlotTick, slot))
    const rank = double(Block.SlotStrength, slot) * (1 - age / <f64>(word(Block.MemoryTicks, entity) + 1))
    if (rank < lowest) {
      lowest = rank
      weakest = slot
    }
  }
  return weakest
}

export function recordSighting(entity: i32, other: i32, distance: f64, nearest: bool): void {
  const ref = word(Block.Ref, other)
  const share = distance / (2 * double(Block.Range, entity))
  const strength = share <= FAR_SHARE ? 1 - share : ((1 - FAR_SHARE) * FAR_SHARE) / share
  setWord(Block.SeenKinds, entity, word(Block.SeenKinds, entity) | word(Block.Kind, other))
  let slot = -1
  for (let held = entity * width, end = held + width; held < end; held++)
    slot += (held - slot) & -((<i32>(word(Block.SlotWho, held) == ref)) & byte(Block.SlotMarks, held) & Mark.Sight)
  let kept = 0
  if (slot >= 0) kept = byte(Block.SlotMarks, slot) & Mark.Nearest
  else {
    slot = claimSlot(entity, nearest || ref == word(Block.Target, entity) ? Infinity : strength * 1.000001)
    if (slot < 0) return
    setWord(Block.SlotWho, slot, ref)
  }
  setFloat(Block.SlotX, slot, float(Block.X, other))
  setFloat(Block.SlotY, slot, float(Block.Y, other))
  setWord(Block.SlotTick, slot, now)
  setFloat(Block.SlotStrength, slot, <f32>strength)
  setByte(Block.SlotMarks, slot, Mark.Sight | Mark.InView | select<i32>(Mark.Nearest, kept, nearest))
}

/** The twin of `canSee`. Returns the distance, or -1 if the other cannot be seen. */
function distanceInView(entity: i32, other: i32, rangeFactor: f64): f64 {
  if (other == entity || byte(Block.Absent, other) || !(word(Block.Kind, other) & word(Block.Watches, entity)))
    return -1
  const offsetX = shortWay(double(Block.X, other) - double(Block.X, entity), 0)
  const offsetY = shortWay(double(Block.Y, other) - double(Block.Y, entity), 1)
  const distance = sqrt(offsetX * offsetX + offsetY * offsetY)
  const ahead = offsetX * double(Block.HeadingX, entity) + offsetY * double(Block.HeadingY, entity)
  const visibility = isVeiled ? double(Block.Visibility, other) : 1
  const seen =
    visibility > 0 &&
    distance <= double(Block.Range, entity) * rangeFactor * visibility &&
    ahead >= double(Block.ConeCosine, entity) * distance &&
    !sightBlocked(
      float(Block.X, entity),
      float(Block.Y, entity),
      <f32>(double(Block.X, entity) + offsetX),
      <f32>(double(Block.Y, entity) + offsetY),
      entity,
      other,
    )
  return seen ? distance : -1
}

function isCrowdedOut(entity: i32, other: i32): bool {
  let room = byte(Block.Notices, entity)
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    if (!(byte(Block.SlotMarks, slot) & Mark.InView)) continue
    if (word(Block.Kind, findEntity(word(Block.SlotWho, slot))) & word(Block.Kind, other)) room--
  }
  return room <= 0
}

function followUp(entity: i32): void {
  const target = word(Block.Target, entity)
  let targetSlot = -1
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    const who = word(Block.SlotWho, slot)
    const marks = byte(Block.SlotMarks, slot)
    if (who == target && marks & Mark.Sight) targetSlot = slot
    if (!(marks & Mark.WasInView)) continue
    const other = findEntity(who)
    const expired = now - word(Block.SlotTick, slot) > word(Block.MemoryTicks, entity)
    setByte(Block.SlotMarks, slot, other == 0 || expired ? 0 : Mark.Sight)
    const distance = other == 0 ? -1 : distanceInView(entity, other, KEEP_RANGE_FACTOR)
    if (distance >= 0 && (slot == targetSlot || !isCrowdedOut(entity, other)))
      recordSighting(entity, other, distance, false)
    else if (slot == targetSlot) targetSlot = -2
  }
  if (target == 0 || targetSlot == -2 || (targetSlot >= 0 && byte(Block.SlotMarks, targetSlot) & Mark.InView)) return
  const other = findEntity(target)
  if (other == 0) setWord(Block.Target, entity, 0)
  else if (word(Block.SeenKinds, entity) & word(Block.Kind, other)) {
    const distance = distanceInView(entity, other, 1)
    if (distance >= 0) recordSighting(entity, other, distance, false)
  }
}

function nearestInSlots(entity: i32): i32 {
  let nearest = 0
  let strongest: f32 = -Infinity
  for (let slot = entity * width, end = slot + width; slot < end; slot++) {
    const who = word(Block.SlotWho, slot)
    if (!(byte(Block.SlotMarks, slot) & Mark.InView) || !word(Block.Kind, findEntity(who))) continue
    const strength = float(Block.SlotStrength, slot)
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
    const entity = word(Block.Observers, index)
    let all = 0
    let inView = 0
    let only = 0
    for (let slot = entity * width, end = slot + width; slot < end; slot++) {
      const marks = byte(Block.SlotMarks, slot)
      const seen = -(marks & Mark.InView) >> 31
      all |= marks
      inView -= seen
      only |= word(Block.SlotWho, slot) & seen
    }
    const target = word(Block.Target, entity)
    setWord(Block.Nearest, entity, only)
    setWord(Block.Left, listed, entity)
    listed +=
      (<i32>((all & Mark.WasInView) != 0)) | (<i32>(inView > 1)) | ((<i32>(target != only)) & (<i32>(target != 0)))
  }
  for (let index = 0; index < listed; index++) {
    const entity = word(Block.Left, index)
    followUp(entity)
    setWord(Block.Nearest, entity, nearestInSlots(entity))
  }
}
