import type { Ai } from '../../../components/ai.js'
import { isAloft } from '../../../systems/end-tick/index.js'
import { keysOf, movesOf } from '../../../systems/obstacles/index.js'
import { AgentBody } from '../../handle/agent-body.js'

/** An agent's way along a link. */
export interface Ride {
  /** The link's `id` in the level. */
  readonly id: string
  /** From 0 where it entered to 1 where it leaves. */
  readonly progress: number
}

/** What a handle has in a world with `obstacles`. */
export class LevelMembers extends AgentBody {
  /** Its ways of moving, as bits. Change them with `configure`. */
  get moves(): number {
    return movesOf(this.simulation.space, this.entity)
  }

  /** The doors that it can open, as bits of their `key`. Change them with `configure`. */
  get keys(): number {
    return keysOf(this.simulation.space, this.entity)
  }

  /** The link that it is being carried along, if it is on one. */
  get link(): Ride | undefined {
    if (!isAloft(this.simulation.finisher, this.entity)) return undefined
    for (const { offers } of this.simulation.extensions.values())
      if (offers && 'rideOf' in offers)
        return (offers.rideOf as (ai: Ai, entity: number) => Ride | undefined)(this.ai, this.entity)
    return undefined
  }
}
