import { Flag } from '../../components/flags.js'
import { checkNumber } from '../checks.js'
import { clamp } from '../math/index.js'
import type { Senses } from './senses.js'
import { highestVisibilityInView } from './stealth.js'

export function hasAttention({ attention }: Senses, entity: number): boolean {
  return attention.rows > 0 && attention.columns.alertAbove[entity] > 0
}

/** Moves the attention meter, which runs from 0 to 1, and switches `alert` at its thresholds. */
export function annoy({ attention, clock, Body }: Senses, entity: number, amount: number): void {
  const meter = attention.columns
  meter.level[entity] = clamp(meter.level[entity] + checkNumber('The amount', amount), 0, 1)
  const level = meter.level[entity]
  if (amount > 0 && level >= meter.angryAbove[entity]) meter.angryUntil[entity] = clock.tick + meter.angryTicks[entity]
  if (level > meter.alertAbove[entity]) Body.flags[entity] |= Flag.Alert
  else if (level < meter.calmBelow[entity] || level === 0) Body.flags[entity] &= ~Flag.Alert
}

/** Raises the meter of each agent that sees somebody, and lets the others' sink. */
export function updateAttention(senses: Senses): void {
  if (senses.attention.rows === 0) return
  const { roster, clock, Perception, stimulus } = senses
  const meter = senses.attention.columns
  for (let index = 0; index < roster.active.length; index++) {
    const entity = roster.active.entities[index]
    if (!hasAttention(senses, entity) || senses.Body.flags[entity] & Flag.Asleep) continue
    if (Perception.seenKinds[entity] !== 0 && meter.sightRate[entity] > 0) {
      if (senses.extension.isPlain) stimulus.visibility = 1
      else highestVisibilityInView(stimulus, senses, entity)
      annoy(senses, entity, (meter.sightRate[entity] * stimulus.visibility) / clock.tickRate)
    } else if (clock.tick >= meter.angryUntil[entity]) annoy(senses, entity, -meter.decayRate[entity] / clock.tickRate)
  }
}
