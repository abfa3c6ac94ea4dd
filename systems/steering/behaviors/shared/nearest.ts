import type { Columns } from '../../../../components/columns.js'
import type { InstalledBehavior, SteeringSystem } from '../../steering.js'
import { isOn, resetProgress } from '../../switches/bits.js'

/** What a behaviour needs to keep to the nearest agent in view. `nearestOf` holds the kinds, or 0 for a fixed target. */
type Fields = { target: 'ref'; nearestOf: 'i32' }

/** For a behaviour that has just been switched on. */
export function keepToNearest({ store }: InstalledBehavior, entity: number, kinds: number): void {
  if (entity !== 0) (store.columns as unknown as Columns<Fields>).nearestOf[entity] = kinds
}

/** Points the users that keep to the nearest at whoever that is now. One that had `arrived` at another sets off again. */
export function retarget(steering: SteeringSystem, behavior: InstalledBehavior<Fields>, arrived?: Uint8Array): void {
  const { sight } = steering
  if (!sight) return
  const { entities, length: count } = steering.roster
  const { nearest, seenKinds } = sight.Perception
  const remembered = steering.targets.target
  const { target, nearestOf } = behavior.store.columns
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    const kinds = nearestOf[entity]
    if (kinds === 0 || !isOn(behavior, entity)) continue
    const ref = (seenKinds[entity] & ~kinds) === 0 ? nearest[entity] : sight.nearestSeen(entity, kinds)
    if (arrived?.[entity] && ref !== target[entity]) {
      arrived[entity] = 0
      resetProgress(steering, entity)
    }
    target[entity] = remembered[entity] = ref
  }
}
