import { Flag } from '../../../../components/flags.js'
import { rebuildSteering } from '../../../../systems/steering/index.js'
import type { Saver } from '../../../snapshots/saver.js'
import { checkBuiltIns, fitBehaviors, fitFlowFields } from './fit-behaviors.js'
import { holdSwitches, packSwitches, planSwitches, putSwitches } from './switches.js'

export const steeringSaver: Saver = {
  part: 'steering',
  isNeededBy: (_contents, flags) => (flags & Flag.Steers) !== 0,
  describe: ({ definitions }) => ({
    behaviors: definitions.behaviors.map(({ name }) => name),
    flowFields: definitions.flowFields.map(({ name }) => name),
  }),
  hold({ steering }, keep) {
    const held = holdSwitches(steering.switches, keep)
    return {
      pack: (rows) => packSwitches(steering.switches, held, rows),
      load: (put) => ({
        write() {
          putSwitches(steering.switches, held, put)
          rebuildSteering(steering)
        },
      }),
    }
  },
  fit(simulation, fitting) {
    fitBehaviors(simulation, fitting)
    fitFlowFields(simulation, fitting)
    checkBuiltIns(simulation, fitting)
    return ({ header, sections }) => {
      const writeSwitches = planSwitches(simulation.steering.switches, sections, header.agents)
      return {
        write(entities) {
          writeSwitches(entities)
          rebuildSteering(simulation.steering)
        },
      }
    }
  },
}
