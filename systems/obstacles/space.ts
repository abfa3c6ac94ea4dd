import type { Place } from '../../components/body.js'
import type { Columns } from '../../components/columns.js'
import type { CheckedLevel, Door, LevelEdit } from '../../components/level.js'
import { checkOptional } from '../checks.js'
import type { Clock, Floors } from '../core/index.js'
import { type Core } from '../core/index.js'
import type { Kernels } from '../kernels/index.js'
import { Probe } from '../math/index.js'
import type { Access } from './access.js'
import { accessSchema, probeAs } from './access.js'
import { hasFloors } from './floors/floor-check.js'
import { LevelCopy } from './level-copy.js'
import { Terrain } from './terrain.js'
import { readLowest } from './zones.js'

const levelStateSchema = {
  lastObstacleId: 'i32',
  /** How many edits there have been, doors included. */
  levelEdits: 'i32',
  /** 1 or 0 for each of the level's doors. */
  openDoors: 'list',
  /** For each open door that closes by itself, its place in that list and the tick at which it is next to try. */
  closingDoors: 'list',
  /** What `Floors` has as `areInUse`. */
  hasFloors: 'bool',
} as const

/** Whether a host's own geometry lies between two places. For a run that replays, it has to depend on nothing that changes outside it. */
export type BlocksSight = (from: Required<Place>, to: Required<Place>) => boolean

/** The level as it is now, and what is saved of it beside its JSON. */
export interface Space extends Access {
  readonly clock: Clock
  readonly floors: Floors
  readonly blocksSight: BlocksSight | undefined
  /** Replaced by a restore that brings another level. */
  terrain: Terrain
  /** Told of each edit, once it has been made. */
  readonly editListeners: ((edit: LevelEdit) => void)[]
  readonly saved: Columns<typeof levelStateSchema>

  readonly levelCopy: LevelCopy
  /** Each makes again one of the caches that this or an earlier terrain has had. Overlays draw from those. */
  readonly cacheMakers: Map<unknown, () => void>
  /** Set by overlays. It changes no result. */
  isSketched?: boolean
  /** Sets a probe's `gap` to what the ground at its start multiplies an agent's speed by. It is here so that steering can be shipped without zones. */
  readSpeed(probe: Probe, entity: number): void
  /** Scratch for the host's questions about the level. Systems have their own. */
  readonly question: Probe
}

export function createSpace(
  { stores, agents }: Core,
  { workspace }: Kernels,
  level: CheckedLevel,
  blocksSight: BlocksSight | undefined,
): Space {
  checkOptional('blocksSight', blocksSight, 'function')
  const saved = stores.add('world', levelStateSchema, { single: true }).columns
  saved.openDoors[0] = level.doors.map((door) => (door.open ? 1 : 0))
  const space: Space = {
    Body: agents.Body,
    floors: agents.floors,
    blocksSight,
    clock: agents.clock,
    access: stores.add('access', accessSchema, { lazy: true }),
    terrain: new Terrain(level, saved.openDoors[0]),
    editListeners: [],
    cacheMakers: new Map(),
    saved,

    question: new Probe(),
    levelCopy: new LevelCopy(workspace),
    readSpeed(probe, entity) {
      probeAs(probe, space, entity)
      readLowest(space.terrain.speedZones, 'speed', probe)
      probe.toX = agents.Velocity.x[entity]
      probe.toY = agents.Velocity.y[entity]
      space.terrain.storeys.relief?.slowBySlope(probe)
    },
  }
  level.doors.forEach((door, number) => timeDoor(space, number, door, door.open === true))
  agents.seam.follow(level.bounds)
  agents.floors.is3d = level.surface !== undefined
  if (hasFloors(level)) useFloors(space)
  workspace.countSegments = () => space.terrain.geometry.segments.count
  return space
}

/** Starts or stops the clock of a door that closes by itself. */
export function timeDoor(
  { saved, clock }: Pick<Space, 'saved' | 'clock'>,
  number: number,
  { closeAfter }: Door,
  isOpen: boolean,
): void {
  if (closeAfter === undefined) return
  // This list is changed in place, because a level may have thousands of doors.
  const closing = (saved.closingDoors[0] ??= []) as number[]
  const at = closing.findIndex((value, place) => place % 2 === 0 && value === number)
  if (at >= 0) closing.splice(at, 2)
  if (isOpen) closing.push(number, clock.tick + Math.max(Math.round(closeAfter * clock.tickRate) - 1, 0))
}

export function useFloors({ saved, floors }: Pick<Space, 'saved' | 'floors'>): void {
  saved.hasFloors[0] = 1
  floors.areInUse = true
}
