import { failWithout, refuseProperty } from '../../systems/checks.js'
import { missingFrom } from '../simulation/catalog.js'
import type { BuiltInPart } from '../simulation/simulation.js'
import { AgentBody } from './agent-body.js'

/** By the names of their parts. Worlds with the same parts share a class, so that engines keep their hooks fast. It holds no world's state. */
const classes = new Map<string, typeof AgentBody>()

/** A class with the members of some parts. Those of the other parts are errors that name them. */
export function handleClassFor(parts: readonly BuiltInPart[]): typeof AgentBody {
  const key = parts.map(({ name }) => name).join()
  const known = classes.get(key)
  if (known) return known
  class Agent extends AgentBody {}
  for (const { members } of parts) {
    const descriptors = Object.getOwnPropertyDescriptors(members?.prototype ?? {})
    Object.defineProperties(Agent.prototype, { ...descriptors, constructor: { value: Agent } })
  }
  for (const [name, { members = [] }] of missingFrom(parts))
    for (const member of members)
      refuseProperty(Agent.prototype, member, () => failWithout(name, `A handle's ${member}`))
  classes.set(key, Agent)
  return Agent
}
