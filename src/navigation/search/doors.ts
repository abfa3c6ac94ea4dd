import type { LevelView } from '../../extend/index.js'
import type { Door } from '../../index.js'
import type { Cell } from '../mesh/cells.js'

export type DoorStates = Pick<LevelView, 'staysOpen' | 'lastingDoorChanges'>

/** An agent's default speed is this many radii a second. */
export const USUAL_SPEED_RADII = 17.5

/** What a search may go through, beside what its mesh says. */
export class DoorRule {
  /** Whether closed doors will do, if it has their keys. */
  opens = false
  keys = 0
  /** If it is set, no doors but these. */
  only: readonly Door[] | undefined = undefined
  /** The speed by which links that take time are priced. */
  speed = NaN

  constructor(public states: DoorStates) {}

  /** Nobody counts on a door that somebody else has opened for a moment. */
  passes(door: Door): boolean {
    if (this.only && door.rooms && !this.only.includes(door)) return false
    return (this.opens && (door.key === undefined || (door.key & this.keys) !== 0)) || this.states.staysOpen(door)
  }

  admits({ doors }: Cell<unknown>): boolean {
    for (let index = 0; index < doors.length; index++) if (!this.passes(doors[index])) return false
    return true
  }

  /** Whether one can be in a cell without breaking anything. */
  isClear(cell: Cell<unknown>): boolean {
    return cell.toll === 0 && this.admits(cell)
  }
}
