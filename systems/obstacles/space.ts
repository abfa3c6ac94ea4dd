import type { Columns } from '../../components/columns.js'
import type { CheckedLevel, LevelEdit } from '../../components/level.js'
import { type Core, type Feature, Seam } from '../core/index.js'
import type { Kernels } from '../kernels/index.js'
import { Probe } from '../math/index.js'
import { LevelCopy } from './level-copy.js'
import { Terrain } from './terrain.js'

const levelStateSchema = {
  lastObstacleId: 'i32',
  /** How many edits there have been, doors included. */
  levelEdits: 'i32',
  /** 1 or 0 for each of the level's doors. */
  openDoors: 'list',
} as const

/** The level as it is now, and what is saved of it beside its JSON. */
export interface Space {
  /** Replaced by a restore that brings another level. */
  terrain: Terrain
  /** Told of each edit, once it has been made. */
  readonly editListeners: ((edit: LevelEdit) => void)[]
  readonly saved: Columns<typeof levelStateSchema>

  readonly levelCopy: LevelCopy
  /** Scratch for the host's questions about the level. Systems have their own. */
  readonly question: Probe
}

export function createSpace({ stores, agents }: Core, { workspace }: Kernels, level: CheckedLevel): Space {
  const saved = stores.add('world', levelStateSchema, { single: true }).columns
  saved.openDoors[0] = level.doors.map((door) => (door.open ? 1 : 0))
  const space = {
    terrain: new Terrain(level, saved.openDoors[0]),
    editListeners: [],
    saved,

    question: new Probe(),
    levelCopy: new LevelCopy(workspace),
  }
  agents.seam.follow(level.bounds)
  workspace.countSegments = () => space.terrain.geometry.segments.count
  return space
}

export function spaceFeature(space: Space, seam: Seam): Feature {
  return {
    name: 'space',

    onRestore() {
      space.terrain.setOpenDoors(space.saved.openDoors[0] ?? [])
      seam.follow(space.terrain.bounds)
    },
  }
}
