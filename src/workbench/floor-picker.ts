import { listFloors } from '../../systems/obstacles/index.js'
import type { Ai, Ref } from '../index.js'
import { agent, isAlive } from '../index.js'
import { simulationOf } from '../simulation/face.js'

/** Chooses the floor that is shown. It goes with the selected agent whenever that changes floor, and is otherwise the user's to set. */
export class FloorPicker {
  /** Empty in a world without floors. */
  floors: number[] = []
  floor = 0
  private listed: object | undefined = undefined
  private followed = ''

  /** Undefined in a world without floors. */
  pick(ai: Ai, selected: Ref): number | undefined {
    if (!simulationOf(ai).agents.floors.areInUse) {
      this.floors = []
      return (this.listed = undefined)
    }
    const own = isAlive(ai, selected) ? agent(ai, selected).floor : undefined
    const hasMoved = this.followed !== `${selected} ${own}`
    if (hasMoved || this.listed !== ai.level) {
      this.floors = [...new Set([...listFloors(ai.level), own ?? []].flat())]
      const wanted = (hasMoved ? own : undefined) ?? this.floor
      this.floor = this.floors.includes(wanted) ? wanted : 0
    }
    this.followed = `${selected} ${own}`
    this.listed = ai.level
    return this.floor
  }
}
