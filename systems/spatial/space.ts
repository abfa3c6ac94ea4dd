import type { Columns } from '../../components/columns.js'
import type { CheckedLevel, LevelEdit } from '../../components/level.js'
import type { BodySettings, Core, Feature } from '../core/index.js'
import type { Kernels } from '../kernels/index.js'
import { Grid } from './grid.js'
import { LevelCopy, type LevelKernels } from './level-copy.js'
import { Nearby } from './nearby.js'
import { Terrain } from './terrain.js'

const levelStateSchema = {
  lastObstacleId: 'i32',
  /** How many edits there have been, doors included. */
  levelEdits: 'i32',
  /** 1 or 0 for each of the level's doors. */
  openDoors: 'list',
} as const

/** The level, and the indexes of where agents are in it. */
export interface Space {
  /** Replaced by a restore that brings another level. */
  terrain: Terrain
  /** Told of each edit, once it has been made. */
  readonly editListeners: ((edit: LevelEdit) => void)[]
  readonly saved: Columns<typeof levelStateSchema>
  /** Scratch, which each system sorts agents into as it needs. */
  readonly grid: Grid
  readonly nearby: Nearby
  readonly levelCopy: LevelCopy
}

export function createSpace(
  { stores, agents, activity }: Core,
  { workspace }: Kernels<LevelKernels>,
  level: CheckedLevel,
): Space {
  const saved = stores.add('world', levelStateSchema, { single: true }).columns
  saved.openDoors[0] = level.doors.map((door) => (door.open ? 1 : 0))
  const space = {
    terrain: new Terrain(level, saved.openDoors[0]),
    editListeners: [],
    saved,
    grid: new Grid(agents),
    nearby: new Nearby(agents, activity),
    levelCopy: new LevelCopy(workspace, agents.roster),
  }
  workspace.countSegments = () => space.terrain.geometry.segments.count
  return space
}

export function spaceFeature(space: Space): Feature<BodySettings> {
  return {
    name: 'space',
    configure(entity, { x, y }) {
      if (x !== undefined || y !== undefined) space.nearby.noteDisplaced(entity)
    },
    onRestore: () => space.terrain.setOpenDoors(space.saved.openDoors[0] ?? []),
  }
}
