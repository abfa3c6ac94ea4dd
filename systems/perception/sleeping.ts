import { Flag } from '../../components/flags.js'
import { KEEP_RANGE_FACTOR } from './kernel-constants.js'
import type { Senses } from './senses.js'

/** Makes up for the ticks in which an agent's senses stood still. */
export function catchUpAfterSleep({ Body, memory, attention }: Senses, entity: number, ticks: number): void {
  if (!(Body.flags[entity] & Flag.Senses)) return
  for (let slot = entity * memory.width; slot < (entity + 1) * memory.width; slot++)
    if (memory.columns.marks[slot]) memory.columns.tick[slot] += ticks
  if (attention.rows > 0 && attention.columns.angryUntil[entity] > 0) attention.columns.angryUntil[entity] += ticks
}

/** See `Feature.extendReach`. */
export function extendReach({ roster, Perception: { range }, memory, space }: Senses, reaches: Float32Array): void {
  if (memory.rows === 0) return
  const { entities, length } = roster.active
  const factor = KEEP_RANGE_FACTOR * space.terrain.highestVisibility
  for (let index = 0; index < length; index++)
    if (range[entities[index]] * factor > reaches[index]) reaches[index] = range[entities[index]] * factor
}

export function isConspicuous({ Body, stealth }: Senses, entity: number): boolean {
  return (Body.flags[entity] & Flag.Veiled) !== 0 && stealth.columns.visibility[entity] > 1
}
