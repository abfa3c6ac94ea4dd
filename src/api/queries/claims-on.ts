import type { Ai } from '../../../components/ai.js'
import type { Place } from '../../../components/body.js'
import { type Ref } from '../../../components/columns.js'
import { targetOf } from '../../parts/claims/members.js'
import { simulationOf } from '../../simulation/face.js'

/** The agents that hold a slot at an agent, a marker or a point, in the order of their slots. */
export function claimsOn(ai: Ai, target: Ref | Place): Ref[] {
  const { claims, agents, scopes } = simulationOf(ai)
  return (claims.holdersOf(targetOf(agents, scopes.actor, target))?.filter(Boolean) ?? []) as Ref[]
}
