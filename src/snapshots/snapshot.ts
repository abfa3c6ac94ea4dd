import type { Ai } from '../../components/ai.js'
import { SIMULATION_VERSION } from '../../components/clock.js'
import { hashName } from '../../systems/math/index.js'
import { type Simulation, simulationOf } from '../simulation/simulation.js'
import { collectSections } from './collect.js'
import { encodeSnapshot } from './format.js'
import { digest, type Header, wordsOf } from './sections.js'

export type Names = Pick<Header, 'states' | 'messages' | 'fields' | 'behaviors' | 'flowFields'>

export function namesOf({ fsm, messaging, stores, steering }: Simulation): Names {
  return {
    states: fsm.states.slice(1).map((state) => state.label),
    messages: [...messaging.types],
    fields: stores.all
      .filter(({ name }) => /^(machine|agents|world):/.test(name))
      .flatMap(({ name, schema }) => Object.keys(schema).map((field) => `${name}.${field}`)),
    behaviors: steering.behaviors
      .filter(({ store }) => store.name.startsWith('custom:'))
      .map(({ definition }) => definition.name),
    flowFields: [...steering.flowFields.values()].map(({ definition }) => definition.name),
  }
}

/** Everything that the future depends on, as bytes for `restore`. Call it between ticks. */
export function snapshot(ai: Ai): Uint8Array {
  const simulation = simulationOf(ai)
  simulation.activity.checkIdle('snapshot')
  const { tickRate, agentCount: agents } = ai
  const { origin, senses, fsm } = simulation
  const entries = fsm.states.slice(1).map((state) => state.entries)
  return encodeSnapshot(
    {
      simulation: SIMULATION_VERSION,
      tickRate,
      memorySlots: senses.memory.width,
      agents,
      origin,
      ...namesOf(simulation),
      entries,
    },
    collectSections(simulation),
  )
}

/** Sixteen hex digits that stand for all that a snapshot would hold. Entity ids play no part in it. */
export function stateHash(ai: Ai): string {
  const sums = [0, 0]
  // A sum, so that the order in which columns were declared makes no difference.
  for (const { name, values } of collectSections(simulationOf(ai)))
    digest(wordsOf(values), hashName(name)).forEach((half, index) => (sums[index] += half))
  return sums.map((sum) => (sum >>> 0).toString(16).padStart(8, '0')).join('')
}
