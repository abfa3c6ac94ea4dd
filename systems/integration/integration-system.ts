import { Flag } from '../../components/flags.js'
import type { BodySettings, Feature } from '../core/index.js'
import type { AccessSettings } from '../obstacles/index.js'
import { accelerate, accelerateKnocked } from './accelerate.js'
import type { Mover } from './mover.js'

// #region pass
function forgetPlacements({ roster, Body }: Pick<Mover, 'roster' | 'Body'>): void {
  const { entities, length: count } = roster.active
  for (let index = 0; index < count; index++) Body.flags[entities[index]] &= ~Flag.Placed
}
// #endregion

function integrate(mover: Mover): void {
  const { collisions, contacts, knockBack } = mover
  const hasSolids = collisions?.begin() ?? false
  mover.speedLimits.write()
  knockBack.list()
  contacts?.begin(mover)
  const allFlags = accelerate(mover, !hasSolids)
  if (knockBack.count > 0) accelerateKnocked(mover, !hasSolids)
  collisions?.move(allFlags, hasSolids)
  if (allFlags & Flag.Placed) forgetPlacements(mover)
  if (allFlags & Flag.Solid) contacts?.run(mover)
  if (hasSolids || allFlags & Flag.Solid) mover.kernels.forgetCopies()
  collisions?.wrap()
}

export function integrationFeature(mover: Mover): Feature<BodySettings & AccessSettings> {
  return {
    name: 'integration',
    keepsKernelCopies: true,
    run: () => integrate(mover),
    configure: (entity, { radius, moves, floor }) =>
      (radius ?? moves ?? floor) !== undefined && mover.collisions?.resized(entity),
  }
}
