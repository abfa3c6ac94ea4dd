import { Flag } from '../../../components/flags.js'
import { aimSchema, jamSchema, returnPointSchema } from '../../../components/steering.js'
import { checkType } from '../../checks.js'
import { type BodySettings, combinedFlags, type Feature, setFlag, Stores, useStore } from '../../core/index.js'
import type { Crowds, SteeringInCrowds, SteeringSystem } from '../steering.js'
import { noteAim } from './goals.js'
import { Jams } from './jams.js'
import { walkIdlersBack } from './return-points.js'

/** Adds what solid and idle agents do about each other to a steering system. */
export function addCrowds(stores: Stores, plain: SteeringSystem): Feature<BodySettings> {
  const steering = plain as SteeringInCrowds
  const jams = new Jams(steering)
  const crowds: Crowds = {
    returnPoints: stores.add('post', returnPointSchema, { lazy: true }),
    jams: stores.add('turn', jamSchema, { lazy: true, savedAs: { yieldsTo: 'champion' } }),
    aims: stores.add('aim', aimSchema, { lazy: true, unsaved: true }),
    noteAim: (entity, desire) => noteAim(steering, entity, desire),
    run(allFlags) {
      walkIdlersBack(steering)
      jams.resolve(allFlags)
    },
  }
  plain.crowds = crowds
  return {
    name: 'crowds',
    options: { solid: (name, value) => checkType(name, value, 'boolean') },
    configure: (entity, { solid }) => setFlag(steering, entity, Flag.Solid, solid),
    onRestore() {
      // A store that was all zeros is absent from the snapshot.
      if (combinedFlags(steering) & Flag.CrowdedOut) useStore(crowds.jams)
    },
  }
}
