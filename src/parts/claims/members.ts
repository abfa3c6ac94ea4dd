import type { Place } from '../../../components/body.js'
import type { Ref } from '../../../components/columns.js'
import { checkInteger, checkKeys, checkPlace, fail, NO_OPTIONS } from '../../../systems/checks.js'
import type { HeldPlace } from '../../../systems/claims/index.js'
import type { Agents } from '../../../systems/core/index.js'
import { AgentBody, checkOther } from '../../handle/agent-body.js'

/** How many agents can share what is claimed. */
export interface ClaimOptions {
  /** How many agents may hold a slot there at once. Default 1. */
  slots?: number
}

const CLAIM_KEYS = ['slots']

/** @internal A point without a floor is on the asker's. */
export function targetOf({ floors }: Agents, asker: number, target: Ref | Place): Ref | HeldPlace {
  if (typeof target !== 'object' || target === null) return checkOther(target)
  if ('self' in target)
    fail('The target is a handle. Give its self to claim that agent, or its x and y to claim where it stands.')
  const { x, y, floor = floors.of(asker) } = checkPlace('The target', target, floors.is3d)
  return { x: x + 0, y: y + 0, floor, apart: 0 }
}

/** What a handle has in a world with `claims`. */
export class ClaimMembers extends AgentBody {
  /**
   * Takes the lowest free of the slots at another agent, a marker or a point, or returns the one that it holds; -1 when all are taken. The claim
   * ends with the state or node that made it, or when either agent is removed.
   */
  claim(target: Ref | Place, options: ClaimOptions = NO_OPTIONS): number {
    checkKeys('The options of claim', options, CLAIM_KEYS)
    return this.simulation.claims.take(
      this.entity,
      targetOf(this.agents, this.entity, target),
      checkInteger('slots', options.slots ?? 1, 0),
    )
  }

  /** Gives up its slot there, if it has one. */
  release(target: Ref | Place): void {
    this.simulation.claims.release(this.entity, targetOf(this.agents, this.entity, target))
  }
}
