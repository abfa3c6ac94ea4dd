import { NONE } from '../../components/columns.js'
import { Flag, Mark } from '../../components/flags.js'
import { checkInteger, checkNumber, checkOneOf, checkPlace, checkRef, fail } from '../checks.js'
import { findEntity } from '../core/index.js'
import { useFloors } from '../obstacles/index.js'
import type { Memory } from './memory.js'
import type { Senses } from './senses.js'
import { claimSlot, noteFloor } from './slots.js'

/** A memory of another agent's, or one that is made up. What is left out is as for a sighting up close, just now. */
export type Hearsay = Pick<Memory, 'x' | 'y'> & Partial<Memory>

/** Gives an agent a memory at its true age. Returns false if it knows better, has no room, or would have forgotten by now. */
export function remember(senses: Senses, entity: number, hearsay: Hearsay): boolean {
  const { Body, clock, memory } = senses
  const { x, y, floor = senses.floors.of(entity) } = checkPlace('The memory', hearsay, senses.floors.is3d)
  const who = checkRef("The memory's who", hearsay.who ?? NONE)
  const tick = checkInteger("The memory's tick", hearsay.tick ?? clock.tick, 0, clock.tick)
  const strength = checkNumber("The memory's strength", hearsay.strength ?? 1, 0)
  const sense = checkOneOf("The memory's sense", hearsay.sense ?? (who === NONE ? 'sound' : 'sight'), [
    'sight',
    'sound',
  ])
  if (entity === 0) return false
  if (!(Body.flags[entity] & Flag.Senses))
    fail(`Agent ${Body.ref[entity]} has no memory. Attach it with perception, such as perception: {}.`)
  const mark = sense === 'sight' ? Mark.Sight : Mark.Sound
  const lifeLeft = 1 - (clock.tick - tick) / (senses.Perception.memoryTicks[entity] + 1)
  if (who === Body.ref[entity] || lifeLeft <= 0 || (mark === Mark.Sight && findEntity(senses.roster, who) === 0))
    return false
  const { columns, width } = memory
  let slot = -1
  for (let held = entity * width; held < (entity + 1) * width; held++) {
    const isSameSound = columns.x[held] === Math.fround(x) && columns.y[held] === Math.fround(y)
    if (columns.marks[held] & mark && columns.who[held] === who && (mark === Mark.Sight || isSameSound)) slot = held
  }
  if (slot >= 0 && (columns.marks[slot] & Mark.InView || columns.tick[slot] >= tick)) return false
  senses.stimulus.strength = strength * lifeLeft
  if (slot < 0)
    slot = claimSlot(senses, entity, senses.stimulus, who === senses.Perception.target[entity] && who !== NONE)
  if (slot < 0) return false
  for (const [field, value] of Object.entries({ who, x, y, tick, strength, marks: mark }))
    columns[field as keyof typeof columns][slot] = value
  if (floor !== 0) useFloors(senses.space)
  noteFloor(senses, slot, floor)
  return true
}
