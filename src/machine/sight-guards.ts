import { Flag } from '../../components/flags.js'
import { checkKinds, fail } from '../../systems/checks.js'
import type { SightTest } from '../../systems/fsm/index.js'
import type { Agent } from '../parts/agent.js'

type Observer = Pick<Agent, 'ai' | 'entity'>

function guardFor(sight: SightTest): (agent: Observer) => boolean {
  const guard = ({ ai, entity }: Observer): boolean => {
    const { Body, Perception } = ai.components
    if (entity !== 0 && !(Body.flags[entity] & Flag.Senses))
      fail(`Agent ${Body.ref[entity]} sees nobody: attach it with perception, such as perception: {}.`)
    return ((Perception.seenKinds[entity] & sight.kinds) !== 0) === sight.isSeen
  }
  return Object.assign(guard, { sight })
}

/**
 * A guard that holds if the agent's latest look found somebody of some kinds. Prowl can see into it, so an agent
 * that has only such guards to try, and no `update`, costs almost nothing until one of them holds.
 */
export function seeing(kinds = -1): (agent: Observer) => boolean {
  return guardFor({ kinds: checkKinds('kinds', kinds), isSeen: true })
}

/** The opposite of `seeing`, and as cheap. */
export function notSeeing(kinds = -1): (agent: Observer) => boolean {
  return guardFor({ kinds: checkKinds('kinds', kinds), isSeen: false })
}
