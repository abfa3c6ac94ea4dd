import type { Place } from '../../components/body.js'
import { NONE, type Ref } from '../../components/columns.js'
import { Flag, Mark } from '../../components/flags.js'
import { checkKeys, checkPlace, checkPositive, checkRef } from '../checks.js'
import { findEntity, shortWay } from '../core/index.js'
import { selectAgents, sortAgents } from '../grid/index.js'
import { length } from '../math/index.js'
import { countFloors, countWalls, useFloors } from '../obstacles/index.js'
import { annoy, hasAttention } from './attention.js'
import type { Senses } from './senses.js'
import { claimSlot, noteFloor } from './slots.js'

/** How far a sound carries, and how much it matters to those who hear it. */
export interface SoundOptions {
  /** The distance in world units at which it has faded to nothing, for a listener whose `hearing` is 1. */
  range: number
  /** How strong it is at the source. Default 1, which ranks with seeing somebody up close. */
  strength?: number
}

export interface Sound extends SoundOptions, Place {
  /** Who made it. They do not hear it themselves. */
  from?: Ref
}

/** Where a sound's values are in the list of waiting sounds. */
const enum Value {
  X,
  Y,
  Range,
  Strength,
  From,
  Count,
}

const LISTENERS_PER_CELL = 3

/** The share of a sound that passes one wall, closed door or floor. */
const MUFFLING = 0.5

export function queueSound({ saved, floors, roster, space }: Senses, sound: Sound): void {
  const { x, y } = checkPlace('sound', sound, floors.is3d)
  checkKeys('The sound', sound, ['x', 'y', 'floor', 'range', 'strength', 'from'])
  const range = checkPositive('range', sound.range)
  const strength = checkPositive('strength', sound.strength ?? 1)
  const from = checkRef('from', sound.from ?? NONE)
  // This one list is appended to in place, because a tick may bring thousands of sounds.
  ;((saved.sounds[0] ??= []) as number[]).push(x, y, range, strength, from)
  const floor = sound.floor ?? floors.of(findEntity(roster, from))
  if (floor === 0) return
  useFloors(space)
  const soundFloors = (saved.soundFloors[0] ??= []) as number[]
  while (soundFloors.length < (saved.sounds[0] as number[]).length / Value.Count - 1) soundFloors.push(0)
  soundFloors.push(floor)
}

function hear(senses: Senses, entity: number, sounds: readonly number[], at: number, floor: number): void {
  const { probe } = senses
  const { geometry } = senses.space.terrain
  const from = sounds[at + Value.From] as Ref
  probe.x = sounds[at + Value.X]
  probe.y = sounds[at + Value.Y]
  probe.toX = probe.x + shortWay(senses.Position.x[entity] - probe.x, senses.seam.halfWidth)
  probe.toY = probe.y + shortWay(senses.Position.y[entity] - probe.y, senses.seam.halfHeight)
  const reach = sounds[at + Value.Range] * senses.Perception.hearing[entity]
  let strength = sounds[at + Value.Strength] * (1 - length(probe.toX - probe.x, probe.toY - probe.y) / reach)
  if (!(strength > 0) || from === senses.Body.ref[entity] || senses.Body.flags[entity] & Flag.Asleep) return
  const source = senses.deafness.rows > 0 ? findEntity(senses.roster, from) : 0
  const deafTo = source === 0 ? 0 : senses.deafness.columns.deafTo[entity]
  if (deafTo !== 0 && !(senses.Body.kind[source] & ~deafTo)) return
  probe.owner = senses.Body.ref[entity]
  probe.otherOwner = from
  probe.floor = floor
  probe.toFloor = senses.floors.of(entity)
  probe.size = senses.Body.radius[entity]
  const floors = senses.floors.areInUse ? countFloors(senses.space.terrain, probe) : 0
  for (let walls = countWalls(geometry, probe) + floors; walls > 0; walls--) strength *= MUFFLING
  senses.stimulus.strength = strength
  const slot = claimSlot(senses, entity, senses.stimulus, false)
  if (slot >= 0) {
    const { columns } = senses.memory
    columns.who[slot] = from
    columns.x[slot] = probe.x
    columns.y[slot] = probe.y
    columns.tick[slot] = senses.clock.tick
    columns.strength[slot] = strength
    columns.marks[slot] = Mark.Sound
    noteFloor(senses, slot, floor)
  }
  if (hasAttention(senses, entity)) annoy(senses, entity, strength * senses.attention.columns.soundGain[entity])
  const heard = senses.signals.queue(entity, 'HEARD')
  heard.ref = from
  heard.value = strength
  heard.point = heard.place
  heard.point.x = probe.x
  heard.point.y = probe.y
  if (senses.floors.areInUse) heard.point = { x: probe.x, y: probe.y, floor }
}

/** Everybody hears in every tick, whatever their `senseEvery`, because a sound is gone after one. */
export function hearSounds(senses: Senses): void {
  const sounds = senses.saved.sounds[0]
  if (!sounds?.length) return
  const floors = senses.saved.soundFloors[0]
  senses.saved.sounds[0] = senses.saved.soundFloors[0] = undefined
  const { grid } = senses
  selectAgents(grid, senses.kernels, -1, Flag.Senses)
  grid.fitCells(LISTENERS_PER_CELL)
  sortAgents(grid, senses.kernels, grid.count)
  let keenest = 0
  for (let member = 0; member < grid.count; member++)
    keenest = Math.max(keenest, senses.Perception.hearing[grid.members[member]])
  for (let at = 0; at < sounds.length; at += Value.Count) {
    grid.queryX = sounds[at + Value.X]
    grid.queryY = sounds[at + Value.Y]
    grid.queryRadius = sounds[at + Value.Range] * keenest
    for (let index = 0, count = grid.gather(); index < count; index++)
      hear(senses, grid.found[index], sounds, at, floors?.[at / Value.Count] ?? 0)
  }
}
