import { Flag } from '../../../components/flags.js'
import { aimSchema, jamSchema, returnPointSchema } from '../../../components/steering.js'
import { checkType } from '../../checks.js'
import { type BodySettings, type Feature, setFlag, Stores } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import type { Crowds, SteeringInCrowds, SteeringSystem } from '../steering.js'
import { noteAim } from './goals.js'
import { Jams } from './jams.js'
import { walkIdlersBack } from './return-points.js'
import { Surround } from './surround.js'

const AIM_BLOCKS = {
  x: Block.AimX,
  y: Block.AimY,
  goalX: Block.GoalX,
  goalY: Block.GoalY,
  kind: Block.AimKind,
  jostled: Block.Jostled,
}

/** Adds what solid and idle agents do about each other to a steering system. */
export function addCrowds(stores: Stores, plain: SteeringSystem): Feature<BodySettings> {
  const steering = plain as SteeringInCrowds
  const jams = new Jams(steering, new Surround(stores, steering))
  const crowds: Crowds = {
    returnPoints: stores.add('post', returnPointSchema, { lazy: true }),
    jams: stores.add('turn', jamSchema, {
      lazy: true,
      savedAs: { yieldsTo: 'champion' },
      blocks: { since: Block.ClaimedSince },
    }),
    aims: stores.add('aim', aimSchema, { lazy: true, unsaved: true, blocks: AIM_BLOCKS }),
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
  }
}
