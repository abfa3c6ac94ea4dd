import { Flag } from '../../components/flags.js'
import { Slot } from '../../components/perception.js'
import { canSee } from '../agent/memory.js'
import { findEntity, reserveMembers } from '../agent/roster.js'
import { annoy, hasAttention } from '../agent/stimuli.js'
import type { Runtime } from '../runtime.js'
import { hearSounds } from './hearing.js'
import { lookForKind } from './sight.js'
import { recordSighting } from './slots.js'

/** Lets old memories go. Before a look, it also moves what is in view to what was. */
function ageMemories(runtime: Runtime, entity: number, looking: boolean): void {
  const { columns, width } = runtime.memory
  const { marks, tick } = columns
  const oldest = runtime.tick - runtime.Perception.memoryTicks[entity]
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (!(marks[slot] & Slot.InView)) {
      if (tick[slot] < oldest) marks[slot] = 0
    } else if (looking) marks[slot] = Slot.Sight | Slot.WasInView
  }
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
    if (other !== 0 && canSee(runtime, entity, other, true)) recordSighting(runtime, entity, other, slot, false)
    else if (slot === targetSlot) targetSlot = -2
  }
  if (target === 0 || targetSlot === -2 || (targetSlot >= 0 && marks[targetSlot] & Slot.InView)) return
  const other = findEntity(runtime, target)
  if (other === 0) Perception.target[entity] = 0
  else if (Perception.seenKinds[entity] & Body.kind[other] && canSee(runtime, entity, other, false))
    recordSighting(runtime, entity, other, targetSlot, false)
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
  const { Body, Perception, roster } = runtime
  const observers = reserveMembers(runtime)
  let count = 0
  let present = 0
  let watched = 0
  for (let index = 0; index < roster.length; index++) {
    const entity = roster.entities[index]
    present |= Body.kind[entity]
    if (!(Body.flags[entity] & Flag.Senses)) continue
    const every = Perception.senseEvery[entity]
    const looking = every === 1 || (runtime.tick + Body.ref[entity]) % every === 0
    ageMemories(runtime, entity, looking)
    if (!looking) continue
    Perception.seenKinds[entity] = 0
    watched |= Perception.watches[entity]
    observers[count++] = entity
  }
  for (let kinds = present & watched; kinds !== 0; kinds &= kinds - 1)
    lookForKind(runtime, kinds & -kinds, observers, count)
  for (let index = 0; index < count; index++) followUp(runtime, observers[index])
  updateAttention(runtime)
  hearSounds(runtime)
}
