import type { Ai } from '../../components/ai.js'
import { SIMULATION_VERSION } from '../../components/clock.js'
import { SAVERS } from '../parts/savers.js'
import { simulationOf } from '../simulation/face.js'
import type { Simulation } from '../simulation/simulation.js'
import { USER_STORE } from '../snapshots/changes/fit-data.js'
import { keysOf } from '../snapshots/changes/renames.js'
import { hashSections, packMoment } from '../snapshots/collect.js'
import { encodeSnapshot } from '../snapshots/format.js'
import type { Moment } from '../snapshots/moment.js'
import { takeMoment } from '../snapshots/moment.js'
import { ORIGIN_LEVEL_SECTION } from '../snapshots/saved-names.js'
import { isPresent } from '../snapshots/saver.js'
import { type Contents, type Header, sectionOf } from '../snapshots/sections.js'

function headerOf(simulation: Simulation, { rows, held }: Moment): Header {
  const { agents, origin, stores, extensions } = simulation
  const fields = stores.all
    .filter(({ name }) => USER_STORE.test(name))
    .flatMap(({ name, schema }) => Object.entries(schema).map(([field, type]) => [`${name}.${field}`, type]))
  const header: Header = {
    simulation: SIMULATION_VERSION,
    tickRate: agents.clock.tickRate,

    agents: rows.length,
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
  for (const each of held) Object.assign(header, each.header)
  return header
}

/** What decoding a snapshot of a world would give. */
export function contentsOf(simulation: Simulation): Contents {
  const moment = takeMoment(simulation, SAVERS)
  return {
    header: headerOf(simulation, moment),
    sections: new Map(packMoment(moment).map((section) => [section.name, section])),
  }
}

export function encodeMoment(simulation: Simulation, moment: Moment): Uint8Array {
  const level = simulation.origin?.level
  const origin = level ? [sectionOf(ORIGIN_LEVEL_SECTION, 'u8', level)] : []
  return encodeSnapshot(headerOf(simulation, moment), [...packMoment(moment), ...origin])
}

/** Everything that the future depends on, as bytes for `restore`. Call it between ticks. */
export function snapshot(ai: Ai): Uint8Array {
  const simulation = simulationOf(ai)
  simulation.activity.checkIdle('snapshot')
  return encodeMoment(simulation, takeMoment(simulation, SAVERS))
}

/** Sixteen hex digits that stand for all that a snapshot would hold. Entity ids play no part in it. */
export function stateHash(ai: Ai): string {
  return hashSections(packMoment(takeMoment(simulationOf(ai), SAVERS)))
}
