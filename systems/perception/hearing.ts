import { Flag, Slot } from '../../components/flags.js'
import type { Ref } from '../../components/columns.js'
import { raiseSignal } from '../agent/post.js'
import { annoy, hasAttention, SOUND_VALUES } from '../agent/stimuli.js'
import { length } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { countWalls } from '../spatial/line-of-sight.js'
import { claimSlot } from './slots.js'

/** The share of a sound that passes one wall or closed door. */
const MUFFLING = 0.5

function hear(runtime: Runtime, entity: number, sounds: readonly number[], at: number): void {
  const { probe, geometry } = runtime.terrain
  const from = sounds[at + 4] as Ref
  probe.x = sounds[at]
  probe.y = sounds[at + 1]
  probe.toX = runtime.Position.x[entity]
  probe.toY = runtime.Position.y[entity]
  const reach = sounds[at + 2] * runtime.Perception.hearing[entity]
  let strength = sounds[at + 3] * (1 - length(probe.toX - probe.x, probe.toY - probe.y) / reach)
  if (!(strength > 0) || from === runtime.Body.ref[entity]) return
  for (let walls = countWalls(geometry, probe); walls > 0; walls--) strength *= MUFFLING
  probe.time = strength
  const slot = claimSlot(runtime, entity, false)
  if (slot >= 0) {
    const { columns } = runtime.memory
    columns.who[slot] = from
    columns.x[slot] = probe.x
    columns.y[slot] = probe.y
    columns.tick[slot] = runtime.tick
    columns.strength[slot] = strength
    columns.marks[slot] = Slot.Sound
  }
  if (hasAttention(runtime, entity)) annoy(runtime, entity, strength * runtime.attention.columns.soundGain[entity])
  raiseSignal(runtime, entity, 'HEARD', 0, from, strength)
}

/** Everybody hears in every tick, whatever their `senseEvery`, because a sound is gone after one. */
export function hearSounds(runtime: Runtime): void {
  const sounds = runtime.clock.sounds[0]
  if (!sounds?.length) return
  runtime.clock.sounds[0] = undefined
  const { grid } = runtime
  grid.select(runtime, -1, Flag.Senses)
  grid.fitCells(3)
  grid.sort(runtime, grid.count)
  grid.list()
  let keenest = 0
  for (let member = 0; member < grid.count; member++)
    keenest = Math.max(keenest, runtime.Perception.hearing[grid.members[member]])
  for (let at = 0; at < sounds.length; at += SOUND_VALUES) {
    grid.queryX = sounds[at]
    grid.queryY = sounds[at + 1]
    grid.queryRadius = sounds[at + 2] * keenest
    grid.cover()
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let place = grid.rowStart(row); place < grid.rowEnd(row); place++)
        hear(runtime, grid.sorted[place], sounds, at)
    }
  }
}
