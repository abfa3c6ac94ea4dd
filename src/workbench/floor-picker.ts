import { listFloors } from '../../systems/obstacles/index.js'
import { agent, isAlive, type Ai, type Ref } from '../index.js'
import { element } from '../inspector/dom.js'
import { simulationOf } from '../simulation/face.js'

/** Chooses the floor that is shown. It goes with the selected agent whenever that changes floor, and is otherwise the user's to set. */
export class FloorPicker {
  private listed: object | undefined = undefined
  private followed = ''

  constructor(private readonly select: HTMLSelectElement) {}

  /** Undefined in a world without floors. */
  pick(ai: Ai, selected: Ref): number | undefined {
    const { select } = this
    select.hidden = !simulationOf(ai).agents.floors.areInUse
    if (select.hidden) return undefined
    const own = isAlive(ai, selected) ? agent(ai, selected).floor : undefined
    const hasMoved = this.followed !== `${selected} ${own}`
    if (hasMoved || this.listed !== ai.level) {
      const floors = listFloors(ai.level)
      if (own !== undefined && !floors.includes(own)) floors.push(own)
      const wanted = (hasMoved ? own : undefined) ?? Number(select.value)
      select.replaceChildren(...floors.map((floor) => element('option', { value: String(floor) }, `Floor ${floor}`)))
      select.value = String(floors.includes(wanted) ? wanted : 0)
    }
    this.followed = `${selected} ${own}`
    this.listed = ai.level
    return Number(select.value)
  }
}
