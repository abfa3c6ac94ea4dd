import { type Point } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { NONE, type Ref } from '../../components/columns.js'
import { checkKeys, checkNumber, checkPoint, checkPositive, checkRef } from '../checks.js'
import { clamp } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'

export interface SoundOptions {
  /** The distance at which it has faded to nothing, for a listener whose `hearing` is 1. */
  range: number
  /** At the source. Default 1, which ranks with seeing somebody up close. */
  strength?: number
}

export interface Sound extends SoundOptions, Point {
  /** Who made it. They do not hear it themselves. */
  from?: Ref
}

export const SOUND_VALUES = 5

export function queueSound(runtime: Runtime, sound: Sound): void {
  checkKeys('The sound', sound, ['x', 'y', 'range', 'strength', 'from'])
  const { x, y } = checkPoint('sound', sound)
  const values = [
    x,
    y,
    checkPositive('range', sound.range),
    checkPositive('strength', sound.strength ?? 1),
    checkRef('from', sound.from ?? NONE),
  ]
  // This one list is appended to in place, because a tick may bring thousands of sounds.
  ;((runtime.clock.sounds[0] ??= []) as number[]).push(...values)
}

export function hasAttention(runtime: Runtime, entity: number): boolean {
  return runtime.attention.rows > 0 && runtime.attention.columns.alertAbove[entity] > 0
}

/** Moves the attention meter, which runs from 0 to 1, and switches `alert` at its thresholds. */
export function annoy(runtime: Runtime, entity: number, amount: number): void {
  const meter = runtime.attention.columns
  meter.level[entity] = clamp(meter.level[entity] + checkNumber('The amount', amount), 0, 1)
  const level = meter.level[entity]
  if (amount > 0 && level >= meter.angryAbove[entity])
    meter.angryUntil[entity] = runtime.tick + meter.angryTicks[entity]
  if (level > meter.alertAbove[entity]) runtime.Body.flags[entity] |= Flag.Alert
  else if (level < meter.calmBelow[entity] || level === 0) runtime.Body.flags[entity] &= ~Flag.Alert
}
