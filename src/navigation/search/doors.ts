import type { LevelView } from '../../extend/index.js'
import type { Cell } from '../mesh/cells.js'

export type DoorStates = Pick<LevelView, 'isDoorOpen' | 'doorChanges'>

/** Which doors a search may go through. */
export class DoorRule {
  /** Whether closed ones will do. */
  opens = false
  /** If it is set, no others than these. */
  only: readonly number[] | undefined = undefined

  constructor(readonly states: DoorStates) {}

  passes(door: number): boolean {
    return this.only ? this.only.includes(door) : this.opens || this.states.isDoorOpen(door)
  }

  admits({ doors }: Cell<unknown>): boolean {
    for (let index = 0; index < doors.length; index++) if (!this.passes(doors[index])) return false
    return true
  }
}
