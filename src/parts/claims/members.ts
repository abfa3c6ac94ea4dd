import type { Ref } from '../../../components/columns.js'
import { checkInteger, checkKeys, NO_OPTIONS } from '../../../systems/checks.js'
import { AgentBody, checkOther } from '../../handle/agent-body.js'

export interface ClaimOptions {
  /** How many agents may hold a slot there at once. Default 1. */
  slots?: number
}

const CLAIM_KEYS = ['slots']

/** What a handle has in a world with `claims`. */
export class ClaimMembers extends AgentBody {
  /**
   * Takes the lowest free one of another agent's slots, or returns the one that it holds; -1 when all are taken. The claim
   * ends with the state or node that made it, or when either agent is removed.
   */
  claim(target: Ref, options: ClaimOptions = NO_OPTIONS): number {
    checkKeys('The options of claim', options, CLAIM_KEYS)
    return this.simulation.claims.take(this.entity, checkOther(target), checkInteger('slots', options.slots ?? 1, 0))
  }

  /** Gives up its slot at another agent, if it has one. */
  release(target: Ref): void {
    this.simulation.claims.release(this.entity, checkOther(target))
  }
}
