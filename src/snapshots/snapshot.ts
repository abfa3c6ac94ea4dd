import type { Ai } from '../../components/ai.js'
import { SIMULATION_VERSION } from '../../components/clock.js'
import { hashName } from '../../systems/math/index.js'
import { simulationOf } from '../simulation/face.js'
import type { Simulation } from '../simulation/simulation.js'
import { USER_STORE } from './changes/fit-data.js'
import { keysOf } from './changes/renames.js'
import { describeTables } from './changes/tables.js'
import { collectSections } from './collect.js'
import { encodeSnapshot } from './format.js'
import { type Contents, digest, type Header, sectionOf, wordsOf } from './sections.js'

/** It is there for starting the scenario again, so it is neither hashed nor restored. */
export const ORIGIN_LEVEL_SECTION = 'origin.level'

function headerOf({ agents, origin, senses, fsm, messaging, stores, definitions, extensions }: Simulation): Header {
  const fields = stores.all
    .filter(({ name }) => USER_STORE.test(name))
    .flatMap(({ name, schema }) => Object.entries(schema).map(([field, type]) => [`${name}.${field}`, type]))
  return {
    simulation: SIMULATION_VERSION,
    tickRate: agents.clock.tickRate,
    memorySlots: senses.memory.width,
    agents: agents.roster.living,
    origin: origin && { scenario: origin.scenario, parameters: origin.parameters, madeAfter: keysOf(origin.changes) },
    states: fsm.states.slice(1).map((state) => state.label),
    messages: [...messaging.types],
    fields: fields.map(([name]) => name),
    behaviors: definitions.behaviors.map(({ name }) => name),
    flowFields: definitions.flowFields.map(({ name }) => name),
    types: fields.map(([, type]) => type),
    tables: describeTables(fsm),
    outlines: [...extensions.values()].flatMap(({ name, runner }) => (runner?.outline ? [[name, runner.outline]] : [])),
    entries: fsm.states.slice(1).map((state) => state.entries),
  }
}

/** What decoding a snapshot of a world would give. */
export function contentsOf(simulation: Simulation): Contents {
  return {
    header: headerOf(simulation),
    sections: new Map(collectSections(simulation).map((section) => [section.name, section])),
  }
}

/** Everything that the future depends on, as bytes for `restore`. Call it between ticks. */
export function snapshot(ai: Ai): Uint8Array {
  const simulation = simulationOf(ai)
  simulation.activity.checkIdle('snapshot')
  const level = simulation.origin?.level
  const origin = level ? [sectionOf(ORIGIN_LEVEL_SECTION, 'u8', level)] : []
  return encodeSnapshot(headerOf(simulation), [...collectSections(simulation), ...origin])
}

/** Sixteen hex digits that stand for all that a snapshot would hold. Entity ids play no part in it. */
export function stateHash(ai: Ai): string {
  const sums = [0, 0]
  // A sum, so that the order in which columns were declared makes no difference.
  for (const { name, values } of collectSections(simulationOf(ai)))
    digest(wordsOf(values), hashName(name)).forEach((half, index) => (sums[index] += half))
  return sums.map((sum) => (sum >>> 0).toString(16).padStart(8, '0')).join('')
}
