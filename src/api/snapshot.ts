import type { Ai } from '../../components/ai.js'
import { SIMULATION_VERSION } from '../../components/clock.js'
import { hashName } from '../../systems/math/index.js'
import { SAVERS } from '../parts/savers.js'
import { simulationOf } from '../simulation/face.js'
import type { Simulation } from '../simulation/simulation.js'
import { USER_STORE } from '../snapshots/changes/fit-data.js'
import { keysOf } from '../snapshots/changes/renames.js'
import { collectSections } from '../snapshots/collect.js'
import { encodeSnapshot } from '../snapshots/format.js'
import { isPresent } from '../snapshots/saver.js'
import { type Contents, digest, type Header, sectionOf, wordsOf } from '../snapshots/sections.js'

/** It is there for starting the scenario again, so it is neither hashed nor restored. */
export const ORIGIN_LEVEL_SECTION = 'origin.level'

function headerOf(simulation: Simulation): Header {
  const { agents, origin, stores, extensions } = simulation
  const fields = stores.all
    .filter(({ name }) => USER_STORE.test(name))
    .flatMap(({ name, schema }) => Object.entries(schema).map(([field, type]) => [`${name}.${field}`, type]))
  const header: Header = {
    simulation: SIMULATION_VERSION,
    tickRate: agents.clock.tickRate,

    agents: agents.roster.living,
    origin: origin && { scenario: origin.scenario, parameters: origin.parameters, madeAfter: keysOf(origin.changes) },

    fields: fields.map(([name]) => name),
    types: fields.map(([, type]) => type),

    outlines: [...extensions.values()].flatMap(({ name, runner }) => (runner?.outline ? [[name, runner.outline]] : [])),
    // These stay empty in a world without the parts that fill them in.
    states: [],
    messages: [],
    entries: [],
    behaviors: [],
    flowFields: [],
  }
  for (const saver of SAVERS) if (isPresent(simulation, saver)) Object.assign(header, saver.describe?.(simulation))
  return header
}

/** What decoding a snapshot of a world would give. */
export function contentsOf(simulation: Simulation): Contents {
  return {
    header: headerOf(simulation),
    sections: new Map(collectSections(simulation, SAVERS).map((section) => [section.name, section])),
  }
}

/** Everything that the future depends on, as bytes for `restore`. Call it between ticks. */
export function snapshot(ai: Ai): Uint8Array {
  const simulation = simulationOf(ai)
  simulation.activity.checkIdle('snapshot')
  const level = simulation.origin?.level
  const origin = level ? [sectionOf(ORIGIN_LEVEL_SECTION, 'u8', level)] : []
  return encodeSnapshot(headerOf(simulation), [...collectSections(simulation, SAVERS), ...origin])
}

/** Sixteen hex digits that stand for all that a snapshot would hold. Entity ids play no part in it. */
export function stateHash(ai: Ai): string {
  const sums = [0, 0]
  // A sum, so that the order in which columns were declared makes no difference.
  for (const { name, values } of collectSections(simulationOf(ai), SAVERS))
    digest(wordsOf(values), hashName(name)).forEach((half, index) => (sums[index] += half))
  return sums.map((sum) => (sum >>> 0).toString(16).padStart(8, '0')).join('')
}
