import { SIMULATION_VERSION } from '../../components/clock.js'
import { hashName } from '../../systems/math/random.js'
import { type Ai, checkIdle, type Runtime, runtimeOf } from '../../systems/runtime.js'
import { encodeSnapshot, type Header } from './format.js'
import { collectSections, digest, wordsOf } from './sections.js'

export type Names = Pick<Header, 'states' | 'messages' | 'fields' | 'behaviors' | 'flowFields'>

export function namesOf(runtime: Runtime): Names {
  return {
    states: runtime.states.slice(1).map((state) => state.label),
    messages: [...runtime.mailbox.types],
    fields: runtime.stores
      .filter(({ name }) => /^(machine|agents|world):/.test(name))
      .flatMap(({ name, schema }) => Object.keys(schema).map((field) => `${name}.${field}`)),
    behaviors: [...runtime.behaviors]
      .sort((first, second) => (first.bit >>> 0) - (second.bit >>> 0))
      .map(({ definition }) => definition.name),
    flowFields: [...runtime.flowFields.values()].map((field) => field.name),
  }
}

/** Everything that the future depends on, as bytes for `restore`. Call it between ticks. */
export function snapshot(ai: Ai): Uint8Array {
  const runtime = runtimeOf(ai)
  checkIdle(runtime, 'snapshot')
  const { tickRate, agentCount: agents, origin, memory, states } = runtime
  const entries = states.slice(1).map((state) => state.entries)
  return encodeSnapshot(
    {
      simulation: SIMULATION_VERSION,
      tickRate,
      memorySlots: memory.width,
      agents,
      origin,
      ...namesOf(runtime),
      entries,
    },
    collectSections(runtime),
  )
}

/** Sixteen hex digits that stand for all that a snapshot would hold. Entity ids play no part in it. */
export function stateHash(ai: Ai): string {
  const sums = [0, 0]
  // A sum, so that the order in which columns were declared makes no difference.
  for (const { name, values } of collectSections(runtimeOf(ai)))
    digest(wordsOf(values), hashName(name)).forEach((half, index) => (sums[index] += half))
  return sums.map((sum) => (sum >>> 0).toString(16).padStart(8, '0')).join('')
}
